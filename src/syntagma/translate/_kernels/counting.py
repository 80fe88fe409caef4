"""Counts over pairs of sentences: expected links, phrase pairs, and the n-grams that they share.

A cell is a word with one of its possible sources. Each word has a row of them, NULL's first.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.list import PyList_GET_ITEM
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.core._kernels.memory import prefetch

MIX = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)


def number_sentences(
    sentences: list[Any], ids: dict[Any, int], null: cython.bint, codes: cython.int[::1]
) -> None:
    """Fill `codes` with the words' numbers, and add new words to `ids`. NULL, 0, may open each."""
    at: cython.Py_ssize_t = 0
    words: list[Any]
    for n in range(len(sentences)):
        if n + 2 < len(sentences):  # Most of the time goes in waiting for the strings.
            words = sentences[n + 2]
            for i in range(len(words)):
                prefetch(PyList_GET_ITEM(words, i))
                prefetch(cython.cast(cython.p_char, PyList_GET_ITEM(words, i)) + 48)
        at += null
        words = sentences[n]
        for word in words:
            found = PyDict_GetItemWithError(ids, word)
            if at < codes.shape[0]:
                codes[at] = cython.cast(object, found) if found else ids.setdefault(word, len(ids))
            at += 1


@cython.final
@cython.cclass
class Grid:
    """The cells of a corpus. Each holds the number of its pair of words.

    The rows of one word lie together, as its pairs do, so that Model 1 stays within the cache.
    A word that a sentence repeats has one row.
    """

    words: cython.int[::1]
    mots: cython.int[::1]
    word_starts: cython.longlong[::1]
    mot_starts: cython.longlong[::1]
    cells: cython.int[::1]
    rows: cython.int[::1]  # That of each word of the corpus.
    bounds: cython.longlong[::1]  # Of each row, among the cells.
    copies: cython.int[::1]  # How often the sentence has the row's word.
    count: cython.int
    longest: cython.Py_ssize_t

    def __init__(self, words: Any, word_starts: Any, mots: Any, mot_starts: Any) -> None:
        self.words, self.word_starts = words, word_starts
        self.mots, self.mot_starts = mots, mot_starts
        self.longest = max(np.diff(word_starts).max(), np.diff(mot_starts).max())
        self.cells = np.empty(np.diff(word_starts) @ np.diff(mot_starts), np.int32)
        self.rows, self.copies = np.empty_like(words), np.zeros_like(words)
        self.bounds = np.zeros(len(words) + 1, np.int64)

    def number_pairs(self, types: cython.int, mot_types: int) -> tuple[Any, Any]:
        """Fill the cells. Return where each word's pairs start, and the source in each pair."""
        sizes = np.bincount(self.words, minlength=types)
        cursors: cython.longlong[::1] = sizes.cumsum() - sizes
        by_word: cython.int[:, ::1] = np.empty((len(self.words), 3), np.int32)
        for n in range(self.word_starts.shape[0] - 1):
            for j in range(self.word_starts[n], self.word_starts[n + 1]):
                at = cursors[self.words[j]]
                cursors[self.words[j]] += 1
                by_word[at, 0] = j
                by_word[at, 1], by_word[at, 2] = self.mot_starts[n], self.mot_starts[n + 1]
        latest: cython.int[::1] = np.full(mot_types, -1, np.int32)
        starts: cython.int[::1] = np.zeros(types + 1, np.int32)
        sources: cython.int[::1] = np.empty(len(self.cells) + 1, np.int32)  # Mostly untouched.
        mots, cells = cython.address(self.mots[0]), cython.address(self.cells[0])
        pair: cython.int
        pairs: cython.int = 0
        cell: cython.longlong = 0
        for word in range(types):
            first, start = pairs, cursors[word - 1] if word else 0
            for at in range(start, cursors[word]):
                if at + 8 < by_word.shape[0]:
                    prefetch(mots + by_word[at + 8, 1])
                if at == start or by_word[at, 1] != by_word[at - 1, 1]:
                    for i in range(by_word[at, 1], by_word[at, 2]):
                        pair, sources[pairs] = latest[mots[i]], mots[i]
                        is_new: cython.int = pair < first  # No branch: it would be a coin toss.
                        pair += (pairs - pair) & -is_new
                        latest[mots[i]] = cells[cell] = pair
                        pairs, cell = pairs + is_new, cell + 1
                    self.count += 1
                    self.bounds[self.count] = cell
                self.rows[by_word[at, 0]] = self.count - 1
                self.copies[self.count - 1] += 1
            starts[word + 1] = pairs
        return np.asarray(starts), np.asarray(sources)[:pairs]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def row_of(self, word: cython.longlong) -> cython.p_int:
        return cython.address(self.cells[self.bounds[self.rows[word]]])

    def expect(self, table: cython.double[:, ::1], repeats: cython.bint) -> None:
        """Add the expected count of each pair, over its probability, to the second column."""
        for row in range(self.count):
            start, end = self.bounds[row], self.bounds[row + 1]
            total: cython.double = 0
            for i in range(start, end):
                total += table[self.cells[i], 0]
            share: cython.double = (self.copies[row] if repeats else 1) / total
            for i in range(start, end):
                table[self.cells[i], 1] += share

    def best(self, table: cython.double[:, ::1], links: cython.int[::1]) -> None:
        """Set each word's likeliest source, or -1 for NULL. Of equals, the last wins."""
        found: cython.int[::1] = np.empty(self.count, np.int32)
        for row in range(self.count):
            most: cython.double = 0
            start = self.bounds[row]
            chosen: cython.longlong = start
            for i in range(start, self.bounds[row + 1]):
                value: cython.double = table[self.cells[i], 0]
                chosen += (i - chosen) * (value >= most)
                most = max(most, value)
            found[row] = chosen - start - 1
        for j in range(links.shape[0]):
            links[j] = found[self.rows[j]]

    def expect_places(
        self,
        table: cython.double[:, ::1],
        places: cython.double[:, ::1],
        blocks: cython.longlong[::1],
        repeats: cython.bint,
        links: cython.int[::1],
    ) -> None:
        """As `expect` and `best`, for Model 2. `blocks` has each sentence's start in `places`."""
        totals: cython.double[::1] = np.zeros(self.count if not repeats else links.shape[0])
        for n in range(self.word_starts.shape[0] - 1):
            first, width = self.word_starts[n], self.mot_starts[n + 1] - self.mot_starts[n]
            for j in range(first, self.word_starts[n + 1]):
                row, place = self.row_of(j), blocks[n] + (j - first) * width
                most: cython.double = 0
                for i in range(width):
                    value: cython.double = table[row[i], 0] * places[place + i, 0]
                    totals[j if repeats else self.rows[j]] += value
                    if value >= most:
                        most, links[j] = value, i - 1
            for j in range(first, self.word_starts[n + 1]):
                row, place = self.row_of(j), blocks[n] + (j - first) * width
                share: cython.double = 1 / totals[j if repeats else self.rows[j]]
                for i in range(width):
                    table[row[i], 1] += share * places[place + i, 0]
                    places[place + i, 1] += share * table[row[i], 0]
            PyErr_CheckSignals()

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
        total: cython.double
        most: cython.double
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
                row, total = self.row_of(first + j), 0.0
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
                row, total = self.row_of(first + j), 0.0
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


@cython.cfunc
def _are_pairs(links: Any) -> cython.bint:
    """Say whether it is a frozen set of pairs, with no NULL and nothing more."""
    if not isinstance(links, frozenset):
        return False
    for each in cython.cast(frozenset, links):
        if type(each) is not tuple:
            return False
        link = cython.cast(tuple, each)
        if len(link) != 2 or link[0] is None or link[1] is None:
            return False
    return True


def error_rate(reference: Any, hypothesis: Any, possible: Any, listed: Any) -> float:
    """`listed` makes the three into lists of sets of pairs, unless each is one such set."""
    if (
        _are_pairs(reference)
        and _are_pairs(hypothesis)
        and (possible is None or _are_pairs(possible))
    ):
        sentences = [(reference, hypothesis, possible)]
    else:
        sentences = listed(reference, hypothesis, possible)
    right: cython.Py_ssize_t = 0
    total: cython.Py_ssize_t = 0
    for sure, found, others in sentences:
        hits = sure & found
        right += 2 * len(hits)
        if others is not None:
            right += len((others & found) - hits)
        total += len(sure) + len(found)
    return 1 - cython.cast(cython.double, right) / total if total else 0.0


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
