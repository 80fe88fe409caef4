"""What loops over a document ask of each word: its labels, and its place in the tree."""

from collections.abc import Iterator
from typing import Any, Self

import cython
import numpy as np

from syntagma.doc.columns import Columns

_NOMINAL = cython.declare(frozenset, frozenset({"NOUN", "PROPN", "PRON"}))
_AFTER = cython.declare(tuple, ("flat", "goeswith"))
_BEFORE = cython.declare(frozenset, frozenset({"amod", "compound", "det", "nummod", *_AFTER}))


@cython.final
@cython.cclass
class _Opened:
    """A column whose buffer is held, since asking NumPy for one number costs more than a token."""

    source: object
    codes: cython.const[cython.int][:]
    names: object

    def __init__(self, source: Any) -> None:
        codes, self.names = source if isinstance(source, tuple) else (source, None)
        self.source, self.codes = source, np.asarray(codes, np.int32)

    @cython.cfunc
    @cython.boundscheck(True)
    def code(self, row: cython.Py_ssize_t) -> cython.int:
        return self.codes[row]


@cython.final
@cython.cclass
class OpenColumns:
    """The columns of one document that its tokens have read."""

    by_name: dict  # type: ignore[type-arg]

    def __init__(self) -> None:
        self.by_name = {}

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()

    @cython.cfunc
    def get(self, name: str, source: Any) -> _Opened:
        opened: _Opened = self.by_name.get(name)  # type: ignore[assignment]
        if opened is None or opened.source is not source:
            opened = self.by_name[name] = _Opened(source)
        return opened


@cython.cclass
class Row:
    """The compiled part of a `Token`."""

    _columns = cython.declare(object, visibility="readonly")
    _open: OpenColumns
    index = cython.declare(cython.Py_ssize_t, visibility="readonly")

    def __init__(self, columns: Columns, index: int) -> None:
        self._columns, self._open, self.index = columns, columns.open_columns, index

    def _through(self, stop: cython.Py_ssize_t) -> Iterator[Self]:
        """Yield the words from this one to the one before `stop`."""
        for index in range(self.index, stop):
            yield self._other(index)

    def __reduce__(self) -> tuple[type[Self], tuple[Columns, int]]:
        return type(self), (self._columns, self.index)

    @cython.cfunc
    def _other(self, index: cython.Py_ssize_t) -> Any:
        kind: type = type(self)
        row: Row = kind.__new__(kind)  # Cython makes this form a direct call.  # type: ignore[call-overload]
        row._columns, row._open, row.index = self._columns, self._open, index
        return row

    @cython.cfunc
    def _cell(self, name: str, column: Any) -> Any:
        opened = self._open.get(name, column)
        return opened.names[opened.code(self.index)]

    @cython.cfunc
    def _label(self, name: str) -> Any:
        labels: dict[str, Any] = self._columns.labels
        column = labels.get(name)
        return None if column is None else self._cell(name, column) or None

    @property
    def text(self) -> str:
        return self._cell("form", self._columns.words.forms)

    @property
    def lemma(self) -> str | None:
        return self._label("lemma")

    @property
    def upos(self) -> str | None:
        """The Universal Dependencies part of speech, such as `NOUN`."""
        return self._label("upos")

    @property
    def xpos(self) -> str | None:
        """The treebank's own tag, such as `NNS`."""
        return self._label("xpos")

    @property
    def deprel(self) -> str | None:
        """The relation to `head`, such as `nsubj`."""
        return self._label("deprel")

    @property
    def head(self) -> Self | None:
        """The word that this one depends on. The root has none."""
        numbers: dict[str, Any] = self._columns.numbers
        heads = numbers.get("head")
        head = -1 if heads is None else self._open.get("head", heads).code(self.index)
        return self._other(head) if head >= 0 else None

    @property
    def children(self) -> list[Self]:
        """The words that depend on this one, in the order of the text."""
        return [self._other(child) for child in _children(self._columns.dependents, self.index)]

    @property
    def subtree(self) -> list[Self]:
        """This word and all below it, in the order of the text."""
        dependents, found = self._columns.dependents, [self.index]
        for word in found:
            found += _children(dependents, word)
        found.sort()
        return [self._other(word) for word in found]


@cython.cfunc
@cython.boundscheck(True)
def _children(dependents: tuple[list[int], list[int]], word: cython.Py_ssize_t) -> list[int]:
    by_head: list[int] = dependents[0]
    firsts: list[int] = dependents[1]
    return by_head[firsts[word] : firsts[word + 1]]


@cython.boundscheck(True)
def noun_chunks(
    columns: Columns, start: cython.Py_ssize_t, stop: cython.Py_ssize_t
) -> list[tuple[int, int]]:
    """Return each noun or pronoun with its modifiers to the left and the rest of its name."""
    columns.require("head", "dependencies")
    columns.require("upos", "tags")
    if start >= stop:
        return []
    tags: list[str] = columns.strings("upos", start, stop)
    relations: list[str] = columns.strings("deprel", start, stop)
    heads: list[int] = columns.numbers["head"][start:stop].tolist()
    modifying = {relation for relation in set(relations) if _modifies(relation)}
    size = stop - start
    leftmost = list(range(size))  # Of each word's whole subtree.
    firsts, lasts, inner = leftmost.copy(), leftmost.copy(), [False] * size
    for word in range(size):
        head: cython.Py_ssize_t = heads[word]
        head -= start
        if word < head < size:
            leftmost[head] = min(leftmost[head], leftmost[word])
            if relations[word] in modifying:
                firsts[head] = min(firsts[head], leftmost[word])
        elif 0 <= head < size and relations[word].startswith(_AFTER):
            lasts[head], inner[word] = word, True
    chunks: list[tuple[int, int]] = []
    limit: cython.Py_ssize_t = size
    for word in range(size - 1, -1, -1):
        if word < limit and tags[word] in _NOMINAL and not inner[word]:
            chunks.append((start + firsts[word], start + min(lasts[word] + 1, limit)))
            limit = firsts[word]
    chunks.reverse()
    return chunks


@cython.cfunc
def _modifies(relation: str) -> cython.bint:
    """Only a possessor or a title among the nominal modifiers belongs to the base phrase."""
    return relation.partition(":")[0] in _BEFORE or relation in ("nmod:poss", "nmod:desc")
