"""The table of edit costs, and the windows of two segmentations."""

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


def window_errors(
    first: list[Any], second: list[Any], k: cython.Py_ssize_t, boundary: object
) -> tuple[int, int, int]:
    """Count the windows that differ, by how many boundaries, and those where just one has any."""
    marks: bytearray = bytearray(len(first))
    one: cython.Py_ssize_t = 0
    other: cython.Py_ssize_t = 0
    differing: cython.Py_ssize_t = 0
    gaps: cython.Py_ssize_t = 0
    lone: cython.Py_ssize_t = 0
    for i in range(len(first)):
        mark: cython.int = 1 if first[i] == boundary else 0
        mark += 2 if second[i] == boundary else 0
        marks[i] = mark
        leaving: cython.int = marks[i - k] if i >= k else 0
        one += (mark & 1) - (leaving & 1)
        other += (mark >> 1) - (leaving >> 1)
        if i >= k - 1:
            differing += one != other
            gaps += max(one - other, other - one)
            lone += (one > 0) != (other > 0)
    return differing, gaps, lone
