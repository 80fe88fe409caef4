"""The table of edit costs, the overlap of sets, the windows of two segmentations, and ranks."""

from collections.abc import Iterable, Iterator
from typing import Any

import cython
from cython.cimports.cpython.bytearray import PyByteArray_FromStringAndSize
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from cython.cimports.libc.string import memcpy

_Pair = cython.struct(own=cython.double, other=cython.double)


@cython.cfunc
@cython.inline
def _item(items: Any, i: cython.Py_ssize_t) -> cython.Py_ssize_t:
    return ord(cython.cast(str, items)[i]) if type(items) is str else items[i]


def edit_costs(
    first: Any, second: Any, substitution: cython.double, transposing: cython.bint
) -> tuple[float, bytearray]:
    """Return the least cost between strings or lists of numbers, and the table as doubles.

    Swaps are Lowrance and Wagner's, with edits between them.
    """
    width: cython.Py_ssize_t = len(second) + 1
    table: bytearray = PyByteArray_FromStringAndSize(cython.NULL, 8 * (len(first) + 1) * width)
    spare: bytearray = PyByteArray_FromStringAndSize(cython.NULL, 16 * width)
    costs = cython.cast(cython.p_double, cython.cast(cython.p_char, table))
    items = cython.cast(cython.p_Py_ssize_t, cython.cast(cython.p_char, spare))
    latest = items + width  # The last row so far that has each column's item.
    row = costs
    for j in range(width):
        row[j], items[j], latest[j] = j, _item(second, j - 1) if j else -1, 0
    for i in range(1, len(first) + 1):
        PyErr_CheckSignals()
        item = _item(first, i - 1)
        left: cython.Py_ssize_t = 0
        cost: cython.double = i
        previous, row = row, row + width
        row[0] = cost
        for j in range(1, width):
            best: cython.double = previous[j - 1]
            if items[j] == item:
                left, latest[j] = j, i
            else:
                best += substitution
                if transposing and left and latest[j]:
                    between: cython.Py_ssize_t = i - latest[j] - 1 + j - left
                    best = min(best, costs[(latest[j] - 1) * width + left - 1] + between)
            cost = min(cost + 1, min(best, previous[j] + 1))
            row[j] = cost
    return row[width - 1], table


def shared_count(first: Any, second: Any) -> int:
    """Return the size of the intersection of two sets, without making it."""
    if type(first) is not set or type(second) is not set:
        return len(first & second)
    smaller, larger = (first, second) if len(first) < len(second) else (second, first)
    total: cython.Py_ssize_t = 0
    for item in cython.cast(set, smaller):
        total += item in cython.cast(set, larger)
    return total


@cython.cfunc
def _running_count(marks: Any, boundary: object) -> bytearray:
    """Return how many boundaries come before each place, and before the end."""
    size: cython.Py_ssize_t = len(marks)
    found: bytearray = PyByteArray_FromStringAndSize(cython.NULL, 4 * (size + 1))
    counts = cython.cast(cython.p_uint, cython.cast(cython.p_char, found))
    total: cython.uint = 0
    if type(marks) is str and type(boundary) is str and len(boundary) == 1:
        wanted: cython.Py_UCS4 = boundary
        kind, data = PyUnicode_KIND(marks), PyUnicode_DATA(marks)
        for i in range(size):
            counts[i] = total
            total += PyUnicode_READ(kind, data, i) == wanted
    else:
        for i in range(size):
            counts[i] = total
            total += 1 if marks[i] == boundary else 0
    counts[size] = total
    return found


def window_errors(
    first: Any, second: Any, k: cython.Py_ssize_t, boundary: object
) -> tuple[int, int, int]:
    """Count the windows that differ, by how many boundaries, and those where just one has any."""
    left, right = _running_count(first, boundary), _running_count(second, boundary)
    ones = cython.cast(cython.p_uint, cython.cast(cython.p_char, left))
    others = cython.cast(cython.p_uint, cython.cast(cython.p_char, right))
    differing: cython.uint = 0
    gaps: cython.longlong = 0
    lone: cython.uint = 0
    for i in range(min(len(left), len(right)) // 4 - k):
        one: cython.int = ones[i + k] - ones[i]
        other: cython.int = others[i + k] - others[i]
        differing += one != other
        gaps += max(one - other, other - one)
        lone += (one > 0) != (other > 0)
    return differing, gaps, lone


def numbered(items: Iterable[Any]) -> Iterator[Any]:
    place: cython.Py_ssize_t
    for place, item in enumerate(items):
        yield item, place


def tied_ranks(scores: Iterable[Any], gap: cython.double) -> Iterator[Any]:
    rank: Any = 0
    place: cython.Py_ssize_t
    score: cython.double
    previous: cython.double = 0
    for place, (item, score) in enumerate(scores):
        if place and abs(score - previous) > gap:
            rank = place
        previous = score
        yield item, rank


def rank_moments(first: dict[Any, Any], second: dict[Any, Any]) -> tuple[float, float]:
    """Return the covariance of the shared items' ranks, and the product of their variances.

    Both are scaled so that the first, over the root of the second, is the correlation.
    """
    room = len(first)
    memory: bytearray = PyByteArray_FromStringAndSize(cython.NULL, 2 * room * cython.sizeof(_Pair))
    pairs = cython.cast(cython.pointer[_Pair], cython.cast(cython.p_char, memory))
    size: cython.Py_ssize_t = 0
    for item, rank in first.items():
        if (other := second.get(item)) is not None and size < room:
            pairs[size].own, pairs[size].other = rank, other
            size += 1
    _rank_and_swap(pairs, size)
    _rank_and_swap(pairs, size)
    xy: cython.double = 0
    xx: cython.double = 0
    yy: cython.double = 0
    for i in range(size):
        x, y = pairs[i].own, pairs[i].other
        xy, xx, yy = xy + x * y, xx + x * x, yy + y * y
    return xy, xx * yy


@cython.cfunc
@cython.exceptval(check=False)
def _rank_and_swap(pairs: cython.pointer[_Pair], size: cython.Py_ssize_t) -> cython.void:
    """Turn each `own` into twice its mean rank's distance from the middle, and make it `other`."""
    _sort(pairs, size, pairs + size)
    start: cython.Py_ssize_t = 0
    for stop in range(1, size + 1):
        if stop == size or pairs[stop].own != pairs[start].own:
            for i in range(start, stop):
                pairs[i].own, pairs[i].other = pairs[i].other, start + stop - size
            start = stop


@cython.cfunc
@cython.exceptval(check=False)
def _sort(
    pairs: cython.pointer[_Pair], size: cython.Py_ssize_t, spare: cython.pointer[_Pair]
) -> cython.void:
    """A merge sort by `own`. Unlike `qsort`, it is safe with NaN and quick on what is in order."""
    if size < 2:
        return
    half: cython.Py_ssize_t = size // 2
    _sort(pairs, half, spare)
    _sort(pairs + half, size - half, spare)
    if pairs[half - 1].own <= pairs[half].own:
        return
    memcpy(spare, pairs, half * cython.sizeof(_Pair))
    i: cython.Py_ssize_t = 0
    j = half
    while i < half:
        is_later: cython.bint = j < size and pairs[j].own < spare[i].own
        pairs[i + j - half] = pairs[j] if is_later else spare[i]
        i, j = i + 1 - is_later, j + is_later
