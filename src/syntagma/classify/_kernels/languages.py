"""Cutting text into runs of letters, and scoring them for every language at once."""

import re
import unicodedata
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from cython.cimports.libc.math import exp, log
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.syntagma.core._kernels.memory import prefetch

ORDER = 4  # Of the letter n-grams.
UNITS = 8  # Of a weight, in each nat.
UNKNOWN_COST = 14  # Nats, for a letter that a language was never seen to use.

_ORDER = cython.declare(cython.int, ORDER)
_UNITS = cython.declare(cython.double, UNITS)
_UNKNOWN = cython.declare(cython.int, UNKNOWN_COST * UNITS)
_LONGEST = cython.declare(cython.int, 60)  # A longer run is cut.
_RUN = cython.declare(cython.int, 16)  # Words whose rows are fetched from memory together.
_FLOOR = cython.declare(cython.int, -127)  # So no single word, such as a name, decides a text.

# A character's entry is its small letter, or a space, or 0 if it is passed over, with these flags.
_CODE = cython.declare(cython.int, (1 << 21) - 1)
_KNOWN = cython.declare(cython.int, 1 << 21)
_CAPITAL = cython.declare(cython.int, 1 << 22)
_ALONE = cython.declare(cython.int, 1 << 23)
_UNSTABLE = cython.declare(cython.int, 1 << 24)
_entries = cython.declare(cython.p_int, cython.cast(cython.p_int, calloc(0x110000, 4)))

_ADDRESS = re.compile(r"(?<!\S)(?:\S*(?:://|@)|www\.)\S*")
_COMPOSING = re.compile("[\u0300-\u036f\u0653-\u0655\u1100-\u11ff\u3099\u309a]")
_OPTIONAL = re.compile("[\xad\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u0670\u200d]")
_UNSPACED = re.compile("[\u3005\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]")


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _describe(char: str) -> int:
    flags = _KNOWN | _UNSTABLE * bool(_COMPOSING.match(char))
    if _OPTIONAL.match(char) and not "\u0660" <= char <= "\u066d":
        return flags
    if unicodedata.category(char)[0] not in "LM" or char in "\u02bb\u02bc\ufe0f":
        return flags | 32
    small = char.casefold()
    flags |= _UNSTABLE * (len(small) > 1 or _normal(char) != small)
    return flags | ord(small[0]) | _CAPITAL * char.isupper() | _ALONE * bool(_UNSPACED.match(char))


@cython.cfunc
@cython.inline
def _entry(char: cython.int) -> cython.int:
    if not _entries[char]:
        _entries[char] = _describe(chr(char))
    return _entries[char]


@cython.cfunc
def _cleaned(text: str) -> str:
    """Drop web addresses, and give each letter one spelling. Most text is returned as it is."""
    if "@" in text or ("/" in text and "://" in text) or "www." in text:
        text = _ADDRESS.sub(" ", text)
    if text.isascii():
        return text
    flags: cython.int = 0
    for char in text:
        flags |= _entry(cython.cast(cython.int, char))
    return _normal(text) if flags & _UNSTABLE else text


@cython.cfunc
def _read(text: str, at: cython.pointer[cython.Py_ssize_t], word: cython.p_int) -> cython.int:
    """Put the next word in `word[1:]` and its first letter's flags in `word[0]`. Give its size."""
    size: cython.int = 0
    place, end = at[0], len(text)
    kind, data = PyUnicode_KIND(text), PyUnicode_DATA(text)
    while place < end:
        entry = _entry(PyUnicode_READ(kind, data, place))
        place += 1
        if entry & _CODE > 32:
            word[0], word[1], size = entry, entry & _CODE, 1
            break
    while place < end and size < _LONGEST and not word[0] & _ALONE:
        entry = _entry(PyUnicode_READ(kind, data, place))
        if entry & _ALONE or entry & _CODE == 32:
            break
        place += 1
        word[size + 1] = entry & _CODE
        size += entry & _CODE != 0
    at[0] = place
    return size


def words(text: str) -> list[str]:
    """Return the runs of letters, in lower case. A Chinese or Japanese character stands alone."""
    word = cython.declare(cython.int[64])
    at: cython.Py_ssize_t = 0
    text = _cleaned(text)
    found = []
    while size := _read(text, cython.address(at), word):
        found.append("".join([chr(word[i]) for i in range(1, size + 1)]))
    return found


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _mixed(state: cython.uint, code: cython.uint) -> cython.uint:
    state = (state ^ code) * cython.cast(cython.uint, 0x2C1B3C6D)
    return state ^ state >> 15


def key(letters: str, whole: cython.bint) -> int:
    """Return the hash of an n-gram or a `whole` word. Saved models depend on it."""
    state: cython.uint = 0x1234567 + (whole << 28)
    for char in letters[::-1]:
        state = _mixed(state, cython.cast(cython.uint, char))
    return state


@cython.final
@cython.cclass
class Scorer:
    """`table` has a row for each key and a column for each language, then copies of the first.

    An n-gram's row is added to a word's score. A word's row starts as its cost in each language
    that lists it, or 0, and is replaced by its score when it is first met.
    """

    slots: cython.p_uint
    mask: cython.uint
    table: cython.schar[:, ::1]
    ready: cython.p_char
    priors: cython.int[::1]
    width: cython.int

    def __init__(self, keys: cython.const[cython.uint][::1], table: Any, priors: Any) -> None:
        self.table, self.priors, self.width = table, priors, table.shape[1]
        self.mask = (1 << int(2 * len(keys)).bit_length()) - 1
        self.slots = cython.cast(cython.p_uint, calloc(self.mask + 1, 8))
        self.ready = cython.cast(cython.p_char, calloc(len(keys) + 1, 1))
        if not self.slots or not self.ready:
            raise MemoryError
        for row in range(keys.shape[0]):
            slot = self._slot(keys[row])
            slot[0], slot[1] = keys[row], row + 1

    def __dealloc__(self) -> None:
        free(self.slots)
        free(self.ready)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _slot(self, hashed: cython.uint) -> cython.p_uint:
        at: cython.uint = hashed & self.mask
        while self.slots[2 * at + 1] and self.slots[2 * at] != hashed:
            at = (at + 1) & self.mask
        return self.slots + 2 * at

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _fetch(self, hashed: cython.uint) -> cython.uint:
        """Return a key's row plus one, or 0, and have the processor load that row."""
        number = self._slot(hashed)[1]
        if number:
            prefetch(cython.address(self.table[number - 1, 0]))
            prefetch(cython.address(self.table[number - 1, self.width - 1]))
        return number

    @cython.cfunc
    @cython.exceptval(check=False)
    def _spell(self, word: cython.p_int, size: cython.int, sums: cython.p_short) -> cython.bint:
        """Add up the n-grams of a word between spaces. Say whether any letter is known."""
        keys = cython.declare(cython.uint[256])
        rows = cython.declare(cython.uint[256])
        count: cython.int = 0
        width = self.width
        known: cython.bint = False
        word[0] = word[size + 1] = 32
        for end in range(1, size + 2):
            state: cython.uint = 0x1234567
            for length in range(min(_ORDER, end + 1)):
                state = keys[end * _ORDER + length] = _mixed(state, word[end - length])
                prefetch(self.slots + 2 * (state & self.mask))
        for end in range(1, size + 2):
            for length in range(min(_ORDER, end + 1)):
                rows[count] = self._fetch(keys[end * _ORDER + length])
                if not rows[count]:
                    break
                count += 1
                known |= end <= size
        for language in range(width):
            sums[language] = 0
        for i in range(count):
            row = cython.address(self.table[rows[i] - 1, 0])
            for language in range(width):
                sums[language] += row[language]
        return known

    @cython.cfunc
    @cython.exceptval(check=False)
    def _word(
        self,
        word: cython.p_int,
        size: cython.int,
        number: cython.uint,
        sums: cython.p_short,
        spare: cython.p_schar,
    ) -> cython.p_schar:
        """Return how far each language falls short of the best, or null for unknown letters."""
        width = self.width
        row = cython.address(self.table[number - 1, 0]) if number else spare
        if self.ready[number]:
            return row
        if not self._spell(word, size, sums) and not number:
            return cython.NULL
        if number:
            self.ready[number] = 1
            for language in range(width):
                if row[language]:
                    listed: cython.int = row[language] + _UNKNOWN * (size + 1)
                    gap: cython.double = abs(listed - sums[language]) / _UNITS
                    both = cython.cast(cython.int, _UNITS * log(1 + exp(-gap)) + 0.5)
                    sums[language] = max(listed, sums[language]) + both
        best: cython.short = sums[0]
        floor: cython.short = _FLOOR
        for language in range(width):
            best = max(best, sums[language])
        for language in range(width):
            gap_to_best: cython.short = sums[language] - best
            row[language] = max(gap_to_best, floor)
        return row

    @cython.cfunc
    def _read_run(
        self,
        text: str,
        at: cython.pointer[cython.Py_ssize_t],
        run: cython.p_int,
        sizes: cython.p_int,
        numbers: cython.p_uint,
    ) -> cython.int:
        """Read some words into `run`, 64 places apart, and look them up. Say how many."""
        count: cython.int = 0
        while count < _RUN and (size := _read(text, at, run + 64 * count)):
            state: cython.uint = 0x11234567
            for i in range(size, 0, -1):
                state = _mixed(state, run[64 * count + i])
            prefetch(self.slots + 2 * (state & self.mask))
            sizes[count], numbers[count] = size, state
            count += 1
        for k in range(count):
            numbers[k] = self._fetch(numbers[k])
            prefetch(self.ready + numbers[k])
        return count

    @cython.cfunc
    def _add(self, text: str, totals: cython.p_longlong, steps: list[Any] | None) -> cython.bint:
        """`totals` has room for two rows, the second of which is for the work."""
        run = cython.declare(cython.int[1024])
        sizes = cython.declare(cython.int[16])
        numbers = cython.declare(cython.uint[16])
        width = self.width
        sums = cython.cast(cython.p_short, totals + width)
        recent = sums + width  # Short sums are quick, and are emptied before they overflow.
        spare = cython.cast(cython.p_schar, recent + width)
        at: cython.Py_ssize_t = 0
        count: cython.Py_ssize_t = 0
        text = _cleaned(text)
        while found := self._read_run(text, cython.address(at), run, sizes, numbers):
            for k in range(found):
                word = cython.address(run[64 * k])
                weight: cython.short = 1 if word[0] & _CAPITAL else 2  # It may be a name.
                row = self._word(word, sizes[k], numbers[k], sums, spare)
                if not row:
                    continue
                for language in range(width):
                    recent[language] += weight * row[language]
                if steps is not None:
                    letters = "".join([chr(word[i]) for i in range(1, sizes[k] + 1)])
                    steps.append((letters, [weight * row[i] / (2 * _UNITS) for i in range(width)]))
                count += 1
                if not count & 127:
                    PyErr_CheckSignals()
                    for language in range(width):
                        totals[language] += recent[language]
                        recent[language] = 0
        for language in range(self.priors.shape[0]):
            totals[language] += recent[language] + self.priors[language]
        return count > 0

    def score(self, text: str, every: cython.bint, steps: list[Any] | None) -> Any:
        """Return the best language's number, or `every` score in nats. `None` means no letters."""
        totals = cython.cast(cython.p_longlong, calloc(2 * self.width, 8))
        if not totals:
            raise MemoryError
        try:
            if not self._add(text, totals, steps):
                return None
            if every:
                return [totals[i] / (2 * _UNITS) for i in range(self.priors.shape[0])]
            best: cython.int = 0
            most = totals[0]
            for language in range(self.priors.shape[0]):
                if totals[language] > most:
                    best, most = language, totals[language]
            return best
        finally:
            free(totals)
