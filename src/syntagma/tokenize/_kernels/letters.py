"""The features of the letters of a text without spaces, and the words that their scores give.

A unit is a letter with its marks, or a whole Latin word or number. A run is the units between two
places where a word must end. No feature looks outside its run, so a text can be read in pieces.
Saved models depend on these features and their hashes.
"""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_Substring
from cython.cimports.libc.string import memcpy
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.core._kernels.memory import prefetch
from cython.cimports.syntagma.decode._kernels.sequences import Edge, Lattice, Trellis
from cython.cimports.syntagma.tokenize._kernels.cuts import (
    BLANK,
    BREAK,
    JOINED,
    Cuts,
    find_cuts,
    script_of,
)
from cython.cimports.syntagma.tokenize._kernels.source import Lexicon, read_point

FEATURES = 30
STATES = 4  # A word's first unit, an inner one, its last, and a word of one unit.
LONGEST_WORD = 16  # Units.
# An entry of the word table: a fingerprint, then the word's kind, its rarity, and one bit.
SEEN, RARITY_SHIFT, RARITIES, KIND_SHIFT, KINDS = 1, 1, 16, 5, 128

_VALUE = cython.declare(cython.uint, (KINDS << KIND_SHIFT) - 1)
_WIDTH = cython.declare(cython.int, FEATURES)
_PAD = cython.declare(cython.int, 2)  # Empty units on each side of a run.

Unit = cython.struct(
    start=cython.int,
    symbol=cython.uint,
    script=cython.uint,
    cluster=cython.uint,
    alone=cython.uint,  # The table's value for this unit as a word,
    pair=cython.uint,  # and with the next.
    begins=cython.uint,  # A bit for the length of each word that begins here. Seen words' are high.
    ends=cython.uint,
    covered=cython.uint,  # The same, for the words that have this unit inside.
    place=cython.uint,  # Its position in its word on the likeliest path, and that word's length.
    word=cython.uint,  # That word's value.
    before=cython.uint,  # The length of the word before it,
    after=cython.uint,  # and of the one after.
    cut=cython.int,
)
Word = cython.struct(key=cython.ulonglong, first=cython.int, length=cython.int)  # In units.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mix(state: cython.ulonglong, value: cython.ulonglong) -> cython.ulonglong:
    multiplier: cython.ulonglong = 0x9E3779B97F4A7C15
    state = (state ^ value) * multiplier
    return state ^ (state >> 29)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _home(size: cython.ulonglong, key: cython.ulonglong) -> cython.Py_ssize_t:
    return (key >> 32) * (size - size // 64 - 1) >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _slot(
    table: cython.p_const_uint, size: cython.ulonglong, key: cython.ulonglong
) -> cython.Py_ssize_t:
    """Return where a key is or would be. The table's last slot is empty."""
    slot = _home(size, key)
    while table[slot] and (table[slot] ^ cython.cast(cython.uint, key)) > _VALUE:
        slot += 1
    return slot


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _without_empty(words: cython.pointer[Word], count: cython.int) -> cython.int:
    kept: cython.int = 0
    for i in range(count):
        word = words[i]
        words[kept] = word
        kept += word.length != 0
    return kept


def word_table(values: Mapping[str, int], letters: cython.const[cython.uint][::1]) -> Any:
    """Return a hash table of words, without their spellings. Of two alike, the first counts."""
    result = np.zeros(len(values) * 5 // 4 + 4096, np.uint32)
    table: cython.uint[::1] = result
    word: str
    for word, value in values.items():
        key: cython.ulonglong = 1
        letter: cython.Py_UCS4
        for letter in word:
            point: cython.uint = ord(letter)
            key = _mix(key, letters[point] & 0xFFFF if point < 0x10000 else point)
        slot = _slot(cython.address(table[0]), table.shape[0], key)
        if not table[slot] and slot < table.shape[0] - 1:
            table[slot] = (cython.cast(cython.uint, key) & ~_VALUE) | value
    return result


@cython.final
@cython.cclass
class Tables:
    """`letters` has each letter's standard form in its low 16 bits, and its cluster above."""

    lexicon: Lexicon
    scripts: cython.int
    longest: cython.int
    letters: cython.const[cython.uint][::1]
    words: cython.const[cython.uint][::1]
    present: cython.uchar[::1]  # A bit for each fingerprint in `words`, to spare most searches.
    weights: cython.const[cython.schar][:, ::1]
    steps: object
    idle: list  # type: ignore[type-arg]

    def __init__(
        self,
        lexicon: Lexicon,
        scripts: int,
        longest: int,
        letters: Any,
        words: Any,
        weights: Any,
        steps: Any,
    ) -> None:
        self.lexicon, self.scripts, self.longest = lexicon, scripts, longest
        self.letters, self.words, self.weights, self.steps = letters, words, weights, steps
        self.idle = []
        self.present = np.zeros(1 << 17, np.uint8)
        for i in range(self.words.shape[0]):
            self.present[self.words[i] >> 15] |= 1 << (self.words[i] >> 12 & 7)

    @cython.cfunc
    def bounds(self, text: str, rows: cython.bint) -> object:
        try:
            reader: _Reader = self.idle.pop()
        except IndexError:
            reader = _Reader(self)
        found = reader.words(text, rows)
        if len(text) < 10_000:  # A short text would spend most of its time making a reader.
            reader.cuts = None
            self.idle.append(reader)
        return found

    def split(self, text: str) -> list[str]:
        return self.bounds(text, False)

    def word_rows(self, text: str) -> Sequence[int]:
        """As the scanner's `word_rows`."""
        return self.bounds(text, True)

    def features(self, text: str) -> tuple[Any, Any, list[int]]:
        """Return each unit's rows of weights and its offset, and the length of each run."""
        reader, rows, starts, lengths = _Reader(self), Ints(), Ints(), []
        reader.open(text)
        while count := reader.next_run():
            if count > 1:
                reader.look_up(count)
                lengths.append(count)
                for i in range(count):
                    first = rows.add(_WIDTH)
                    reader.describe(reader.units + i, rows.data + first)
                    first = starts.add(1)
                    starts.data[first] = reader.units[i].start
        found = np.frombuffer(rows.to_bytes(), np.int32).reshape(-1, FEATURES)
        return found, np.frombuffer(starts.to_bytes(), np.int32), lengths


@cython.final
@cython.cclass
class _Reader:
    tables: Tables
    cuts: Cuts
    position: cython.Py_ssize_t
    store: Ints
    candidates: Ints
    path: Ints
    units: cython.pointer[Unit]
    lattice: Lattice
    trellis: Trellis

    def __init__(self, tables: Tables) -> None:
        self.tables, self.store, self.path = tables, Ints(), Ints()
        self.candidates, self.lattice, self.trellis = Ints(), Lattice(), Trellis(tables.steps)

    @cython.cfunc
    def open(self, text: str) -> None:
        self.cuts, self.position = find_cuts(text, self.tables.lexicon, self.tables.scripts), 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def standard(self, position: cython.Py_ssize_t) -> cython.uint:
        point: cython.uint = read_point(self.cuts.kind, self.cuts.data, position)
        return self.tables.letters[point] & 0xFFFF if point < 0x10000 else point

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def next_run(self) -> cython.int:
        """Fill in the next run's units, and return their number. One more holds its end."""
        marks, start = self.cuts.marks, self.position
        while start < self.cuts.length and marks[start] == BLANK:
            start += 1
        if start == self.cuts.length:
            return 0
        end = start + 1
        count: cython.int = 1
        while marks[end] < BREAK or (
            marks[end] == BREAK
            and self.standard(end) == ord("%")
            and ord("0") <= self.standard(end - 1) <= ord("9")
        ):
            count += marks[end] != JOINED
            end += 1
        self.store.size = 0
        self.store.add((count + 2 * _PAD) * cython.sizeof(Unit) // 4)
        self.units = cython.cast(cython.pointer[Unit], self.store.data) + _PAD
        for i in range(self.store.size if count > 1 else 0):
            self.store.data[i] = 0
        for i in range(count):
            self.units[i].start = start
            start += 1
            while marks[start] == JOINED:
                start += 1
        self.units[count].start = self.position = end
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def identify(self, unit: cython.pointer[Unit]) -> cython.void:
        point = self.standard(unit.start)
        unit.script = script_of(point)
        if unit.script:
            unit.symbol = point
            unit.cluster = self.tables.letters[point] >> 16 if point < 0x10000 else 0
            for position in range(unit.start + 1, unit[1].start):
                unit.symbol = _mix(unit.symbol, self.standard(position))
        else:
            kind = 1 if ord("0") <= point <= ord("9") else 2 if point == ord("%") else 3
            unit.symbol = unit.script = unit.cluster = 0x110000 + kind

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_words(self, count: cython.int) -> cython.int:
        """Put each unit and each listed word in `candidates`, with its value as its key.

        The passes keep or drop by arithmetic, since a processor cannot guess what is a word.
        """
        units, table = self.units, cython.address(self.tables.words[0])
        size, present = self.tables.words.shape[0], cython.address(self.tables.present[0])
        self.candidates.size = 0
        found: cython.int = 0
        for i in range(count):
            self.identify(units + i)
            self.candidates.size = 4 * found
            self.candidates.add(4 * self.tables.longest)
            words = cython.cast(cython.pointer[Word], self.candidates.data)
            key: cython.ulonglong = 1
            for length in range(1, min(self.tables.longest, count - i) + 1):
                position = units[i + length - 1].start
                key = _mix(key, self.standard(position))
                while position + 1 < units[i + length].start:
                    position += 1
                    key = _mix(key, self.standard(position))
                is_likely: cython.int = (present[key >> 15 & 0x1FFFF] >> (key >> 12 & 7) & 1) | (
                    length == 1
                )
                words[found] = Word(key, i, length * is_likely)
                found += 1
        words = cython.cast(cython.pointer[Word], self.candidates.data)
        found = _without_empty(words, found)
        for i in range(found):
            prefetch(table + _home(size, words[i].key))
        for i in range(found):
            words[i].key = table[_slot(table, size, words[i].key)] & _VALUE
            words[i].length *= (words[i].key != 0) | (words[i].length == 1)
        return _without_empty(words, found)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def look_up(self, count: cython.int) -> cython.int:
        """Find every listed word in the run, and the likeliest path through them."""
        units, found = self.units, self.list_words(count)
        words = cython.cast(cython.pointer[Word], self.candidates.data)
        self.lattice.size = 0
        self.lattice.extend(count + 1)
        for number in range(found):
            value: cython.uint = words[number].key
            first, length = words[number].first, words[number].length
            last = units + first + length - 1
            units[first].alone |= value * (length == 1)
            units[first].pair |= value * (length == 2)
            bit: cython.uint = ((1 + (value & 1) * 0x100) << min(length, 7) >> 2) * (length > 1)
            units[first].begins |= bit
            last.ends |= bit
            for j in range(first + 1, first + length - 1):
                units[j].covered |= bit
            rarity: cython.int = value >> 1 & 15
            edge = Edge(
                first, first + length, -4 - rarity - (rarity == 0) * (13 + 4 * (value == 0))
            )
            self.lattice.add(cython.address(edge), 1)
            last.word ^= (last.word ^ value) * (
                self.lattice.arrivals[first + length].source == first
            )
        end: cython.int = count
        after: cython.uint = 0
        while end:
            start: cython.int = self.lattice.arrivals[end].source
            before = min(start - self.lattice.arrivals[start].source, 3) if start else 0
            for i in range(start, end):
                units[i].place = 8 * min(i - start, 5) + min(end - i, 5)
                units[i].word, units[i].before, units[i].after = units[end - 1].word, before, after
            end, after = start, min(end - start, 3)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, unit: cython.pointer[Unit], rows: cython.p_int) -> cython.void:
        """Give a unit's `FEATURES` rows of weights."""
        left, right, place = unit - 1, unit + 1, unit.place
        far_left, far_right = unit - 2, unit + 2
        rarity: cython.uint = 0b11101  # With the bit for a seen word, and without the finest step.
        doubled: cython.int = 1 if unit.symbol == left.symbol else 0
        doubled += 2 if unit.symbol == right.symbol else 0
        keys = cython.declare(cython.ulonglong[30])
        keys[:] = [
            _pack(left.script, unit.script, right.script),
            _pack(left.symbol, 0, 0),
            _pack(unit.symbol, 0, 0),
            _pack(right.symbol, 0, 0),
            _pack(far_left.symbol, left.symbol, 0),
            _pack(left.symbol, unit.symbol, 0),
            _pack(unit.symbol, right.symbol, 0),
            _pack(right.symbol, far_right.symbol, 0),
            _pack(left.symbol, right.symbol, 0),
            _pack(left.cluster, place, 0),
            _pack(unit.cluster, place, 0),
            _pack(right.cluster, place, 0),
            _pack(left.cluster, unit.cluster, 0),
            _pack(unit.cluster, right.cluster, 0),
            _pack(place, unit.before, unit.after),
            _pack(place, unit.word >> 5, 0),
            _pack(place, unit.word & rarity, 0),
            _pack(place, unit.symbol, 0),
            _pack(place, right.symbol, 0),
            _pack(left.pair & rarity, unit.pair & rarity, 0),
            _pack(left.pair >> 5, place, 0),
            _pack(unit.pair >> 5, place, 0),
            _pack(far_left.pair & rarity, place, 0),
            _pack(right.pair & rarity, place, 0),
            _pack(unit.begins, unit.ends, 0),
            _pack(unit.covered, place, 0),
            _pack(left.ends, right.begins, 0),
            _pack(unit.alone >> 5, left.word >> 5, place),
            _pack(unit.alone >> 5, right.word >> 5, place),
            _pack(unit.alone & rarity, place, doubled),
        ]
        size: cython.ulonglong = self.tables.weights.shape[0]
        for i in range(30):
            rows[i] = (_mix(keys[i], cython.cast(cython.ulonglong, i) << 58) >> 32) * size >> 32

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def decide(self, count: cython.int) -> cython.int:
        """Set `cut` for the units that end a word."""
        rows, scores = cython.declare(cython.int[30]), cython.declare(cython.float[4])
        gathered, sums = cython.declare(cython.schar[128]), cython.declare(cython.short[16])
        gathered[120:] = [0, 0, 0, 0, 0, 0, 0, 0]
        weights = cython.address(self.tables.weights[0, 0])
        self.look_up(count)
        self.trellis.start(4)
        for i in range(count):
            self.describe(self.units + i, rows)
            for feature in range(30):
                memcpy(gathered + 4 * feature, weights + 4 * rows[feature], 4)
            for lane in range(16):  # Four features at a time, so that this is vectorised.
                sums[lane] = 0
                for part in range(8):
                    sums[lane] += gathered[16 * part + lane]
            for state in range(4):
                scores[state] = sums[state] + sums[4 + state] + sums[8 + state] + sums[12 + state]
            self.trellis.advance(cython.NULL, scores, 4)
        self.path.size = 0
        self.path.add(count)
        self.trellis.finish(4, self.path.data)
        for i in range(count):
            self.units[i].cut = self.path.data[i] >= 2
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def fill(self, found: Ints) -> cython.int:
        """Put the bounds of some thousands of words in `found`."""
        found.size = 0
        while found.size < 1 << 14 and (count := self.next_run()):
            if count > 1:
                self.decide(count)
            start = self.units[0].start
            for i in range(count):
                if i == count - 1 or self.units[i].cut:
                    row = found.add(2)
                    found.data[row], found.data[row + 1] = start, self.units[i + 1].start
                    start = self.units[i + 1].start
        return 0

    @cython.cfunc
    def words(self, text: str, as_rows: cython.bint) -> object:
        self.open(text)
        found, rows = Ints(), array("q") if as_rows else None
        tokens: list[str] = []
        while True:
            if len(text) < 1000:
                self.fill(found)
            else:
                PyErr_CheckSignals()
                with cython.nogil:
                    self.fill(found)
            if not found.size:
                return rows if as_rows else tokens
            if as_rows:
                bounds = np.zeros((found.size // 2, 3), np.int64)
                bounds[:, :2] = np.frombuffer(found.to_bytes(), np.int32).reshape(-1, 2)
                rows.frombytes(bounds.tobytes())  # type: ignore[union-attr]
            else:
                for i in range(0, found.size, 2):
                    tokens.append(PyUnicode_Substring(text, found.data[i], found.data[i + 1]))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pack(a: cython.ulonglong, b: cython.ulonglong, c: cython.ulonglong) -> cython.ulonglong:
    return a ^ (b << 21) ^ (c << 42)


def scripts_of(text: str) -> list[int]:
    """Return the script of each letter of an unspaced script."""
    return [script for letter in text if (script := script_of(ord(letter)))]
