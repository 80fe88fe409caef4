"""The loops of `util` and `tagsets`."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

import cython
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.cpython.tuple import PyTuple_New, PyTuple_SET_ITEM


@cython.final
@cython.cclass
class Windows:
    """Each run of `size` adjacent items. Only the last is kept."""

    items: Any
    last: tuple[Any, ...] | None
    size: cython.Py_ssize_t

    def __init__(self, items: Iterable[Any], size: cython.Py_ssize_t) -> None:
        self.items, self.size = iter(items), size

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> tuple[Any, ...]:
        if self.last is None:
            self.last = tuple([next(self.items) for _ in range(self.size)])
            return self.last
        coming, last = next(self.items), self.last
        window = PyTuple_New(self.size)
        for i in range(self.size):
            item = last[i + 1] if i + 1 < self.size else coming
            Py_INCREF(item)
            PyTuple_SET_ITEM(window, i, item)
        self.last = window
        return window


def distinct(items: Iterable[Any]) -> list[Any]:
    seen: set[Any] = set()
    found: list[Any] = []
    for item in items:
        seen.add(item)
        if len(seen) > len(found):
            found.append(item)
    return found


def group(pairs: Iterable[Any], groups: Any) -> None:
    """Add each value to its key's list in a dictionary."""
    for key, value in pairs:
        values = cython.cast(dict, groups).get(key)
        if values is None:
            groups[key] = [value]
        else:
            values.append(value)


def count_of(items: list[Any], wanted: Any) -> int:
    """As `list.count`. Most strings differ from another in length, which is quick to see."""
    total: cython.Py_ssize_t = 0
    size: cython.Py_ssize_t = len(cython.cast(str, wanted)) if type(wanted) is str else -1
    for item in items:
        if size < 0 or type(item) is not str or len(cython.cast(str, item)) == size:
            total += 1 if item is wanted or item == wanted else 0
    return total


def runs(
    items: tuple[Any, ...], least: cython.Py_ssize_t, most: cython.Py_ssize_t
) -> Iterator[Any]:
    start: cython.Py_ssize_t
    stop: cython.Py_ssize_t
    for start in range(len(items)):
        for stop in range(start + least, min(start + most, len(items)) + 1):
            yield items[start:stop]


def choices(items: tuple[Any, ...], n: object, span: cython.Py_ssize_t) -> Iterator[Any]:
    """Yield each item with each `n` of the `span` items that follow it."""
    start: cython.Py_ssize_t
    rest: tuple[Any, ...]
    for start in range(len(items)):
        first = (items[start],)
        for rest in combinations(items[start + 1 : start + 1 + span], n):  # type: ignore[call-overload]
            yield first + rest


def leaves(nested: Any) -> list[Any]:
    found, waiting = [], [iter(nested)]
    while waiting:
        for item in waiting[len(waiting) - 1]:
            if isinstance(item, list) or isinstance(item, tuple):  # noqa: SIM101
                waiting.append(iter(item))
                break
            found.append(item)
        else:
            waiting.pop()
    return found


@cython.cfunc
def _exact(text: Any) -> str:
    return text if type(text) is str else str.__str__(text)


def chunks_of(tags: Iterable[Any]) -> list[tuple[int, int, str]]:
    chunks: list[tuple[int, int, str]] = []
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = -1  # Of the last span, if it may go on.
    i: cython.Py_ssize_t
    kind = ""
    for i, given in enumerate(tags):
        if len(given) < 3:
            continue
        tag = _exact(given)
        mark: cython.Py_UCS4 = tag[0]
        label = tag[2:]
        if i == end and mark in "IEL" and label == kind:
            chunks[len(chunks) - 1] = start, i + 1, kind
        else:
            start, kind = i, label
            chunks.append((i, i + 1, label))
        end = -1 if mark in "ELSU" else i + 1
    return chunks


def first_stray_tag(tags: list[Any]) -> int:
    """Return the place of the first that is not `O` or a label after a mark, or else -1."""
    for i, given in enumerate(tags):
        tag = _exact(given) if isinstance(given, str) else ""
        if tag != "O" and not (len(tag) > 2 and tag[0] in "BIESLU" and tag[1] == "-"):
            return i
    return -1
