"""Errors in dividing a text into topics. A segmentation has a mark for each place, as in 0100."""

from collections.abc import Sequence
from itertools import accumulate

from syntagma.core.errors import ArgumentError
from syntagma.metrics.scores import paired

Marks = Sequence[object]


def windowdiff(
    seg1: Marks, seg2: Marks, k: int, boundary: object = "1", weighted: bool = False
) -> float:
    """Return the share of windows of `k` places with different numbers of boundaries.

    >>> round(windowdiff("000100000010", "000010000100", 3), 2)
    0.3
    """
    gaps = [abs(one - other) for one, other in _windows(seg1, seg2, k, boundary)]
    return sum(gaps if weighted else map(bool, gaps)) / len(gaps)


def pk(ref: Marks, hyp: Marks, k: int | None = None, boundary: object = "1") -> float:
    """Return the share of windows in which only one of the two has a boundary.

    By default `k` is half the mean length of the reference's segments.
    """
    k = max(1, round(len(ref) / (2 * ref.count(boundary) or 2))) if k is None else k
    windows = _windows(ref, hyp, k, boundary)
    return sum(bool(one) != bool(other) for one, other in windows) / len(windows)


def _windows(first: Marks, second: Marks, k: int, boundary: object) -> list[tuple[int, int]]:
    paired(first, second)
    if not 0 < k <= len(first):
        raise ArgumentError(f"k is {k}, but a window holds from 1 to {len(first)} places")
    a, b = ([0, *accumulate(int(x == boundary) for x in each)] for each in (first, second))
    return [(a[i + k] - a[i], b[i + k] - b[i]) for i in range(len(a) - k)]
