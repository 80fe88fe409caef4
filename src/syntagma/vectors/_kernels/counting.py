"""From texts to numbered terms to sparse rows, with no Python string for each token."""

from collections.abc import Callable
from typing import Any
from unicodedata import normalize

import cython
import numpy as np
from cython.cimports.cpython.array import array
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_KIND,
    PyUnicode_Substring,
)
from cython.cimports.libc.math import fabs, log, sqrt
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import append
from cython.cimports.syntagma.tokenize._kernels.source import Source, is_ascii, read_point

from syntagma.tokenize._kernels.words import word_rows

_LEADING = cython.declare(cython.uchar[16])  # From `8 - n` on: a mask for the first n bytes.
_LEADING[:] = [255] * 8 + [0] * 8


@cython.cfunc
@cython.inline
def _append(
    points: Ints, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.int:
    """Add a slice's code points, and return the position of the first."""
    if end - start > 1 << 29:
        raise MemoryError
    at = points.size
    if at + end - start <= points.room:
        points.size += end - start
    else:
        points.add(end - start)
    kind, data, target = PyUnicode_KIND(text), PyUnicode_DATA(text), points.data + at
    for i in range(end - start):
        target[i] = read_point(kind, data, start + i)
    return at


@cython.cfunc
def _array(numbers: Ints) -> Any:
    array = np.empty(numbers.size, np.int32)
    view: cython.int[::1] = array
    if numbers.size:
        memcpy(cython.address(view[0]), numbers.data, numbers.size * cython.sizeof(cython.int))
    return array


@cython.final
@cython.cclass
class Terms:
    """Numbers strings of code points. Threads may share one that does not grow."""

    points: Ints
    starts: Ints
    slots: Ints  # Pairs: a hash, and the term's number plus one.
    mask: cython.uint

    def __init__(self, terms: list[str]) -> None:
        self.points, self.starts, self.slots = Ints(), Ints(), Ints()
        append(self.starts, 0)
        self.spread(64 << (len(terms) // 32).bit_length())
        spelling = Ints()
        term: str
        for term in terms:
            spelling.size = 0
            _append(spelling, term, 0, len(term))
            self.find(spelling.data, spelling.size, True)

    def __len__(self) -> int:
        return self.starts.size - 1

    def names(self, numbers: cython.const[cython.longlong][::1]) -> list[str]:
        return [self.name(numbers[i]) for i in range(numbers.shape[0])]

    def in_order(self, numbers: cython.const[cython.longlong][::1]) -> Any:
        """Sort terms by spelling: as numbers for eight characters, and then ties as strings."""
        i: cython.Py_ssize_t
        keys: cython.ulonglong[::1] = np.zeros(numbers.shape[0], np.uint64)
        for i in range(numbers.shape[0]):
            start = self.starts.data[numbers[i]]
            for j in range(min(self.starts.data[numbers[i] + 1] - start, 8)):
                point: cython.ulonglong = min(self.points.data[start + j], 255)
                keys[i] |= point << (56 - 8 * j)
                if point == 255:
                    break
        order = np.argsort(keys)
        keys, result = np.asarray(keys)[order], np.asarray(numbers)[order]
        ordered: cython.longlong[::1] = result
        first: cython.Py_ssize_t = 0
        for end in range(1, keys.shape[0] + 1):
            if end == keys.shape[0] or keys[end] != keys[first]:
                if end - first > 1:
                    tied = {self.name(ordered[k]): ordered[k] for k in range(first, end)}
                    for i, name in enumerate(sorted(tied)):
                        ordered[first + i] = tied[name]
                first = end
        return result

    @cython.cfunc
    def name(self, term: cython.int) -> str:
        start, end = self.starts.data[term], self.starts.data[term + 1]
        return PyUnicode_FromKindAndData(4, self.points.data + start, end - start)

    @cython.cfunc
    def spread(self, size: cython.int) -> None:
        old, self.slots, self.mask = self.slots, Ints(), size - 1
        self.slots.add(2 * size)
        slots = self.slots.data
        memset(slots, 0, 2 * cython.sizeof(cython.int) * size)
        for i in range(old.size // 2):
            if old.data[2 * i + 1]:
                slot: cython.uint = old.data[2 * i] & self.mask
                while slots[2 * slot + 1]:
                    slot = (slot + 1) & self.mask
                slots[2 * slot], slots[2 * slot + 1] = old.data[2 * i], old.data[2 * i + 1]

    @cython.cfunc
    @cython.exceptval(-2)
    def find(self, points: cython.p_int, size: cython.int, grow: cython.bint) -> cython.int:
        """Return a term's number. A new one is added if the table may `grow`, and else is -1."""
        mixed: cython.ulonglong = size
        for i in range(size):
            mixed = (mixed ^ points[i]) * cython.cast(cython.ulonglong, 0x1E3779B97F4A7C15)
        key = cython.cast(cython.int, mixed >> 33)
        slots, starts = self.slots.data, self.starts.data
        slot: cython.uint = key & self.mask
        while slots[2 * slot + 1]:
            term: cython.int = slots[2 * slot + 1] - 1
            if slots[2 * slot] == key and starts[term + 1] - starts[term] == size:
                differs: cython.int = 0
                for i in range(size):
                    differs |= self.points.data[starts[term] + i] ^ points[i]
                if not differs:
                    return term
            slot = (slot + 1) & self.mask
        if not grow:
            return -1
        at = self.points.add(size)
        memcpy(self.points.data + at, points, size * cython.sizeof(cython.int))
        slots[2 * slot], slots[2 * slot + 1] = key, self.starts.size
        append(self.starts, self.points.size)
        if 2 * cython.cast(cython.uint, self.starts.size) > self.mask:
            self.spread((8 if self.mask < 1 << 13 else 2) * (self.mask + 1))
        return self.starts.size - 2


@cython.ccall
def fold(form: str, lowercase: cython.bint) -> str:
    """Spell alike what reads alike: composed accents, one apostrophe and perhaps one case."""
    if not is_ascii(form):
        return normalize("NFC", form.lower() if lowercase else form).replace("’", "'")
    character: cython.Py_UCS4
    for character in form:
        if lowercase and ord("A") <= cython.cast(cython.int, character) <= ord("Z"):
            return form.lower()
    return form


@cython.final
@cython.cclass
class Reader:
    """Reads documents into one run of term numbers. It serves one call, in one thread.

    A document becomes a line of code points, and each n-gram is a slice of that line.
    """

    terms: Terms
    grow: cython.bint
    least: cython.int
    most: cython.int
    lowercase: cython.bint
    punctuation: cython.bint
    stop_words: frozenset[str]
    stem: Callable[[str], str] | None
    forms: Terms  # The tokens seen so far.
    spellings: Ints  # What each of them counts as, and a space; or nothing.
    spelled: Ints  # Where each one's spelling starts.
    numbers: Ints  # Each one's term, or -1, where single words are counted.
    spans: Ints  # Where each one's character n-grams first began and ended in `found`.
    recent_keys: cython.ulonglong[4096]
    recent_forms: cython.int[4096]
    line: Ints
    starts: Ints  # Of the line's words, and of one more.
    found: Ints
    bounds: Ints

    def __init__(
        self,
        terms: Terms,
        grow: bool,
        sizes: tuple[int, int],
        lowercase: bool,
        punctuation: bool,
        stop_words: frozenset[str],
        stem: Callable[[str], str] | None,
    ) -> None:
        self.terms, self.grow, (self.least, self.most) = terms, grow, sizes
        self.lowercase, self.punctuation = lowercase, punctuation
        self.stop_words, self.stem = stop_words, stem
        self.forms, self.spellings, self.spelled, self.numbers = Terms([]), Ints(), Ints(), Ints()
        append(self.spelled, 0)
        self.spans = Ints()
        self.line, self.starts, self.found, self.bounds = Ints(), Ints(), Ints(), Ints()
        append(self.bounds, 0)

    def read_text(self, text: str, lexicon: object, style: int) -> None:
        scanned: array = word_rows(Source(text, lexicon), style)
        rows = scanned.data.as_longlongs  # A memoryview would take as long as a short text.
        for i in range(len(scanned) // 3):
            self.add_word(self.form_of(text, rows[3 * i], rows[3 * i + 1]))
        self.add_word_grams()

    def read_tokens(self, tokens: list[str]) -> None:
        token: str
        for token in tokens:
            self.add_word(self.look_up(token, 0, len(token)))
        self.add_word_grams()

    def read_characters(self, text: str, within_words: cython.bint) -> None:
        words = fold(text, self.lowercase).split()
        if within_words:
            for word in words:
                self.add_padded(word)
        else:
            joined = " ".join(words)
            _append(self.line, joined, 0, len(joined))
            self.add_character_grams(self.least)
        append(self.bounds, self.found.size)

    def result(self) -> tuple[Any, Any]:
        """Return the terms' numbers, and where each document's begin and end."""
        return _array(self.found), _array(self.bounds)

    @cython.cfunc
    def word_of(self, form: str) -> str:
        character: cython.Py_UCS4
        if not self.punctuation:
            for character in form:
                if character.isalnum():
                    break
            else:
                return ""
        word: str = fold(form, self.lowercase)
        if self.stop_words and (word if self.lowercase else word.lower()) in self.stop_words:
            return ""
        return word if self.stem is None or not word else self.stem(word)

    @cython.cfunc
    @cython.inline
    def add_word(self, form: cython.int) -> cython.int:
        if self.numbers.data[form] >= 0:
            append(self.found, self.numbers.data[form])
        size = self.spelled.data[form + 1] - self.spelled.data[form]
        if self.most > 1 and size:
            at = self.line.add(size)
            append(self.starts, at)
            spelling = self.spellings.data + self.spelled.data[form]
            memcpy(self.line.data + at, spelling, size * cython.sizeof(cython.int))
        return 0

    @cython.cfunc
    @cython.inline
    def form_of(self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """Number a token. Most are short and were seen lately, and those need no loop."""
        key: cython.ulonglong = 0
        mask: cython.ulonglong = 0
        if PyUnicode_KIND(text) == 1 and end - start <= 8 and start + 7 <= len(text):
            memcpy(cython.address(key), cython.cast(cython.p_char, PyUnicode_DATA(text)) + start, 8)
            memcpy(cython.address(mask), cython.address(_LEADING[8 - end + start]), 8)
            key &= mask  # No scanned token ends in NUL, so the key tells its length too.
        slot: cython.Py_ssize_t = key * cython.cast(cython.ulonglong, 0x1E3779B97F4A7C15) >> 52
        if not key or self.recent_keys[slot] != key:
            self.recent_forms[slot] = self.look_up(text, start, end)
            self.recent_keys[slot] = key
        return self.recent_forms[slot]

    @cython.cfunc
    def look_up(self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        at = _append(self.line, text, start, end)
        form = self.forms.find(self.line.data + at, end - start, True)
        self.line.size = at
        if form == self.numbers.size:
            self.learn(self.word_of(PyUnicode_Substring(text, start, end)))
        return form

    @cython.cfunc
    def learn(self, word: str) -> cython.int:
        PyErr_CheckSignals()
        number: cython.int = -1
        if len(word):
            at = _append(self.spellings, word, 0, len(word))
            if self.least == 1:
                number = self.terms.find(self.spellings.data + at, len(word), self.grow)
            append(self.spellings, ord(" "))
        append(self.spelled, self.spellings.size)
        return append(self.numbers, number)

    @cython.cfunc
    def add_word_grams(self) -> cython.int:
        count = self.starts.size
        append(self.starts, self.line.size)
        for n in range(max(self.least, 2), min(self.most, count) + 1):
            PyErr_CheckSignals()
            for i in range(count - n + 1):
                self.add_term(self.starts.data[i], self.starts.data[i + n] - 1)
        self.line.size = self.starts.size = 0
        return append(self.bounds, self.found.size)

    @cython.cfunc
    def add_padded(self, word: str) -> cython.int:
        """Add the n-grams of a word between spaces. If it was seen before, they are copied."""
        append(self.line, ord(" "))
        _append(self.line, word, 0, len(word))
        append(self.line, ord(" "))
        form = self.forms.find(self.line.data, self.line.size, True)
        if 2 * form == self.spans.size:
            append(self.spans, self.found.size)
            self.add_character_grams(min(self.least, self.line.size))
            return append(self.spans, self.found.size)
        start, stop = self.spans.data[2 * form], self.spans.data[2 * form + 1]
        at, self.line.size = self.found.add(stop - start), 0
        for i in range(stop - start):
            self.found.data[at + i] = self.found.data[start + i]
        return 0

    @cython.cfunc
    def add_character_grams(self, least: cython.int) -> cython.int:
        for n in range(least, min(self.most, self.line.size) + 1):
            PyErr_CheckSignals()
            for start in range(self.line.size - n + 1):
                self.add_term(start, start + n)
        self.line.size = 0
        return 0

    @cython.cfunc
    @cython.inline
    def add_term(self, start: cython.int, end: cython.int) -> cython.int:
        term = self.terms.find(self.line.data + start, end - start, self.grow)
        return append(self.found, term) if term >= 0 else 0


def document_frequencies(
    terms: cython.const[cython.int][::1], bounds: cython.const[cython.int][::1], size: int
) -> Any:
    result = np.zeros(size, np.int32)
    counts: cython.int[::1] = result
    latest: cython.int[::1] = np.full(size, -1, np.int32)
    for row in range(bounds.shape[0] - 1):
        for i in range(bounds[row], bounds[row + 1]):
            counts[terms[i]] += latest[terms[i]] != row
            latest[terms[i]] = row
    return result


@cython.cfunc
def _sort(array: Any, values: cython.p_int, start: cython.int, stop: cython.int) -> cython.int:
    """Sort a slice of `array`, whose memory is `values`.

    A short one is sorted by counting the lesser, which never branches.
    """
    ordered = cython.declare(cython.int[48])
    size: cython.int = stop - start
    if size > 48:
        array[start:stop].sort()
        return 0
    values += start
    memset(ordered, 0, cython.sizeof(ordered))
    for i in range(size):
        lesser: cython.int = 0
        for j in range(size):
            lesser += values[j] < values[i]
        ordered[lesser] = values[i]
    for i in range(size):  # Equal values took one place, and left gaps after it.
        values[i] = max(ordered[i], values[i - 1] if i else 0)
    return 0


def tally(terms: Any, bounds: cython.const[cython.int][::1]) -> tuple[Any, Any, Any]:
    """Return each document's counts, as sparse rows. `terms` is used up."""
    columns: cython.int[::1] = terms  # The distinct ones move to the front.
    firsts: cython.int[::1] = np.empty(columns.shape[0] + 1, np.int32)
    ends = Ints()
    append(ends, 0)
    kept: cython.int = 0
    for row in range(bounds.shape[0] - 1):
        PyErr_CheckSignals()
        if bounds[row] < bounds[row + 1]:
            _sort(terms, cython.address(columns[0]), bounds[row], bounds[row + 1])
        previous: cython.int = -1
        for i in range(bounds[row], bounds[row + 1]):
            term = columns[i]
            columns[kept], firsts[kept] = term, i
            kept, previous = kept + (term != previous), term
        append(ends, kept)
    firsts[kept] = columns.shape[0]
    result = np.empty(kept)
    counts: cython.double[::1] = result
    for i in range(kept):
        counts[i] = firsts[i + 1] - firsts[i]
    return result, terms[:kept].copy(), _array(ends)


def cooccur(
    terms: cython.const[cython.int][::1],
    owners: cython.const[cython.int][::1],
    places: cython.const[cython.longlong][::1],
    size: cython.int,
    window: cython.Py_ssize_t,
) -> tuple[Any, Any, Any]:
    """Count the neighbours of each of `size` terms in its own sentence, as sparse rows.

    `owners` has each token's sentence, and `places` lists the tokens in the order of their terms.
    """
    counts, columns, ends, room = Ints(), Ints(), Ints(), np.empty(size, np.int32)
    met: cython.int[::1] = room
    totals: cython.int[::1] = np.zeros(size, np.int32)
    at: cython.Py_ssize_t = 0
    append(ends, 0)
    for term in range(size):
        PyErr_CheckSignals()
        count: cython.int = 0
        while at < places.shape[0] and terms[places[at]] == term:
            centre: cython.Py_ssize_t = places[at]
            for i in range(max(centre - window, 0), min(centre + window + 1, terms.shape[0])):
                if i != centre and owners[i] == owners[centre]:
                    if not totals[terms[i]]:
                        met[count] = terms[i]
                        count += 1
                    totals[terms[i]] += 1
            at += 1
        _sort(room, cython.address(met[0]), 0, count)
        for i in range(count):
            append(columns, met[i])
            append(counts, totals[met[i]])
            totals[met[i]] = 0
        append(ends, columns.size)
    return _array(counts).astype(np.float64), _array(columns), _array(ends)


def weigh(
    data: cython.double[::1],
    indices: cython.const[cython.int][::1],
    indptr: cython.const[cython.int][::1],
    weights: cython.const[cython.double][::1],
    sublinear: cython.bint,
    norm: cython.int,
) -> None:
    """Scale each column by its weight, and each row to unit L1 or L2 `norm`."""
    for row in range(indptr.shape[0] - 1):
        total: cython.double = 0
        for i in range(indptr[row], indptr[row + 1]):
            if sublinear:
                data[i] = 1 + log(data[i])
            data[i] *= weights[indices[i]]
            total += data[i] * data[i] if norm == 2 else fabs(data[i])
        if norm and total:
            total = sqrt(total) if norm == 2 else total
            for i in range(indptr[row], indptr[row + 1]):
                data[i] /= total


def side_by_side(blocks: list[Any]) -> tuple[Any, Any, Any]:
    """Return the sparse rows that hold the columns of each matrix in turn."""
    ends: Any = sum([block.indptr for block in blocks])
    size = sum([block.nnz for block in blocks])
    parts = np.empty(size), np.empty(size, np.int32), ends
    values: cython.double[::1] = parts[0]
    columns: cython.int[::1] = parts[1]
    places: cython.int[::1] = ends.copy()
    width: cython.int = 0
    for block in blocks:
        data: cython.const[cython.double][::1] = block.data
        indices: cython.const[cython.int][::1] = block.indices
        indptr: cython.const[cython.int][::1] = block.indptr
        for row in range(places.shape[0] - 1):
            shift: cython.Py_ssize_t = places[row] - indptr[row]
            i: cython.Py_ssize_t
            for i in range(indptr[row], indptr[row + 1]):
                values[i + shift], columns[i + shift] = data[i], indices[i] + width
            places[row] = indptr[row + 1] + shift
        width += block.shape[1]
    return parts


def multiply(
    data: cython.const[cython.double][::1],
    indices: cython.const[cython.int][::1],
    indptr: cython.const[cython.int][::1],
    dense: cython.const[cython.double][:, ::1],
    out: cython.double[:, ::1],
) -> None:
    """Add the product of the sparse rows and `dense` to `out`."""
    width = out.shape[1]
    with cython.nogil:
        for row in range(indptr.shape[0] - 1 if width else 0):
            target = cython.address(out[row, 0])
            for i in range(indptr[row], indptr[row + 1]):
                value = data[i]
                source = cython.address(dense[indices[i], 0])
                for j in range(width):
                    target[j] += value * source[j]


def column_products(
    data: cython.const[cython.double][::1],
    indices: cython.const[cython.int][::1],
    indptr: cython.const[cython.int][::1],
    out: cython.double[:, ::1],
) -> None:
    """Fill the zeros of `out` with the dot product of each two columns of the sparse rows."""
    j: cython.Py_ssize_t
    with cython.nogil:
        for row in range(indptr.shape[0] - 1):
            for i in range(indptr[row], indptr[row + 1]):
                value, target = data[i], cython.address(out[indices[i], 0])
                for j in range(indptr[row], i + 1):
                    target[indices[j]] += value * data[j]
        for row in range(out.shape[0]):
            for j in range(row):
                out[j, row] = out[row, j]
