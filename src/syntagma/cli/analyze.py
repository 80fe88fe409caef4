"""`syntagma analyze`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from syntagma.cli import options
from syntagma.cli.output import progress, write_all
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import STANDARD_INPUT, find_files
from syntagma.core.writing import check_writable


class Format(StrEnum):
    table = "table"
    conllu = "conllu"
    jsonl = "jsonl"
    html = "html"


def analyze(
    files: Annotated[
        list[str] | None, Argument(metavar="FILE...", help="Files or folders; - or none for stdin.")
    ] = None,
    lang: options.Lang = None,
    model: options.Model = None,
    layers: Annotated[
        str | None,
        Option(
            metavar="A,B", help="Only these of tags, morphology, lemmas, dependencies, entities."
        ),
    ] = None,
    form: Annotated[
        Format | None,
        Option("--format", case_sensitive=False, help="[default: as OUT's name ends, or table]"),
    ] = None,
    pretokenized: Annotated[
        bool, Option("--pretokenized", help="Read one sentence a line, split at spaces.")
    ] = False,
    threads: options.Threads = 1,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """Find sentences, tokens, lemmas, tags, trees and entities in raw text.

    \b
    Examples:
      syntagma analyze story.txt
      syntagma analyze corpus/ --threads 4 -o corpus.conllu
    """
    if not files and sys.stdin.isatty():
        raise ArgumentError("there is no text to analyse", fix="Name a file, or pipe text in")
    paths = find_files(files or [STANDARD_INPUT])
    output = None if output == "-" else output
    if output is not None:
        check_writable(output, [*paths, *filter(None, [model])])
    pipeline = options.load_pipeline(lang, model, layers, threads)
    from syntagma.doc.formats import WRITERS

    write = WRITERS[form or options.format_of(output, Format, "table")]
    total = None if STANDARD_INPUT in paths else sum(Path(path).stat().st_size for path in paths)
    with progress(total, to_screen=output is None) as advance:
        docs = pipeline.read(*paths, encoding=encoding, pretokenized=pretokenized, progress=advance)
        write_all(write(docs), output)
