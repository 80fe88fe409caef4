"""Tagging from left to right through levels of backoff, and counting the contexts of one level.

A level answers with a (token, tag) tuple. Those of strings are made once, and handed out again.
"""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.list import PyList_GET_ITEM
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.core._kernels.memory import prefetch, text_code, untrack
from cython.cimports.syntagma.fst._kernels.keys import Keys, append

MOST_REMEMBERED = cython.declare(cython.Py_ssize_t, 100_000)

# A context's hash is odd if it is made only of strings. Then its 63 other bits identify it.
Slot = cython.struct(code=cython.ulonglong, row=cython.int)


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


@cython.cfunc
@cython.inline
def _mixed(code: cython.ulonglong, part: Any) -> cython.ulonglong:
    factor: cython.ulonglong = 0x5851F42D4C957F2D
    own: cython.ulonglong
    is_plain: cython.bint = cython.sizeof(cython.Py_hash_t) >= 8
    if type(part) is str:
        own = text_code(part)
    elif part is ... or part is None:
        own = 1 + (part is None)
    else:
        own, is_plain = hash(part) ^ (len(part) if isinstance(part, str) else 0), False
    return ((code >> 1) + own) * factor << 1 | code & is_plain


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
    cells: list[Any]  # For each row: its key, and its tags with the nearest first.
    pairs: list[Any]  # For each row: its answer, once used.
    slots: Ints  # Of `Slot`s. A free one has the row -1.
    mask: cython.uint
    count: cython.int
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
        if type(token) is str:  # This way makes no slice object.
            word: str = token
            return word[: self.affix] if self.affix > 0 else word[max(len(word) + self.affix, 0) :]
        return token[: self.affix] if self.affix > 0 else token[self.affix :]

    @cython.cfunc
    @cython.inline
    def code(self, key: Any, i: cython.Py_ssize_t, history: list[Any]) -> cython.ulonglong:
        code: cython.ulonglong = _mixed(1, key)
        back: cython.int
        for back in range(1, self.depth + 1):
            code = _mixed(code, _before(history, i, back))
        return code

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def slot(self, code: cython.ulonglong, tries: cython.uint) -> cython.pointer[Slot]:
        return cython.cast(cython.pointer[Slot], self.slots.data) + (
            (code >> 32) + tries & self.mask
        )

    @cython.cfunc
    def holds(
        self, row: cython.Py_ssize_t, key: Any, i: cython.Py_ssize_t, history: list[Any]
    ) -> cython.bint:
        first: cython.Py_ssize_t = row * (self.depth + 1)
        back: cython.int
        for back in range(self.depth + 1):
            if not _same(self.cells[first + back], _before(history, i, back) if back else key):
                return False
        return True

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-2, check=False)
    def find(
        self, key: Any, i: cython.Py_ssize_t, history: list[Any], adds: cython.bint
    ) -> cython.int:
        """Return the row of a context, which is -1 if it is new and not to be added."""
        code: cython.ulonglong = self.code(key, i, history)
        tries: cython.uint = 0
        while True:
            slot: cython.pointer[Slot] = self.slot(code, tries)
            if slot.row < 0:
                break
            if slot.code ^ code < 2 and (
                slot.code & code & 1 or self.holds(slot.row, key, i, history)
            ):
                return slot.row
            tries += 1
        if not adds:
            return -1
        self.cells.append(key)
        back: cython.int
        for back in range(1, self.depth + 1):
            self.cells.append(_before(history, i, back))
        self.slot(code, tries)[0] = Slot(code, self.count)
        self.count += 1
        if 2 * cython.cast(cython.uint, self.count) > self.mask:
            self.spread((4 if self.mask < 1 << 20 else 2) * (self.mask + 1))
        return self.count - 1

    @cython.cfunc
    def spread(self, size: cython.int) -> cython.int:
        """Place the rows in `size` slots, which is a power of two."""
        old, fresh = self.slots, Ints()
        fresh.add(size * (cython.sizeof(Slot) // 4))
        memset(fresh.data, 255, size * cython.sizeof(Slot))
        self.slots, self.mask = fresh, size - 1
        slots = cython.cast(cython.pointer[Slot], old.data)
        for k in range(old.size // (cython.sizeof(Slot) // 4)):
            if slots[k].row >= 0:
                tries: cython.uint = 0
                while self.slot(slots[k].code, tries).row >= 0:
                    tries += 1
                self.slot(slots[k].code, tries)[0] = slots[k]
        return 0

    @cython.cfunc
    def pair(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        token = _at(tokens, i)
        key = self.key(tokens, i, history) if self.affix or self.context is not None else token
        row: cython.Py_ssize_t = self.find(key, i, history, False)
        if not 0 <= row < len(self.pairs):
            return None
        is_shared: cython.bint = key is token and type(key) is str
        found = self.pairs[row]
        if found is not None and is_shared:
            return found
        if self.best.data[row] < 0:
            return None
        tag = self.names[self.best.data[row]]
        found = (token, tag)
        if is_shared:
            self.pairs[row] = found
            if type(tag) is str:
                untrack(cython.cast(cython.p_void, found))  # As the collector would.
        return found

    def fill(self, rows: list[Any]) -> None:
        """Take what `rows` returns: (earlier tags, key, tag)."""
        self.cells, self.pairs, self.slots, self.best, self.count = [], [], Ints(), Ints(), 0
        self.spread(256)
        numbers: dict[Any, Any] = {}
        for earlier, key, tag in rows:
            if self.find(key, len(earlier), list(earlier), True) == self.best.size:
                append(self.best, _number(numbers, tag))
        self.names, self.pairs = list(numbers), [None] * self.best.size

    def rows(self) -> list[tuple[tuple[Any, ...], Any, Any]]:
        rows = []
        row: cython.Py_ssize_t
        for row in range(self.best.size):
            if self.best.data[row] >= 0:
                cells = self.cells[row * (self.depth + 1) : (row + 1) * (self.depth + 1)]
                tags = [tag for tag in cells[:0:-1] if tag is not ...]
                rows.append((tuple(tags), cells[0], self.names[self.best.data[row]]))
        return rows

    def train(self, sentences: list[Any], backoff: Chain, cutoff: cython.double) -> None:
        """Keep the commonest tag of each context in which `backoff` makes a mistake."""
        self.fill([])
        tallies = _Tallies()
        has_backoff: cython.bint = bool(backoff.levels) or backoff.last is not None
        i: cython.Py_ssize_t
        calls_user: cython.bint = self.calls_user or backoff.calls_user
        for sentence in sentences:
            PyErr_CheckSignals()
            pairs: list[Any] = sentence
            tokens, tags = pairs[:], pairs[:]
            for i in range(len(tokens)):
                tokens[i], tags[i] = cython.cast(tuple, tokens[i])
                prefetch(PyList_GET_ITEM(tokens, i))
            for i in range(0 if self.affix or self.calls_user else len(tokens)):
                prefetch(self.slot(self.code(tokens[i], i, tags), 0))
            history: list[Any] = [] if calls_user else tags
            last: list[Any] = []
            for i in range(len(tags)):
                tag = tags[i]
                key = self.key(tokens, i, history) if self.affix or calls_user else _at(tokens, i)
                if key is not None:
                    row: cython.int = self.find(key, i, history, True)
                    tallies.add(row, tag)
                    if not tallies.is_useful.data[row]:
                        guess = (
                            backoff.pair(tokens, i, history, last, None) if has_backoff else None
                        )
                        tallies.is_useful.data[row] = guess is None or guess[1] != tag
                if calls_user:
                    history.append(tag)
        kept: cython.int = tallies.settle(cutoff)
        self.best, self.names, self.pairs = tallies.tags, tallies.names, [None] * tallies.tags.size
        if 4 * kept < self.best.size:
            self.fill(self.rows())
        elif 4 * cython.cast(cython.uint, self.count) < self.mask > 255:
            self.spread((self.mask + 1) // 2)  # A look-up mostly waits for its slot.


@cython.final
@cython.cclass
class _Tallies:
    """The first tag of each context with its count, and apart from those, the other tags."""

    numbers: dict[Any, Any]
    names: list[Any]
    tags: Ints
    counts: Ints
    is_useful: Ints
    others: Keys
    other_counts: Ints

    def __init__(self) -> None:
        self.tags, self.counts, self.is_useful = Ints(), Ints(), Ints()
        self.others, self.other_counts, self.numbers, self.names = Keys(), Ints(), {}, []

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def add(self, row: cython.int, name: Any) -> cython.int:
        is_usual: cython.bint = row < self.tags.size and self.names[self.tags.data[row]] is name
        tag: cython.int = self.tags.data[row] if is_usual else _number(self.numbers, name)
        if tag == len(self.names):
            self.names.append(name)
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
    def settle(self, cutoff: cython.double) -> cython.int:
        """Leave the best tags, or -1, in `tags`, and count them. A tie goes to the first seen."""
        k: cython.int
        kept: cython.int = 0
        no_tag: cython.int = self.numbers.get(None, -1)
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
            prefetch(PyList_GET_ITEM(tagged, i))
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
