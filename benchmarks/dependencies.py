"""The transition parsers, trained and scored on EWT.

UDPipe's parser is only timed, so it trains for one pass. That takes a few minutes, once.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

import udpipes
from timing import HEADER, compare, seconds, show

import syntagma as sg
from syntagma.core.reading import read_text
from syntagma.parse import DependencyGraph, MaltParser, TransitionParser
from syntagma.parse.oracles import SYSTEMS


def _conllu(name: str) -> str:
    return read_text(Path(os.environ["SYNTAGMA_DATA"], "ud", f"en_{name}.conllu.xz"))


def _treebank(name: str) -> sg.Doc:
    return sg.Doc.from_conllu(_conllu(name))


def _rate(work, size: int) -> str:
    return f"{size / min(seconds(work) for _ in range(3)):,.0f}"


def english() -> Iterator[list[str]]:
    yield ["`MaltParser()`, from gold words", "UAS", "LAS", "Tokens/s"]
    for name in "ewt", "gum":
        parser, doc = MaltParser(), _treebank(f"{name}-dev")
        words = [[token.text for token in sentence] for sentence in doc.sentences]
        gold = [*map(DependencyGraph.of, doc.sentences)]
        scores = sg.metrics.attachment_scores(gold, map(next, parser.parse_sents(words)))
        rate = _rate(lambda parser=parser, words=words: [*parser.parse_sents(words)], len(doc))
        yield [f"{name.upper()} dev", *(f"{100 * s.f1:.1f}" for s in scores.values()), rate]


def beside_udpipe(parser: TransitionParser, dev: sg.Doc, tagged: list) -> Iterator[list[str]]:
    """UDPipe fills in sentences that it has read, as `annotate` does. No beam is its fastest."""
    model = udpipes.trained("en-parser", _conllu("ewt-train"), "none", "none", "iterations=1")
    given = udpipes.sentences(_conllu("ewt-dev"))
    peers = {"UDPipe": lambda: [model.parse(sentence, "beam_search=1") for sentence in given]}
    calls = {
        "annotate": lambda: parser.annotate(dev),
        "parse_one": lambda: [*map(parser.parse_one, tagged)],
    }
    yield HEADER
    for name, call in calls.items():
        details = {"rounds": 5, "amount": len(dev), "unit": "tokens"}
        yield compare(f"Arc-eager, `{name}`", call, peers, **details).cells()


def rows() -> Iterator[list[str]]:
    show(english())
    train, dev = _treebank("ewt-train"), _treebank("ewt-dev")
    tagged = [[(token.text, token.upos) for token in sentence] for sentence in dev.sentences]
    show(beside_udpipe(TransitionParser.train(train), dev, tagged))
    yield ["System", "Training", "UAS", "LAS", "`annotate`", "`parse_sents`", "`parse_one`"]
    for system in SYSTEMS:
        start = perf_counter()
        parser = TransitionParser.train(train, system=system)
        time = f"{perf_counter() - start:.0f} s"
        scores = [f"{100 * score.f1:.1f}" for score in parser.evaluate(dev).values()]
        calls = [
            lambda parser=parser: parser.annotate(dev),
            lambda parser=parser: [*parser.parse_sents(tagged)],
            lambda parser=parser: [*map(parser.parse_one, tagged)],
        ]
        yield [system, time, *scores, *(_rate(call, len(dev)) for call in calls)]
