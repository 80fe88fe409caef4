"""Grammars learned from EWT's trees: their accuracy, and their speed beside NLTK's."""

import os
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

import nltk
from timing import HEADER, compare, seconds, show

import syntagma as sg
from syntagma.parse import DOPParser, TreebankParser, inside_outside


def _trees(split: str) -> list[sg.Tree]:
    return sg.corpus.read_trees(Path(os.environ["SYNTAGMA_DATA"], f"const/en_ewt-{split}.ptb.xz"))


def accuracy(train: list[sg.Tree], dev: list[sg.Tree]) -> Iterator[list[str]]:
    yield ["Up to 40 words, untagged", "Training", "F1", "Exact", "Fallbacks", "Sentences/s"]
    for name, kind, settings in [
        ("`TreebankParser`, `vertical=1`", TreebankParser, {"vertical": 1}),
        ("`TreebankParser`", TreebankParser, {}),
        ("`DOPParser`", DOPParser, {}),
    ]:
        start = perf_counter()
        parser = kind.train(train, **settings)
        trained = perf_counter()
        parses = [parser.parse_one(tree.leaves()) for tree in dev]
        rate = len(dev) / (perf_counter() - trained)
        scores = sg.metrics.parseval(dev, parses)
        shares = (f"{100 * share:.1f}" for share in (scores.f1, scores.exact))
        fallbacks = sum(tree.fallback for tree in parses)
        yield [name, f"{trained - start:.1f} s", *shares, str(fallbacks), f"{rate:,.0f}"]


def reestimation(dev: list[sg.Tree]) -> Iterator[list[str]]:
    tags = [[tag for _, tag in tree.pos()] for tree in dev if len(tree.leaves()) <= 15]
    yield ["Inside-outside on tags, up to 15 words", "Sentences/s in a pass"]
    time = seconds(lambda: inside_outside(tags, categories=15, epochs=1))  # It counts twice.
    yield ["15 categories, every binary rule", f"{2 * len(tags) / time:,.0f}"]


def _induced(trees: list[nltk.Tree]) -> nltk.PCFG:
    """The same transforms and counts, without the classes of unknown words."""
    rules = []
    for tree in (tree.copy(deep=True) for tree in trees):
        tree.collapse_unary()
        tree.chomsky_normal_form(horzMarkov=1, vertMarkov=1)
        rules += tree.productions()
    return nltk.induce_pcfg(nltk.Nonterminal("ROOT"), rules)


def rows() -> Iterator[list[str]]:
    train, dev = _trees("train"), [tree for tree in _trees("dev") if len(tree.leaves()) <= 40]
    show(accuracy(train, dev))
    show(reestimation(dev))
    plain = [nltk.Tree.fromstring(str(tree)) for tree in train]
    made = {}
    yield HEADER
    yield compare(
        "Inducing a markovised grammar",
        lambda: made.update(ours=TreebankParser.train(train)),
        {"NLTK": lambda: made.update(theirs=_induced(plain))},
        rounds=1,
    ).cells()
    ours, theirs = made["ours"], nltk.ViterbiParser(made["theirs"])
    theirs._max_time = None
    known = (x.leaves() for x in dev if all(word in ours.lexicon for word in x.leaves()))
    short = [words for words in known if len(words) == 6][:3]
    yield compare(
        "The best parse of 6 words",
        lambda: [*map(ours.parse_one, short)],
        {"NLTK": lambda: [*map(theirs.parse_one, short)]},
        rounds=1,
        amount=len(short),
    ).cells()
