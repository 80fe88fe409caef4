"""Stemmers that remember recent words, since running text repeats most of its own."""

from collections.abc import Callable
from typing import Any
from unicodedata import normalize

import cython

from syntagma.core.checks import check_text

MOST_SLOTS = cython.declare(cython.Py_ssize_t, 1 << 16)
LONGEST_KEPT = cython.declare(cython.Py_ssize_t, 40)


@cython.cclass
class Remembering:
    """Keeps the latest word to fall in each slot. The slots grow, to a limit, while they pay."""

    slots: list[Any]  # A word, then its stem.
    hashes: bytearray  # A byte of each word's hash, so that a miss does not have to read the word.
    hits: cython.Py_ssize_t
    misses: cython.Py_ssize_t
    function: Callable[[str], str]

    def __cinit__(self) -> None:
        self.clear(64)

    def _remember(self, function: Callable[[str], str]) -> None:
        self.function = function
        self.clear(4096)  # Such a function is slow, so even the first words are worth keeping.

    @cython.cfunc
    @cython.final
    def clear(self, size: cython.Py_ssize_t) -> None:
        slots, hashes = [None] * (2 * size), bytearray(size)  # Either may let another thread run.
        self.slots, self.hashes = slots, hashes

    @cython.cfunc
    def compute(self, word: str) -> str:
        return self.function(word)

    def stem(self, word: object) -> str:
        """Return the stem of `word`."""
        text: str = word if type(word) is str else check_text(word)
        if len(text) > LONGEST_KEPT:
            return self.compute(text)
        code: cython.Py_ssize_t = hash(text)
        mark: cython.uchar = code >> 20 & 255
        at: cython.Py_ssize_t = code & (len(self.hashes) - 1)
        if self.hashes[at] == mark and text == self.slots[2 * at]:
            self.hits += 1
            return self.slots[2 * at + 1]
        stem = self.compute(text)
        self.misses += 1
        if len(self.hashes) < min(2 * self.misses, 32 * self.hits, MOST_SLOTS):
            self.grow()
        if self.misses < 64 * (self.hits + 1) or not self.misses & 15:  # Few, if none recur.
            self.keep(text, stem)
        return stem

    @cython.cfunc
    @cython.final
    def keep(self, word: str, stem: str) -> None:
        code: cython.Py_ssize_t = hash(word)
        at: cython.Py_ssize_t = code & (len(self.hashes) - 1)
        self.hashes[at], self.slots[2 * at], self.slots[2 * at + 1] = code >> 20 & 255, word, stem

    @cython.cfunc
    @cython.final
    def grow(self) -> None:
        old = self.slots
        self.clear(min(4 * len(self.hashes), MOST_SLOTS))
        for at in range(0, len(old), 2):
            if old[at] is not None:
                self.keep(old[at], old[at + 1])


@cython.cclass
class Borrowing(Remembering):
    """Gives a word in lower case to a function that one thread may be in at a time."""

    idle: Callable[[str], str] | None
    make: Callable[[], Callable[[str], str]]
    spared: frozenset[str]
    dotless: cython.bint  # Whether I and İ are the capitals of ı and i.

    def _borrow(
        self, make: Callable[[], Callable[[str], str]], spared: frozenset[str], dotless: bool
    ) -> None:
        self.make, self.spared, self.dotless, self.idle = make, spared, dotless, None

    @cython.cfunc
    def compute(self, word: str) -> str:
        plain: cython.bint = True
        decomposed: cython.bint = False
        for letter in word:
            plain &= cython.cast(cython.uint, ord(letter) - ord("a")) < 26
            decomposed |= 0x300 <= ord(letter) < 0x370
        if not plain:
            if decomposed:  # The rules know é, but not e with an accent after it.
                word = normalize("NFC", word)
            if self.dotless:
                word = word.replace("I", "ı").replace("İ", "i")
            word = word.lower().replace("’", "'")
        if self.spared and word in self.spared:
            return word
        function, self.idle = self.idle, None  # No other thread runs within this line.
        if function is None:
            function = self.make()
        try:
            word = function(word)
        except UnicodeEncodeError:  # Half of a surrogate pair, as in a tweet that was cut short.
            return word
        self.idle = function
        return word


@cython.cclass
class Removing(Remembering):
    """Removes a pattern's matches from words that are long enough."""

    substitute: Callable[[Any, str], str]
    shortest: cython.Py_ssize_t

    def _remove(self, substitute: Callable[[Any, str], str], shortest: int) -> None:
        self.substitute, self.shortest = substitute, shortest

    @cython.cfunc
    def compute(self, word: str) -> str:
        return self._without(word, "")

    @cython.ccall
    def _without(self, word: str, replacement: Any) -> str:
        return word if len(word) < self.shortest else self.substitute(replacement, word)
