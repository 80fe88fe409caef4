"""From text to postings.

A posting is 32 bits: a document's row in its segment, and then its shape. A shape numbers a pair of
a term's count and a document's length, which is all that BM25 asks of a document. So new statistics
change only a small table, and no posting can lead outside a table of 65,536 entries.
"""

import re
from collections.abc import Callable
from typing import Any
from unicodedata import category, name

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_Substring
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys, append
from cython.cimports.syntagma.tokenize._kernels.source import read_point

from syntagma.core.arrays import offsets_of
from syntagma.core.terminal import without_codes

_OTHER = cython.declare(cython.uchar, 1)
_UNSPACED = cython.declare(cython.uchar, 2)
_WORD = cython.declare(cython.uchar, 3)
_MARK = cython.declare(cython.uchar, 4)
_classes = cython.declare(cython.uchar[0x110000])  # Zero until a character is first met.

_JOINED = "\xad\u200c\u200d\u2060\ufeff\uff9e\uff9f"
_JAMO = ("HANGUL JUNGSEONG", "HANGUL JONGSEONG")
_SCRIPTS = ("CJK", "IDEOGRAPH", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_PREFIXES = frozenset(
    "anti bi co de e extra hyper inter micro mid multi non over post pre quasi re semi sub super "
    "ultra un under".split()
)
# U.S.A, Ph.D and AT&T; 1,000; C++ and F#.
_MARKED = re.compile(
    r"[^\W\d_]{1,2}(?:[.&][^\W\d_]\b)+|\d{1,3}(?:,\d{3}\b)+|[A-Za-z](?:\+\+|#)(?![\w+#])"
)


@cython.cfunc
def _classify(point: cython.uint) -> cython.uchar:
    character: Any = chr(point)
    kind, label = category(character), name(character, "").removeprefix("HALFWIDTH ")
    if kind[0] == "M" or character in _JOINED or label.startswith(_JAMO):
        _classes[point] = _MARK
    elif kind[0] not in "LN":
        _classes[point] = _OTHER
    else:
        _classes[point] = _UNSPACED if kind != "Nd" and label.startswith(_SCRIPTS) else _WORD
    return _classes[point]


@cython.final
@cython.cclass
class _Scanner:
    """Finds runs of letters and digits or, in a script without spaces, letters and their pairs.

    A prefix and the word after its hyphen are a pair too, so that "non-linear" meets "nonlinear".
    A few words keep their marks, as in `_MARKED`.
    """

    text: str
    data: cython.p_void
    kind: cython.int
    length: cython.Py_ssize_t
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    letter: cython.Py_ssize_t  # Where the last unspaced letter began, or -1.
    pair: cython.Py_ssize_t  # Where a pair that is still to come begins, or -1.

    @cython.cfunc
    @cython.inline
    def class_at(self, at: cython.Py_ssize_t) -> cython.uchar:
        point = read_point(self.kind, self.data, at)
        return _classes[point] or _classify(point)

    @cython.cfunc
    @cython.inline
    def follows_prefix(self) -> cython.bint:
        point = read_point(self.kind, self.data, self.end)
        if not (point == ord("-") or 0x2010 <= point <= 0x2011) or self.end - self.start > 5:
            return False
        return PyUnicode_Substring(self.text, self.start, self.end).lower() in _PREFIXES

    @cython.cfunc
    @cython.inline
    def with_marks(self, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return where a word ends. The pattern is slow, so most words are turned away first."""
        if end - self.start > 3 or end == self.length or self.text[end] not in ".&,+#":
            return end
        if self.text[end] != "#" and (end + 1 == self.length or self.text[end + 1] == " "):
            return end
        found = _MARKED.match(self.text, self.start)
        return found.end() if found else end

    @cython.cfunc
    @cython.inline
    def advance(self) -> cython.bint:
        if self.pair >= 0:
            self.start, self.pair = self.pair, -1
            return True
        at = self.end
        while at < self.length:
            first = self.class_at(at)
            at += 1
            if first == _WORD:
                if at - 2 == self.end and self.letter < 0 and self.follows_prefix():
                    self.pair = self.start
                self.start, self.letter = at - 1, -1
                while at < self.length and self.class_at(at) >= _WORD:
                    at += 1
                at = self.with_marks(at)
            elif first == _UNSPACED:
                self.pair = self.letter if at - 1 == self.end else -1
                self.start = self.letter = at - 1
                while at < self.length and self.class_at(at) == _MARK:
                    at += 1
            else:
                continue
            self.end = at
            return True
        return False


@cython.cfunc
def _scan(text: str) -> _Scanner:
    if "\x1b" in text:
        text = without_codes(text)
    scanner: _Scanner = _Scanner.__new__(_Scanner)
    scanner.data, scanner.kind = PyUnicode_DATA(text), PyUnicode_KIND(text)
    scanner.text, scanner.length, scanner.letter, scanner.pair = text, len(text), -1, -1
    return scanner


def split(text: str) -> list[str]:
    scanner, forms = _scan(text), []
    while scanner.advance():
        forms.append(PyUnicode_Substring(text, scanner.start, scanner.end))
    return forms


def spans(text: str) -> list[tuple[int, int]]:
    """Return where each word or unspaced letter lies. Pairs are left out."""
    scanner, found = _scan(text), []
    while scanner.advance():
        found.append((scanner.start, scanner.end))
        scanner.pair = -1
    return found


def weigh(parts: list[tuple[str, float]], key_of: Callable[[str], int]) -> dict[int, float]:
    """Return each key's greatest weight in a query. Stop words count if it has nothing else."""
    words: dict[int, float] = {}
    stop_words: dict[int, float] = {}
    for text, weight in parts:
        for form in split(text):
            key = key_of(form)
            kind = stop_words if cython.cast(cython.longlong, key) & 1 else words
            kind[key] = max(weight, kind.get(key, 0))
    return words or stop_words


def locate(text: str, key_of: Callable[[str], int], wanted: Any) -> list[tuple[int, int, int]]:
    """Return the start, the end and the key of each term of a text that is `wanted`."""
    scanner, found = _scan(text), []
    while scanner.advance():
        key = key_of(PyUnicode_Substring(text, scanner.start, scanner.end))
        if key in wanted:
            found.append((scanner.start, scanner.end, key))
    return found


@cython.cfunc
def _zeros(numbers: Ints, size: cython.int) -> cython.int:
    """Lengthen an array to `size`."""
    if size > numbers.size:
        at = numbers.add(size - numbers.size)
        memset(numbers.data + at, 0, (size - at) * cython.sizeof(cython.int))
    return 0


@cython.final
@cython.cclass
class Inverter:
    """Gathers the postings of one segment after another. An odd key is that of a stop word."""

    key_of: Callable[[str], int]
    numbers: dict[int, int]  # Of each key's term.
    forms: Keys
    terms: Ints  # Each form's term, doubled, and plus one unless it is a stop word.
    counts: Ints  # Of each term, in the present document.
    spelling: Ints
    shapes: Keys
    owners: Ints  # Each posting's term.
    postings: Ints
    lengths: Ints

    def __init__(self, key_of: Callable[[str], int]) -> None:
        self.key_of, self.numbers, self.forms, self.shapes = key_of, {}, Keys(), Keys()
        self.terms, self.counts, self.spelling = Ints(), Ints(), Ints()
        self.owners, self.postings, self.lengths = Ints(), Ints(), Ints()

    def has_room(self, text: str) -> bool:
        """A text of n terms has under sqrt(2n) distinct counts, and a character makes two terms."""
        return self.lengths.size < 1 << 16 and self.shapes.count + 2 * sqrt(len(text)) < 1 << 16

    def add(self, text: str) -> None:
        scanner, first = _scan(text), self.owners.size
        length: cython.int = 0
        while scanner.advance():
            entry = self.term_at(text, scanner)
            length += entry & 1
            if not self.counts.data[entry >> 1]:
                append(self.owners, entry >> 1)
            self.counts.data[entry >> 1] += 1
        self.postings.add(self.owners.size - first)
        known = cython.declare(cython.int[32])
        memset(known, 255, cython.sizeof(known))
        row: cython.uint = self.lengths.size
        for i in range(first, self.owners.size):
            count = self.counts.data[self.owners.data[i]]
            self.counts.data[self.owners.data[i]] = 0
            shape: cython.int = known[count] if count < 32 else -1
            if shape < 0:
                shape = known[count if count < 32 else 0] = self.shapes.triple(count, length, 0)
            self.postings.data[i] = row << 16 | shape
        append(self.lengths, length)

    @cython.cfunc
    @cython.inline
    def term_at(self, text: str, scanner: _Scanner) -> cython.int:
        size: cython.int = scanner.end - scanner.start
        _zeros(self.spelling, size)
        for i in range(size):
            self.spelling.data[i] = read_point(scanner.kind, scanner.data, scanner.start + i)
        form = self.forms.number(self.spelling.data, size)
        if form == self.terms.size:
            PyErr_CheckSignals()
            key = self.key_of(PyUnicode_Substring(text, scanner.start, scanner.end))
            append(self.terms, 2 * self.numbers.setdefault(key, len(self.numbers)) + 1 - key % 2)
            _zeros(self.counts, len(self.numbers))
        return self.terms.data[form]

    def take(self) -> dict[str, Any]:
        """Return the arrays of a segment, and begin the next."""
        keys = np.fromiter(self.numbers, np.int64, len(self.numbers))
        sizes = np.zeros(len(keys), np.int64)
        places: cython.longlong[::1] = sizes
        for i in range(self.owners.size):
            places[self.owners.data[i]] += 1
        order = np.flatnonzero(sizes)
        order = order[keys[order].argsort()]
        firsts = offsets_of(sizes[order])
        sizes[order] = firsts[: len(order)]
        postings: cython.uint[::1] = np.empty(self.owners.size, np.uint32)
        for i in range(self.owners.size):
            postings[places[self.owners.data[i]]] = self.postings.data[i]
            places[self.owners.data[i]] += 1
        shapes = np.frombuffer(self.shapes.items.to_bytes(), np.int32).reshape(-1, 3)[:, :2].copy()
        lengths = np.frombuffer(self.lengths.to_bytes(), np.int32)
        self.owners.size = self.postings.size = self.lengths.size = 0
        self.shapes.clear()
        if self.forms.count > 1 << 20:
            self.forms, self.terms, self.numbers = Keys(), Ints(), {}
        arrays = {"keys": keys[order], "firsts": firsts, "postings": np.asarray(postings)}
        return arrays | {"shapes": shapes, "lengths": lengths}
