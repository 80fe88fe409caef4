"""Counts over pairs of sentences: expected links, phrase pairs, and the n-grams that they share.

A cell is a word with one of its possible sources. Each word has a row of them, NULL's first.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints

MIX = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)


def number_sentences(sentences: list[Any], ids: dict[Any, int], null: cython.bint) -> bytes:
    """Return the numbers of all the words, adding new ones to `ids`. NULL, 0, may open each."""
    out = Ints()
    for sentence in sentences:
        words: list[Any] = sentence
        if null:
            at = out.add(1)
            out.data[at] = 0
        for word in words:
            at = out.add(1)
            found = PyDict_GetItemWithError(ids, word)
            out.data[at] = cython.cast(object, found) if found else ids.setdefault(word, len(ids))
    return out.to_bytes()


@cython.final
@cython.cclass
class Grid:
    """The cells of a corpus. Each holds the number of its pair of words."""

    words: cython.int[::1]
    mots: cython.int[::1]
    word_starts: cython.longlong[::1]
    mot_starts: cython.longlong[::1]
    cells: cython.int[::1]
    types: cython.int
    longest: cython.Py_ssize_t

    def __init__(self, words: Any, word_starts: Any, mots: Any, mot_starts: Any) -> None:
        self.words, self.word_starts = words, word_starts
        self.mots, self.mot_starts = mots, mot_starts
        self.types = words.max(initial=0) + 1
        self.longest = max(np.diff(word_starts).max(), np.diff(mot_starts).max())
        self.cells = np.empty(np.diff(word_starts) @ np.diff(mot_starts), np.int32)

    def number_pairs(self, mot_types: int) -> tuple[Any, bytes]:
        """Return where each word's pairs start, and the source in each pair."""
        sizes = np.bincount(self.words, minlength=self.types)
        cursors: cython.longlong[::1] = sizes.cumsum() - sizes
        rows: cython.longlong[:, ::1] = np.empty((len(self.words), 2), np.int64)  # Word by word.
        row: cython.longlong = 0
        for n in range(self.word_starts.shape[0] - 1):
            for j in range(self.word_starts[n], self.word_starts[n + 1]):
                at = cursors[self.words[j]]
                cursors[self.words[j]] += 1
                rows[at, 0], rows[at, 1] = row, n
                row += self.mot_starts[n + 1] - self.mot_starts[n]
        latest: cython.int[::1] = np.full(mot_types, -1, np.int32)
        starts: cython.int[::1] = np.zeros(self.types + 1, np.int32)
        sources = Ints()
        for word in range(self.types):
            first = sources.size
            for at in range(cursors[word - 1] if word else 0, cursors[word]):
                row, n = rows[at, 0], rows[at, 1]
                for i in range(self.mot_starts[n], self.mot_starts[n + 1]):
                    mot = self.mots[i]
                    if latest[mot] < first:
                        latest[mot] = sources.add(1)
                        sources.data[latest[mot]] = mot
                    self.cells[row] = latest[mot]
                    row += 1
            starts[word + 1] = sources.size
        return np.asarray(starts), sources.to_bytes()

    def expect(
        self,
        table: cython.double[:, ::1],
        places: cython.double[:, ::1],
        blocks: cython.longlong[::1],
        repeats: cython.bint,
    ) -> None:
        """Add the expected count of each entry, over its probability, to the second columns.

        `blocks` has each sentence's start in `places`. For Model 1, both are empty.
        """
        totals: cython.double[::1] = np.zeros(self.longest)
        shared: cython.double[::1] = np.zeros(self.types)
        cells = cython.address(self.cells[0])
        for n in range(self.word_starts.shape[0] - 1):
            first = self.word_starts[n]
            size = self.word_starts[n + 1] - first
            width = self.mot_starts[n + 1] - self.mot_starts[n]
            for j in range(size):
                shared[self.words[first + j]] = 0
            for j in range(size):
                row, total = cells + j * width, 0.0
                if not blocks.shape[0]:
                    for i in range(width):
                        total += table[row[i], 0]
                else:
                    for i in range(width):
                        total += table[row[i], 0] * places[blocks[n] + j * width + i, 0]
                totals[j] = total
                shared[self.words[first + j]] += total
            for j in range(size):
                row = cells + j * width
                share = 1 / (totals[j] if repeats else shared[self.words[first + j]])
                if not blocks.shape[0]:
                    for i in range(width):
                        table[row[i], 1] += share
                else:
                    for i in range(width):
                        place = blocks[n] + j * width + i
                        table[row[i], 1] += share * places[place, 0]
                        places[place, 1] += share * table[row[i], 0]
            cells += size * width
            if not n & 255:
                PyErr_CheckSignals()

    def best(
        self,
        table: cython.double[:, ::1],
        places: cython.double[:, ::1],
        blocks: cython.longlong[::1],
        links: cython.int[::1],
    ) -> None:
        """Set each word's likeliest source, or -1 for NULL. Of equals, the last wins."""
        cells = cython.address(self.cells[0])
        for n in range(self.word_starts.shape[0] - 1):
            first, width = self.word_starts[n], self.mot_starts[n + 1] - self.mot_starts[n]
            for j in range(self.word_starts[n + 1] - first):
                most: cython.double = 0
                chosen: cython.longlong = 0
                for i in range(width):
                    value = table[cells[i], 0]
                    if blocks.shape[0]:
                        value *= places[blocks[n] + j * width + i, 0]
                    chosen = i if value >= most else chosen
                    most = max(most, value)
                links[first + j] = chosen - 1
                cells += width

    def forward_backward(
        self,
        table: cython.double[:, ::1],
        jumps: cython.double[:, ::1],
        null: cython.double,
        links: cython.int[::1],
    ) -> None:
        """As `expect` and `best`, for a hidden Markov model. The middle jump is that of width 0.

        A word that NULL makes leaves the position as it was, and 0 is before the first source.
        """
        zero, side = jumps.shape[0] // 2, self.longest + 1
        seen: cython.double[:, ::1] = np.empty((side, side))  # Forward, by either kind of state.
        made: cython.double[:, ::1] = np.empty((side, side))  # Forward, by a real word.
        scales: cython.double[::1] = np.empty(side)
        norms: cython.double[::1] = np.empty(side)
        after: cython.double[::1] = np.empty(side)
        ahead: cython.double[::1] = np.empty(side)
        cells = cython.address(self.cells[0])
        for n in range(self.word_starts.shape[0] - 1):
            first = self.word_starts[n]
            size = self.word_starts[n + 1] - first
            width = self.mot_starts[n + 1] - self.mot_starts[n]
            for k in range(width):
                total = 0.0
                for i in range(1, width):
                    total += jumps[zero + i - k, 0]
                norms[k] = (1 - null) / total if total else 0
                seen[0, k], after[k] = k == 0, 1
            for j in range(size):
                row, total = cells + j * width, 0.0
                for i in range(width):
                    made[j, i] = 0
                for k in range(width):
                    leaving = seen[j, k] * norms[k]
                    for i in range(1, width):
                        made[j, i] += leaving * jumps[zero + i - k, 0]
                for i in range(width):
                    made[j, i] *= table[row[i], 0]
                    seen[j + 1, i] = made[j, i] + seen[j, i] * null * table[row[0], 0]
                    total += seen[j + 1, i]
                scales[j] = 1 / total
                for i in range(width):
                    seen[j + 1, i] *= scales[j]
            for j in range(size - 1, -1, -1):
                row, total = cells + j * width, 0.0
                for k in range(width):
                    total += seen[j, k] * after[k] * null * scales[j]
                table[row[0], 1] += total
                most, links[first + j] = total * table[row[0], 0], -1
                for i in range(1, width):
                    posterior = made[j, i] * after[i] * scales[j]
                    table[row[i], 1] += posterior / table[row[i], 0]
                    ahead[i] = table[row[i], 0] * after[i] * scales[j]
                    if posterior >= most:
                        most, links[first + j] = posterior, i - 1
                for k in range(width):
                    leaving, total = seen[j, k] * norms[k], 0.0
                    for i in range(1, width):
                        total += jumps[zero + i - k, 0] * ahead[i]
                        jumps[zero + i - k, 1] += leaving * ahead[i]
                    after[k] = total * norms[k] + after[k] * null * table[row[0], 0] * scales[j]
            cells += size * width
            PyErr_CheckSignals()


def normalise(
    table: cython.double[:, ::1], groups: cython.int[::1], count: int, least: cython.double
) -> None:
    """Turn what `expect` added into probabilities that sum to one in each group, and clear it."""
    totals: cython.double[::1] = np.zeros(count)
    for i in range(groups.shape[0]):
        totals[groups[i]] += table[i, 0] * table[i, 1]
    for i in range(groups.shape[0]):
        table[i, 0] = max(table[i, 0] * table[i, 1] / totals[groups[i]], least)
        table[i, 1] = 0


def phrase_spans(
    sources: cython.int[:, ::1], targets: cython.int[:, ::1], longest: cython.int
) -> bytes:
    """Return the start and the end, on each side, of the phrase pairs that no link leaves.

    A word's row has its first and last link (-1 if it has none) and its sentence's number.
    """
    out = Ints()
    start: cython.int
    end: cython.int
    for start in range(sources.shape[0]):
        low: cython.int = targets.shape[0]
        high: cython.int = -1
        sentence = sources[start, 2]
        for end in range(start, min(start + longest, sources.shape[0])):
            if sources[end, 2] != sentence:
                break
            if sources[end, 1] >= 0:
                low, high = min(low, sources[end, 0]), max(high, sources[end, 1])
            closed: cython.bint = 0 <= high < low + longest
            at = low
            while closed and at <= high:
                closed = targets[at, 1] < 0 or start <= targets[at, 0] <= targets[at, 1] <= end
                at += 1
            left = low
            while closed and (left == low or is_loose(targets, left, sentence)):
                right = high
                while right - left < longest and (
                    right == high or is_loose(targets, right, sentence)
                ):
                    at = out.add(4)
                    out.data[at], out.data[at + 1] = start, end + 1
                    out.data[at + 2], out.data[at + 3] = left, right + 1
                    right += 1
                left -= 1
        PyErr_CheckSignals()
    return out.to_bytes()


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def is_loose(words: cython.int[:, ::1], at: cython.int, sentence: cython.int) -> cython.bint:
    return 0 <= at < words.shape[0] and words[at, 1] < 0 and words[at, 2] == sentence


@cython.cfunc
@cython.exceptval(-1)
def spell(items: Any, ids: dict[Any, int], out: Ints) -> cython.int:
    """Append the code points of a string or the numbers of some words, and then -1."""
    if type(items) is str:
        text: str = items
        at = out.add(len(text))
        for letter in text:
            out.data[at] = ord(letter)
            at += 1
    else:
        for item in items:
            at = out.add(1)
            found = PyDict_GetItemWithError(ids, item)
            out.data[at] = cython.cast(object, found) if found else ids.setdefault(item, len(ids))
    at = out.add(1)
    out.data[at] = -1
    return at


def shared_ngrams(hypothesis: Any, references: Any, order: cython.int) -> list[int]:
    """Count, for each length, the n-grams that a reference has, as often as any one has them."""
    ids: dict[Any, int] = {}
    store: Ints = Ints.__new__(Ints)
    size = spell(hypothesis, ids, store)
    for reference in references:
        spell(reference, ids, store)
    length = store.size
    bits: cython.int = 2
    while 1 << bits < 2 * size:
        bits += 1
    slots: cython.int = 1 << bits
    store.add(length + slots + 5 * size)
    symbols, grams = store.data, store.data + length  # A gram is known by where it first starts.
    index = grams + length
    before, own = index + slots, index + slots + size
    found, most, last = own + size, own + 2 * size, own + 3 * size
    memset(grams, 0, length * cython.sizeof(cython.int))
    counts: list[int] = []
    at: cython.int
    for n in range(order):
        memset(index, -1, slots * cython.sizeof(cython.int))
        shared: cython.int = 0
        text: cython.int = 0
        for at in range(length):
            text += symbols[at] < 0
            if grams[at] < 0 or symbols[at + n] < 0:
                grams[at] = -1
                continue
            key = cython.cast(cython.ulonglong, grams[at]) << 32 | symbols[at + n]
            slot: cython.int = key * MIX >> (64 - bits)
            while index[slot] >= 0 and not (
                before[index[slot]] == grams[at] and symbols[index[slot] + n] == symbols[at + n]
            ):
                slot = (slot + 1) & (slots - 1)
            if at < size and index[slot] < 0:
                index[slot], before[at] = at, grams[at]
                own[at] = most[at] = last[at] = 0
            gram = index[slot]
            grams[at] = gram
            if at < size:
                own[gram] += 1
            elif gram >= 0:
                found[gram] = found[gram] + 1 if last[gram] == text else 1
                last[gram] = text
                if most[gram] < found[gram] <= own[gram]:
                    most[gram] += 1
                    shared += 1
        counts.append(shared)
    return counts
