"""The columns of a text classifier: word n-grams, letter n-grams, and the text's sentiment."""

import re
import reprlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from syntagma.classify.examples import listed
from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentTypeError
from syntagma.vectors import CountVectorizer, SparseMatrix
from syntagma.vectors.terms import Document

UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")

# Beside a word's 1. Both were chosen by cross-validation on SMS messages and film reviews.
_LETTERS = 0.6
_SENTIMENT = 0.5
_DIGIT = re.compile("[1-9]")
_EDGES = re.compile(r"^[^\w\u0300-\u1fff]+|(?<=[\w\u0300-\u1fff])[!-/:-@]+$")


def documents(texts: Iterable[Any]) -> list[Document]:
    found = listed(texts, "texts")
    for number, text in enumerate(found, 1):
        if not isinstance(text, str) and not (
            isinstance(text, list | tuple) and all(isinstance(token, str) for token in text)
        ):
            cause = f"expected a text or its tokens, but got {reprlib.repr(text)}"
            raise ArgumentTypeError(cause, at=f"row {number}")
    return found


def joined(document: Document) -> str:
    return document if isinstance(document, str) else " ".join(document)


def _zeroed(texts: Iterable[str]) -> list[str]:
    """Letter n-grams see the shape of a number, and words see its digits."""
    return [_DIGIT.sub("0", text) for text in texts]


@dataclass(frozen=True)
class TextFeatures:
    """`scaled` rows have unit length, apart from the sentiment. Others are plain counts."""

    words: CountVectorizer | None
    letters: CountVectorizer | None
    sentiment: bool
    scaled: bool

    @property
    def terms(self) -> Sequence[list[str]]:
        return [each.terms_ if each else [] for each in (self.words, self.letters)]

    @property
    def width(self) -> int:
        return sum(map(len, self.terms)) + self.sentiment

    def encode(self, texts: list[Document], *, fit: bool = False) -> SparseMatrix:
        read = CountVectorizer.fit_encode if fit else CountVectorizer.encode
        strings = [*map(joined, texts)]
        blocks = [(read(self.words, texts), 1.0)] if self.words else []
        if self.letters:
            blocks.append((read(self.letters, _zeroed(strings)), _LETTERS))
        if self.scaled:  # Every value is 1 so far.
            squares = sum(np.diff(block.indptr) * weight**2 for block, weight in blocks)
            scales = 1 / np.sqrt(np.maximum(squares, 1e-9))
            for block, weight in blocks:
                block.data[:] = np.repeat(weight * scales, np.diff(block.indptr))
        matrices = [block for block, _ in blocks]
        if self.sentiment:
            from syntagma.sentiment import scores

            ends = np.arange(len(texts) + 1, dtype=np.int32)
            values = _SENTIMENT * np.array(scores(strings))
            matrices.append(SparseMatrix(values, np.zeros_like(ends[1:]), ends, (len(texts), 1)))
        return _side_by_side(matrices)

    def named(self, text: Document, columns: Numbers, amounts: Numbers) -> dict[str, float]:
        """Name the `amounts` of a text's `columns`. A letter n-gram's goes to its words."""
        words, letters = self.terms
        found: defaultdict[str, float] = defaultdict(float)
        owners = defaultdict(list)
        if self.letters:
            chunks = [c for c in dict.fromkeys(joined(text).split()) if not UNSPACED.search(c)]
            grams = self.letters.encode(_zeroed(chunks))
            names = [
                _EDGES.sub("", c.lower() if self.letters.lowercase else c) or c for c in chunks
            ]
            for row, column in zip(grams.rows.tolist(), grams.indices.tolist(), strict=True):
                owners[column + len(words)].append(names[row])
        for column, amount in zip(columns.tolist(), amounts.tolist(), strict=True):
            if column < len(words):
                found[words[column]] += amount
            elif column < len(words) + len(letters):
                names = owners[column] or [letters[column - len(words)].strip() or "(spaces)"]
                for name in names:
                    found[name] += amount / len(names)
            else:
                found["(sentiment)"] += amount
        return found


def _side_by_side(matrices: list[SparseMatrix]) -> SparseMatrix:
    if len(matrices) == 1:
        return matrices[0]
    sizes = np.stack([np.diff(each.indptr) for each in matrices], 1)
    sources = np.repeat(np.tile(np.arange(len(matrices), dtype=np.int8), len(sizes)), sizes.ravel())
    data, indices, width = np.empty(len(sources)), np.empty(len(sources), np.int32), 0
    for number, each in enumerate(matrices):
        mine = sources == number
        data[mine], indices[mine] = each.data, each.indices + width
        width += each.shape[1]
    ends = np.append(0, sizes.sum(1).cumsum()).astype(np.int32)
    return SparseMatrix(data, indices, ends, (len(sizes), width))
