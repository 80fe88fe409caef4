# cython: boundscheck=True
"""Finding the names of a vocabulary that fit a pattern of literals and wildcards."""

from typing import Any

import cython
import numpy as np


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _starts_with(
    text: cython.p_const_uchar,
    piece: cython.p_const_uchar,
    size: cython.Py_ssize_t,
    any_case: cython.bint,
) -> cython.bint:
    for i in range(size):
        is_capital: cython.bint = cython.cast(cython.uchar, text[i] - ord("A")) < 26
        if text[i] + 32 * (any_case & is_capital) != piece[i]:
            return False
    return True


def fitting(
    spellings: cython.const[cython.uchar][::1],
    bounds: cython.const[cython.longlong][::1],
    pieces: list[bytes],
    any_case: cython.bint,
) -> Any:
    """Return the names that are two or more `pieces` with anything between them.

    A NUL ends each name. With `any_case`, the pieces are in lower case, and only ASCII is folded.
    """
    result = np.empty(bounds.shape[0], np.intp)
    found: cython.Py_ssize_t[::1] = result
    count: cython.Py_ssize_t = 0
    head: bytes = pieces[0]
    tail: bytes = pieces[len(pieces) - 1]
    least: cython.Py_ssize_t = sum([len(each) for each in pieces])
    for name in range(bounds.shape[0] - 1):
        if bounds[name + 1] - bounds[name] <= least:
            continue
        text = cython.address(spellings[bounds[name]])
        end = cython.address(spellings[bounds[name + 1] - 1]) - len(tail)
        if not _starts_with(text, head, len(head), any_case):
            continue
        if not _starts_with(end, tail, len(tail), any_case):
            continue
        text += len(head)
        for i in range(1, len(pieces) - 1):
            piece: bytes = pieces[i]
            size: cython.Py_ssize_t = len(piece)
            while text + size <= end and not _starts_with(text, piece, size, any_case):
                text += 1
            text += size
        found[count] = name
        count += text <= end
    return result[:count]
