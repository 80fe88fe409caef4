"""`syntagma evaluate`."""

import json
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from syntagma.cli import options
from syntagma.cli.output import write_all


class Format(StrEnum):
    table = "table"
    json = "json"


def evaluate(
    files: Annotated[list[str], Argument(metavar="TREEBANK...", help="CoNLL-U files or folders.")],
    lang: options.Lang = None,
    model: options.Model = None,
    pretokenized: Annotated[
        bool, Option("--pretokenized", help="Start from the treebank's own words and sentences.")
    ] = False,
    form: Annotated[Format, Option("--format", case_sensitive=False)] = Format.table,
    threads: options.Threads = 1,
    encoding: options.Encoding = None,
) -> None:
    """Score a pipeline on a treebank, from raw text, by the CoNLL 2018 metrics.

    \b
    Example:
      syntagma evaluate en_ewt-ud-dev.conllu --model my.model
    """
    from syntagma.metrics import Scores

    pipeline = options.load_pipeline(lang, model, None, threads)
    treebanks = options.read_treebanks(files, encoding)
    scores = Scores.total(pipeline.evaluate(gold, pretokenized=pretokenized) for gold in treebanks)
    if form == Format.json:
        values = {
            name: {"precision": score.precision, "recall": score.recall, "f1": score.f1}
            for name, score in scores.items()
        }
        write_all([json.dumps(values, indent=2), "\n"], None)
    else:
        write_all([str(scores), "\n"], None)
