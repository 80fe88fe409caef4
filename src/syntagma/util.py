"""N-grams, and other small tools for sequences."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, pairwise
from typing import Any, Self, TypeVar

from syntagma.core._kernels import sequences
from syntagma.core.display import show as show
from syntagma.core.errors import ArgumentError

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def pad_sequence(
    sequence: Iterable[T],
    n: int,
    pad_left: bool = False,
    pad_right: bool = False,
    left_pad_symbol: Any = None,
    right_pad_symbol: Any = None,
) -> Iterator[T]:
    """Add `n - 1` symbols at either end."""
    before, after = (n - 1) * bool(pad_left), (n - 1) * bool(pad_right)
    if not before and not after:
        return iter(sequence)
    return chain([left_pad_symbol] * before, sequence, [right_pad_symbol] * after)


def ngrams(sequence: Iterable[T], n: int, **padding: Any) -> Iterator[tuple[T, ...]]:
    """Return each run of `n` adjacent items, lazily. `padding` is as for `pad_sequence`.

    >>> list(ngrams(["time", "flies", "fast"], 2))
    [('time', 'flies'), ('flies', 'fast')]
    """
    _check_size(n)
    return sequences.Windows(pad_sequence(sequence, n, **padding) if padding else sequence, n)


def bigrams(sequence: Iterable[T], **padding: Any) -> Iterator[tuple[T, ...]]:
    return pairwise(pad_sequence(sequence, 2, **padding) if padding else sequence)


def trigrams(sequence: Iterable[T], **padding: Any) -> Iterator[tuple[T, ...]]:
    return ngrams(sequence, 3, **padding)


def everygrams(
    sequence: Iterable[T], min_len: int = 1, max_len: int = -1, **padding: Any
) -> Iterator[tuple[T, ...]]:
    """Return the runs of each length, by start and then by length. -1 sets no longest length.

    >>> list(everygrams("abc", max_len=2))
    [('a',), ('a', 'b'), ('b',), ('b', 'c'), ('c',)]
    """
    _check_size(min_len)
    items = tuple(sequence)
    longest = len(items) if max_len == -1 else max_len
    padded = tuple(pad_sequence(items, longest, **padding)) if padding else items
    return sequences.runs(padded, min_len, min(longest, len(padded)))


def skipgrams(sequence: Iterable[T], n: int, k: int, **padding: Any) -> Iterator[tuple[T, ...]]:
    """Return each `n` items in their order that skip at most `k` others in all.

    >>> list(skipgrams("abcd", 2, 1))
    [('a', 'b'), ('a', 'c'), ('b', 'c'), ('b', 'd'), ('c', 'd')]
    """
    _check_size(n)
    if k < 0:
        raise ArgumentError(f"k is {k}, but no fewer than 0 items can be skipped")
    items = tuple(pad_sequence(sequence, n, **padding))
    return sequences.choices(items, n - 1, min(n + k - 1, len(items)))


def flatten(*nested: Any) -> list[Any]:
    """Return the items of lists and tuples within one another, in order."""
    return sequences.leaves(nested)


def unique_list(items: Iterable[K]) -> list[K]:
    return sequences.distinct(items)


def _check_size(n: int) -> None:
    if n < 1:
        raise ArgumentError(f"the length is {n}, but an n-gram holds at least one item")


class Index(defaultdict[K, list[T]]):
    """The values of (key, value) pairs, grouped by key. An absent key has no values.

    >>> Index([("a", 1), ("b", 2), ("a", 3)])["a"]
    [1, 3]
    """

    def __init__(self, pairs: Iterable[tuple[K, T]] = ()) -> None:
        super().__init__(list)
        sequences.group(pairs, self)

    def copy(self) -> Self:
        return type(self)((key, value) for key, values in self.items() for value in values)

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), None, None, iter(self.items())
