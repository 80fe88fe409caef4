"""Tagging from left to right through levels of backoff, and counting the contexts of one level.

A level answers with a (token, tag) tuple. Those of strings are made once, and handed out again.
"""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys, append

MOST_REMEMBERED = cython.declare(cython.Py_ssize_t, 100_000)


@cython.cfunc
@cython.inline
def _get(table: dict[Any, Any], key: Any) -> Any:
    found = PyDict_GetItemWithError(table, key)
    return cython.cast(object, found) if found else None


@cython.cfunc
@cython.inline
def _number(table: dict[Any, Any], key: Any) -> cython.int:
    found = PyDict_GetItemWithError(table, key)
    if found:
        return cython.cast(object, found)
    table[key] = len(table)
    return len(table) - 1


@cython.cfunc
@cython.inline
def _at(items: list[Any], i: cython.Py_ssize_t) -> Any:
    """Check the index, since a user's code may shorten the list."""
    if not 0 <= i < len(items):
        raise IndexError("the index is outside the tokens or their history")
    return items[i]


@cython.cfunc
@cython.inline
def _before(history: list[Any], i: cython.Py_ssize_t, back: cython.int) -> Any:
    return _at(history, i - back) if back <= i else ...


@cython.cfunc
@cython.inline
def _same(one: Any, other: Any) -> cython.bint:
    return one is other or bool(one == other)


def are_pairs(sentences: list[Any]) -> bool:
    """Say whether these are lists of pairs, and not all empty, so that no slower check is due."""
    for sentence in sentences:
        if type(sentence) is not list:
            return False
        for pair in cython.cast(list, sentence):
            if type(pair) is not tuple or len(cython.cast(tuple, pair)) != 2:
                return False
    return any(sentences)


@cython.cclass
class Level:
    """Gives every token one tag. Its subclasses look at the token."""

    answer: Any
    needs_history: cython.bint
    calls_user: cython.bint  # Then the history must end before the token.

    def __init__(self, answer: Any) -> None:
        self.answer = answer

    @cython.cfunc
    def pair(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        """Return (token, tag), or `None` to back off."""
        return None if self.answer is None else (_at(tokens, i), self.answer)


@cython.cclass
class Asked(Level):
    """Calls a `choose_tag`."""

    def __init__(self, answer: Any) -> None:
        self.answer, self.needs_history, self.calls_user = answer, True, True

    @cython.cfunc
    def pair(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        tag = self.answer(tokens, i, history)
        return None if tag is None else (_at(tokens, i), tag)


@cython.cclass
class Remembered(Level):
    """Calls a `choose_tag` that reads only the word, once for each word."""

    memory: dict[Any, Any]

    def __init__(self, answer: Any) -> None:
        self.answer, self.memory = answer, {}

    @cython.cfunc
    def pair(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        token = _at(tokens, i)
        found = _get(self.memory, token)
        if found is None:
            if len(self.memory) >= MOST_REMEMBERED:
                self.memory.clear()
            found = self.memory[token] = (token, self.answer(tokens, i, history))
        return None if cython.cast(tuple, found)[1] is None else found


@cython.final
@cython.cclass
class Table(Level):
    """The tag for a key after `depth` tags, which are `...` before the sentence.

    The key is the token, or its `affix` if it has `shortest` letters, or what `context` returns.
    It is a hash table on the objects themselves, since a dict would need a tuple for each look-up.
    """

    depth = cython.declare(cython.int, visibility="readonly")
    affix: cython.Py_ssize_t
    shortest: cython.Py_ssize_t
    context: Any
    cells: list[Any]  # For each row: its answer once used, its key, and the nearest tag first.
    slots: Ints  # Rows, or -1.
    hashes: Ints
    best: Ints  # For each row, a place in `names`, or -1.
    names: list[Any]

    def __init__(self, depth: int, affix: int, shortest: int, context: Any) -> None:
        self.depth, self.affix, self.shortest, self.context = depth, affix, shortest, context
        self.calls_user = context is not None
        self.needs_history = depth > 0 or self.calls_user
        self.fill([])

    @cython.ccall
    def key(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        if self.context is not None:
            return self.context(tokens, i, history)
        token = _at(tokens, i)
        if not self.affix:
            return token
        if len(token) < self.shortest:
            return None
        return token[: self.affix] if self.affix > 0 else token[self.affix :]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-2, check=False)
    def find(
        self, key: Any, i: cython.Py_ssize_t, history: list[Any], adds: cython.bint
    ) -> cython.int:
        """Return the row of a context, which is -1 if it is new and not to be added."""
        factor: cython.ulonglong = 0x5851F42D4C957F2D
        mixed: cython.ulonglong = cython.cast(cython.ulonglong, hash(key)) * factor
        back: cython.int
        for back in range(1, self.depth + 1):
            mixed = (
                mixed + cython.cast(cython.ulonglong, hash(_before(history, i, back)))
            ) * factor
        code: cython.int = mixed >> 33
        at: cython.int = code & (self.slots.size - 1)
        while self.slots.data[at] >= 0:
            row: cython.int = self.slots.data[at]
            first: cython.Py_ssize_t = row * cython.cast(cython.Py_ssize_t, self.depth + 2) + 1
            if self.cells[first] is key or (
                self.hashes.data[row] == code and self.cells[first] == key
            ):
                for back in range(1, self.depth + 1):
                    if not _same(self.cells[first + back], _before(history, i, back)):
                        break
                else:
                    return row
            at = (at + 1) & (self.slots.size - 1)
        if not adds:
            return -1
        self.cells.append(None)
        self.cells.append(key)
        for back in range(1, self.depth + 1):
            self.cells.append(_before(history, i, back))
        self.slots.data[at] = self.hashes.size
        append(self.hashes, code)
        if 2 * self.hashes.size > self.slots.size:
            self.spread(4 * self.slots.size)
        return self.hashes.size - 1

    @cython.cfunc
    def spread(self, size: cython.int) -> cython.int:
        """Place the rows in `size` slots, which is a power of two."""
        self.slots.size = 0
        self.slots.add(size)
        memset(self.slots.data, 255, size * cython.sizeof(cython.int))
        row: cython.int
        for row in range(self.hashes.size):
            at: cython.int = self.hashes.data[row] & (size - 1)
            while self.slots.data[at] >= 0:
                at = (at + 1) & (size - 1)
            self.slots.data[at] = row
        return 0

    @cython.cfunc
    def pair(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        token = _at(tokens, i)
        key = self.key(tokens, i, history) if self.affix or self.context is not None else token
        row: cython.Py_ssize_t = self.find(key, i, history, False)
        if row < 0:
            return None
        is_shared: cython.bint = key is token and type(key) is str
        found = self.cells[row * (self.depth + 2)]
        if found is not None and is_shared:
            return found
        if row >= self.best.size or self.best.data[row] < 0:
            return None
        found = (token, self.names[self.best.data[row]])
        if is_shared:
            self.cells[row * (self.depth + 2)] = found
        return found

    def fill(self, rows: list[Any]) -> None:
        """Take what `rows` returns: (earlier tags, key, tag)."""
        self.cells, self.slots, self.hashes, self.best = [], Ints(), Ints(), Ints()
        self.spread(256)
        numbers: dict[Any, Any] = {}
        for earlier, key, tag in rows:
            if self.find(key, len(earlier), list(earlier), True) == self.best.size:
                append(self.best, _number(numbers, tag))
        self.names = list(numbers)

    def rows(self) -> list[tuple[tuple[Any, ...], Any, Any]]:
        rows = []
        row: cython.Py_ssize_t
        for row in range(self.best.size):
            if self.best.data[row] >= 0:
                cells = self.cells[row * (self.depth + 2) : (row + 1) * (self.depth + 2)]
                tags = [tag for tag in cells[:1:-1] if tag is not ...]
                rows.append((tuple(tags), cells[1], self.names[self.best.data[row]]))
        return rows

    def train(self, sentences: list[Any], backoff: Chain, cutoff: cython.double) -> None:
        """Keep the commonest tag of each context in which `backoff` makes a mistake."""
        self.fill([])
        numbers: dict[Any, Any] = {}
        tallies = _Tallies()
        has_backoff: cython.bint = bool(backoff.levels) or backoff.last is not None
        i: cython.Py_ssize_t
        for sentence in sentences:
            PyErr_CheckSignals()
            pairs: list[Any] = sentence
            tokens = pairs[:]
            for i in range(len(tokens)):
                tokens[i] = cython.cast(tuple, tokens[i])[0]
            history: list[Any] = []
            last: list[Any] = []
            for i in range(len(tokens)):
                tag, key = cython.cast(tuple, _at(pairs, i))[1], self.key(tokens, i, history)
                if key is not None:
                    row: cython.int = self.find(key, i, history, True)
                    tallies.add(row, _number(numbers, tag))
                    if not tallies.is_useful.data[row]:
                        guess = (
                            backoff.pair(tokens, i, history, last, None) if has_backoff else None
                        )
                        tallies.is_useful.data[row] = guess is None or guess[1] != tag
                if self.needs_history or backoff.needs_history:
                    history.append(tag)
        kept: cython.int = tallies.settle(cutoff, numbers.get(None, -1))
        self.best, self.names = tallies.tags, list(numbers)
        if 4 * kept < self.best.size:
            self.fill(self.rows())


@cython.final
@cython.cclass
class _Tallies:
    """The first tag of each context with its count, and apart from those, the other tags."""

    tags: Ints
    counts: Ints
    is_useful: Ints
    others: Keys
    other_counts: Ints

    def __init__(self) -> None:
        self.tags, self.counts, self.is_useful = Ints(), Ints(), Ints()
        self.others, self.other_counts = Keys(), Ints()

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def add(self, row: cython.int, tag: cython.int) -> cython.int:
        if row == self.tags.size:
            append(self.tags, tag)
            append(self.counts, 0)
            append(self.is_useful, 0)
        if self.tags.data[row] == tag:
            self.counts.data[row] += 1
            return 0
        other: cython.int = self.others.triple(row, tag, 0)
        if other == self.other_counts.size:
            append(self.other_counts, 0)
        self.other_counts.data[other] += 1
        return 0

    @cython.cfunc
    def settle(self, cutoff: cython.double, no_tag: cython.int) -> cython.int:
        """Leave the best tags, or -1, in `tags`, and count them. A tie goes to the first seen."""
        k: cython.int
        kept: cython.int = 0
        for k in range(self.others.count):
            other: cython.p_int = self.others.items.data + 3 * k
            if self.other_counts.data[k] > self.counts.data[other[0]]:
                self.tags.data[other[0]] = other[1]
                self.counts.data[other[0]] = self.other_counts.data[k]
        for k in range(self.tags.size):
            if (
                self.is_useful.data[k]
                and self.counts.data[k] > cutoff
                and self.tags.data[k] != no_tag
            ):
                kept += 1
            else:
                self.tags.data[k] = -1
        return kept


@cython.final
@cython.cclass
class Chain:
    """Levels to try in turn. `last` is `None`, or the `tag` of a tagger of whole sentences."""

    levels = cython.declare(tuple, visibility="readonly")
    last = cython.declare(object, visibility="readonly")
    needs_history: cython.bint
    calls_user: cython.bint

    def __init__(self, levels: list[Level], last: Any) -> None:
        self.levels, self.last = tuple(levels), last
        level: Level
        for level in levels:
            self.needs_history |= level.needs_history
            self.calls_user |= level.calls_user

    @cython.cfunc
    @cython.inline
    def pair(
        self,
        tokens: list[Any],
        i: cython.Py_ssize_t,
        history: list[Any],
        last: list[Any],
        deciders: list[Any] | None,
    ) -> Any:
        """`last` keeps the last tagger's sentence, and `deciders` gains the level that answers."""
        k: cython.Py_ssize_t
        for k in range(len(self.levels)):
            found = cython.cast(Level, self.levels[k]).pair(tokens, i, history)
            if found is not None:
                if deciders is not None:
                    deciders.append(k)
                return found
        if deciders is not None:
            deciders.append(len(self.levels))
        if self.last is None:
            return None
        if not last:
            last.append(list(self.last(tokens)))
        return (_at(tokens, i), _at(last[0], i)[1])

    def tag_at(self, tokens: list[Any], i: int, history: list[Any]) -> Any:
        found = self.pair(tokens, i, history, [], None)
        return None if found is None else found[1]

    def tag(self, tokens: list[Any], deciders: list[Any] | None = None) -> list[Any]:
        tagged: list[Any] = tokens[:]
        is_filled: cython.bint = self.needs_history and not self.calls_user
        history: list[Any] = [None] * len(tagged) if is_filled else []
        last: list[Any] = []
        i: cython.Py_ssize_t
        for i in range(len(tagged)):
            found = self.pair(tokens, i, history, last, deciders)
            if found is None:
                found = (tagged[i], None)
            tagged[i] = found
            if is_filled:
                history[i] = cython.cast(tuple, found)[1]
            elif self.calls_user:
                history.append(cython.cast(tuple, found)[1])
        return tagged
