"""Features as 32-bit keys, and their weights. Saved models depend on these hashes."""

from typing import Any

import cython
from cython.cimports.cpython.unicode import (
    Py_UNICODE_TOLOWER,
    PyUnicode_DATA,
    PyUnicode_KIND,
    PyUnicode_READ,
)
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.core._kernels.memory import prefetch
from cython.cimports.syntagma.tag._kernels.features import Row

# What is known of a token, in the order of `templates.ATTRIBUTES`. Its further columns follow.
WORD = cython.declare(cython.const[cython.int], 1)
LOWER = cython.declare(cython.const[cython.int], 2)
SHAPE = cython.declare(cython.const[cython.int], 3)
LENGTH = cython.declare(cython.const[cython.int], 4)
SUFFIXES = cython.declare(cython.const[cython.int], 5)
PREFIXES = cython.declare(cython.const[cython.int], 10)
JOINED = cython.declare(cython.const[cython.int], 14)
REACH = cython.declare(cython.const[cython.int], 2)  # How far a template may look to each side.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mixed(so_far: cython.uint, value: cython.uint) -> cython.uint:
    factor: cython.ulonglong = 0x5851F42D4C957F2D
    both: cython.ulonglong = ((cython.cast(cython.ulonglong, so_far) << 32) + value + 1) * factor
    return ((both ^ (both >> 29)) * factor) >> 32


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _rolled(so_far: cython.uint, character: cython.uint) -> cython.uint:
    factor: cython.uint = 0x2C9277B5
    return (so_far ^ (so_far >> 15) ^ character) * factor + 1


@cython.cfunc
def _hashed(text: str) -> cython.uint:
    key: cython.uint = 1
    for character in text:
        key = _mixed(key, character)
    return key


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _folded(code: cython.uint) -> cython.uint:
    """In lower case, with every digit as 0."""
    if code >= 128:
        return Py_UNICODE_TOLOWER(code)
    return 48 if 48 <= code <= 57 else code + 32 * (65 <= code <= 90)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _kind(code: cython.uint, folded: cython.uint) -> cython.uint:
    """Small letter, capital, digit, or the mark itself. Letters with no case go by their block."""
    if code < 128:
        return 97 - (folded - code) if 97 <= folded <= 122 else folded
    character: cython.Py_UCS4 = code
    if character.islower() or folded != code:
        return 97 if folded == code else 65
    if character.isnumeric():
        return 48
    if 0x3040 <= code < 0x3100:  # Hiragana and katakana.
        return 0x3041 if code < 0x30A0 else 0x30A1
    if character.isalpha():
        return code & ~0x7F if code < 0x3400 else 0x4E00 + (0xAC00 <= code < 0xD7B0)
    return code & ~0x7F if 0x900 <= code < 0x1100 else code  # Vowel signs go with their letters.


# The folded form and the kind of each of the first 256 characters.
_FOLDED = cython.declare(cython.uint[256])
_KINDS = cython.declare(cython.uint[256])
for _code in range(256):
    _FOLDED[_code] = _folded(_code)
    _KINDS[_code] = _kind(_code, _folded(_code))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _spell(word: str, out: cython.p_uint) -> cython.void:
    size: cython.Py_ssize_t = len(word)
    width, data = PyUnicode_KIND(word), PyUnicode_DATA(word)
    exact: cython.uint = 1
    lower: cython.uint = 1
    shape: cython.uint = 1
    last: cython.uint = 0
    recent = cython.declare(cython.uint[8])
    memset(recent, 0, 8 * cython.sizeof(cython.uint))
    for i in range(size):
        code: cython.uint = PyUnicode_READ(width, data, i)
        folded: cython.uint = _FOLDED[code] if code < 256 else _folded(code)
        kind: cython.uint = _KINDS[code] if code < 256 else _kind(code, folded)
        exact, lower = _rolled(exact, code), _rolled(lower, folded)
        shape += (_rolled(shape, kind) - shape) * (kind != last)
        last, recent[i & 7], out[PREFIXES + min(i, JOINED - PREFIXES)] = kind, folded, lower
    out[WORD], out[LOWER], out[SHAPE], out[LENGTH] = exact, lower, shape, min(size, 8)
    lower, out[JOINED] = 1, 0
    for i in range(PREFIXES - SUFFIXES):
        lower = _rolled(lower, recent[(size - 1 - i) & 7])
        out[SUFFIXES + i] = lower * (i < size)


@cython.cclass
class Extractor:
    """Features come from `templates`, or else as strings from `function(tokens, i)`.

    A template is three pairs of an offset and an attribute. A token is a string if there are no
    further `columns`, and otherwise a tuple. Any other raises `TypeError`.
    """

    def __init__(self, templates: Any, columns: cython.int, function: Any) -> None:
        self.templates, self.columns, self.function = templates, columns, function
        self.width = JOINED + 1 + columns

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def describe(self, tokens: list[Any], attributes: Ints) -> cython.int:
        """Hash what is known of each token. Beyond the ends, all is 0."""
        if self.function is not None:
            return 0
        if (len(tokens) + 2 * REACH) * self.width > 500_000_000:
            raise MemoryError
        attributes.size = 0
        attributes.add((len(tokens) + 2 * REACH) * self.width)
        memset(attributes.data, 0, attributes.size * cython.sizeof(cython.int))
        out = cython.cast(cython.p_uint, attributes.data) + REACH * self.width
        for token in tokens:
            word = token
            if self.columns:
                if type(token) is not tuple or len(token) != self.columns + 1:
                    raise TypeError
                word = token[0]
            if type(word) is not str:
                raise TypeError
            _spell(word, out)
            for c in range(1, self.columns + 1):
                value = token[c]
                out[JOINED + c] = _hashed(value if type(value) is str else repr(value))
                out[JOINED] = _mixed(out[JOINED], out[JOINED + c])
            out += self.width
        return 0

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def extract(
        self, tokens: list[Any], i: cython.Py_ssize_t, attributes: Ints, keys: Ints
    ) -> cython.int:
        """Add the keys of token `i`. None is 0."""
        if self.function is not None:
            for name in self.function(tokens, i):
                first = keys.add(1)
                keys.data[first] = _hashed(name) or 1
            return 0
        first = keys.add(self.templates.shape[0])
        out, width = keys.data + first, self.width
        here = cython.cast(cython.p_uint, attributes.data) + (REACH + i) * width
        parts = cython.address(self.templates[0, 0])
        factor: cython.uint = 0x3C6EF35F
        for t in range(self.templates.shape[0]):
            key: cython.uint = here[parts[0] * width + parts[1]] + t * factor
            key = key * factor + here[parts[2] * width + parts[3]]
            out[t] = _mixed(key, here[parts[4] * width + parts[5]]) or 1
            parts += 6
        return 0


@cython.cclass
class Weights:
    """A hash table of rows, each with the weights of one feature.

    A row lists its tags while it has few. A longer one has a weight for every tag, in order.
    """

    def __init__(self, states: cython.int, is_averaged: cython.bint = False) -> None:
        self.slots, self.tags, self.values, self.means = Ints(), Ints(), Ints(), Ints()
        self.states, self.is_averaged = states, is_averaged
        self.count = self.mask = 0
        self.spread(1024)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def spread(self, size: cython.uint) -> cython.int:
        """Place the rows in `size` slots, which is a power of two."""
        with cython.gil:
            old: Ints = self.slots
            fresh: Ints = Ints()
            fresh.add(3 * size)
            memset(fresh.data, 0, size * cython.sizeof(Row))
            self.slots, self.mask = fresh, size - 1
            rows = cython.cast(cython.pointer[Row], old.data)
            for i in range(old.size // 3):
                if rows[i].key:
                    self.find(rows[i].key)[0] = rows[i]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, key: cython.uint) -> cython.pointer[Row]:
        """Return the row of `key`, or the free slot where it belongs."""
        rows = cython.cast(cython.pointer[Row], self.slots.data)
        at: cython.uint = key & self.mask
        while min(rows[at].key, rows[at].key ^ key):  # One branch, which is seldom taken.
            at = (at + 1) & self.mask
        return rows + at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fetch(self, keys: cython.p_const_int, count: cython.int) -> cython.void:
        """Have the processor load many rows at once. Waiting for each in turn is the main cost."""
        rows = cython.cast(cython.pointer[Row], self.slots.data)
        for k in range(count):
            prefetch(rows + (keys[k] & self.mask))
        for k in range(count):
            at: cython.uint = keys[k] & self.mask
            at += rows[at].key != cython.cast(cython.uint, keys[k])
            row: Row = rows[at & self.mask]
            prefetch(self.values.data + row.first)
            prefetch(self.values.data + row.first + row.size // 2)
            prefetch(self.values.data + row.first + row.size)
            prefetch(self.tags.data + row.first * (row.size != self.states))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score(
        self, keys: cython.p_const_int, count: cython.int, scores: cython.p_float
    ) -> cython.void:
        """Set `scores` to the sum of the keys' rows."""
        states, values = self.states, cython.cast(cython.p_float, self.values.data)
        memset(scores, 0, states * cython.sizeof(cython.float))
        # Rows are first sorted by kind, which leaves few branches to miss.
        tags = self.tags.data
        found = cython.declare(Row[32])
        full = cython.declare(cython.int[32])
        while count > 0:
            fulls: cython.int = 0
            lists: cython.int = 0
            for k in range(min(count, 32)):
                row = self.find(keys[k])[0]
                found[lists], full[fulls] = row, row.first
                fulls += row.size == states
                lists += (row.size != states) & (row.size != 0)
            for k in range(lists):
                for cell in range(found[k].first, found[k].first + found[k].size, 4):
                    for i in range(4):  # The unused cells of a row hold 0.
                        scores[tags[cell + i]] += values[cell + i]
            for k in range(0, fulls - 1, 2):
                weights, others = values + full[k], values + full[k + 1]
                for tag in range(states):
                    scores[tag] += weights[tag] + others[tag]
            if fulls & 1:
                weights = values + full[fulls - 1]
                for tag in range(states):
                    scores[tag] += weights[tag]
            keys, count = keys + 32, count - 32

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def move(self, row: cython.pointer[Row], room: cython.int) -> cython.int:
        """Give a row new cells: `room` of them, or one for each tag if that is not many more."""
        is_full: cython.bint = 6 * room >= self.states
        room = self.states if is_full else room
        first: cython.int = self.values.add(room)
        self.tags.add(room)
        memset(self.values.data + first, 0, room * cython.sizeof(cython.int))
        if self.is_averaged:
            self.means.add(room)
            memset(self.means.data + first, 0, room * cython.sizeof(cython.int))
        tags = self.tags.data
        for k in range(room):
            tags[first + k] = k
        for k in range(row.size):
            cell: cython.int = first + (tags[row.first + k] if is_full else k)
            tags[cell], self.values.data[cell] = (
                tags[row.first + k],
                self.values.data[row.first + k],
            )
            if self.is_averaged:
                self.means.data[cell] = self.means.data[row.first + k]
        row.first, row.size = first, room if is_full else row.size
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def reserve(self, key: cython.uint, size: cython.int) -> cython.int:
        """Give `key` a row with room for `size` weights, unless it has one."""
        if 3 * self.count >= self.mask:
            self.spread(2 * self.mask + 2)
        row = self.find(key)
        if not row.key:
            room: cython.int = 4
            while room < size:
                room *= 2
            row.key, self.count = key, self.count + 1
            self.move(row, room)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def cell(self, key: cython.uint, tag: cython.int) -> cython.int:
        """Return the place of a weight, which is added if it is new."""
        row = self.find(key)
        if row.size == self.states:
            return row.first + tag
        for cell in range(row.first, row.first + row.size):
            if self.tags.data[cell] == tag:
                return cell
        if not row.key:
            self.reserve(key, 4)
            row = self.find(key)
        elif row.size >= 4 and not row.size & (row.size - 1):
            self.move(row, 2 * row.size)
        if row.size == self.states:
            return row.first + tag
        self.tags.data[row.first + row.size] = tag
        row.size += 1
        return row.first + row.size - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def change(
        self,
        keys: cython.p_const_int,
        count: cython.int,
        tag: cython.int,
        step: cython.float,
        share: cython.float,
    ) -> cython.int:
        """Add `step` to each key's weight for `tag`, with `share` of the training still to come."""
        for k in range(count):
            cell = self.cell(keys[k], tag)
            cython.cast(cython.p_float, self.values.data)[cell] += step
            if self.is_averaged:
                cython.cast(cython.p_float, self.means.data)[cell] += step * share
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(
        self, keys: cython.p_const_int, count: cython.int, steps: cython.p_const_float
    ) -> cython.void:
        """Add each tag's step to the weights that the keys have for it."""
        for k in range(count):
            row = self.find(keys[k])[0]
            values = cython.cast(cython.p_float, self.values.data) + row.first
            if row.size == self.states:
                for cell in range(row.size):
                    values[cell] += steps[cell]
            else:
                for cell in range(row.size):
                    values[cell] += steps[self.tags.data[row.first + cell]]

    def shrink(self, factor: cython.float) -> None:
        values = cython.cast(cython.p_float, self.values.data)
        for cell in range(self.values.size):
            values[cell] *= factor

    def fill(
        self,
        keys: cython.const[cython.uint][::1],
        sizes: cython.const[cython.int][::1],
        tags: cython.const[cython.int][::1],
        values: cython.const[cython.float][::1],
    ) -> None:
        first: cython.Py_ssize_t = 0
        for i in range(keys.shape[0]):
            self.reserve(keys[i], sizes[i])
            row = self.find(keys[i])
            if 0 < row.size < self.states:
                raise ValueError("a feature is listed twice")
            for k in range(first, first + sizes[i]):
                is_full: cython.bint = row.size == self.states
                cell = row.first + (tags[k] if is_full else row.size)
                self.tags.data[cell], row.size = tags[k], row.size + (not is_full)
                cython.cast(cython.p_float, self.values.data)[cell] = values[k]
                if self.is_averaged:
                    self.means.data[cell] = self.values.data[cell]
            first += sizes[i]

    def listed(self, least: cython.float) -> tuple[bytes, bytes, bytes, bytes]:
        """Return what `fill` takes, for the weights that are over `least` in size."""
        keys, sizes, tags, values = Ints(), Ints(), Ints(), Ints()
        source = self.means.data if self.is_averaged else self.values.data
        rows = cython.cast(cython.pointer[Row], self.slots.data)
        for i in range(self.slots.size // 3):
            first: cython.int = tags.add(rows[i].size)
            values.add(rows[i].size)
            at: cython.int = first
            for cell in range(rows[i].first, rows[i].first + rows[i].size):
                tags.data[at], values.data[at] = self.tags.data[cell], source[cell]
                at += abs(cython.cast(cython.p_float, source)[cell]) > least
            tags.size = values.size = at
            if at > first:
                keys.add(1)
                sizes.add(1)
                keys.data[keys.size - 1], sizes.data[sizes.size - 1] = rows[i].key, at - first
        return keys.to_bytes(), sizes.to_bytes(), tags.to_bytes(), values.to_bytes()
