"""`syntagma evaluate`."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from syntagma.cli import options
from syntagma.cli.output import write_all
from syntagma.cli.reading import Reading, read_treebanks
from syntagma.cli.signatures import Argument, Option
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import STANDARD_INPUT, find_files, read_pieces, split_lines
from syntagma.core.web import is_url
from syntagma.core.writing import StrPath, check_writable

_FIRST_ITEM = re.compile(
    r"(?P<roles>\S+[ \t]+\d+[ \t]+0(?:[ \t]+\S+){2}[ \t]+\S*\*)"
    r"|1(?:-\d+)?\t(?:[^\t\n]*\t){8}|(?P<tree>(?:[^#\s]*\t)?\s*\()"
)


class Format(StrEnum):
    table = "table"
    json = "json"


def _kind_of_data(path: StrPath, encoding: str | None) -> str | None:
    """Say if a `tree` or `roles` come before any CoNLL-U. A pipe can be read only once."""
    if not (is_url(path) or (path != STANDARD_INPUT and Path(path).is_file())):
        return None
    lines = split_lines(read_pieces(path, encoding))
    return next((item.lastgroup for line in lines if (item := _FIRST_ITEM.match(line))), None)


def evaluate(
    files: Annotated[
        list[str],
        Argument(metavar="[MODEL] FILE...", help="Data of the kind that trained the model."),
    ],
    lang: options.Lang = None,
    model: options.Model = None,
    tag: options.Tag = None,
    column: options.Column = None,
    label: options.Label = None,
    lines: options.Lines = False,
    pretokenized: Annotated[
        bool, Option("--pretokenized", help="Start from the file's own words and sentences.")
    ] = False,
    longest: options.Longest = None,
    gold_tags: Annotated[
        bool, Option("--gold-tags", help="Give a constituent parser the treebank's tags.")
    ] = False,
    unlabelled: Annotated[
        bool, Option("--unlabelled", help="Score brackets without their labels.")
    ] = False,
    coref: Annotated[
        bool, Option("--coref", help="Score chains against those in CoNLL-U, without singletons.")
    ] = False,
    confusion: Annotated[
        str | None, Option(metavar="OUT.svg", help="Draw a tagger's or a classifier's mistakes.")
    ] = None,
    form: Annotated[Format | None, options.TABLE_FORMAT] = None,
    threads: options.Threads = 1,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """Score any model. A pipeline is scored by the CoNLL 2018 metrics, or by PARSEVAL.

    \b
    Examples:
      syntagma evaluate en_ewt-ud-dev.conllu
      syntagma evaluate en_ewt-dev.ptb
      syntagma evaluate propbank_ewt-dev.conll
      syntagma evaluate en_gum-dev.conllu --coref
      syntagma evaluate test.csv --model my.classifier --confusion mistakes.svg
      syntagma evaluate dev.ptb --model my.parser --max-length 40
    """
    from syntagma.cli import saved, scoring
    from syntagma.metrics import Scores

    if model is None and saved.is_model(files[0]):
        model, *files = files
        if not files:
            raise ArgumentError(
                "there is no data to score the model on", fix="Name a file after it"
            )
    model_kind = saved.kind_of(model) if model else saved.PIPELINE
    if confusion and model_kind not in ("tagger", "text classifier"):
        raise ArgumentError("only a tagger or a classifier has a confusion matrix")
    is_of_trees = model_kind in saved.CONSTITUENT_PARSERS
    if (gold_tags or unlabelled) and not is_of_trees:
        raise ArgumentError("--gold-tags and --unlabelled are for a parser from train pcfg or dop")
    is_pipeline = model_kind == saved.PIPELINE
    kind = _kind_of_data(find_files(files)[0], encoding) if is_pipeline else None
    is_bracketed = kind == "tree"
    if coref and (kind or not is_pipeline):
        raise ArgumentError("--coref is for scoring a pipeline on CoNLL-U")
    if longest and not (is_of_trees or is_bracketed):
        raise ArgumentError("--max-length is for scoring brackets")
    chosen = form or options.format_of(output, Format, "table")
    options.format_of(confusion, ["svg"], "svg")
    for path in filter(None, [output, confusion]):
        check_writable(path, find_files([*files, *filter(None, [model])]))
    if model and not is_pipeline:
        reading = Reading(encoding, lang, column, lines, pretokenized, tag, label, longest)
        reading = reading._replace(tagged=gold_tags, labelled=not unlabelled)
        report = scoring.of_saved(model, files, reading)
    elif is_bracketed:
        from syntagma.corpus import read_trees

        pipeline = options.load_pipeline(lang, model, "constituents", threads)
        trees = read_trees(*files, encoding=encoding)
        report = scoring.of_brackets(pipeline.evaluate_constituents(trees, longest=longest))
    elif kind == "roles":
        from syntagma.corpus import read_roles

        pipeline = options.load_pipeline(lang, model, "roles", threads)
        parts = (pipeline.evaluate_roles(read_roles(path, encoding)) for path in find_files(files))
        report = scoring.Report({}, Scores.total(parts))
    elif coref:
        pipeline = options.load_pipeline(lang, model, "coref", threads)
        gold = read_treebanks(files, encoding)
        report = scoring.Report({}, pipeline.evaluate_coref(*gold, pretokenized=pretokenized))
    else:
        pipeline = options.load_pipeline(lang, model, None, threads)
        treebanks = read_treebanks(files, encoding)
        each = (pipeline.evaluate(own, pretokenized=pretokenized) for own in treebanks)
        report = scoring.Report({}, Scores.total(each))
    write_all([report.json() if chosen == Format.json else report.text()], output)
    if confusion and report.confusion is not None:
        write_all([report.confusion.to_svg(), "\n"], confusion)
