"""Prefix probabilities, by Jelinek and Lafferty's (1991) sums over left corners.

The chart is filled a word at a time, and each word's scores are divided by its probability given
those before it, so that nothing underflows.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import LimitError
from syntagma.grammar.normal_forms import solved

MOST_WORDS: Final = 300
_LARGEST_CLOSURE = 5000

Vector = NDArray[np.float64]


class _Closure:
    """Sums over all chains of some weighted links."""

    def __init__(self, sources: Any, targets: Any, weights: Vector, size: int) -> None:
        self._sources, self._targets, self._weights, self._size = sources, targets, weights, size
        self._inner = np.intersect1d(sources, targets)
        if len(self._inner) > _LARGEST_CLOSURE:
            raise LimitError(f"over {_LARGEST_CLOSURE:,} categories can start one another")
        places = np.full(size, -1)
        places[self._inner] = range(len(self._inner))
        within = (places[sources] >= 0) & (places[targets] >= 0)
        links = np.zeros((len(self._inner),) * 2)
        np.add.at(links, (places[targets[within]], places[sources[within]]), weights[within])
        # Exact zeros matter, for they mark what is impossible, and rounding would blur them.
        reach = (links > 0) + np.eye(len(links), dtype=np.float32)
        for _ in range(len(links).bit_length()):
            reach = np.sign(reach @ reach)
        self._chains = np.abs(solved(links, np.eye(len(links)))) * reach

    def _step(self, values: Vector) -> Vector:
        return _sums(self._targets, values[self._sources] * self._weights, self._size)

    def __call__(self, values: Vector) -> Vector:
        once, inner = self._step(values), np.zeros(self._size)
        inner[self._inner] = self._chains @ once[self._inner]
        return values + once + self._step(inner)


def _sums(groups: Any, values: Vector, size: int) -> Vector:
    return np.bincount(groups, values, size).astype(float, copy=False)


class Prefixes:
    """Rules of one or two symbols, each of whose trees have a total probability of 1."""

    def __init__(
        self, start: Hashable, rules: Iterable[tuple[Hashable, tuple[Hashable, ...], float]]
    ) -> None:
        self._numbers: dict[Hashable, int] = {start: 0}
        rows, chances = [], []
        for lhs, rhs, chance in rules:
            numbers = [self._numbers.setdefault(x, len(self._numbers)) for x in (lhs, *rhs)]
            rows.append([*numbers, -1][:3])
            chances.append(chance)
        size = self._size = len(self._numbers)
        (parents, lefts, rights), weights = np.array(rows, int).reshape(-1, 3).T, np.array(chances)
        two = rights >= 0
        self._corners = _Closure(parents, lefts, weights, size)
        self._chains = _Closure(lefts[~two], parents[~two], weights[~two], size)
        self._firsts, columns = np.unique(lefts[two], return_inverse=True)
        self._rights, self._weights = rights[two], weights[two]
        pairs, self._pair_of = np.unique(parents[two] * size + columns, return_inverse=True)
        self._pair_parents, self._pair_columns = np.divmod(pairs, size)

    def chances(self, words: list[Mapping[Any, float]]) -> Iterator[float]:
        """Yield the probability of each word, and then of the end, given the words before it.

        A word is its probability under each symbol that can be just that word.
        """
        if len(words) > MOST_WORDS:
            cause = f"there are {len(words):,} words, and the limit is {MOST_WORDS}"
            raise LimitError(cause, fix="Give one sentence at a time")
        rights, weights = self._rights, self._weights
        wanted, whole = np.zeros(self._size), 0.0
        wanted[0] = 1
        expected: list[Vector] = []  # At each position, the forward probability of each symbol,
        begun = np.zeros((len(words), len(self._pair_parents)))  # and of each pair's parent.
        firsts: list[Vector] = []  # By end and start, the inside scores of left children.
        for end, word in enumerate(words):
            expected.append(self._corners(wanted))
            begun[end] = expected[end][self._pair_parents]
            inside = np.zeros((end + 1, self._size))
            for symbol, chance in word.items():
                if symbol in self._numbers:
                    inside[end, self._numbers[symbol]] = chance
            yield (total := float(expected[end] @ inside[end]))
            if not total:
                yield from [0.0] * (len(words) - end)
                return
            inside[end] /= total
            for start in range(end, -1, -1):
                inside[start] = self._chains(inside[start]) * (expected[start] > 0)
                if start:
                    self._extend(inside, start, firsts[start - 1])
            firsts.append(inside[:, self._firsts])
            forward = np.einsum("ij,ij->j", begun[: end + 1], firsts[end][:, self._pair_columns])
            wanted, whole = (
                _sums(rights, forward[self._pair_of] * weights, self._size),
                inside[0, 0],
            )
        yield float(whole)

    def _extend(self, inside: Vector, middle: int, firsts: Vector) -> None:
        """Join what runs from `middle` to the last word with all that ends at `middle`."""
        seconds = self._weights * inside[middle][self._rights]
        pairs = _sums(self._pair_of, seconds, len(self._pair_parents))
        live = np.flatnonzero(pairs * firsts.max(0)[self._pair_columns])
        parents = self._pair_parents[live]
        starts = np.flatnonzero(np.diff(parents, prepend=-1))
        if len(live):
            products = firsts[:, self._pair_columns[live]] * pairs[live]
            inside[:middle, parents[starts]] += np.add.reduceat(products, starts, axis=1)
