"""`syntagma analyze`."""

from enum import StrEnum
from typing import Annotated, Any

from syntagma.cli import options
from syntagma.cli.inputs import Files, Inputs
from syntagma.cli.output import write_all
from syntagma.cli.reading import Reading
from syntagma.core.errors import ArgumentError


class Format(StrEnum):
    table = "table"
    conllu = "conllu"
    jsonl = "jsonl"
    html = "html"
    csv = "csv"
    brackets = "brackets"


def analyze(
    files: Files = None,
    column: options.Column = None,
    lang: options.Lang = None,
    model: options.Model = None,
    layers: options.Layers = None,
    form: Annotated[Format | None, options.TABLE_FORMAT] = None,
    lines: options.Lines = False,
    pretokenized: options.Pretokenized = False,
    threads: options.Threads = 1,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """Find sentences, tokens, lemmas, tags, trees and entities in raw text, or apply your model.

    \b
    Examples:
      syntagma analyze story.txt
      syntagma analyze corpus/ --threads 4 -o corpus.conllu
      syntagma analyze story.txt --format brackets
      syntagma analyze story.txt --layers default,roles,coref
      syntagma analyze mixed/ --lang auto --format jsonl
      syntagma analyze messages.csv --model my.classifier -o labels.csv
    """
    inputs = Inputs(files, output, model)
    from syntagma.cli import applying, saved
    from syntagma.doc.formats import WRITERS

    is_own = model is not None and saved.kind_of(model) in applying.KINDS
    chosen = form or options.format_of(output, Format if is_own else WRITERS, "table")
    with inputs.reading(streaming=True) as watching:
        if model and is_own:
            if layers is not None:
                raise ArgumentError("only a pipeline has layers", fix="Leave out --layers")
            reading = Reading(encoding, lang, column, lines, pretokenized)
            write_all(applying.output(model, inputs.paths, chosen, reading, **watching), output)
        elif lines or chosen not in WRITERS:
            raise ArgumentError("--lines and csv are for other models than a pipeline")
        else:
            layers = f"{layers or ''},constituents" if chosen == "brackets" else layers
            pipeline = options.load_pipeline(lang, model, layers, threads)
            given: Any = {"column": column, "encoding": encoding, "pretokenized": pretokenized}
            docs = inputs.unless_all_skipped(pipeline.read(*inputs.paths, **given, **watching))
            write_all(WRITERS[chosen](docs), output)
    inputs.finish()
