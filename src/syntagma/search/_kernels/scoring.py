"""From postings, which `postings` describes, to the best documents by BM25."""

# mypy cannot see the fields of a struct.
# mypy: disable-error-code="attr-defined"

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import log
from cython.cimports.libc.string import memset

ROWS = 1 << 16

_STEPS = cython.declare(cython.double, 16)  # Of a bound, for the most that an idf of 1 can give.
_HELD = cython.declare(cython.longlong, 1 << 23)  # Bytes for terms, and 1,024 for each document.
_SLACK = cython.declare(cython.double, 1 - 1e-9)  # So that rounding never prunes a document.

_BEFORE = cython.declare(cython.uchar[128])  # From `64 - n` on: ones for the first n of a block.
_BEFORE[:] = [1] * 64 + [0] * 64

_Run = cython.struct(
    postings=cython.p_uint,
    size=cython.Py_ssize_t,
    column=cython.p_uchar,  # Or NULL.
    times=cython.double,  # In the query.
    weight=cython.double,  # That times the idf.
)
_Entry = cython.struct(score=cython.double, position=cython.longlong)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _seek(run: _Run, row: cython.uint, width: cython.int) -> cython.uint:
    """Return a row's posting, or else another. The run is not empty."""
    at: cython.Py_ssize_t = 0
    size: cython.Py_ssize_t = run.size
    if run.column:
        cells: cython.p_uchar = run.column + (row >> 6 << 6)
        masks: cython.p_uchar = _BEFORE + 64 - (row & 63)
        before: cython.uchar = 0
        for i in range(64):  # With no branch, many such look-ups wait for memory at once.
            before += min(cells[i], masks[i])
        at = cython.cast(cython.p_ushort, run.column + width)[row >> 6] + before
        return run.postings[min(at, size - 1) * (run.column[row] > 0)]
    while size > 1:
        half: cython.Py_ssize_t = size >> 1
        at += half * (run.postings[at + half] >> 16 <= row)
        size -= half
    return run.postings[at]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_worse(first: _Entry, second: _Entry) -> cython.bint:
    if first.score == second.score:
        return first.position > second.position
    return first.score < second.score


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_postings(
    bounds: cython.p_uchar, run: _Run, levels: cython.p_uchar, weight: cython.double
) -> cython.void:
    """Add a term's scores, rounded up. A bound stops at 255, which stands for any score."""
    factor = cython.cast(cython.uint, weight * _STEPS * 65536 / 255 + 1)
    for i in range(run.size):
        posting: cython.uint = run.postings[i]
        total: cython.uint = bounds[posting >> 16] + (factor * levels[posting & 0xFFFF] >> 16) + 1
        bounds[posting >> 16] = min(total, 255)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sum(first: cython.uchar, second: cython.uchar) -> cython.uchar:
    room: cython.uchar = 255 - first
    return first + min(second, room)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_columns(
    bounds: cython.p_uchar, columns: cython.pp_uchar, count: cython.int, size: cython.int
) -> cython.void:
    """Add up to four columns in one vectorised loop, so that they load from memory at once."""
    a: cython.p_uchar = columns[0]
    b: cython.p_uchar = columns[1 % count]
    c: cython.p_uchar = columns[2 % count]
    d: cython.p_uchar = columns[3 % count]
    if count == 1:
        for i in range(size):
            bounds[i] = _sum(bounds[i], a[i])
    elif count == 2:
        for i in range(size):
            bounds[i] = _sum(bounds[i], _sum(a[i], b[i]))
    elif count == 3:
        for i in range(size):
            bounds[i] = _sum(_sum(bounds[i], a[i]), _sum(b[i], c[i]))
    else:
        for i in range(size):
            bounds[i] = _sum(_sum(bounds[i], a[i]), _sum(_sum(b[i], c[i]), d[i]))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_share(
    bounds: cython.p_uchar, column: cython.p_uchar, size: cython.int, share: cython.double
) -> cython.void:
    factor = cython.cast(cython.ushort, 256 * share + 1)
    for i in range(size):
        step: cython.uchar = cython.cast(cython.ushort, column[i] * factor + 255) >> 8
        full: cython.uchar = 255 if column[i] == 255 else 0
        bounds[i] = _sum(bounds[i], max(step, full))


@cython.final
@cython.cclass
class Postings:
    """A segment's postings, with each shape's score and which of the rows still count."""

    keys: cython.const[cython.longlong][::1]
    firsts: cython.const[cython.longlong][::1]
    postings: cython.const[cython.uint][::1]
    impacts: cython.double[::1]
    levels: cython.uchar[::1]  # The impacts in 255ths of the greatest possible, rounded up.
    live: cython.uchar[::1]
    base: cython.longlong
    size: cython.int
    width: cython.int  # The size, in whole blocks of 64 rows.
    has_dead: cython.bint

    def __init__(self, arrays: Any, impacts: Any, greatest: float, live: Any, base: int) -> None:
        self.keys, self.firsts, self.postings = arrays["keys"], arrays["firsts"], arrays["postings"]
        padded, (levels, alive) = np.zeros(ROWS), np.zeros((2, ROWS), np.uint8)
        levels[: len(impacts)] = np.minimum(np.ceil(impacts * 255 / greatest), 255)
        padded[: len(impacts)], alive[: len(live)] = impacts, live
        self.impacts, self.levels, self.live, self.has_dead = padded, levels, alive, not live.all()
        self.base, self.size, self.width = base, len(live), (len(live) + 63) // 64 * 64

    @cython.cfunc
    def find(self, key: cython.longlong) -> _Run:
        term: cython.Py_ssize_t = 0
        size = self.keys.shape[0]
        while size > 1:
            half: cython.Py_ssize_t = size >> 1
            term += half if self.keys[term + half] <= key else 0
            size -= half
        if not size or self.keys[term] != key:
            return _Run(cython.NULL, 0, cython.NULL, 0, 0)
        first = cython.cast(cython.p_uint, cython.address(self.postings[self.firsts[term]]))
        return _Run(first, self.firsts[term + 1] - self.firsts[term], cython.NULL, 0, 0)

    @cython.cfunc
    def frequency(self, run: _Run) -> cython.longlong:
        total: cython.longlong = run.size
        for i in range(run.size if self.has_dead else 0):
            total -= not self.live[run.postings[i] >> 16]
        return total

    @cython.cfunc
    def fill(self, run: _Run, scale: cython.double) -> cython.int:
        """Write a column: each row's score, rounded up, and then each block's first posting."""
        cells: cython.p_uchar = run.column
        memset(cells, 0, self.width + self.width // 32)
        impacts = cython.address(self.impacts[0])
        firsts = cython.cast(cython.p_ushort, cells + self.width)
        last: cython.uint = self.width - 1
        for i in range(run.size - 1, -1, -1):
            posting: cython.uint = run.postings[i]
            row: cython.uint = min(posting >> 16, last)
            cells[row] = cython.cast(cython.int, scale * impacts[posting & 0xFFFF]) + 1
            firsts[row >> 6] = i
        return 0

    def posting(self, key: int, row: cython.uint) -> tuple[int, float] | None:
        """Return the shape of a term in a document, and that shape's score, if it is there."""
        run = self.find(key)
        if not run.size or (posting := _seek(run, row, self.width)) >> 16 != row:
            return None
        return posting & 0xFFFF, self.impacts[posting & 0xFFFF]


@cython.final
@cython.cclass
class _Term:
    """A term's run in each segment."""

    runs: cython.pointer[_Run]
    owned: list[Any]  # The memory of the runs, and of their columns.


@cython.final
@cython.cclass
class _Search:
    """One query's working memory.

    First every document gets a byte that bounds its score. Then those whose bounds could place
    them are scored exactly, always in one order of terms, so that pruning changes no score.
    """

    memory: bytearray
    bounds: cython.p_uchar
    peaks: cython.p_uchar  # The greatest bound in each block.
    tally: cython.int[256]  # Of the peaks.
    sums: cython.double[65536]
    rows: cython.ushort[65536]
    postings: cython.uint[65536]  # One term's, for those rows.
    spare: cython.uchar[65536]
    heap: cython.pointer[_Entry]  # The worst comes first.
    k: cython.Py_ssize_t
    terms: cython.Py_ssize_t

    def __init__(self, width: cython.Py_ssize_t) -> None:
        self.memory = bytearray(width // 64 + width + ROWS)
        self.peaks = cython.cast(cython.p_uchar, self.memory)
        self.bounds = self.peaks + width // 64

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def bound(
        self,
        part: Postings,
        runs: cython.pointer[_Run],
        first: cython.Py_ssize_t,
        shrunk: cython.double,
    ) -> cython.void:
        bounds, live = self.bounds + first, cython.address(part.live[0])
        width: cython.int = part.width
        columns = cython.declare(cython.p_uchar[4])
        count: cython.int = 0
        memset(bounds, 0, width)
        for i in range(self.terms):
            if not runs[i].column:
                levels = cython.address(part.levels[0])
                _add_postings(bounds, runs[i], levels, runs[i].weight * shrunk)
            elif runs[i].times < 1:
                _add_share(bounds, runs[i].column, width, runs[i].times * shrunk)
            else:
                columns[count], count = runs[i].column, count + 1
            if count == 4 or (count and i + 1 == self.terms):
                if shrunk == 1:
                    _add_columns(bounds, columns, count, width)
                else:
                    memset(self.spare, 0, width)
                    _add_columns(self.spare, columns, count, width)
                    _add_share(bounds, self.spare, width, shrunk)
                count = 0
        for row in range(width if part.has_dead else 0):
            bounds[row] &= -live[row]
        for block in range(first >> 6, first + width >> 6):
            peak: cython.uchar = 0
            for row in range(64):
                peak = max(peak, bounds[row])
            self.peaks[block] = peak
            self.tally[peak] += 1
            bounds += 64

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score(
        self,
        part: Postings,
        runs: cython.pointer[_Run],
        first: cython.Py_ssize_t,
        least: cython.int,
        most: cython.int,
    ) -> cython.void:
        """Score the documents whose bounds are from `least` to `most`."""
        bounds, peaks = self.bounds + first, self.peaks + (first >> 6)
        impacts = cython.address(part.impacts[0])
        found: cython.Py_ssize_t = 0
        row: cython.uint
        i: cython.Py_ssize_t
        words = cython.declare(cython.ulonglong[8])
        passes = cython.cast(cython.p_uchar, words)
        low: cython.uchar = least
        span: cython.uchar = most - least
        for block in range(part.width >> 6):
            if peaks[block] >= least:
                cells: cython.p_uchar = bounds + 64 * block
                for i in range(64):
                    above: cython.uchar = cells[i] - low
                    passes[i] = above <= span
                for word in range(8):
                    for i in range(8 * word, 8 * word + 8 * (words[word] > 0)):
                        self.rows[found] = 64 * block + i
                        found += passes[i]
        for i in range(found):
            self.sums[self.rows[i]] = 0  # What the other rows hold is never read.
        for term in range(self.terms if found else 0):
            run: _Run = runs[term]
            if run.size <= 16 * found:
                for i in range(run.size):
                    posting: cython.uint = run.postings[i]
                    self.sums[posting >> 16] += run.weight * impacts[posting & 0xFFFF]
                continue
            for i in range(found):
                self.postings[i] = _seek(run, self.rows[i], part.width)
            for i in range(found):
                row, posting = self.rows[i], self.postings[i]
                self.sums[row] += run.weight * impacts[posting & 0xFFFF] * (posting >> 16 == row)
        for i in range(found):
            row = self.rows[i]
            if self.sums[row] >= self.heap[0].score and part.live[row]:
                self.sink(_Entry(self.sums[row], part.base + row))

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
    scale: cython.double  # The steps of a bound in a score of 1.
    idle: list[_Search]
    known: dict[int, _Term]
    held: cython.longlong  # Their bytes.
    slab: Any  # Memory for more columns.

    def __init__(self, parts: list[Postings], size: int, greatest_impact: float) -> None:
        self.parts, self.size, self.scale, self.idle = parts, size, _STEPS / greatest_impact, []
        self.known, self.slab = {}, b""

    def frequency(self, key: int) -> int:
        total: cython.longlong = 0
        part: Postings
        for part in self.parts:
            total += part.frequency(part.find(key))
        return total

    def idf(self, key: int) -> float:
        return self.rarity(self.frequency(key))

    @cython.cfunc
    @cython.exceptval(check=False)
    def rarity(self, frequency: cython.longlong) -> cython.double:
        return log(1 + max(self.size - frequency + 0.5, 0.0) / (frequency + 0.5))

    def prepare(self, keys: list[int]) -> None:
        """Look terms up before any query has them."""
        for key in keys:
            self.term(key)

    @cython.cfunc
    def term(self, key: Any) -> _Term:
        """Look a term up, and give it a column in each segment where it is common."""
        term: _Term = self.known.get(key)  # type: ignore[assignment]
        if term is not None:
            return term
        if self.held > _HELD + 1024 * self.size:
            self.known, self.held = {}, 0
        term = _Term.__new__(_Term)
        memory = bytearray(len(self.parts) * cython.sizeof(_Run))
        term.runs = cython.cast(cython.pointer[_Run], cython.cast(cython.p_char, memory))
        term.owned = [memory]
        frequency: cython.longlong = 0
        for i in range(len(self.parts)):
            part: Postings = self.parts[i]
            term.runs[i] = part.find(key)
            frequency += part.frequency(term.runs[i])
        idf = self.rarity(frequency)
        for i in range(len(self.parts)):
            part = self.parts[i]
            term.runs[i].weight = idf
            if 32 * term.runs[i].size > part.size + 256 and idf * _STEPS < 254:
                size: cython.Py_ssize_t = (part.width + part.width // 32 + 63) // 64 * 64
                slab = self.slab
                if len(slab) < size:  # NumPy asks for huge pages, which stream faster.
                    slab = np.empty(min(100 * self.size, 1 << 24) + size + 64, np.uint8)
                    slab = slab[-slab.ctypes.data % 64 :]
                self.slab = slab[size:]
                term.owned.append(slab[:size])
                self.held += size
                cells: cython.uchar[::1] = slab
                term.runs[i].column = cython.address(cells[0])
                part.fill(term.runs[i], idf * self.scale)
        self.known[key] = term
        self.held += len(memory) + 300
        return term

    def best(self, query: dict[int, float], k: cython.Py_ssize_t) -> list[tuple[int, float]]:
        """Return positions and scores. `k` is from 1 up, and weights are in (0, 1]."""
        part: Postings
        count = len(query)
        memory = bytearray(
            k * cython.sizeof(_Entry) + count * len(self.parts) * cython.sizeof(_Run)
        )
        search: _Search = self.idle.pop() if self.idle else self.new_search()
        search.heap = cython.cast(cython.pointer[_Entry], cython.cast(cython.p_char, memory))
        search.k, search.terms = k, count
        runs = cython.cast(cython.pointer[_Run], search.heap + k)
        keys = sorted(query)
        terms = [self.term(key) for key in keys]
        for number in range(count):
            times: cython.double = query[keys[number]]
            for i in range(len(self.parts)):
                run = runs + i * count + number
                run[0] = cython.cast(_Term, terms[number]).runs[i]
                run.times, run.weight = times, times * run.weight
        total: cython.double = 0
        for number in range(count if self.parts else 0):
            total += runs[number].weight * self.scale
        shrunk: cython.double = 1 if total < 800 else 400 / total  # A long query scores high.
        while True:
            memset(search.tally, 0, cython.sizeof(search.tally))
            first: cython.Py_ssize_t = 0
            for i in range(len(self.parts)):
                part = self.parts[i]
                with cython.nogil:
                    search.bound(part, runs + i * count, first, shrunk)
                first += part.width
            PyErr_CheckSignals()
            if search.tally[255] < 4 * k + 64 or shrunk * total < 50:
                break
            shrunk /= 4  # Too many bounds ran out of range.
        cut: cython.int = 255
        above: cython.Py_ssize_t = search.tally[255]
        while cut > 1 and above < k:
            cut -= 1
            above += search.tally[cut]
        self.score(search, runs, cut, 255)
        worst: cython.double = min(search.heap[0].score * self.scale * shrunk * _SLACK, 255.0)
        self.score(search, runs, cython.cast(cython.int, worst) + 1, cut - 1)
        found = []
        while search.k:
            if search.heap[0].score:
                found.append((search.heap[0].position, search.heap[0].score))
            search.k -= 1
            search.sink(search.heap[search.k])
        found.reverse()
        self.idle.append(search)
        return found

    @cython.cfunc
    def new_search(self) -> _Search:
        return _Search(sum([cython.cast(Postings, part).width for part in self.parts]))

    @cython.cfunc
    def score(
        self, search: _Search, runs: cython.pointer[_Run], least: cython.int, most: cython.int
    ) -> cython.int:
        first: cython.Py_ssize_t = 0
        part: Postings
        for part in self.parts if least <= most else ():
            with cython.nogil:
                search.score(part, runs, first, least, most)
            first += part.width
            runs += search.terms
        return 0


@cython.cclass
class Found:
    """The fields of a hit. To fill them in Python would take as long as a short search."""

    id = cython.declare(object, visibility="public")
    score = cython.declare(cython.double, visibility="public")
    _source = cython.declare(object, visibility="public")
    _position = cython.declare(cython.Py_ssize_t, visibility="public")


def hits_of(
    kind: type, ranked: list[tuple[int, float]], ids: list[Any], source: object
) -> list[Any]:
    """Return an instance of a `kind` of `Found` for each position and score."""
    hits = []
    for position, score in ranked:
        hit: Found = kind()
        hit.id, hit.score, hit._source, hit._position = ids[position], score, source, position
        hits.append(hit)
    return hits
