"""Counts of distinct words along a text. Words are numbers below `types`."""

import cython
import numpy as np


def moving_ratio(
    codes: cython.const[cython.int][::1], types: cython.int, window: cython.Py_ssize_t
) -> float:
    """Return the mean share of distinct words in a window, which must fit in the text."""
    held: cython.int[::1] = np.zeros(types, np.int32)
    distinct: cython.longlong = 0
    total: cython.double = 0
    for i in range(codes.shape[0]):
        distinct += not held[codes[i]]
        held[codes[i]] += 1
        if i >= window - 1:
            total += distinct
            held[codes[i + 1 - window]] -= 1
            distinct -= not held[codes[i + 1 - window]]
    return total / window / (codes.shape[0] - window + 1)


def factors(codes: cython.const[cython.int][:], types: cython.int, floor: cython.double) -> float:
    """Count the runs in which the share of distinct words falls to `floor`, and a part of one."""
    last_run: cython.longlong[::1] = np.full(types, -1, np.int64)
    runs: cython.longlong = 0
    distinct: cython.double = 0
    length: cython.double = 0
    for i in range(codes.shape[0]):
        distinct += last_run[codes[i]] != runs
        last_run[codes[i]] = runs
        length += 1
        if distinct / length <= floor:
            runs, distinct, length = runs + 1, 0, 0
    return runs + ((1 - distinct / length) / (1 - floor) if length else 0)
