"""`syntagma analyze`."""

import sys
from enum import StrEnum
from typing import Annotated

from typer import Option

from syntagma.cli import options
from syntagma.cli.inputs import Files, Inputs
from syntagma.cli.output import write_all
from syntagma.core.writing import check_writable


class Format(StrEnum):
    table = "table"
    conllu = "conllu"
    jsonl = "jsonl"
    html = "html"


def analyze(
    files: Files = None,
    column: options.Column = None,
    lang: options.Lang = None,
    model: options.Model = None,
    layers: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="Any of tags, morphology, lemmas, dependencies, entities, senses. "
            "[default: all but senses]",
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
    output = None if output == "-" else output
    inputs = Inputs(files, output)
    if output is not None and model is not None:
        check_writable(output, [model])
    pipeline = options.load_pipeline(lang, model, layers, threads)
    from syntagma.doc.formats import WRITERS

    write = WRITERS[form or options.format_of(output, Format, "table")]
    with inputs.reading(hidden=output is None and sys.stdout.isatty()) as watching:
        docs = pipeline.read(
            *inputs.paths, column=column, encoding=encoding, pretokenized=pretokenized, **watching
        )
        write_all(write(docs), output)
    inputs.finish()
