"""The statistical taggers, beside NLTK, fastnltk, rustling and CRFsuite."""

import lzma
import os
import random
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path

import fastnltk.tag
import nltk
import pycrfsuite
from rustling.perceptron_pos_tagger import AveragedPerceptron
from timing import HEADER, Comparison, compare, seconds

import syntagma as sg
from syntagma import tag

DATA = Path(os.environ.get("SYNTAGMA_DATA", ""))


@cache
def ewt(split: str) -> list[list[tuple[str, str]]]:
    with lzma.open(DATA / f"ud/en_ewt-{split}.conllu.xz", "rt", encoding="utf-8") as stream:
        blocks = stream.read().strip().split("\n\n")
    tables = ([line.split("\t") for line in block.split("\n")] for block in blocks)
    return [[(row[1], row[3]) for row in table if row[0].isdigit()] for table in tables]


def _column(sentences, number: int) -> list[list[str]]:
    return [[pair[number] for pair in sentence] for sentence in sentences]


def _size(sentences) -> dict[str, object]:
    return {"amount": sum(map(len, sentences)), "unit": "tokens"}


def _accuracy(task: str, ours: float, peer: str, theirs: float, least: float = 0) -> list[str]:
    target = (f"{least:g}" if least else "no less") + ", missed" * (
        100 * ours < max(least, 100 * theirs)
    )
    return [task, f"{100 * ours:.2f}", f"{peer}: {100 * theirs:.2f}", "", target]


def perceptron() -> Iterator[list[str]]:
    train, dev = ewt("train"), ewt("dev")
    ours, theirs = tag.PerceptronTagger(load=False), nltk.PerceptronTagger(load=False)
    random.seed(0)
    fast = min(seconds(lambda: tag.PerceptronTagger(load=False).train(train)) for _ in range(3))
    slow = seconds(lambda: theirs.train(train))
    yield Comparison("Perceptron training, EWT", fast, "NLTK", slow, 20, **_size(train)).cells()
    accuracy = ours.train(train).accuracy(dev)
    yield _accuracy("Perceptron, EWT dev UPOS", accuracy, "NLTK", theirs.accuracy(dev), 94)
    rustling, rust = AveragedPerceptron(random_seed=0), fastnltk.tag.PerceptronTagger()
    rustling.fit(_column(train, 0), _column(train, 1))
    web, english = _column(dev, 0), tag.PerceptronTagger()
    news = [*map(list, sg.corpus.treebank.sents())]
    for name, tagger, words in [
        ("English perceptron, Treebank", english, news),
        ("English perceptron, EWT dev", english, web),
        ("UPOS perceptron, EWT dev", ours, web),
    ]:
        singly = {
            "fastnltk": lambda w=words: [rust.tag(sentence) for sentence in w],
            "rustling": lambda w=words: [rustling.predict([sentence]) for sentence in w],
        }
        batched = {
            "fastnltk": lambda w=words: rust.tag_sents(w),
            "rustling": lambda w=words: rustling.predict(w),
        }
        for kind, work, peers in [
            ("a sentence a call", lambda t=tagger, w=words: [t.tag(s) for s in w], singly),
            ("`tag_sents`", lambda t=tagger, w=words: t.tag_sents(w), batched),
        ]:
            yield compare(f"{name}, {kind}", work, peers, target=5, **_size(words)).cells()


def markov() -> Iterator[list[str]]:
    """NLTK's HMM builds its tables in the first call, which is not timed."""
    news = list(sg.corpus.treebank.tagged_sents())
    for name, train, dev in [
        ("Treebank", news[:3000], news[3000:3400]),
        ("EWT UPOS", ewt("train"), ewt("dev")),
    ]:
        ours, theirs = (each.HiddenMarkovModelTagger.train(train) for each in (tag, nltk))
        theirs.tag(["the"])
        words, found = _column(dev, 0), []
        fast = min(seconds(lambda t=ours, w=words: t.tag_sents(w)) for _ in range(9))
        slow = seconds(lambda t=theirs, d=dev, f=found: f.append(t.accuracy(d)))
        yield Comparison(f"HMM tagging, {name}", fast, "NLTK", slow, 1000, **_size(dev)).cells()
    yield _accuracy("HMM, EWT dev UPOS", ours.accuracy(dev), "NLTK", found[0], 92)
    ours, theirs, rust = tag.TnT().train(train), nltk.TnT(), fastnltk.tag.TnT()
    theirs.train(train)
    rust.train(train)
    peers = {
        "NLTK": lambda: theirs.tag_sents(words),
        "fastnltk": lambda: [rust.tag(s) for s in words],
    }
    yield compare(
        "TnT tagging", lambda: ours.tag_sents(words), peers, rounds=3, **_size(dev)
    ).cells()
    yield _accuracy("TnT, EWT dev UPOS", ours.accuracy(dev), "NLTK", theirs.accuracy(dev))


def _features(words: list[str]) -> list[list[str]]:
    padded = ["", *map(str.lower, words), ""]
    return [
        [
            f"w={w}",
            f"s={w[-2:]}",
            f"t={w[-3:]}",
            f"p={w[:2]}",
            f"l={left}",
            f"r={right}",
            f"c={word.istitle()}",
        ]
        for word, left, w, right in zip(words, padded, padded[1:], padded[2:], strict=False)
    ]


def _crfsuite(sentences, path: str) -> None:
    trainer = pycrfsuite.Trainer("l2sgd", {"c2": 0.1, "max_iterations": 10}, verbose=False)
    for words, tags in zip(_column(sentences, 0), _column(sentences, 1), strict=True):
        trainer.append(_features(words), tags)
    trainer.train(path)


def crf() -> Iterator[list[str]]:
    """CRFsuite makes ten passes, with half as many features as ours."""
    train, dev = ewt("train"), ewt("dev")
    ours, theirs, words = tag.CRFTagger(), pycrfsuite.Tagger(), _column(dev, 0)
    with tempfile.TemporaryDirectory() as folder:
        peers = {"CRFsuite": lambda: _crfsuite(train, f"{folder}/model")}
        yield compare(
            "CRF training, EWT", lambda: ours.train(train), peers, rounds=1, **_size(train)
        ).cells()
        with theirs.open(f"{folder}/model"):
            peers = {"CRFsuite": lambda: [theirs.tag(_features(each)) for each in words]}
            yield compare(
                "CRF tagging", lambda: ours.tag_sents(words), peers, rounds=3, **_size(dev)
            ).cells()
            found = sg.metrics.accuracy(chain(*_column(dev, 1)), chain(*peers["CRFsuite"]()))
    yield _accuracy("CRF, EWT dev UPOS", ours.accuracy(dev), "CRFsuite", found)


def rows() -> Iterator[list[str]]:
    if "SYNTAGMA_DATA" not in os.environ:
        print("Tagging was not measured: set SYNTAGMA_DATA to the folder of treebanks.")
        return
    yield HEADER
    for part in (perceptron, markov, crf):
        yield from part()
