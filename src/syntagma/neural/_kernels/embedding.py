"""From words to the network's input: rows of a table, and their sum.

The table has a row for each combination of marks, then the hashed rows, then one row for unknown
words and one for each word of the vocabulary.
"""

import unicodedata
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from syntagma.neural.layout import INPUT_BOUND, PEGS

MARK_ROWS = 16  # The four low bits of a word's marks.
FEATURES = 8  # The word, its shape, two prefixes and four suffixes.
PART_FEATURES = 4  # Its first letter, its letters' kinds, what follows its stem, and its tail.

_MARKS = cython.declare(cython.int, MARK_ROWS)
_BOUND = cython.declare(cython.float, INPUT_BOUND)
_FOLDS = {
    **dict.fromkeys(["``", "''", "“", "”", "„", "«", "»"], '"'),
    **dict.fromkeys(["`", "‘"], "'"),
    "-lrb-": "(",
    "-rrb-": ")",
    "—": "--",
    "–": "-",
    "•": "*",
}
_SHAPELESS = cython.declare(frozenset, frozenset([*_FOLDS.values(), "..."]))


@cython.ccall
def spelling(word: str) -> str:
    """Return the vocabulary's key for a word: lower case, plain quotes, and 0 for every digit."""
    key: str = word.lower()
    if not key.isascii():
        key = unicodedata.normalize("NFKC", key[:100]).replace("’", "'")
    elif key.isalpha():
        return key
    key = _FOLDS.get(key, key)
    if len(key) == 1:
        return "0" if key.isdecimal() and key != "1" else key  # `1` alone takes a singular noun.
    return "".join(["0" if character.isdecimal() else character for character in key[:100]])


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _mix(state: cython.uint, value: cython.uint) -> cython.uint:
    multiplier: cython.uint = 0x5BD1E995
    state = (state ^ value) * multiplier
    return state ^ (state >> 15)


@cython.cfunc
def _shape(word: str) -> cython.uint:
    """Hash the kinds of a word's characters (`Xxx`, `00.0`), with runs cut short."""
    state: cython.uint = 1
    previous: cython.uint = 0
    run: cython.int = 0
    kinds: cython.int = 0
    character: cython.Py_UCS4
    for character in word:
        kind: cython.uint = ord("?") if ord(character) > 127 else ord(character)
        if character.isalpha():
            kind = ord("X") if character.isupper() else ord("x")
        elif character.isdecimal():
            kind = ord("0")
        elif character == "’":
            kind = ord("'")
        run = run + 1 if kind == previous else 1
        kinds += run == 1
        if kinds > 5:
            break
        if run <= 4:
            state = _mix(state, kind)
        previous = kind
    return state


@cython.ccall
def fingerprint(key: str) -> cython.uint:
    state: cython.uint = 8
    character: cython.Py_UCS4
    for character in key:
        state = _mix(_mix(state, ord(character)), 0)
    return state


@cython.final
@cython.cclass
class Aliases:
    """Rare words, by their sorted fingerprints, and the number of the word that each is read as."""

    fingerprints: cython.const[cython.uint][::1]
    numbers: cython.const[cython.ushort][::1]

    def __init__(
        self,
        fingerprints: cython.const[cython.uint][::1],
        numbers: cython.const[cython.ushort][::1],
    ) -> None:
        self.fingerprints, self.numbers = fingerprints, numbers

    @cython.cfunc
    def number(self, key: str) -> cython.int:
        wanted = fingerprint(key)
        low: cython.Py_ssize_t = 0
        high: cython.Py_ssize_t = self.fingerprints.shape[0]
        while low < high:
            middle = (low + high) >> 1
            if self.fingerprints[middle] == wanted:
                return self.numbers[middle]
            if self.fingerprints[middle] < wanted:
                low = middle + 1
            else:
                high = middle
        return 0


def feature_rows(
    words: list[str],
    vocabulary: dict[str, int],
    hashed: cython.uint,
    parts: cython.bint = False,
    aliases: Aliases | None = None,
) -> NDArray[np.int32]:
    """Return each word's rows. `vocabulary` numbers its words from 1.

    With `parts`, an unknown word has the rows of the longest known words that start and end it.
    """
    result = np.empty((len(words), FEATURES + parts * PART_FEATURES), np.int32)
    rows: cython.int[:, ::1] = result
    word: str
    for i in range(len(words)):
        word = words[i]
        key = spelling(word)
        size = len(key)
        if not word.isascii():
            word = unicodedata.normalize("NFC", word[:100])
        number: cython.int = vocabulary.get(key, 0)
        if not number and aliases is not None:
            number = aliases.number(key)
        rows[i, 0] = _MARKS + hashed + number
        rows[i, 1] = _MARKS + _shape(key if key in _SHAPELESS else word) % hashed
        prefix: cython.uint = 2
        suffix: cython.uint = 3
        for length in range(4):
            prefix = _mix(prefix, ord(key[length]) if length < size else 1)
            suffix = _mix(suffix, ord(key[size - 1 - length]) if length < size else 1)
            rows[i, 2 + length // 2] = _MARKS + prefix % hashed  # Lengths 2 and 4 are kept.
            rows[i, 4 + length] = _MARKS + suffix % hashed
        if parts:
            _add_parts(key or " ", vocabulary, hashed, cython.address(rows[i, 0]))
    return result


@cython.cfunc
def _add_parts(
    key: str, vocabulary: dict[str, int], hashed: cython.uint, row: cython.p_int
) -> None:
    size: cython.Py_ssize_t = len(key)
    first: cython.uint = ord(key[0])
    last: cython.uint = ord(key[size - 1])
    unknown: cython.int = _MARKS + hashed
    stem: cython.Py_ssize_t = size
    row[11] = unknown
    if row[0] == unknown:
        stem = 0
        length: cython.Py_ssize_t
        for length in range(min(size - 1, 16), 0 if first >= 0x2E80 else 2, -1):
            if (known := vocabulary.get(key[:length])) is not None:
                row[0], stem = unknown + cython.cast(cython.int, known), length
                break
        for length in range(min(size - 1, 16), 0 if last >= 0x2E80 else 3, -1):
            if (known := vocabulary.get(key[size - length :])) is not None:
                row[11] = unknown + cython.cast(cython.int, known)
                break
    rest: cython.uint = 4 if stem else 5
    for position in range(stem, size if stem and size - stem < 5 else min(stem + 1, size)):
        rest = _mix(rest, ord(key[position]) if stem and size - stem < 5 else 1)
    row[8] = _MARKS + _mix(6, first) % hashed
    row[9] = _MARKS + _mix(_mix(7, _block(first)), _block(last) + _final(last)) % hashed
    row[10] = _MARKS + rest % hashed


@cython.cfunc
@cython.exceptval(check=False)
def _block(point: cython.uint) -> cython.uint:
    """Return one number for all of Han, of Hangul, of each kana, and of each other alphabet."""
    if point >= 0x3400 and not 0x10000 <= point < 0x20000:
        return 0xAC00 if 0xAC00 <= point < 0xD800 else 0x3400
    return 0x30A0 if 0x30A0 <= point < 0x3100 else point >> 7 << 7


@cython.cfunc
@cython.exceptval(check=False)
def _final(point: cython.uint) -> cython.uint:
    """Return the consonant that closes a Hangul syllable, which is often an ending of its own."""
    return (point - 0xAC00) % 28 if 0xAC00 <= point < 0xD800 else 0


@cython.final
@cython.cclass
class Embedder:
    """Sums the rows of a quantised table for a run of words."""

    table: cython.const[cython.schar][:, ::1]
    scales: cython.const[cython.float][::1]
    rows: cython.const[cython.int][:, ::1]
    codes: cython.const[cython.int][::1]
    marks: cython.const[cython.uchar][::1]

    def __init__(
        self,
        table: cython.const[cython.schar][:, ::1],
        scales: cython.const[cython.float][::1],
        rows: cython.const[cython.int][:, ::1],
        codes: cython.const[cython.int][::1],
        marks: cython.const[cython.uchar][::1],
    ) -> None:
        self.table, self.scales, self.rows, self.codes, self.marks = (
            table,
            scales,
            rows,
            codes,
            marks,
        )

    def inputs(self, windows: cython.const[cython.int][:, ::1]) -> dict[str, NDArray[Any]]:
        """Return the network's inputs for `windows`, whose rows begin with a start and an end."""
        count = windows.shape[0]
        longest: cython.int = 0
        total: cython.int = 0
        for i in range(count):
            longest = max(longest, windows[i, 1] - windows[i, 0])
            total += windows[i, 1] - windows[i, 0]
        inputs = {
            "words": np.zeros((longest, count, self.table.shape[1] + PEGS), np.float32),
            "lengths": np.empty(count, np.int32),
            "rows": np.empty(total, np.int32),
        }
        sums: cython.float[:, :, ::1] = inputs["words"]
        lengths: cython.int[::1] = inputs["lengths"]
        rows: cython.int[::1] = inputs["rows"]
        row: cython.Py_ssize_t = 0
        with cython.nogil:
            for i in range(count):
                lengths[i] = windows[i, 1] - windows[i, 0]
                for position in range(lengths[i]):
                    self.embed(windows[i, 0] + position, cython.address(sums[position, i, 0]))
                    rows[row] = position * count + i
                    row += 1
        return inputs

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def embed(self, word: cython.Py_ssize_t, total: cython.p_float) -> cython.void:
        width = self.table.shape[1]
        for feature in range(self.rows.shape[1] + 1):
            row = self.rows[self.codes[word], feature - 1] if feature else self.marks[word] % _MARKS
            values = cython.address(self.table[row, 0])
            scale = self.scales[row]
            for i in range(width):
                total[i] += scale * values[i]
        bound = _BOUND
        for i in range(width):
            total[i] = max(-bound, min(bound, total[i]))
        total[width], total[width + 1] = bound, -bound
