"""The words of a text as arrays: what a tokenizer gives and a `Doc` is built on."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.strings import Labels

# The bits of `Words.marks`.
JOINED: Final = 1  # The word is part of the same surface token as the word before.
GLUED_BEFORE: Final = 2  # No space comes before it.
GLUED_AFTER: Final = 4  # No space comes after it.
LIKELY_START: Final = 8  # Punctuation suggests that a sentence starts here.
SURE_START: Final = 16  # A sentence starts here, whatever a model says.
NEW_PARAGRAPH: Final = 32

# Values of the `head` column that are not the index of a word.
ROOT: Final = -1
UNATTACHED: Final = -2


class Words(NamedTuple):
    """One row for each syntactic word.

    A word that is not a slice of the text (`de` and `le` in `du`) has its surface token's offsets.
    """

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    marks: NDArray[np.uint8]
    forms: Labels


def lay_out(forms: Sequence[str], marks: Iterable[int]) -> tuple[str, Words]:
    """Write words out as a text, spaced as their `marks` say, and return it with their offsets."""
    bits = np.fromiter(marks, np.uint8, len(forms))
    gaps = np.where(bits & NEW_PARAGRAPH, 2, (bits & GLUED_BEFORE) == 0)
    gaps[:1] = 0
    lengths = np.fromiter(map(len, forms), np.int32, len(forms))
    ends = np.cumsum(gaps + lengths, dtype=np.int32)
    spaces = ("", " ", "\n\n")
    text = "".join([spaces[gap] + form for gap, form in zip(gaps.tolist(), forms, strict=True)])
    return text, Words(ends - lengths, ends, bits, Labels.of(forms))


def given_sentences(sentences: Iterable[Sequence[str]]) -> tuple[str, Words]:
    """Lay out sentences that are already split into words."""
    forms: list[str] = []
    marks: list[int] = []
    for sentence in filter(None, sentences):
        forms += sentence
        marks += [SURE_START] + [0] * (len(sentence) - 1)
    return lay_out(forms, marks)
