"""The best dependency tree without crossing arcs, by Eisner's algorithm (1996).

`whole[h, e]` is a head with all its dependents on one side as far as word `e`, and `arc[h, d]` is
what lies between a head and a dependent. Each `_at` table has the best place to split.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY


def projective_tree(scores: cython.const[cython.float][:, :], heads: cython.int[::1]) -> None:
    size: cython.int = scores.shape[0]
    whole: cython.double[:, ::1] = np.zeros((size, size))
    arc: cython.double[:, ::1] = np.zeros((size, size))
    whole_at: cython.int[:, ::1] = np.zeros((size, size), np.int32)
    arc_at: cython.int[:, ::1] = np.zeros((size, size), np.int32)
    width: cython.int
    i: cython.int
    k: cython.int
    at: cython.int
    head: cython.int
    end: cython.int
    best: cython.double
    for width in range(1, size):
        PyErr_CheckSignals()
        with cython.nogil:
            for i in range(size - width):
                j: cython.int = i + width
                best, at = -INFINITY, i
                for k in range(i, j):
                    if whole[i, k] + whole[j, k + 1] > best:
                        best, at = whole[i, k] + whole[j, k + 1], k
                arc[i, j], arc[j, i] = best + scores[j, i], best + scores[i, j]
                arc_at[i, j] = at
                whole[i, j] = whole[j, i] = -INFINITY
                for k in range(i, j):
                    if arc[i, k + 1] + whole[k + 1, j] > whole[i, j]:
                        whole[i, j], whole_at[i, j] = arc[i, k + 1] + whole[k + 1, j], k + 1
                    if arc[j, k] + whole[k, i] > whole[j, i]:
                        whole[j, i], whole_at[j, i] = arc[j, k] + whole[k, i], k
    best, at = -INFINITY, 0
    for k in range(size):
        if whole[k, 0] + whole[k, size - 1] + scores[k, k] > best:
            best, at = whole[k, 0] + whole[k, size - 1] + scores[k, k], k
    heads[at] = -1
    sides = [(at, 0), (at, size - 1)]
    while sides:
        head, end = sides.pop()
        if head != end:
            k = whole_at[head, end]
            heads[k] = head
            first, last = min(head, k), max(head, k)
            at = arc_at[first, last]
            sides += (k, end), (first, at), (last, at + 1)
