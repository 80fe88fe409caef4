"""Lemmas and inflection, beside NLTK, fastnltk and LemmInflect."""

import lzma
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import fastnltk.stem
import lemminflect
import nltk
from timing import HEADER, Comparison, compare

import syntagma as sg
from syntagma.morphology import inflect, inflection
from syntagma.morphology._kernels.recall import forget
from syntagma.stem import WordNetLemmatizer

INFLECTED = frozenset("NNS VBZ VBD VBN VBG JJR JJS RBR RBS".split())
WORDNET_POS = {"V": "v", "J": "a", "R": "r"}


def treebank(name: str) -> list[tuple[str, str, str]]:
    """Each word's form, lemma and Penn tag, less the misspelt ones."""
    path = Path(os.environ["SYNTAGMA_DATA"]) / f"ud/en_{name.lower()}-dev.conllu.xz"
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        rows = [line.split("\t") for line in lines if line.partition("\t")[0].isdigit()]
    return [(r[1], r[2], r[4]) for r in rows if "Typo" not in r[5] and r[2] != "_"]


def lemminflect_form(lemma: str, tag: str) -> str:
    return [*lemminflect.getInflection(lemma, tag), lemma][0]


def lemmatizers() -> dict[str, Callable[..., str]]:
    folder = str(sg.data.find("corpora/wordnet").parents[1])
    with patch.dict(os.environ, NLTK_DATA=folder):  # Given several, fastnltk changes no word.
        peers = {"fastnltk": fastnltk.stem.WordNetLemmatizer(), "NLTK": nltk.WordNetLemmatizer()}
        assert all(peer.lemmatize("dogs") == "dog" for peer in peers.values())
    return {name: peer.lemmatize for name, peer in peers.items()}


def lemma_speeds() -> Iterator[Comparison]:
    ours, peers = WordNetLemmatizer().lemmatize, lemmatizers()
    for title, name in [("Emma", "austen-emma"), ("Moby Dick", "melville-moby_dick")]:
        words = list(sg.corpus.gutenberg.words(f"{name}.txt"))

        def run(lemmatize, words=words):
            return lambda: [lemmatize(word) for word in words]

        theirs = {peer: run(lemmatize) for peer, lemmatize in peers.items()}
        for kind, work in [("", run(ours)), (", cache emptied", lambda: (forget(), run(ours)()))]:
            task = f"Lemmas of *{title}*{kind}"
            yield compare(task, work, theirs, rounds=3, amount=len(words), unit="words")


def inflection_speed(pairs: list[tuple[str, str]]) -> Comparison:
    def ours():
        inflection._remembered.cache_clear()
        return [inflect(*pair) for pair in pairs]

    peers = {"LemmInflect": lambda: [lemminflect_form(*pair) for pair in pairs]}
    task = "Inflecting EWT and GUM dev, cache emptied"
    return compare(task, ours, peers, rounds=3, amount=len(pairs), unit="words")


def accuracy(task: str, cases: list[tuple], ours, peer: str, theirs) -> list[str]:
    """Each case is some arguments and the right answer. Letter case is ignored."""
    wrong = [
        100 * sum(call(*given).lower() != right.lower() for *given, right in cases) / len(cases)
        for call in (ours, theirs)
    ]
    target = "fewer errors" + ", missed" * (wrong[0] >= wrong[1])
    right = [f"{100 - share:.1f}%" for share in wrong]
    return [task, right[0], f"{peer}: {right[1]}", f"{wrong[1] / wrong[0]:.1f}×", target]


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in lemma_speeds())
    ours, theirs = WordNetLemmatizer().lemmatize, nltk.WordNetLemmatizer().lemmatize

    def nltk_lemma(word: str, tag: str = "N") -> str:
        return theirs(word.lower(), WORDNET_POS.get(tag[0], "n"))

    pairs = []
    for name in ("EWT", "GUM"):
        words = treebank(name)
        tagged = [(form, tag, lemma) for form, lemma, tag in words]
        yield accuracy(f"Lemmas of {name} dev, gold tags", tagged, ours, "NLTK", nltk_lemma)
        untagged = [(form, lemma) for form, lemma, _ in words]
        yield accuracy(f"Lemmas of {name} dev, no tags", untagged, ours, "NLTK", nltk_lemma)
        forms = [
            (lemma, tag, form)
            for form, lemma, tag in words
            if tag in INFLECTED and form.isalpha() and lemma != "be"  # Its tags lack number.
        ]
        yield accuracy(f"Forms of {name} dev", forms, inflect, "LemmInflect", lemminflect_form)
        pairs += [(lemma, tag) for lemma, tag, _ in forms]
    yield inflection_speed(pairs).cells()
