"""Stemming, beside NLTK, fastnltk, PyStemmer and PySastrawi."""

import lzma
import os
import random
import tarfile
from collections.abc import Callable, Iterator
from pathlib import Path

import fastnltk.stem
import nltk
import Stemmer
from Sastrawi.Stemmer.StemmerFactory import StemmerFactory
from timing import HEADER, Comparison, compare

import syntagma as sg
from syntagma import stem

DATA = Path(os.environ.get("SYNTAGMA_DATA", ""))
ROUNDS = 5


def vocabulary(language: str) -> list[str]:
    """Snowball's list of distinct words, in no order."""
    with tarfile.open(DATA / "stem/snowball.tar.xz") as archive:
        (member,) = (m for m in archive if m.name.endswith(f"{language}/voc.txt"))
        words = archive.extractfile(member).read().decode().split()
    random.Random(0).shuffle(words)
    return " ".join(words).split()


def treebank() -> tuple[list[str], list[tuple[str, str]]]:
    """The sentences of UD Indonesian GSD dev, and its words with their lemmas, less punctuation."""
    with lzma.open(DATA / "ud/id_gsd-dev.conllu.xz", "rt", encoding="utf-8") as stream:
        lines = stream.read().splitlines()
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    fields = [line.split("\t") for line in lines if line.partition("\t")[0].isdigit()]
    return texts, [(row[1], row[2].lower()) for row in fields if row[3] != "PUNCT"]


def _calls(make: Callable[[], object], items: list[str], rounds: int) -> Callable[[], object]:
    """Each round gets a new stemmer, made beforehand, so that nothing is remembered."""
    fresh, used = [make() for _ in range(rounds)], []

    def work() -> list[str]:
        used.append(stemmer := fresh.pop())
        if isinstance(stemmer, Stemmer.Stemmer):
            return [stemmer.stemWord(item) for item in items]
        return [stemmer.stem(item) for item in items]

    return work


def _compare(task, items, ours, peers, target, rounds=ROUNDS) -> Comparison:
    theirs = {name: _calls(make, items, rounds) for name, make in peers.items()}
    words = sum(len(item.split()) for item in items)
    work = _calls(ours, items, rounds)
    return compare(task, work, theirs, rounds=rounds, target=target, amount=words, unit="words")


def _pystemmer(name: str) -> dict[str, Callable[[], object]]:
    return {
        "PyStemmer": lambda: Stemmer.Stemmer(name),
        "PyStemmer, no cache": lambda: Stemmer.Stemmer(name, 0),
    }


def comparisons() -> Iterator[Comparison]:
    novel = list(sg.corpus.gutenberg.words("austen-emma.txt"))
    yield _compare("Porter, *Emma*", novel, stem.PorterStemmer, {"NLTK": nltk.PorterStemmer}, 30, 3)
    for kind, words in [("*Emma*", novel), ("distinct words", vocabulary("porter"))]:
        peers = {"fastnltk": fastnltk.stem.PorterStemmer, **_pystemmer("porter")}
        yield _compare(f"Porter, {kind}", words, stem.PorterStemmer, peers, 2)
        peers = {"fastnltk": fastnltk.stem.LancasterStemmer}
        yield _compare(f"Lancaster, {kind}", words, stem.LancasterStemmer, peers, 2)
        english = stem.snowball.EnglishStemmer
        yield _compare(f"Snowball English, {kind}", words, english, _pystemmer("english"), 0.91)
        peers = {"NLTK": lambda: nltk.RegexpStemmer("ing$|s$")}
        yield _compare(f"Pattern, {kind}", words, lambda: stem.RegexpStemmer("ing$|s$"), peers, 2)
    texts, pairs = treebank()
    sastrawi = {"PySastrawi": StemmerFactory().create_stemmer}
    for kind, items in [
        ("GSD dev by word", [word for word, _ in pairs]),
        ("GSD dev by sentence", texts),
        ("distinct words", vocabulary("indonesian")[:20_000]),
    ]:
        yield _compare(f"Indonesian, {kind}", items, stem.IndonesianStemmer, sastrawi, 50)


def errors() -> list[str]:
    """The stems that are not the treebank's lemma in lower case."""
    _, pairs = treebank()
    stemmers = stem.IndonesianStemmer(), StemmerFactory().create_stemmer()
    ours, theirs = (sum(each.stem(word) != lemma for word, lemma in pairs) for each in stemmers)
    task = f"Indonesian, errors in GSD dev's {len(pairs):,} words"
    target = "fewer" + ", missed" * (ours >= theirs)
    return [task, str(ours), f"PySastrawi: {theirs}", f"{theirs / ours:.1f}×", target]


def rows() -> Iterator[list[str]]:
    if "SYNTAGMA_DATA" not in os.environ:
        print("Stemming was not measured: set SYNTAGMA_DATA to the folder of treebanks.")
        return
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
    yield errors()
