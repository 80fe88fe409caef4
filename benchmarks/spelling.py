"""Spelling correction, beside symspellpy with its own English dictionary."""

import lzma
import os
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from symspellpy import SymSpell, Verbosity
from timing import HEADER, Comparison, compare

import syntagma as sg
from syntagma import spell
from syntagma.spell.storage import ENGLISH

WORD = re.compile(r"\b[a-z]+\b")


def _symspell() -> SymSpell:
    peer = SymSpell()
    peer.load_dictionary(files("symspellpy") / "frequency_dictionary_en_82_765.txt", 0, 1)
    return peer


def _misspellings() -> list[str]:
    path = Path(os.environ["SYNTAGMA_DATA"]) / "spelling/norvig-dev.txt.xz"
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [wrong for line in lines for wrong in line.split()[1:]]


def comparisons() -> Iterator[Comparison]:
    peer, speller, words = _symspell(), spell.Speller.load(), _misspellings()

    def look_up(word):
        return peer.lookup(word, Verbosity.TOP, include_unknown=True)[0].term

    def word_by_word(text):
        """The peer's quickest way through text. It skips capitals and uses no context."""
        return WORD.sub(lambda match: look_up(match[0]), text)

    yield compare(
        "The best guess for a misspelt word",
        lambda: [speller.suggest(word, 1) for word in words],
        {"symspellpy": lambda: [look_up(word) for word in words]},
        amount=len(words),
        unit="words",
    )
    text = sg.corpus.abc.raw("science.txt")
    sentences = sg.sent_tokenize(text[:100_000])
    for task, texts in [("Correcting news", [text]), ("The same, a sentence a call", sentences)]:
        yield compare(
            task,
            lambda texts=texts: [*map(speller.correct, texts)],
            {"symspellpy": lambda texts=texts: [*map(word_by_word, texts)]},
            rounds=3,
            amount=sum(len(each.split()) for each in texts),
            unit="words",
        )
    few = sentences[:100]
    yield compare(
        "The same, beside `lookup_compound`",
        lambda: [*map(speller.correct, few)],
        {"symspellpy": lambda: [peer.lookup_compound(each, 2) for each in few]},
        rounds=3,
        amount=sum(len(each.split()) for each in few),
        unit="words",
    )
    yield compare(
        "Loading the English speller",
        lambda: spell.Speller.load(ENGLISH),
        {"symspellpy": _symspell},
        rounds=2,
    )


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
