"""Counting, finding and ranking n-grams, which are rows of word numbers. One sort does it all."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.cpython.tuple import PyTuple_New, PyTuple_SET_ITEM
from cython.cimports.cpython.unicode import PyUnicode_CheckExact
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.syntagma.core._kernels.memory import untrack

MOST_ROWS = 2**31 - 1


@cython.final
@cython.cclass
class _Table:
    """Rows of unsigned numbers, with room to sort them by radix."""

    memory: cython.uint[::1]
    rows: cython.p_uint
    spare: cython.p_uint
    starts: cython.p_uint  # Of the rows with each digit.
    size: cython.Py_ssize_t
    width: cython.Py_ssize_t
    bits: cython.int  # In a digit.

    def __init__(self, room: cython.Py_ssize_t, width: cython.Py_ssize_t) -> None:
        if room > MOST_ROWS:
            raise MemoryError
        self.width, self.bits = width, 16 if room > 30_000 else 8 if room > 50 else 4
        self.memory = np.empty(2 * room * width + (1 << self.bits), np.uint32)
        self.rows = cython.address(self.memory[0])
        self.spare, self.starts = self.rows + room * width, self.rows + 2 * room * width

    @cython.cfunc
    def sort(self, columns: cython.Py_ssize_t) -> None:
        """Put the rows in the order of their first columns."""
        for column in range(columns - 1, -1, -1):
            PyErr_CheckSignals()
            with cython.nogil:
                varying: cython.uint = 0
                for i in range(self.size):
                    varying |= self.rows[i * self.width + column] ^ self.rows[column]
                shift: cython.int = 0
                while shift < 32 and varying >> shift:
                    self.spread(column, shift)
                    shift += self.bits

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spread(self, column: cython.Py_ssize_t, shift: cython.int) -> cython.void:
        rows, spare, starts, width = self.rows, self.spare, self.starts, self.width
        mask: cython.uint = (1 << self.bits) - 1
        memset(starts, 0, 4 * (mask + 1))
        for i in range(self.size):
            starts[rows[i * width + column] >> shift & mask] += 1
        total: cython.uint = 0
        for digit in range(mask + 1):
            starts[digit], total = total, total + starts[digit]
        for i in range(self.size):
            start = starts + (rows[i * width + column] >> shift & mask)
            _copy(spare + start[0] * width, rows + i * width, width)
            start[0] += 1
        self.rows, self.spare = spare, rows


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(target: cython.p_uint, row: cython.p_uint, width: cython.Py_ssize_t) -> cython.void:
    """A row has two to eight numbers. Two copies of a fixed size need no call, and may overlap."""
    if width < 4:
        memcpy(target, row, 8)
        memcpy(target + width - 2, row + width - 2, 8)
    else:
        memcpy(target, row, 16)
        memcpy(target + width - 4, row + width - 4, 16)


@cython.cfunc
def _checked(size: cython.Py_ssize_t) -> cython.Py_ssize_t:
    if not 2 <= size <= 4:
        raise ValueError("an n-gram has two to four words")
    return size


def counted(
    words: cython.const[cython.int][::1],
    gap: cython.int,
    windows: cython.const[cython.uint][:, ::1],
    shape: bytes,
) -> tuple[Any, Any]:
    """Return the distinct n-grams in order, and their counts.

    Each row of `windows` is a choice of distances from a word, and `shape` says which of those
    make the n-gram. It ends at the word `gap`.
    """
    size, places = _checked(len(shape)), cython.cast(cython.p_const_uchar, shape)
    last = places[size - 1]
    if max(shape) != last or last >= windows.shape[1]:
        raise ValueError("the shape does not fit the windows")
    table = _Table(words.shape[0] * windows.shape[0], size)
    row = table.rows
    for window in range(windows.shape[0]):
        distances = cython.address(windows[window, 0])
        farthest: cython.Py_ssize_t = 0
        for k in range(last + 1):
            farthest = max(farthest, distances[k])
        for i in range(words.shape[0] - farthest):
            is_whole: cython.bint = True
            for k in range(last + 1):
                is_whole &= words[i + distances[k]] != gap
            for k in range(size):
                row[k] = words[i + distances[places[k]]]
            row += size * is_whole
    table.size = (row - table.rows) // size
    table.sort(size)

    rows, starts = table.rows, table.spare
    distinct: cython.Py_ssize_t = 0
    for i in range(table.size):
        differs: cython.uint = not i
        for k in range(size if i else 0):
            differs |= rows[i * size + k] ^ rows[(i - 1) * size + k]
        starts[distinct] = i
        distinct += differs != 0
    result = np.empty((distinct, size), np.int32), np.empty(distinct, np.int64)
    ngrams: cython.int[:, ::1] = result[0]
    counts: cython.longlong[::1] = result[1]
    for i in range(distinct):
        _copy(
            cython.cast(cython.p_uint, cython.address(ngrams[i, 0])), rows + starts[i] * size, size
        )
        counts[i] = (starts[i + 1] if i + 1 < distinct else table.size) - starts[i]
    return result


@cython.boundscheck(True)
def find_counts(
    ngrams: cython.const[cython.int][:, ::1],
    part: bytes,
    listed: cython.const[cython.int][:, ::1],
    counts: cython.const[cython.longlong][::1],
    out: cython.double[::1],
) -> None:
    """Write the count of a part of each n-gram. `listed` and `counts` are from `counted`."""
    size, places = _checked(len(part)), cython.cast(cython.p_const_uchar, part)
    wanted = cython.declare(cython.int[4])
    if listed.shape[1] != size:
        raise ValueError("the list is of other parts")
    for i in range(ngrams.shape[0]):
        for k in range(size):
            wanted[k] = ngrams[i, places[k]]
        low: cython.Py_ssize_t = 0
        high: cython.Py_ssize_t = listed.shape[0]
        out[i] = 0
        while low < high:
            middle: cython.Py_ssize_t = (low + high) // 2
            row = cython.address(listed[middle, 0])
            k = 0
            while k < size and row[k] == wanted[k]:
                k += 1
            if k == size:
                out[i] = counts[middle]
                break
            low, high = (middle + 1, high) if row[k] < wanted[k] else (low, middle)


@cython.boundscheck(True)
def ranked(
    ngrams: cython.const[cython.int][:, ::1],
    words: list[Any],
    scores: cython.const[cython.double][::1],
    least: cython.double,
) -> Any:
    """Return the places of the n-grams that score at least so much, by score and then by words."""
    size = _checked(ngrams.shape[1])
    ranks: cython.int[::1] = np.zeros(len(words), np.int32)
    room: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(ngrams.shape[0]):
        if not scores[i] < least:
            room += 1
            for k in range(size):
                ranks[ngrams[i, k]] = True
    used = [i for i in range(ranks.shape[0]) if ranks[i]]
    used.sort(key=words.__getitem__)
    word: cython.Py_ssize_t
    for i, word in enumerate(used):
        ranks[word] = i

    table = _Table(room, size + 3)
    for i in range(ngrams.shape[0]):
        if not scores[i] < least and table.size < room:
            row, key = table.rows + table.size * table.width, _falling(scores[i])
            row[0], row[1], row[size + 2] = key >> 32, key, i
            for k in range(size):
                row[2 + k] = ranks[ngrams[i, k]]
            table.size += 1
    table.sort(size + 2)
    result = np.empty(table.size, np.int32)
    order: cython.int[::1] = result
    for i in range(table.size):
        order[i] = table.rows[i * table.width + size + 2]
    return result


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _falling(score: cython.double) -> cython.ulonglong:
    """Return a key that falls as the score rises. NaN comes last."""
    bits: cython.ulonglong = 0
    score = score + 0.0 if score == score else -INFINITY  # -0.0 has other bits than 0.0.
    memcpy(cython.address(bits), cython.address(score), 8)
    return bits if bits >> 63 else ~bits << 1 >> 1


@cython.boundscheck(True)
def spelled(
    ngrams: cython.const[cython.int][:, ::1], words: list[Any], scores: Any = None
) -> list[Any]:
    """Return each n-gram as a tuple of words, or as that and its score."""
    values: cython.const[cython.double][::1] = scores
    size, found = ngrams.shape[1], []
    score: object = None
    for i in range(ngrams.shape[0]):
        ngram: object = PyTuple_New(size)
        is_plain: cython.bint = size > 0
        for k in range(size):
            word = words[ngrams[i, k]]
            is_plain &= PyUnicode_CheckExact(word)
            Py_INCREF(word)
            PyTuple_SET_ITEM(ngram, k, word)
        if is_plain:  # Strings make no cycles, so the collector need never look.
            untrack(cython.cast(cython.p_void, ngram))
        if scores is not None:
            if not i or values[i] != values[i - 1]:
                score = values[i]
            ngram = (ngram, score)
            if is_plain:
                untrack(cython.cast(cython.p_void, ngram))
        found.append(ngram)
    return found
