"""Numbered words, whose spellings are tested and changed once for each type."""

from collections.abc import Callable, Iterable
from typing import Any
from unicodedata import normalize

import numpy as np

from syntagma.core.strings import Labels
from syntagma.tokenize import word_tokenize


def numbered(text: str | Iterable[Any] | Labels) -> Labels:
    """Take a string, tokens, or a `Doc`."""
    if isinstance(text, Labels):
        return text
    tokens: Any = word_tokenize(text) if isinstance(text, str) else text
    codes, names = Labels.of(tokens)
    return Labels(codes, [*map(str, names)])


def folded(word: str) -> str:
    """Return a word in lower case, with its accents composed."""
    return word.lower() if word.isascii() else normalize("NFC", word.lower())


def lowered(words: Labels) -> Labels:
    codes, names = Labels.of(map(folded, words.names))
    return Labels(codes.take(words.codes), names)


def only(words: Labels, keep: Callable[[str], object]) -> Labels:
    kept = np.fromiter(map(keep, words.names), bool, len(words.names))
    return Labels(words.codes[kept.take(words.codes)], words.names)


def is_word(token: str) -> bool:
    """Say whether a token has a letter and is no clitic, such as `'s` or `n't`."""
    return token[:1].isalpha() and token.lower() not in ("n't", "n’t")


def counts_of(words: Labels) -> Any:
    return np.bincount(words.codes, minlength=len(words.names))
