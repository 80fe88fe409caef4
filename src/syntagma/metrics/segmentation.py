"""Errors in dividing a text into topics. A segmentation has a mark for each place, as in 0100."""

from collections.abc import Sequence

from syntagma.core.errors import ArgumentError
from syntagma.metrics._kernels.tables import window_errors
from syntagma.metrics.scores import paired

Marks = Sequence[object]


def windowdiff(
    seg1: Marks, seg2: Marks, k: int, boundary: object = "1", weighted: bool = False
) -> float:
    """Return the share of windows of `k` places with different numbers of boundaries.

    >>> round(windowdiff("000100000010", "000010000100", 3), 2)
    0.3
    """
    differing, gaps, _ = _errors(seg1, seg2, k, boundary)
    return (gaps if weighted else differing) / (len(seg1) - k + 1)


def pk(ref: Marks, hyp: Marks, k: int | None = None, boundary: object = "1") -> float:
    """Return the share of windows in which only one of the two has a boundary.

    By default `k` is half the mean length of the reference's segments.
    """
    k = max(1, round(len(ref) / (2 * ref.count(boundary) or 2))) if k is None else k
    return _errors(ref, hyp, k, boundary)[2] / (len(ref) - k + 1)


def _errors(first: Marks, second: Marks, k: int, boundary: object) -> tuple[int, int, int]:
    if not (type(first) is type(second) is str and 0 < len(first) == len(second)):
        first, second = paired(first, second)
    if not 0 < k <= len(first):
        raise ArgumentError(f"k is {k}, but a window holds from 1 to {len(first)} places")
    return window_errors(first, second, k, boundary)
