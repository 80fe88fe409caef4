"""The table of edit costs, the windows of two segmentations, and mean ranks."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals


def edit_costs(
    first: list[int], second: list[int], substitution: cython.double, transposing: cython.bint
) -> Any:
    """Swaps are Lowrance and Wagner's, with edits between them."""
    result = np.empty((len(first) + 1, len(second) + 1))
    costs: cython.double[:, ::1] = result
    # Each column's item, and the last row so far that has the same.
    columns: cython.Py_ssize_t[:, ::1] = np.zeros((len(second) + 1, 2), np.intp)
    for j in range(len(second) + 1):
        costs[0, j], columns[j, 0] = j, second[j - 1] if j else -1
    for i in range(1, len(first) + 1):
        PyErr_CheckSignals()
        item: cython.Py_ssize_t = first[i - 1]
        left: cython.Py_ssize_t = 0
        cost: cython.double = i
        costs[i, 0] = cost
        for j in range(1, len(second) + 1):
            above = columns[j, 1]
            best: cython.double = costs[i - 1, j - 1]
            if columns[j, 0] == item:
                left, columns[j, 1] = j, i
            else:
                best += substitution
                if transposing and above and left:
                    best = min(best, costs[above - 1, left - 1] + (i - above - 1) + (j - left))
            cost = min(cost + 1, min(best, costs[i - 1, j] + 1))
            costs[i, j] = cost
    return result


@cython.cfunc
def _boundaries(marks: Any, boundary: object) -> bytearray:
    found: bytearray = bytearray(len(marks))
    flags: cython.p_char = found
    i: cython.Py_ssize_t
    if type(marks) is str and type(boundary) is str and len(boundary) == 1:
        wanted: cython.Py_UCS4 = boundary
        text: str = marks
        for i in range(len(text)):
            flags[i] = text[i] == wanted
    else:
        for i in range(len(found)):
            flags[i] = 1 if marks[i] == boundary else 0
    return found


def window_errors(
    first: Any, second: Any, k: cython.Py_ssize_t, boundary: object
) -> tuple[int, int, int]:
    """Count the windows that differ, by how many boundaries, and those where just one has any."""
    left, right = _boundaries(first, boundary), _boundaries(second, boundary)
    ones: cython.p_char = left
    others: cython.p_char = right
    one: cython.Py_ssize_t = 0
    other: cython.Py_ssize_t = 0
    differing: cython.Py_ssize_t = 0
    gaps: cython.Py_ssize_t = 0
    lone: cython.Py_ssize_t = 0
    for i in range(min(len(left), len(right))):
        one += ones[i] - (ones[i - k] if i >= k else 0)
        other += others[i] - (others[i - k] if i >= k else 0)
        if i >= k - 1:
            differing += one != other
            gaps += max(one - other, other - one)
            lone += (one > 0) != (other > 0)
    return differing, gaps, lone


def rank_moments(first: dict[Any, Any], second: dict[Any, Any]) -> tuple[float, float]:
    """Return the covariance of the shared items' ranks, and the product of their variances.

    Both are scaled so that the first, over the root of the second, is the correlation.
    """
    left: list[Any] = []
    right: list[Any] = []
    for item, rank in first.items():
        if item in second:
            left.append(rank)
            right.append(second[item])
    xs, ys = _centred_ranks(left), _centred_ranks(right)
    xy: cython.double = 0
    xx: cython.double = 0
    yy: cython.double = 0
    for i in range(len(xs)):
        x: cython.double = xs[i]
        y: cython.double = ys[i]
        xy, xx, yy = xy + x * y, xx + x * x, yy + y * y
    return xy, xx * yy


@cython.cfunc
def _centred_ranks(values: list[Any]) -> list[Any]:
    """Return twice each mean rank's distance from the middle, which is a whole number."""
    size = len(values)
    order: list[Any] = sorted(range(size), key=values.__getitem__)
    ranks: list[Any] = [0] * size
    start: cython.Py_ssize_t = 0
    for stop in range(1, size + 1):
        if stop == size or values[order[stop]] != values[order[start]]:
            for i in range(start, stop):
                ranks[order[i]] = start + stop - size
            start = stop
    return ranks
