"""The columns of a text classifier: word and letter n-grams, and measures of the whole text."""

import re
import string
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from syntagma.classify.examples import joined
from syntagma.core.arrays import Numbers
from syntagma.vectors import CountVectorizer, SparseMatrix
from syntagma.vectors.terms import Document

UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")

# Beside a word's 1. These were chosen by cross-validation on SMS messages and film reviews.
_LETTERS = 0.6
_SENTIMENT = 0.5
_SHAPE = 0.1

_USUAL_SHAPE = (1, 0.5, 4)  # Taking these away keeps the shape from acting as a second bias.
_COUNTED = string.ascii_uppercase.encode(), string.digits.encode()
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_UTF8 = "utf-8", "surrogatepass"
_EDGES = re.compile(r"^[^\w\u0300-\u1fff]+|(?<=[\w\u0300-\u1fff])[!-/:-@]+$")


def _zeroed(texts: Iterable[str]) -> list[str]:
    """Letter n-grams see the shape of a number, and words see its digits."""
    return [text.encode(*_UTF8).translate(_ZEROS).decode(*_UTF8) for text in texts]


def _shapes(texts: list[str]) -> Numbers:
    """Return the logarithms of the numbers of capitals, digits and bytes in each text's start."""
    starts = [text[:1000].encode(errors="replace") for text in texts]
    others = [[len(start.translate(None, kind)) for start in starts] for kind in _COUNTED]
    sizes = np.array([*map(len, starts)])
    return np.log1p([*(sizes - others), sizes]).T - _USUAL_SHAPE


@dataclass(frozen=True)
class TextFeatures:
    """`scaled` rows have unit length, apart from the measures. Others are plain counts."""

    words: CountVectorizer | None
    letters: CountVectorizer | None
    sentiment: bool
    shape: bool
    scaled: bool

    @property
    def terms(self) -> Sequence[list[str]]:
        return [each.terms_ if each else [] for each in (self.words, self.letters)]

    @property
    def measures(self) -> list[str]:
        """The names of the last columns."""
        return ["(sentiment)"] * self.sentiment + [
            "(capitals)",
            "(digits)",
            "(length)",
        ] * self.shape

    @property
    def width(self) -> int:
        return sum(map(len, self.terms)) + len(self.measures)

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

            matrices.append(SparseMatrix.of(_SENTIMENT * np.array(scores(strings))[:, None]))
        if self.shape:
            matrices.append(SparseMatrix.of(_SHAPE * _shapes(strings)))
        return SparseMatrix.hstack(matrices) if len(matrices) > 1 else matrices[0]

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
                found[self.measures[column - self.width]] = amount
        return found
