"""Finding the pairs and longer runs of words that attract one another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, pairwise
from math import comb
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import Numbers, packed, unpacked
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.garbage import collector_paused
from syntagma.core.rows import Rows
from syntagma.core.strings import Labels
from syntagma.metrics.association import (
    BigramAssocMeasures,
    NgramAssocMeasures,
    QuadgramAssocMeasures,
    TrigramAssocMeasures,
)
from syntagma.probability import FreqDist
from syntagma.tokenize.stopwords import ENGLISH

__all__ = [
    "BigramAssocMeasures",
    "BigramCollocationFinder",
    "QuadgramAssocMeasures",
    "QuadgramCollocationFinder",
    "TrigramAssocMeasures",
    "TrigramCollocationFinder",
    "discover",
]

Ngram = tuple[Any, ...]
Measure = Callable[..., Any]

_BLOCK = 1 << 13  # N-grams that are scored at once, so that the arrays stay in the cache.


class _Counts(NamedTuple):
    """The distinct pairs of numbers, each packed in one key, and how often each occurs."""

    keys: Numbers
    counts: Numbers

    def find(self, first: Numbers, second: Numbers) -> Numbers:
        """Return the place of each pair, or -1."""
        keys = packed(first, second)
        places = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, places, -1)


class _Finder(ABC):
    measures: ClassVar[type[NgramAssocMeasures]]
    window_size: int
    _words: Sequence[Any]
    _word_counts: Numbers
    _ngrams: list[Numbers]  # The word at each position of each n-gram that is left.
    _counts: Numbers

    @classmethod
    def from_words(cls, words: Iterable[Any], window_size: int | None = None) -> Self:
        """Count the n-grams that fit in a window. None spans a `None` among the words."""
        if isinstance(words, str):
            raise ArgumentTypeError("expected words, but got one string", fix="Tokenize it first")
        return cls.from_labels(Labels.of(words), window_size)

    @classmethod
    def from_documents(
        cls, documents: Iterable[Iterable[Any]], window_size: int | None = None
    ) -> Self:
        gap = [None] * ((window_size or cls.measures.size) - 1)
        return cls.from_words(chain.from_iterable(chain(d, gap) for d in documents), window_size)

    @classmethod
    def from_labels(cls, words: Labels, window_size: int | None = None) -> Self:
        """The same, from words that are already numbered."""
        finder = cls.__new__(cls)
        finder.window_size = width = cls.measures.size if window_size is None else window_size
        if width < cls.measures.size:
            raise ArgumentError(f"a window of {width} cannot hold {cls.measures.size} words")
        names: Sequence[Any] = words.names
        codes = np.concatenate([words.codes, np.full(width - 1, -1, np.int32)])
        if None in names:
            codes[codes == names.index(None)] = -1
        finder._words = names
        finder._word_counts = np.bincount(codes + 1, minlength=len(names) + 1)[1:]
        finder._count([codes[i : i + len(words.codes)] for i in range(width)])
        return finder

    @abstractmethod
    def _count(self, shifted: list[Numbers]) -> None:
        """Count the n-grams, given the words at each distance from the first."""

    @abstractmethod
    def _marginals(self, ngrams: list[Numbers], counts: Numbers) -> tuple[Any, ...]:
        """Return a measure's arguments, but for the total."""

    @property
    def N(self) -> int:
        return int(self._word_counts.sum())

    @property
    def word_fd(self) -> FreqDist:
        pairs = zip(self._words, self._word_counts.tolist(), strict=True)
        return FreqDist({word: count for word, count in pairs if count})

    @property
    def ngram_fd(self) -> FreqDist:
        return FreqDist(dict(zip(self._spelled(slice(None)), self._counts.tolist(), strict=True)))

    def _spelled(self, chosen: Any) -> Iterator[Ngram]:
        words = np.fromiter(self._words, object, len(self._words))
        return zip(*(words[column[chosen]].tolist() for column in self._ngrams), strict=True)

    def _keep(self, kept: Any) -> None:
        self._ngrams, self._counts = [column[kept] for column in self._ngrams], self._counts[kept]

    def apply_freq_filter(self, min_freq: int) -> None:
        self._keep(self._counts >= min_freq)

    def apply_word_filter(self, fn: Callable[[Any], object]) -> None:
        """Drop the n-grams that have a word for which `fn` is true."""
        self._keep(~np.any([self._which(fn)[column] for column in self._ngrams], axis=0))

    def _which(self, fn: Callable[[Any], object]) -> NDArray[np.bool_]:
        return np.array([word is not None and bool(fn(word)) for word in self._words], bool)

    def apply_ngram_filter(self, fn: Callable[..., object]) -> None:
        """Drop the n-grams for which `fn(*ngram)` is true."""
        self._keep(np.array([not fn(*ngram) for ngram in self._spelled(slice(None))], bool))

    def _scores(self, measure: Measure, chosen: Numbers | None = None) -> Numbers:
        chosen = np.arange(len(self._counts)) if chosen is None else chosen
        scores, total = np.empty(len(chosen)), self.N
        owner = getattr(measure, "__self__", None)
        for start in range(0, len(chosen), _BLOCK):
            block = chosen[start : start + _BLOCK]
            marginals = self._marginals([c[block] for c in self._ngrams], self._counts[block])
            if isinstance(owner, type) and issubclass(owner, NgramAssocMeasures):
                scores[start : start + _BLOCK] = measure(*marginals, total)
            else:  # A user's own measure takes plain numbers.
                rows = zip(*(np.transpose(each).tolist() for each in marginals), strict=True)
                scores[start : start + _BLOCK] = [measure(*row, total) for row in rows]
        return scores

    def _ranked(self, scores: Numbers, n: int | None) -> Numbers:
        """Return the best `n`. Ties go by the order of the words."""
        chosen = np.arange(len(scores))
        if n is not None and 0 < n < len(scores):
            chosen = np.flatnonzero(scores >= np.partition(scores, -n)[-n])
        columns = [column[chosen] for column in self._ngrams]
        used = np.flatnonzero(np.bincount(np.concatenate(columns))).tolist()
        ranks = np.zeros(len(self._words), np.int32)
        ranks[sorted(used, key=self._words.__getitem__)] = np.arange(len(used))
        keys = np.unique(-scores[chosen], return_inverse=True)[1].astype(np.int64)
        for column in columns:  # One sort of integers is several times as fast as `lexsort`.
            if keys.max(initial=0) >= 2**62 // (len(used) + 1):
                keys = np.unique(keys, return_inverse=True)[1]
            keys = keys * len(used) + ranks[column]
        return chosen[keys.argsort()][:n]

    def score_ngrams(self, score_fn: Measure) -> list[tuple[Ngram, float]]:
        """Return every n-gram with its score, the best first."""
        scores = self._scores(score_fn)
        order = self._ranked(scores, None)
        with collector_paused():
            return list(zip(self._spelled(order), scores[order].tolist(), strict=True))

    def score_ngram(self, score_fn: Measure, *ngram: Any) -> float | None:
        """Return one n-gram's score, or `None` if it does not occur."""
        if not all(word in self._words for word in ngram):
            return None
        pairs = zip(self._ngrams, map(self._words.index, ngram), strict=True)
        chosen = np.flatnonzero(np.all([column == code for column, code in pairs], axis=0))
        return float(self._scores(score_fn, chosen)[0]) if len(chosen) else None

    def nbest(self, score_fn: Measure, n: int) -> list[Ngram]:
        return list(self._spelled(self._ranked(self._scores(score_fn), n)))

    def above_score(self, score_fn: Measure, min_score: float) -> Iterator[Ngram]:
        scores = self._scores(score_fn)
        return self._spelled(self._ranked(scores, int((scores > min_score).sum())))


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
        pairs, counts = bigram_fd.keys(), bigram_fd.values()
        self._ngrams = [np.array([numbers[pair[i]] for pair in pairs], np.int64) for i in (0, 1)]
        self._counts = np.array(list(counts), np.int64)

    def _count(self, shifted: list[Numbers]) -> None:
        keys = np.concatenate([packed(shifted[0], later) for later in shifted[1:]])
        keys, self._counts = np.unique(keys[keys >= 0], return_counts=True)
        self._ngrams = list(unpacked(keys))

    def _marginals(self, ngrams: list[Numbers], counts: Numbers) -> tuple[Any, ...]:
        return counts / (self.window_size - 1), [self._word_counts[each] for each in ngrams]


class _LongFinder(_Finder):
    """Counts each part of an n-gram by its shape: the positions of its words, from its first."""

    def _count(self, shifted: list[Numbers]) -> None:
        size = self.measures.size
        self._word_counts = self._word_counts * comb(self.window_size - 1, size - 1)
        chosen = combinations(shifted[1:], size - 1)
        words = [
            np.concatenate(each) for each in zip(*((shifted[0], *x) for x in chosen), strict=True)
        ]
        for earlier, later in pairwise(words):
            later[earlier < 0] = -1
        self._parts: dict[tuple[int, ...], _Counts] = {}
        places: dict[tuple[int, ...], Numbers] = {(0,): words[0]}
        for rest in (x for n in range(1, size) for x in combinations(range(1, size), n)):
            keys = packed(places[0, *rest[:-1]], words[rest[-1]])
            is_whole, places[0, *rest] = keys >= 0, np.full(len(keys), -1)
            found, numbers, counts = np.unique(keys[is_whole], False, True, True)
            self._parts[0, *rest], places[0, *rest][is_whole] = _Counts(found, counts), numbers
        self._counts, self._ngrams = counts, [np.arange(len(counts))]
        for length in range(size, 1, -1):
            self._ngrams[:1] = unpacked(self._parts[tuple(range(length))].keys[self._ngrams[0]])

    def _times(self, ngrams: list[Numbers], part: tuple[int, ...]) -> Numbers:
        places, counts = ngrams[part[0]], self._word_counts
        for length, position in enumerate(part[1:], 2):
            table = self._parts[tuple(i - part[0] for i in part[:length])]
            places, counts = table.find(places, ngrams[position]), table.counts
        return counts[places] * (places >= 0)

    def _marginals(self, ngrams: list[Numbers], counts: Numbers) -> tuple[Any, ...]:
        groups = map(self.measures.parts, range(len(ngrams) - 1, 0, -1))
        return counts, *([self._times(ngrams, part) for part in group] for group in groups)


class TrigramCollocationFinder(_LongFinder):
    """Make one with `from_words` or `from_documents`."""

    measures = TrigramAssocMeasures


class QuadgramCollocationFinder(_LongFinder):
    """Make one with `from_words` or `from_documents`."""

    measures = QuadgramAssocMeasures


class Collocation(NamedTuple):
    words: tuple[str, ...]
    frequency: int
    score: float


def discover(
    words: Iterable[str] | Labels,
    measure: str = "likelihood_ratio",
    *,
    size: int = 2,
    min_count: int = 3,
    n: int | None = None,
    stopwords: Iterable[str] = ENGLISH,
) -> Rows[Collocation]:
    """Rank candidates for multiword expressions of two or three words, the best `n` or all.

    A candidate has only words with letters, occurs more than chance predicts, and neither starts
    nor ends with a stop word. `measure` is likelihood_ratio, pmi, student_t, chi_sq or dice.
    """
    if size not in (2, 3):
        raise ArgumentError(f"size is {size}, but it must be 2 or 3")
    kind = BigramCollocationFinder if size == 2 else TrigramCollocationFinder
    finder = kind.from_labels(words) if isinstance(words, Labels) else kind.from_words(words)
    finder.apply_freq_filter(min_count)
    finder.apply_word_filter(lambda word: not (word[:1].isalpha() and word[-1:].isalnum()))
    stop = set(stopwords)
    is_stop = finder._which(lambda word: word.lower().replace("’", "'") in stop)
    finder._keep(~is_stop[finder._ngrams[0]] & ~is_stop[finder._ngrams[-1]])
    finder._keep(finder._scores(kind.measures.pmi) > 0)
    scores = finder._scores(kind.measures.named(measure))
    order = finder._ranked(scores, n)
    rows = map(
        Collocation, finder._spelled(order), finder._counts[order].tolist(), scores[order].tolist()
    )
    return Rows(Collocation._fields, rows)
