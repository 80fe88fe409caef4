# cython: boundscheck=True
"""Strings and the hierarchy of hypernyms, read in place. Every index is checked."""

from array import array
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import NAN, isnan, log
from cython.cimports.libc.string import memcmp

MEASURES = ("path", "lch", "wup", "res", "jcn", "lin")
ENDLESS = 1e300  # What NLTK gives in place of infinity.

_NO_PATH = cython.declare(cython.int, 1 << 20)
_NOUN = cython.declare(cython.int, 0)


@cython.cclass
class Row:
    """A synset or a lemma. Compiled, since walks make and hash them by the million."""

    database = cython.declare(object, visibility="readonly")
    row = cython.declare(cython.Py_ssize_t, visibility="readonly")

    def __init__(self, database: Any, row: cython.Py_ssize_t) -> None:
        self.database, self.row = database, row

    def __hash__(self) -> int:
        return self.row

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return False
        own = cython.cast(Row, other)
        return self.row == own.row and self.database is own.database


@cython.final
@cython.cclass
class Lists:
    """A list of numbers for each row."""

    values: cython.const[cython.int][::1]
    starts: cython.const[cython.int][::1]

    def __init__(self, values: Any, starts: Any) -> None:
        self.values, self.starts = values, starts

    def __call__(self, row: cython.Py_ssize_t) -> list[int]:
        return self.at(row)

    @cython.cfunc
    def at(self, row: cython.Py_ssize_t) -> list[int]:
        return [self.values[i] for i in range(self.starts[row], self.starts[row + 1])]

    @cython.nonecheck(True)
    def followed(self, source: Row, relation: cython.int) -> list[Any]:
        """Each number is a link: a row, and in the low five bits the relation that leads to it."""
        return [
            type(source)(source.database, self.values[i] >> 5)
            for i in range(self.starts[source.row], self.starts[source.row + 1])
            if self.values[i] & 31 == relation
        ]


@cython.final
@cython.cclass
class Strings:
    """UTF-8 strings, end to end."""

    text: cython.const[cython.uchar][::1]
    starts: cython.const[cython.int][::1]
    slots: cython.int[::1]  # A hash table of rows, counted from 1, that the first `find` makes.
    mask: cython.Py_ssize_t

    def __init__(self, text: Any, starts: Any) -> None:
        self.text, self.starts, self.mask = text, starts, 0
        for i in range(1, self.starts.shape[0]):
            if not 0 <= self.starts[i - 1] <= self.starts[i] < self.text.shape[0]:
                raise ValueError("a string lies outside its table")

    def __len__(self) -> int:
        return self.starts.shape[0] - 1

    def __getitem__(self, row: cython.Py_ssize_t) -> str:
        return self.at(row)

    def between(self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> list[str]:
        return [self.at(row) for row in range(start, stop)]

    @cython.cfunc
    def at(self, row: cython.Py_ssize_t) -> str:
        first = cython.cast(cython.p_char, cython.address(self.text[self.starts[row]]))
        return first[: self.starts[row + 1] - self.starts[row]].decode("utf-8")

    @cython.ccall
    @cython.exceptval(-2)
    def find(self, string: str) -> cython.Py_ssize_t:
        """Return the row of a string, or -1."""
        if not self.mask:
            self.fill_slots()
        encoded: bytes = string.encode("utf-8", "surrogatepass")
        return self.slots[self.slot(encoded, len(encoded))] - 1

    @cython.cfunc
    def fill_slots(self) -> None:
        size = 2 << len(self).bit_length()
        self.slots, self.mask = array("i", [0]) * size, size - 1
        for row in range(self.starts.shape[0] - 1):
            start, end = self.starts[row], self.starts[row + 1]
            self.slots[self.slot(cython.address(self.text[start]), end - start)] = row + 1

    @cython.cfunc
    @cython.exceptval(-1)
    def slot(self, wanted: cython.p_const_uchar, size: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return where a string is in the hash table, or else where it would go."""
        code: cython.uint = 0
        for i in range(size):
            code = (code ^ wanted[i]) * 16777619
        place: cython.Py_ssize_t = (code ^ code >> 15) & self.mask
        while self.slots[place]:
            start, end = self.starts[self.slots[place] - 1], self.starts[self.slots[place]]
            if end - start == size and not memcmp(cython.address(self.text[start]), wanted, size):
                break
            place = (place + 1) & self.mask
        return place


@cython.final
@cython.cclass
class Index:
    """The senses of each word, as a list for each of the `parts` of speech."""

    words: Strings
    lists: Lists
    parts: str

    def __init__(self, words: Strings, lists: Lists, parts: str) -> None:
        if words is None or lists is None or parts is None:
            raise TypeError("an index needs words, lists and parts")
        self.words, self.lists, self.parts = words, lists, parts

    def senses(self, word: str, part: str) -> list[int]:
        """Return the lemmas that a lower-case word has, commonest first."""
        row = self.words.find(word)
        return [] if row < 0 else self.senses_at(row, part)

    @cython.ccall
    def senses_at(self, row: cython.Py_ssize_t, part: str) -> list[int]:
        """As `senses`, for a row of the words."""
        return self.lists.at(len(self.parts) * row + self.parts.index(part))


@cython.final
@cython.cclass
class Taxonomy:
    """Each synset's ancestors, itself included, in the order of their rows, with distances."""

    starts: cython.const[cython.int][::1]
    ancestors: cython.const[cython.int][::1]
    distances: cython.const[cython.uchar][::1]
    depths: cython.const[cython.uchar][::1]
    parts: cython.const[cython.uchar][::1]
    heights: cython.const[cython.uchar][::1]  # Of each part of speech.

    def __init__(self, arrays: Any) -> None:
        self.starts, self.ancestors = arrays["ancestors.starts"], arrays["ancestors"]
        self.distances, self.depths = arrays["distances"], arrays["max_depths"]
        self.parts, self.heights = arrays["parts"], arrays["heights"]

    @cython.cfunc
    @cython.exceptval(-1)
    def shortest(self, a: cython.int, b: cython.int) -> cython.int:
        i: cython.int
        j: cython.int
        i, j, best = self.starts[a], self.starts[b], _NO_PATH
        i_stop, j_stop = self.starts[a + 1], self.starts[b + 1]
        while i < i_stop and j < j_stop:
            left, right = self.ancestors[i], self.ancestors[j]
            if left == right:
                best = min(best, self.distances[i] + self.distances[j])
            i += left <= right
            j += right <= left
        return best

    @cython.cfunc
    @cython.exceptval(-1)
    def to_root(self, a: cython.int) -> cython.int:
        """The simulated root lies one step above the farthest ancestor, as in NLTK."""
        farthest: cython.int = 0
        for i in range(self.starts[a], self.starts[a + 1]):
            farthest = max(farthest, self.distances[i])
        return farthest + 1

    @cython.ccall
    @cython.exceptval(-2)
    def distance(self, a: cython.int, b: cython.int, rooted: cython.bint) -> cython.int:
        """Return the links on the shortest path through a common ancestor, or -1 for none."""
        best = self.shortest(a, b)
        if best == _NO_PATH:
            return self.to_root(a) + self.to_root(b) if rooted else -1
        return best

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def wu_palmer(self, a: cython.int, b: cython.int, rooted: cython.bint) -> cython.double:
        i: cython.int
        j: cython.int
        deepest: cython.int = -1
        best: cython.double = NAN
        for settled in range(2):  # Find the depth of the lowest common ancestors, then score them.
            i, j = self.starts[a], self.starts[b]
            i_stop, j_stop = self.starts[a + 1], self.starts[b + 1]
            while i < i_stop and j < j_stop:
                left, right = self.ancestors[i], self.ancestors[j]
                if left == right and not settled:
                    deepest = max(deepest, self.depths[left])
                elif left == right and self.depths[left] == deepest:
                    apart = self.shortest(a, left) + self.shortest(b, left)
                    score = 2.0 * (deepest + 1) / (apart + 2 * (deepest + 1))
                    best = score if isnan(best) else max(best, score)
                i += left <= right
                j += right <= left
        if deepest < 0 and rooted:
            return 2.0 / (self.to_root(a) + self.to_root(b) + 2)
        return best

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def by_content(
        self,
        measure: cython.int,
        a: cython.int,
        b: cython.int,
        content: cython.const[cython.double][::1],
    ) -> cython.double:
        i: cython.int
        j: cython.int
        shared: cython.double = 0
        i, j = self.starts[a], self.starts[b]
        while i < self.starts[a + 1] and j < self.starts[b + 1]:
            left, right = self.ancestors[i], self.ancestors[j]
            if left == right:
                shared = max(shared, content[left])
            i += left <= right
            j += right <= left
        both = content[a] + content[b]
        if self.parts[a] != self.parts[b] or isnan(both):
            return NAN
        if measure == 3:
            return shared
        if measure == 5:
            return 1 if a == b else 2 * shared / both if both else 0
        if a != b and (content[a] == 0 or content[b] == 0):
            return 0
        return 1 / (both - 2 * shared) if both != 2 * shared else ENDLESS

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def by_links(
        self, measure: cython.int, a: cython.int, b: cython.int, simulate_root: cython.bint
    ) -> cython.double:
        part = self.parts[a]
        rooted = simulate_root and (part != _NOUN or self.parts[b] != _NOUN)
        if measure == 2:
            return self.wu_palmer(a, b, rooted)
        links = self.distance(a, b, rooted)
        if links < 0 or (measure == 1 and part != self.parts[b]):
            return NAN
        if measure == 0:
            return 1.0 / (links + 1)
        return -log((links + 1) / (2.0 * max(1, self.heights[part] + (part != _NOUN))))

    def similarity(
        self,
        measure: cython.int,
        a: cython.int,
        b: cython.int,
        simulate_root: cython.bint,
        content: Any,
    ) -> float | None:
        """`measure` is an index into `MEASURES`. The last three read `content`."""
        if measure < 3:
            score = self.by_links(measure, a, b, simulate_root)
        else:
            score = self.by_content(measure, a, b, content)
        return None if isnan(score) else score

    def fill(
        self,
        measure: cython.int,
        rows: cython.const[cython.int][::1],
        columns: cython.const[cython.int][::1],
        simulate_root: cython.bint,
        content: cython.const[cython.double][::1],
        out: cython.double[:, ::1],
    ) -> None:
        for i in range(rows.shape[0]):
            PyErr_CheckSignals()
            for j in range(columns.shape[0]):
                if measure < 3:
                    out[i, j] = self.by_links(measure, rows[i], columns[j], simulate_root)
                else:
                    out[i, j] = self.by_content(measure, rows[i], columns[j], content)
