"""Counts of n-grams and of their parts, to filter and to rank by a measure."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, combinations
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.collocations._kernels.ngrams import MOST_ROWS, counted, find_counts, ranked, spelled
from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.core.garbage import collector_paused
from syntagma.core.strings import Labels
from syntagma.metrics.association import (
    BigramAssocMeasures,
    NgramAssocMeasures,
    QuadgramAssocMeasures,
    TrigramAssocMeasures,
    parts_of,
    score_table,
)
from syntagma.probability import FreqDist

Ngram = tuple[Any, ...]
Measure = Callable[..., Any]

_BLOCK = 1 << 13  # N-grams that are scored at once, so that the arrays stay in the cache.


@lru_cache(16)
def _windows(size: int, width: int) -> Numbers:
    """Return each choice of the words in a window, as distances from the first."""
    return np.array([(0, *rest) for rest in combinations(range(1, width), size - 1)], np.uint32)


@lru_cache
def _long_parts(size: int) -> list[tuple[bytes, bytes]]:
    """Return each part of several words: its positions in the n-gram, and from its own first."""
    parts = (part for length in range(size - 1, 1, -1) for part in parts_of(size, length))
    return [(bytes(part), bytes(i - part[0] for i in part)) for part in parts]


class _Finder:
    measures: ClassVar[type[NgramAssocMeasures]]
    window_size: int
    _words: list[Any]
    _word_counts: Numbers
    _ngrams: Numbers  # A row of word numbers for each n-gram that is left.
    _counts: Numbers
    _parts: Mapping[bytes, tuple[Numbers, Numbers]] = {}  # The same two, for each shape of part.

    @classmethod
    def from_words(cls, words: Iterable[Any], window_size: int | None = None) -> Self:
        """Count the n-grams that fit in a window. None of them has a `None` for a word."""
        if isinstance(words, str):
            raise ArgumentTypeError("expected words, but got one string", fix="Tokenize it first")
        return cls.from_labels(Labels.of(words), window_size)

    @classmethod
    def from_documents(
        cls, documents: Iterable[Iterable[Any]], window_size: int | None = None
    ) -> Self:
        """The same, with no window across two documents."""
        gap = [None] * ((window_size or cls.measures.size) - 1)
        return cls.from_words(chain.from_iterable(chain(d, gap) for d in documents), window_size)

    @classmethod
    def from_labels(cls, words: Labels, window_size: int | None = None) -> Self:
        """The same, from words that are already numbered."""
        finder, size = cls.__new__(cls), cls.measures.size
        finder.window_size = width = size if window_size is None else window_size
        if width < size:
            raise ArgumentError(f"a window of {width} cannot hold {size} words")
        choices = math.comb(width - 1, size - 1)
        if choices * (len(words.codes) + width) > MOST_ROWS:
            cause = f"a window of {width:,} gives over {MOST_ROWS:,} n-grams to count"
            raise LimitError(cause, fix="Use a smaller window, or fewer words")
        codes = np.ascontiguousarray(words.codes, np.int32)
        names: list[Any] = list(words.names)
        finder._words, finder._word_counts = names, np.bincount(codes, minlength=len(names))
        if (gap := names.index(None) if None in names else -1) >= 0:
            finder._word_counts[gap] = 0
        windows = _windows(size, width)
        finder._ngrams, finder._counts = counted(codes, gap, windows, bytes(range(size)))
        if shapes := {shape for _, shape in _long_parts(size)}:
            finder._word_counts *= choices
            finder._parts = {shape: counted(codes, gap, windows, shape) for shape in shapes}
        return finder

    @property
    def N(self) -> int:
        return int(self._word_counts.sum())

    @property
    def word_fd(self) -> FreqDist:
        pairs = zip(self._words, self._word_counts.tolist(), strict=True)
        return FreqDist({word: count for word, count in pairs if count})

    @property
    def ngram_fd(self) -> FreqDist:
        ngrams = spelled(self._ngrams, self._words)
        return FreqDist(dict(zip(ngrams, self._counts.tolist(), strict=True)))

    def _keep(self, kept: Any) -> None:
        self._ngrams, self._counts = self._ngrams.compress(kept, 0), self._counts[kept]

    def _which(self, fn: Callable[[Any], object]) -> NDArray[np.bool_]:
        """Test each word of each n-gram, with one call for each distinct word."""
        used = np.flatnonzero(np.bincount(self._ngrams.ravel()))
        passes = np.zeros(len(self._words), bool)
        passes[used] = [bool(fn(self._words[number])) for number in used.tolist()]
        return passes.take(self._ngrams)

    def apply_freq_filter(self, min_freq: int) -> None:
        self._keep(self._counts >= min_freq)

    def apply_word_filter(self, fn: Callable[[Any], object]) -> None:
        """Drop the n-grams that have a word for which `fn` is true."""
        self._keep(~self._which(fn).any(axis=1))

    def apply_ngram_filter(self, fn: Callable[..., object]) -> None:
        """Drop the n-grams for which `fn(*ngram)` is true."""
        self._keep(np.array([not fn(*ngram) for ngram in spelled(self._ngrams, self._words)], bool))

    def _scores(self, measure: Measure, chosen: Any = slice(None)) -> Numbers:
        size, ngrams, counts = self.measures.size, self._ngrams[chosen], self._counts[chosen]
        scores, total = np.empty(len(counts)), self.N
        for start in range(0, len(counts), _BLOCK):
            block = ngrams[start : start + _BLOCK]
            table = np.empty((1 << size, len(block)))
            table[0], table[-1] = counts[start : start + _BLOCK], total
            if size == 2 < self.window_size:  # A word is first in so many pairs.
                table[0] /= self.window_size - 1
            for row, (part, shape) in enumerate(_long_parts(size), 1):
                find_counts(block, part, *self._parts[shape], table[row])
            table[-1 - size : -1] = self._word_counts.take(block).T
            scores[start : start + _BLOCK] = score_table(measure, size, table)
        return scores

    def _ranked(self, scores: Numbers, n: int | None) -> Numbers:
        """Return the places of the best `n`. Ties go by the order of the words."""
        least = -np.partition(-scores, n - 1)[n - 1] if n and 0 < n < len(scores) else -math.inf
        return ranked(self._ngrams, self._words, scores, least)[:n]  # type: ignore[no-any-return]

    def _spelled(self, order: Numbers, scores: Numbers | None = None) -> list[Any]:
        with collector_paused():
            return spelled(self._ngrams.take(order, 0), self._words, scores)  # type: ignore[no-any-return]

    def score_ngrams(self, score_fn: Measure) -> list[tuple[Ngram, float]]:
        """Return every n-gram with its score, the best first."""
        scores = self._scores(score_fn)
        order = self._ranked(scores, None)
        return self._spelled(order, scores.take(order))

    def score_ngram(self, score_fn: Measure, *ngram: Any) -> float | None:
        """Return one n-gram's score, or `None` if it does not occur."""
        if len(ngram) != self.measures.size:
            raise ArgumentTypeError(f"expected {self.measures.size} words, but got {len(ngram)}")
        if not all(word in self._words for word in ngram):
            return None
        numbers = [*map(self._words.index, ngram)]
        rows = np.flatnonzero(self._ngrams[:, 0] == numbers[0])
        rows = rows[(self._ngrams[rows] == numbers).all(axis=1)]
        return self._scores(score_fn, rows).item() if len(rows) else None

    def nbest(self, score_fn: Measure, n: int) -> list[Ngram]:
        return self._spelled(self._ranked(self._scores(score_fn), n))

    def above_score(self, score_fn: Measure, min_score: float) -> Iterator[Ngram]:
        scores = self._scores(score_fn)
        return iter(self._spelled(self._ranked(scores, int((scores > min_score).sum()))))


class BigramCollocationFinder(_Finder):
    """Make one with `from_words` or `from_documents`, or from your own counts.

    >>> finder = BigramCollocationFinder.from_words("New York is not York or New York".split())
    >>> finder.nbest(BigramAssocMeasures.raw_freq, 1)
    [('New', 'York')]
    """

    measures = BigramAssocMeasures

    def __init__(
        self, word_fd: Mapping[Any, int], bigram_fd: Mapping[Ngram, int], window_size: int = 2
    ) -> None:
        numbers = {word: number for number, word in enumerate(word_fd.keys())}
        self.window_size, self._words = window_size, list(numbers)
        self._word_counts = np.array(list(word_fd.values()), np.int64)
        try:
            pairs = [(numbers[first], numbers[second]) for first, second in bigram_fd.keys()]  # noqa: SIM118
        except KeyError as error:
            raise ArgumentError(f"{error} is in a bigram, but word_fd has no count of it") from None
        self._ngrams = np.array(pairs, np.int32).reshape(-1, 2)
        self._counts = np.array(list(bigram_fd.values()), np.int64)


class TrigramCollocationFinder(_Finder):
    """Make one with `from_words` or `from_documents`."""

    measures = TrigramAssocMeasures


class QuadgramCollocationFinder(_Finder):
    """Make one with `from_words` or `from_documents`."""

    measures = QuadgramAssocMeasures
