# cython: boundscheck=True
"""Tagging from left to right through levels of backoff, and counting the contexts of one level.

A table is nested dicts: by a token's key, then by each earlier tag from the nearest, with `...`
before the sentence. It ends in (key, tag), which can be handed out as the tagged token.
"""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals

MOST_REMEMBERED = cython.declare(cython.Py_ssize_t, 100_000)


@cython.cfunc
@cython.inline
def _get(table: dict[Any, Any], key: Any) -> Any:
    found = PyDict_GetItemWithError(table, key)
    return cython.cast(object, found) if found else None


@cython.cclass
class Level:
    """Gives every token one tag. Its subclasses look at the token."""

    answer: Any

    def __init__(self, answer: Any) -> None:
        self.answer = answer

    @cython.ccall
    def pair(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        """Return (token, tag), or `None` to back off."""
        return None if self.answer is None else (tokens[i], self.answer)


@cython.cclass
class Asked(Level):
    """Calls a `choose_tag`."""

    @cython.ccall
    def pair(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        tag = self.answer(tokens, i, history)
        return None if tag is None else (tokens[i], tag)


@cython.cclass
class Remembered(Level):
    """Calls a `choose_tag` that reads only the word, once for each word."""

    memory: dict[Any, Any]

    def __init__(self, answer: Any) -> None:
        self.answer, self.memory = answer, {}

    @cython.ccall
    def pair(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        found = _get(self.memory, tokens[i])
        if found is None:
            if len(self.memory) >= MOST_REMEMBERED:
                self.memory.clear()
            found = self.memory[tokens[i]] = (tokens[i], self.answer(tokens, i, history))
        return None if cython.cast(tuple, found)[1] is None else found


@cython.final
@cython.no_gc
@cython.cclass
class _Tally:
    """The tags seen in one context. Most have one, and need no dict."""

    first: Any
    count: cython.Py_ssize_t
    others: dict[Any, Any]
    is_useful: cython.bint


@cython.final
@cython.cclass
class Table(Level):
    """The key is the token, or its `affix` if it has `shortest` letters, or what `context` says."""

    table: dict[Any, Any]
    depth: cython.Py_ssize_t
    affix: cython.Py_ssize_t
    shortest: cython.Py_ssize_t
    context: Any

    def __init__(
        self, table: dict[Any, Any], depth: int, affix: int, shortest: int, context: Any
    ) -> None:
        self.table, self.depth, self.context = table, depth, context
        self.affix, self.shortest = affix, shortest

    @cython.ccall
    def key(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        if self.context is not None:
            return self.context(tokens, i, history)
        token = tokens[i]
        if not self.affix:
            return token
        if len(token) < self.shortest:
            return None
        return token[: self.affix] if self.affix > 0 else token[self.affix :]

    @cython.ccall
    def pair(self, tokens: list[Any], i: cython.Py_ssize_t, history: list[Any]) -> Any:
        key = self.key(tokens, i, history)
        node = _get(self.table, key)
        back: cython.Py_ssize_t
        for back in range(1, self.depth + 1):
            if node is None:
                return None
            node = _get(node, history[i - back] if back <= i else ...)
        if node is None or (key is tokens[i] and type(key) is str):
            return node
        return (tokens[i], node[1])

    def train(self, sentences: list[Any], backoff: Chain, cutoff: Any) -> None:
        """Keep the commonest tag of each context in which `backoff` makes a mistake."""
        i: cython.Py_ssize_t
        back: cython.Py_ssize_t
        tally: _Tally
        node: dict[Any, Any]
        for sentence in sentences:
            PyErr_CheckSignals()
            pairs: list[Any] = sentence
            tokens = [cython.cast(tuple, pair)[0] for pair in pairs]
            history: list[Any] = []
            last: list[Any] = []
            for i in range(len(tokens)):
                tag, key = cython.cast(tuple, pairs[i])[1], self.key(tokens, i, history)
                if key is not None:
                    node = self.table
                    for back in range(1, self.depth + 1):
                        inner = _get(node, key)
                        if inner is None:
                            inner = node[key] = {}
                        node, key = inner, history[i - back] if back <= i else ...
                    tally = _get(node, key)
                    if tally is None:
                        tally = node[key] = _Tally.__new__(_Tally)
                        tally.first = tag
                    _count(tally, tag)
                    if not tally.is_useful:
                        guess = backoff.pair(tokens, i, history, last)
                        tally.is_useful = guess is None or guess[1] != tag
                history.append(tag)
        for key, inner in list(self.table.items()):
            _settle(self.table, key, inner, key, cutoff)


@cython.cfunc
@cython.inline
def _count(tally: _Tally, tag: Any) -> cython.int:
    if tag is tally.first or tag == tally.first:
        tally.count += 1
    elif tally.others is None:
        tally.others = {tag: 1}
    else:
        tally.others[tag] = tally.others.get(tag, 0) + 1
    return 0


@cython.cfunc
def _settle(parent: dict[Any, Any], key: Any, node: Any, root: Any, cutoff: Any) -> cython.int:
    """Put tags in place of the tallies under a node. Of tied tags, the first seen wins."""
    if type(node) is dict:
        for inner in list(node):
            _settle(node, inner, node[inner], root, cutoff)
        if not node:
            del parent[key]
        return 0
    tally: _Tally = node
    best, most = tally.first, cython.cast(object, tally.count)
    if tally.others is not None:
        for tag, count in tally.others.items():
            if count > most:
                best, most = tag, count
    if tally.is_useful and most > cutoff and best is not None:
        parent[key] = (root, best)
    else:
        del parent[key]
    return 0


@cython.final
@cython.cclass
class Chain:
    """Levels to try in turn. `last` is `None`, or the `tag` of a tagger of whole sentences."""

    levels = cython.declare(list, visibility="readonly")
    last = cython.declare(object, visibility="readonly")
    needs_history: cython.bint

    def __init__(self, levels: list[Level], last: Any) -> None:
        self.levels, self.last = levels, last
        self.needs_history = False
        for level in levels:
            if type(level) is Table:
                table: Table = level
                self.needs_history |= table.depth > 0 or table.context is not None
            else:
                self.needs_history |= type(level) is Asked

    @cython.ccall
    def pair(
        self,
        tokens: list[Any],
        i: cython.Py_ssize_t,
        history: list[Any],
        last: list[Any],
        deciders: list[Any] | None = None,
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
            last.append(self.last(tokens))
        return (tokens[i], last[0][i][1])

    def tag(self, tokens: list[Any], deciders: list[Any] | None = None) -> list[Any]:
        tagged: list[Any] = [None] * len(tokens)
        history: list[Any] = []
        last: list[Any] = []
        i: cython.Py_ssize_t
        for i in range(len(tagged)):
            found = self.pair(tokens, i, history, last, deciders)
            if found is None:
                found = (tokens[i], None)
            tagged[i] = found
            if self.needs_history:
                history.append(cython.cast(tuple, found)[1])
        return tagged
