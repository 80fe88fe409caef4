"""From text to postings, and from postings to the best documents.

A posting is 32 bits: a document's row in its segment, and then its shape. A shape numbers a pair of
a term's count and a document's length, which is all that BM25 asks of a document. So new statistics
change only a small table, and no posting can lead outside a table of `ROWS` entries.
"""

from collections.abc import Callable
from typing import Any
from unicodedata import category, name

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_Substring
from cython.cimports.libc.math import log, sqrt
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys, append
from cython.cimports.syntagma.tokenize._kernels.source import read_point

ROWS = 1 << 16

_OTHER = cython.declare(cython.uchar, 1)
_UNSPACED = cython.declare(cython.uchar, 2)
_WORD = cython.declare(cython.uchar, 3)
_MARK = cython.declare(cython.uchar, 4)
_classes = cython.declare(cython.uchar[0x110000])  # Zero until a character is first met.

_JOINED = "\xad\u200c\u200d\u2060\ufeff\uff9e\uff9f"
_JAMO = ("HANGUL JUNGSEONG", "HANGUL JONGSEONG")
_SCRIPTS = ("CJK", "IDEOGRAPH", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")

_WINDOW = cython.declare(cython.int, 8192)  # Documents whose sums are kept at once.
_SLACK = cython.declare(cython.double, 1 - 1e-9)  # So that rounding never prunes a document.


@cython.cfunc
def _classify(point: cython.uint) -> cython.uchar:
    character: object = chr(point)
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
    """Finds runs of letters and digits or, in a script without spaces, letters and their pairs."""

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
    def advance(self) -> cython.bint:
        if self.pair >= 0:
            self.start, self.pair = self.pair, -1
            return True
        at = self.end
        while at < self.length:
            first = self.class_at(at)
            at += 1
            if first == _WORD:
                self.start, self.letter = at - 1, -1
                while at < self.length and self.class_at(at) >= _WORD:
                    at += 1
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
    """The caller keeps `text` alive."""
    scanner: _Scanner = _Scanner.__new__(_Scanner)
    scanner.data, scanner.kind = PyUnicode_DATA(text), PyUnicode_KIND(text)
    scanner.length, scanner.letter, scanner.pair = len(text), -1, -1
    return scanner


def split(text: str) -> list[str]:
    scanner, forms = _scan(text), []
    while scanner.advance():
        forms.append(PyUnicode_Substring(text, scanner.start, scanner.end))
    return forms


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
        firsts = np.append(0, sizes[order].cumsum()).astype(np.int64)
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


_Run = cython.struct(
    at=cython.p_uint,
    end=cython.p_uint,
    weight=cython.double,
    rest=cython.double,  # The most that this term and the later ones can add.
)
_Entry = cython.struct(score=cython.double, position=cython.longlong)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _seek(at: cython.p_uint, size: cython.Py_ssize_t, row: cython.uint) -> cython.p_uint:
    """Return the last of `size` postings, at least one, whose row is at most `row`, or the first."""
    while size > 1:
        half: cython.Py_ssize_t = size >> 1
        at += half if at[half] >> 16 <= row else 0
        size -= half
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_worse(first: _Entry, second: _Entry) -> cython.bint:
    if first.score == second.score:
        return first.position > second.position
    return first.score < second.score


@cython.final
@cython.cclass
class Postings:
    """A segment's postings, with each shape's score and which of the rows still count."""

    keys: cython.const[cython.longlong][::1]
    firsts: cython.const[cython.longlong][::1]
    postings: cython.const[cython.uint][::1]
    impacts: cython.const[cython.double][::1]
    live: cython.const[cython.uchar][::1]
    frequencies: cython.int[::1]  # These two are worked out when a term is first asked for.
    ceilings: cython.double[::1]
    base: cython.longlong
    size: cython.int

    def __init__(self, arrays: Any, impacts: Any, live: Any, base: int) -> None:
        self.keys, self.firsts, self.postings = arrays["keys"], arrays["firsts"], arrays["postings"]
        padded, alive = np.zeros(ROWS), np.zeros(ROWS, np.uint8)
        padded[: len(impacts)], alive[: len(live)] = impacts, live
        self.impacts, self.live = padded, alive
        self.frequencies = np.zeros(self.keys.shape[0], np.int32)
        self.ceilings = np.zeros(self.keys.shape[0])
        self.base, self.size = base, len(live)

    @cython.ccall
    def find(self, key: cython.longlong) -> cython.Py_ssize_t:
        """Return a term's number here, or -1."""
        term: cython.Py_ssize_t = 0
        size = self.keys.shape[0]
        while size > 1:
            half: cython.Py_ssize_t = size >> 1
            term += half if self.keys[term + half] <= key else 0
            size -= half
        if not size or self.keys[term] != key:
            return -1
        if not self.ceilings[term]:
            ceiling: cython.double = 0
            frequency: cython.int = 0
            for i in range(self.firsts[term], self.firsts[term + 1]):
                ceiling = max(ceiling, self.impacts[self.postings[i] & 0xFFFF])
                frequency += self.live[self.postings[i] >> 16]
            self.frequencies[term], self.ceilings[term] = frequency, ceiling
        return term

    def posting(self, key: int, row: cython.uint) -> tuple[int, float] | None:
        """Return the shape of a term in a document, and that shape's score, if it is there."""
        term = self.find(key)
        if term < 0:
            return None
        first = cython.cast(cython.p_uint, cython.address(self.postings[self.firsts[term]]))
        posting = _seek(first, self.firsts[term + 1] - self.firsts[term], row)[0]
        return (posting & 0xFFFF, self.impacts[posting & 0xFFFF]) if posting >> 16 == row else None


@cython.final
@cython.cclass
class _Search:
    """One query's working memory. It ranks by MaxScore (Turtle and Flood 1995), in windows.

    Every document sums its terms in one order, so no score depends on what was pruned.
    """

    sums: cython.double[8192]  # All zero between uses.
    scores: cython.double[8193]
    rows: cython.uint[8193]
    heap: cython.pointer[_Entry]  # The worst comes first.
    k: cython.Py_ssize_t

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def scan(self, part: Postings, runs: cython.pointer[_Run], count: cython.int) -> cython.void:
        impacts = cython.cast(cython.p_double, cython.address(part.impacts[0]))
        start: cython.int = 0
        while start < part.size:
            width: cython.int = min(max(part.base + start, 256), _WINDOW)
            start += width
            floor: cython.double = self.heap[0].score * _SLACK
            found: cython.int = 0
            needed: cython.int = 0  # Reading a little more than is essential leaves few candidates.
            while needed < count and runs[needed].rest > 0.7 * floor:
                needed += 1
            for i in range(needed):
                self.spread(runs + i, start, impacts)
            least: cython.double = floor - (runs[needed].rest if needed < count else 0)
            for i in range(needed):
                found = self.collect(runs + i, start, least, found)
            for i in range(needed, count):
                least = floor - (runs[i + 1].rest if i + 1 < count else 0)
                found = self.probe(runs + i, start - width, start, impacts, least, found)
            for i in range(found):
                if self.scores[i] >= self.heap[0].score and part.live[self.rows[i]]:
                    self.sink(_Entry(self.scores[i], part.base + self.rows[i]))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def spread(
        self, run: cython.pointer[_Run], stop: cython.uint, impacts: cython.p_double
    ) -> cython.void:
        """Add a term's part to the sums of the rows before `stop`."""
        at, end = run.at, run.end
        weight: cython.double = run.weight
        while at < end and at[0] >> 16 < stop:
            self.sums[at[0] >> 16 & 8191] += weight * impacts[at[0] & 0xFFFF]
            at += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def collect(
        self, run: cython.pointer[_Run], stop: cython.uint, least: cython.double, found: cython.int
    ) -> cython.int:
        """Clear a term's rows, and keep those with a sum over `least` as candidates."""
        at, end = run.at, run.end
        while at < end and at[0] >> 16 < stop:
            row: cython.uint = at[0] >> 16
            total = self.sums[row & 8191]
            self.sums[row & 8191] = 0
            if total > least:
                self.rows[found], self.scores[found] = row, total
                found += 1
            at += 1
        run.at = at
        return found

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def probe(
        self,
        run: cython.pointer[_Run],
        start: cython.uint,
        stop: cython.uint,
        impacts: cython.p_double,
        least: cython.double,
        found: cython.int,
    ) -> cython.int:
        """Add a term's part to the candidates alone, and keep those that then pass `least`."""
        size: cython.Py_ssize_t = min(run.end - run.at, stop - start)
        if size:
            last = _seek(run.at, size, stop - 1)
            size = last - run.at + (last[0] >> 16 < stop)
        kept: cython.int = 0
        for i in range(found):
            row = self.rows[i]
            total: cython.double = self.scores[i]
            if size:
                posting = _seek(run.at, size, row)[0]
                total += run.weight * impacts[posting & 0xFFFF] * (posting >> 16 == row)
            self.rows[kept], self.scores[kept] = row, total
            kept += total > least
        run.at += size
        return kept

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sink(self, entry: _Entry) -> cython.void:
        """Put an entry in the place of the worst, unless it is worse still."""
        if _is_worse(entry, self.heap[0]):
            return
        at: cython.Py_ssize_t = 0
        while 2 * at + 1 < self.k:
            child: cython.Py_ssize_t = 2 * at + 1
            child += child + 1 < self.k and _is_worse(self.heap[child + 1], self.heap[child])
            if not _is_worse(self.heap[child], entry):
                break
            self.heap[at], at = self.heap[child], child
        self.heap[at] = entry


@cython.final
@cython.cclass
class Ranker:
    """Ranks the `size` live documents of some segments. Threads may share it."""

    parts: list[Postings]
    size: cython.longlong
    idle: list[_Search]

    def __init__(self, parts: list[Postings], size: int) -> None:
        self.parts, self.size, self.idle = parts, size, []

    @cython.ccall
    def frequency(self, key: cython.longlong) -> cython.longlong:
        total: cython.longlong = 0
        part: Postings
        for part in self.parts:
            term = part.find(key)
            total += part.frequencies[term] if term >= 0 else 0
        return total

    @cython.ccall
    def idf(self, key: cython.longlong) -> cython.double:
        frequency = self.frequency(key)
        return log(1 + (self.size - frequency + 0.5) / (frequency + 0.5))

    def best(self, query: dict[int, float], k: cython.Py_ssize_t) -> list[tuple[int, float]]:
        """Return positions and scores. `k` is from 1 up, and the keys' weights are above 0."""
        terms = sorted([(-times * self.idf(key), key) for key, times in query.items()])
        memory = bytearray(k * cython.sizeof(_Entry) + len(terms) * cython.sizeof(_Run))
        search: _Search = self.idle.pop() if self.idle else _Search.__new__(_Search)
        search.heap = cython.cast(cython.pointer[_Entry], cython.cast(cython.p_char, memory))
        search.k = k
        runs = cython.cast(cython.pointer[_Run], search.heap + k)
        part: Postings
        for part in self.parts:
            count: cython.int = 0
            for weight, key in terms:
                term = part.find(key)
                if term >= 0:
                    run, first = runs + count, cython.address(part.postings[part.firsts[term]])
                    run.at = cython.cast(cython.p_uint, first)
                    run.end = run.at + (part.firsts[term + 1] - part.firsts[term])
                    run.weight = -weight
                    run.rest = run.weight * part.ceilings[term]
                    count += 1
            for i in range(count - 1, 0, -1):
                runs[i - 1].rest += runs[i].rest
            with cython.nogil:
                search.scan(part, runs, count)
            PyErr_CheckSignals()
        found = []
        while search.k:
            if search.heap[0].score:
                found.append((search.heap[0].position, search.heap[0].score))
            search.k -= 1
            search.sink(search.heap[search.k])
        found.reverse()
        self.idle.append(search)
        return found
