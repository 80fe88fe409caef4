"""The nine texts of NLTK's book, each read when it is first used: `from syntagma.book import *`."""

from collections.abc import Callable, Iterable
from typing import Any

from syntagma.corpus import named
from syntagma.probability import FreqDist
from syntagma.text import Text
from syntagma.util import bigrams

# Each text's words, its name, and the opening and the length of the sentence that the book quotes.
_TEXTS: list[tuple[Callable[[], Iterable[str]], str | None, str, int]] = [
    (lambda: named.gutenberg.words("melville-moby_dick.txt"), None, "Call me Ishmael", 4),
    (lambda: named.gutenberg.words("austen-sense.txt"), None, "The family of", 11),
    (lambda: named.genesis.words("english-kjv.txt"), "The Book of Genesis", "In the", 11),
    (named.inaugural.words, "Inaugural Address Corpus", "Fellow -", 13),
    (named.nps_chat.words, "Chat Corpus", "I have a problem with", 11),
    (lambda: named.webtext.words("grail.txt"), "Monty Python and the Holy Grail", "SCENE 1", 16),
    (named.treebank.words, "Wall Street Journal", "Pierre Vinken", 18),
    (lambda: named.webtext.words("singles.txt"), "Personals Corpus", "25", 14),
    (lambda: named.gutenberg.words("chesterton-thursday.txt"), None, "THE suburb", 23),
]
_LAZY = [f"{kind}{number}" for kind in ("text", "sent") for number in range(1, 10)]

__all__ = ["FreqDist", "Text", "bigrams", "sents", "texts"]
__all__ += _LAZY


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name not in globals():
        words, title, opening, length = _TEXTS[int(name[-1]) - 1]
        text = Text(words(), title)
        start = text.offsets(opening.split())[0]
        globals().update({f"text{name[-1]}": text, f"sent{name[-1]}": text[start : start + length]})
    return globals()[name]


def texts() -> None:
    print(*(f"{name}: {__getattr__(name).name}" for name in _LAZY[:9]), sep="\n")


def sents() -> None:
    print(*(f"{name}: {' '.join(__getattr__(name))}" for name in _LAZY[9:]), sep="\n")
