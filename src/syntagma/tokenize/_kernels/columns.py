"""From the scanners' rows to the arrays of a document."""

from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_Substring
from cython.cimports.syntagma.tokenize._kernels.sentences import Start

from syntagma.core.strings import Labels
from syntagma.doc import words as bits
from syntagma.doc.words import Words

JOINED = cython.declare(cython.uchar, bits.JOINED)
GLUED_BEFORE = cython.declare(cython.uchar, bits.GLUED_BEFORE)
GLUED_AFTER = cython.declare(cython.uchar, bits.GLUED_AFTER)
LIKELY_START = cython.declare(cython.uchar, bits.LIKELY_START)
SURE_START = cython.declare(cython.uchar, bits.SURE_START)
NEW_PARAGRAPH = cython.declare(cython.uchar, bits.NEW_PARAGRAPH)

LONGEST_ENDING = 12


@cython.final
@cython.cclass
class _Table:
    numbers: cython.int[:, ::1]  # The starts, the ends and the codes of the forms.
    marks: cython.uchar[::1]
    codes: dict[str, int]
    size: cython.Py_ssize_t

    @cython.cfunc
    def add(self, form: str, start: cython.int, end: cython.int, joined: cython.bint) -> None:
        row = self.size
        self.numbers[0, row] = start
        self.numbers[1, row] = end
        self.numbers[2, row] = self.codes.setdefault(form, len(self.codes))
        self.marks[row] = JOINED if joined else 0
        if row and (joined or self.numbers[1, row - 1] == start):
            self.marks[row] |= GLUED_BEFORE
            self.marks[row - 1] |= GLUED_AFTER
        self.size += 1

    @cython.cfunc
    def add_expansion(
        self, surface: str, start: cython.int, joined: cython.bint, parts: Sequence[str]
    ) -> None:
        end: cython.int = start + len(surface)
        sliced: cython.bint = (
            "".join(parts) == surface.lower() and len(surface.lower()) == end - start
        )
        for i, part in enumerate(parts):
            if sliced:
                self.add(surface[: len(part)], start, start + len(part), joined and i)
                surface, start = surface[len(part) :], start + len(part)
            else:
                self.add(
                    part.capitalize() if not i and surface[0].isupper() else part, start, end, i
                )


def _is_acronym(form: str, parts: Sequence[str]) -> bool:
    """`IM` is an instant message more often than it is `I'm`."""
    return len(form) <= 3 and form.isupper() and "".join(parts) == form.lower()


@cython.ccall
def by_ending(token: str, endings: dict[str, list[str]]) -> list[str]:
    """Return a token's stem and clitics, or nothing if it has none. A stem has two letters."""
    head, _, last = token.rpartition("-")
    if head.endswith(last):  # As in `buku-buku`.
        return []
    size: cython.Py_ssize_t = len(token)
    length: cython.Py_ssize_t
    for length in range(min(size - 2, LONGEST_ENDING), 0, -1):
        clitics = endings.get(token[size - length :])
        if clitics is not None:
            stem = token[: size - len("".join(clitics))]
            is_word = stem.replace("-", "").isidentifier()
            return [stem, *clitics] if clitics and is_word else []
    return []


def collect_words(
    text: str,
    rows: cython.const[cython.longlong][::1],
    expansions: dict[str, tuple[bool, list[str]]],
    endings: dict[str, list[str]],
) -> Words:
    """Number the scanned words, and split those that `expansions` or else `endings` split.

    A word that `expansions` leaves whole is looked up again with the next word, as in `its a`.
    """
    count: cython.Py_ssize_t = rows.shape[0] // 3
    size: cython.Py_ssize_t = count
    found = {}
    tails = tuple({clitics[len(clitics) - 1] for clitics in endings.values() if clitics})
    if expansions or tails:
        for i in range(count):
            PyErr_CheckSignals()
            form = PyUnicode_Substring(text, rows[3 * i], rows[3 * i + 1])
            token: str = form.lower()
            entry = expansions.get(token)
            if entry is not None and len(entry[1]) == 1 and i + 1 < count:
                after = PyUnicode_Substring(text, rows[3 * i + 1], rows[3 * i + 4])
                if not text.startswith("-", rows[3 * i + 4]):  # Not `its so-called`.
                    pair = token + (after.lower() if form.isupper() else after)
                    entry = expansions.get(pair, entry)
            if entry is None and tails and token.endswith(tails):
                parts = by_ending(token, endings)
                entry = (True, parts) if parts else None
            if entry is not None and not rows[3 * i + 2] and not _is_acronym(form, entry[1]):
                found[i] = entry
                size += len(entry[1]) - 1
    numbers, marks = np.empty((3, size), np.int32), np.empty(size, np.uint8)
    table = _Table()
    table.numbers, table.marks, table.codes = numbers, marks, {}
    for i in range(count):
        PyErr_CheckSignals()
        form = PyUnicode_Substring(text, rows[3 * i], rows[3 * i + 1])
        if found and i in found:
            table.add_expansion(form, rows[3 * i], found[i][0], found[i][1])
        else:
            table.add(form, rows[3 * i], rows[3 * i + 1], rows[3 * i + 2])
    return Words(numbers[0], numbers[1], marks, Labels(numbers[2], list(table.codes)))


def mark_starts(words: Words, sentences: cython.const[cython.longlong][::1]) -> None:
    """Mark the words at which the scanned `sentences` start."""
    starts: cython.const[cython.int][::1] = words.starts
    marks: cython.uchar[::1] = words.marks
    word: cython.Py_ssize_t = 0
    for i in range(sentences.shape[0] // 3):
        while word < starts.shape[0] and starts[word] < sentences[3 * i]:
            word += 1
        if word < starts.shape[0] and starts[word] == sentences[3 * i] and not marks[word] & JOINED:
            certainty = sentences[3 * i + 2]
            marks[word] |= LIKELY_START if certainty == Start.LIKELY else SURE_START
            if certainty == Start.PARAGRAPH:
                marks[word] |= NEW_PARAGRAPH
