"""Splitting at line ends, at one character or by an automaton, into slices or their offsets."""

from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_FindChar,
    PyUnicode_KIND,
    PyUnicode_READ,
    PyUnicode_Substring,
)
from cython.cimports.syntagma.core._kernels.memory import untrack

DEAD, START = cython.declare(cython.uint, 1), cython.declare(cython.uint, 2)  # States.


@cython.final
@cython.no_gc
@cython.cclass
class _Pieces:
    text: str
    as_spans: cython.bint
    found: list[Any]
    next_return: cython.Py_ssize_t
    next_feed: cython.Py_ssize_t

    def __init__(self, text: str, as_spans: cython.bint) -> None:
        self.text, self.as_spans, self.found = text, as_spans, []
        self.next_return = self.next_feed = -1

    @cython.cfunc
    def add(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.void:
        if self.as_spans:
            span: tuple = (start, end)  # type: ignore[type-arg]
            untrack(cython.cast(cython.p_void, span))  # Numbers make no cycles.
            self.found.append(span)
        else:
            self.found.append(PyUnicode_Substring(self.text, start, end))

    @cython.cfunc
    def find(self, character: cython.Py_UCS4, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        place: cython.Py_ssize_t = PyUnicode_FindChar(
            self.text, character, start, len(self.text), 1
        )
        return len(self.text) if place < 0 else place

    @cython.cfunc
    def line_end(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        if self.next_return < start:
            self.next_return = self.find("\r", start)
        if self.next_feed < start:
            self.next_feed = self.find("\n", start)
        return min(self.next_return, self.next_feed)

    @cython.cfunc
    def next_line(self, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """`end` is the last that `line_end` gave."""
        return end + 2 if self.next_feed == end + 1 < len(self.text) else end + 1

    @cython.cfunc
    def visible_from(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        while start < end and self.text[start].isspace():
            start += 1
        return start


def lines(text: str, blanks: cython.int, as_spans: cython.bint) -> list[Any]:
    """Keep no `blanks` (0), all (1), or all but one that ends the text (2)."""
    pieces = _Pieces(text, as_spans)
    start: cython.Py_ssize_t = 0
    while start < len(text):
        end = pieces.line_end(start)
        following = pieces.next_line(end)
        is_kept: cython.bint = blanks == 1 or (blanks == 2 and following < len(text))
        if is_kept or pieces.visible_from(start, end) < end:
            pieces.add(start, end)
        start = following
    return pieces.found


def paragraphs(text: str, as_spans: cython.bint) -> list[Any]:
    """A gap is a run of white space that has two line ends or more."""
    pieces = _Pieces(text, as_spans)
    start: cython.Py_ssize_t = 0
    end = pieces.line_end(0)
    while end < len(text):
        line = pieces.next_line(end)
        following = pieces.line_end(line)
        if following < len(text) and pieces.visible_from(line, following) == following:
            while end > start and text[end - 1].isspace():
                end -= 1
            if start < end:
                pieces.add(start, end)
            start = pieces.visible_from(following, len(text))
            following = pieces.line_end(start)
        end = following
    if start < len(text):
        pieces.add(start, len(text))
    return pieces.found


def spans_between(text: str, separator: cython.Py_UCS4) -> list[tuple[int, int]]:
    pieces = _Pieces(text, True)
    start: cython.Py_ssize_t = 0
    while start <= len(text):
        end = pieces.find(separator, start)
        pieces.add(start, end)
        start = end + 1
    return pieces.found


def spans_of(text: str, tokens: list[Any]) -> list[tuple[int, int]]:
    """Find each token after the one before it. Stop at the first that is not there."""
    pieces = _Pieces(text, True)
    end: cython.Py_ssize_t = 0
    for token in tokens:
        start: cython.Py_ssize_t = text.find(token, end)
        if start < 0:
            break
        end = start + len(token)
        pieces.add(start, end)
    return pieces.found


@cython.cclass
class Automaton:
    """Finds matches by tables that fill as it goes. In them, 0 is what is not yet known.

    A subclass numbers the classes of letters by `_class_of(letter)`, and gives the next state and
    whether it accepts by `_move(state, letter_class)`. Past 255 of either is an `OverflowError`.
    """

    classes: cython.uchar[0x10000]
    far_classes: bytearray  # Past U+FFFF, where few texts go.
    moves: cython.uchar[0x10000]
    accepts: cython.uchar[256]

    @cython.cfunc
    @cython.final
    def learn(self, state: cython.uchar, point: cython.uint) -> cython.uchar:
        known: cython.p_uchar = self.classes
        if point >= 0x10000:
            self.far_classes = self.far_classes or bytearray(0x110000)
            known = self.far_classes
        kind: cython.uchar = known[point] or self._class_of(chr(point))  # type: ignore[attr-defined]
        known[point] = kind
        target: cython.uchar = self.moves[state << 8 | kind]
        if not target:
            target, accepts = self._move(state, kind)  # type: ignore[attr-defined]
            self.accepts[target], self.moves[state << 8 | kind] = accepts, target
        return target

    def split(
        self, text: str, gaps: cython.bint, discard_empty: cython.bint, as_spans: cython.bint
    ) -> list[Any]:
        """Return the matches or else the gaps. No match is empty."""
        pieces, length = _Pieces(text, as_spans), len(text)
        kind, data = PyUnicode_KIND(text), PyUnicode_DATA(text)
        start: cython.Py_ssize_t = 0
        done: cython.Py_ssize_t = 0  # The end of the last match.
        work: cython.Py_ssize_t = 0
        while start < length:
            point: cython.uint = PyUnicode_READ(kind, data, start)
            if point < 0x10000 and self.moves[START << 8 | self.classes[point]] == DEAD:
                start += 1
                continue
            state: cython.uint = START
            end: cython.Py_ssize_t = 0
            position = start
            while state != DEAD and position < length:
                point = PyUnicode_READ(kind, data, position)
                known = self.moves[state << 8 | self.classes[point]] if point < 0x10000 else 0
                state = known or self.learn(state, point)
                position += 1
                end = position if self.accepts[state] else end
            work += position - start
            if work > 1_000_000:
                PyErr_CheckSignals()
                work = 0
            if not end:
                start += 1
                continue
            if not gaps:
                pieces.add(start, end)
            elif done < start or not discard_empty:
                pieces.add(done, start)
            start = done = end
        if gaps and (done < length or not discard_empty):
            pieces.add(done, length)
        return pieces.found
