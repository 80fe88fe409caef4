"""The lexicalised parser and the reranker on EWT, and the attachment baselines."""

import lzma
import os
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from timing import seconds, show

import syntagma as sg
from syntagma.parse import LexicalisedParser, PPAttacher, Reranker, TreebankParser
from syntagma.parse.treebank.attachment import METHODS


def _trees(split: str) -> list[sg.Tree]:
    path = Path(os.environ["SYNTAGMA_DATA"], "const", f"en_ewt-{split}.ptb.xz")
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [*map(sg.Tree.fromstring, lines)]


def attachment() -> Iterator[list[str]]:
    train, test = (list(sg.corpus.ppattach.attachments(part)) for part in ("training", "test"))
    yield ["`PPAttacher`", "Accuracy"]
    for method in METHODS:
        yield [method, f"{100 * PPAttacher.train(train, method=method).accuracy(test):.1f}"]


def rows() -> Iterator[list[str]]:
    show(attachment())
    train, dev = _trees("train"), [tree for tree in _trees("dev") if len(tree.leaves()) <= 40]
    sentences = [tree.leaves() for tree in dev]
    yield [
        "Up to 40 words, untagged",
        "Training",
        "F1",
        "Exact",
        "Sentences/s",
        "Surprisal, words/s",
    ]
    for kind in TreebankParser, LexicalisedParser, Reranker:
        start = perf_counter()
        parser = kind.train(train)
        trained = perf_counter()
        parses = [*map(parser.parse_one, sentences)]
        rate, words = len(dev) / (perf_counter() - trained), ""
        if kind is not Reranker:
            sg.parse.surprisal(parser, [])  # The first call prepares the grammar.
            some = sentences[::40]
            time = seconds(lambda p=parser, some=some: [sg.parse.surprisal(p, x) for x in some])
            words = f"{sum(map(len, some)) / time:,.0f}"
        scores = sg.metrics.parseval(dev, parses)
        shares = (f"{100 * share:.1f}" for share in (scores.f1, scores.exact))
        yield [f"`{kind.__name__}`", f"{trained - start:.0f} s", *shares, f"{rate:,.0f}", words]
