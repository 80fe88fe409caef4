"""`syntagma train pcfg`, `dop` and `constituents`."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from click import get_current_context

from syntagma.cli import options
from syntagma.cli.output import say, write_all
from syntagma.cli.reading import Reading
from syntagma.cli.signatures import Option
from syntagma.cli.train.shared import (
    Dev,
    Epochs,
    Files,
    Language,
    Saved,
    Seed,
    Train,
    finish,
    sources,
)
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import ending_of, find_files, read_text

Vertical = Annotated[
    int, Option(metavar="N", min=1, help="Labels in a symbol: 2 is parent annotation.")
]
Horizontal = Annotated[
    int, Option(metavar="N", min=0, help="Siblings that a child depends on; 99 for whole rules.")
]
SelfTrain = Annotated[
    list[str] | None,
    Option(
        metavar="TEXT", help="Parse this text, and learn from the trees too. It may be repeated."
    ),
]
Teacher = Annotated[
    str | None, Option(metavar="MODEL", help="A better parser for that text, such as a reranker.")
]


class Unlabelled(StrEnum):
    raw = "raw"
    bracketed = "bracketed"
    trees = "trees"


class Estimator(StrEnum):
    bonnema = "bonnema"
    equal_weights = "equal-weights"
    dop1 = "dop1"


class Objective(StrEnum):
    constituents = "constituents"
    rules = "rules"


def _refuse(names: str, reason: str) -> None:
    """Refuse any of these options that the user gave, since it would have no effect."""
    for name in names.split():
        source = get_current_context().get_parameter_source(name)
        if source is not None and source.name == "COMMANDLINE":
            raise ArgumentError(f"--{name.replace('_', '-')} {reason}", fix="Leave it out")


def _from_trees(
    train: Callable[..., Any],
    paths: list[str],
    texts: list[str] | None,
    teacher: str | None,
    output: str,
    dev: str | None,
    reading: Reading,
) -> None:
    from syntagma.cli import saved
    from syntagma.corpus import read_trees
    from syntagma.parse import self_train

    if teacher and not (texts and saved.kind_of(teacher) in saved.CONSTITUENT_PARSERS):
        fix = "Name one from train pcfg or train dop, and the text with --self-train"
        raise ArgumentError("--teacher takes a parser of constituents for some text", fix=fix)
    trees = read_trees(*paths, encoding=reading.encoding)
    if dev:
        read_trees(dev, encoding=reading.encoding)  # A fault in it should not wait for training.
    say(f"Read {len(trees):,} trees")
    checkpoint = Path(f"{output}.parsed")
    if texts:
        sentences = reading.sentences(find_files(texts))
        settings: Any = {"train": train, "teacher": teacher and saved.load(teacher), "report": say}
        parser: Any = self_train(trees, sentences, checkpoint=checkpoint, **settings)
    else:
        parser = train(trees)
    finish(parser, output, dev, encoding=reading.encoding, longest=reading.longest)
    if texts:
        checkpoint.unlink(missing_ok=True)


def _from_text(
    kind: Unlabelled,
    paths: list[str],
    start: str | None,
    reading: Reading,
    **settings: Any,
) -> Any:
    from syntagma import corpus
    from syntagma.grammar import PCFG
    from syntagma.parse import inside_outside

    grammar = PCFG.fromstring(read_text(start, reading.encoding), source=start) if start else None
    readers: dict[str, Any] = {"bracketed": corpus.read_bracketed, "trees": corpus.read_trees}
    if kind in readers:
        text = readers[kind](*paths, encoding=reading.encoding)
    else:
        text = reading.sentences(find_files(paths))
    return inside_outside(text, grammar, report=say, **settings).grammar


def pcfg(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Dev = None,
    longest: options.Longest = None,
    vertical: Vertical = 2,
    horizontal: Horizontal = 1,
    lexicalised: Annotated[
        bool, Option("--lexicalised", "--lexicalized", help="Let each choice know its head word.")
    ] = False,
    rerank: Annotated[
        bool, Option("--rerank", help="Learn to choose among the parser's best trees.")
    ] = False,
    self_train: SelfTrain = None,
    teacher: Teacher = None,
    inside_outside: Annotated[
        Unlabelled | None,
        Option(
            help="Learn without labels: from raw text, from lines such as `(the dog) barks`, "
            "or from the brackets of trees.",
        ),
    ] = None,
    grammar: Annotated[
        str | None, Option(metavar="FILE", help="The PCFG that inside-outside starts from.")
    ] = None,
    categories: Annotated[
        int, Option(metavar="N", min=1, help="Or else, the size of a random one.")
    ] = 10,
    epochs: Annotated[int, Option(metavar="N", min=0, help="Of inside-outside.")] = 20,
    seed: Seed = 0,
    lang: Language = None,
    lines: options.Lines = False,
    pretokenized: options.Pretokenized = False,
    encoding: options.Encoding = None,
) -> None:
    """Train a probabilistic grammar on a treebank in brackets, or on text.

    Run it again to go on after an interruption.

    \b
    Examples:
      syntagma train pcfg train.ptb --dev dev.ptb --max-length 40 -o my.parser
      syntagma train pcfg train.ptb --lexicalised --rerank -o best.parser
      syntagma train pcfg text.txt --inside-outside raw --grammar start.pcfg -o fitted.pcfg
    """
    from syntagma import parse

    paths = sources(files, train, output, dev, grammar, teacher, *self_train or ())
    checkpoint = Path(f"{output}.checkpoint")
    reading = Reading(encoding, lang, lines=lines, pretokenized=pretokenized, longest=longest)
    if inside_outside:
        _refuse("vertical horizontal lexicalised rerank self_train teacher", "needs labelled trees")
        _refuse("categories" if grammar else "", "is for a random start, not --grammar")
        settings = {"categories": categories, "epochs": epochs, "seed": seed}
        fitted = _from_text(
            inside_outside, paths, grammar, reading, checkpoint=checkpoint, **settings
        )
        if ending_of(output) == "pcfg":
            _refuse("dev", "scores a parser, and a .pcfg file holds only rules")
            write_all(_written(fitted), output)
            say(f"Wrote {output}. Use it with: syntagma parse {output} SENTENCE")
        else:
            scoring: Any = {"encoding": encoding, "longest": longest, "labelled": bool(grammar)}
            finish(parse.TreebankParser.of_grammar(fitted), output, dev, **scoring)
    else:
        _refuse("grammar categories epochs", "is for --inside-outside")
        trainer: Callable[..., Any]
        if rerank:
            base = "lexicalised" if lexicalised else "pcfg"
            trainer = partial(
                parse.Reranker.train, base=base, seed=seed, checkpoint=checkpoint, report=say
            )
        elif lexicalised:
            trainer = partial(parse.LexicalisedParser.train, report=say)
        else:
            trainer = partial(parse.TreebankParser.train, vertical=vertical, horizontal=horizontal)
        if rerank or lexicalised:
            _refuse("vertical horizontal", "is for the plain grammar")
        _from_trees(trainer, paths, self_train, teacher, output, dev, reading)
    if inside_outside or rerank:
        checkpoint.unlink(missing_ok=True)


def _written(grammar: Any) -> list[str]:
    """Give the start's rules first, which is how a file names its start."""
    rules = sorted(grammar.productions(), key=lambda rule: rule.lhs() != grammar.start())
    return [f"{rule!r}".rpartition("[")[0] + f"[{rule.prob()!r}]\n" for rule in rules]


def constituents(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Dev = None,
    lang: Annotated[str | None, options.language("The shipped pipeline. [default: en]")] = None,
    model: Annotated[str | None, Option(metavar="PATH", help="Or else, your own.")] = None,
    epochs: Epochs = 12,
    seed: Seed = 0,
    encoding: options.Encoding = None,
) -> None:
    """Teach a pipeline the constituents of a treebank in brackets. Its other layers stay the same.

    Run it again to go on after an interruption.

    \b
    Example:
      syntagma train constituents train.ptb --model fr.model -o fr-trees.model
    """
    from syntagma.cli import scoring
    from syntagma.corpus import read_trees
    from syntagma.pipeline import Pipeline

    paths, checkpoint = sources(files, train, output, dev), Path(f"{output}.checkpoint")
    trees = read_trees(*paths, encoding=encoding)
    held_out = read_trees(dev, encoding=encoding) if dev else None
    trained = Pipeline.load(options.model_path(lang, model)).train_constituents(
        trees, epochs=epochs, seed=seed, checkpoint=checkpoint, report=say
    )
    finish(trained, output)
    checkpoint.unlink()
    if held_out:
        write_all([scoring.of_brackets(trained.evaluate_constituents(held_out)).text()], None)


def dop(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Dev = None,
    longest: options.Longest = None,
    estimator: Annotated[Estimator, Option()] = Estimator.bonnema,
    objective: Annotated[Objective, Option()] = Objective.constituents,
    vertical: Vertical = 2,
    horizontal: Horizontal = 1,
    self_train: SelfTrain = None,
    teacher: Teacher = None,
    lang: Language = None,
    lines: options.Lines = False,
    pretokenized: options.Pretokenized = False,
    encoding: options.Encoding = None,
) -> None:
    """Train a data-oriented parser, which uses every fragment of a treebank in brackets.

    \b
    Example:
      syntagma train dop train.ptb --dev dev.ptb --max-length 40 -o my.parser
    """
    from syntagma.parse import DOPParser

    choices: Any = {"estimator": estimator.value, "objective": objective.value}
    trainer = partial(DOPParser.train, vertical=vertical, horizontal=horizontal, **choices)
    reading = Reading(encoding, lang, lines=lines, pretokenized=pretokenized, longest=longest)
    paths = sources(files, train, output, dev, teacher, *self_train or ())
    _from_trees(trainer, paths, self_train, teacher, output, dev, reading)
