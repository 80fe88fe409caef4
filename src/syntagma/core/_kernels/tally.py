"""A dictionary of counts that knows their sum."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

import cython
from cython.cimports.cpython.dict import (
    PyDict_DelItem,
    PyDict_GetItemWithError,
    PyDict_Next,
    PyDict_SetItem,
)
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.object import PyObject

_COUNT = itemgetter(1)


@cython.final
@cython.no_gc
@cython.cclass
class _Count:
    value: cython.Py_ssize_t


def count(items: Iterable[Any]) -> dict[Any, Any]:
    """Return how often each item occurs, in the order of first occurrence."""
    table: dict[Any, Any] = {}
    seen: cython.Py_ssize_t
    for seen, item in enumerate(items):
        found = PyDict_GetItemWithError(table, item)
        if found:
            cython.cast(_Count, found).value += 1
        else:
            table[item] = _Count.__new__(_Count)
        if not seen & 0xFFFF:
            PyErr_CheckSignals()
    for item, repeats in table.items():
        table[item] = cython.cast(_Count, repeats).value + 1
    return table


@cython.cclass
class Tally(dict):  # type: ignore[type-arg]
    """Every change forgets the sum, so that asking for it in a loop costs nothing."""

    known_total: object

    def __getitem__(self, sample: Any) -> Any:
        found = PyDict_GetItemWithError(self, sample)
        return cython.cast(object, found) if found else 0

    def __setitem__(self, sample: Any, times: Any) -> None:
        self.known_total = None
        PyDict_SetItem(self, sample, times)

    def __delitem__(self, sample: Any) -> None:
        self.known_total = None
        if PyDict_GetItemWithError(self, sample):
            PyDict_DelItem(self, sample)

    def _changed(self) -> None:
        self.known_total = None

    @cython.ccall
    def N(self) -> Any:
        """Return the number of outcomes."""
        if self.known_total is None:
            self.known_total = sum(self.values())
        return self.known_total

    def freq(self, sample: Any) -> Any:
        """Return the sample's share of the outcomes."""
        return self[sample] / (self.N() or 1)

    def most_common(self, n: Any = None) -> list[tuple[Any, Any]]:
        """Return the `n` commonest samples, or all, with their counts. Ties keep their order."""
        if n is None or not 0 < 4 * n < len(self):
            return sorted(self.items(), key=_COUNT, reverse=True)[: n and max(n, 0)]
        best: list[tuple[Any, Any]] = []
        room: cython.Py_ssize_t = n
        floor: Any = None
        place: cython.Py_ssize_t = 0
        key: cython.pointer[PyObject] = cython.NULL
        value: cython.pointer[PyObject] = cython.NULL
        while PyDict_Next(self, cython.address(place), cython.address(key), cython.address(value)):
            times = cython.cast(object, value)
            if type(times) is int and type(floor) is int and times <= floor:
                continue  # Most samples are never fetched from memory.
            sample = cython.cast(object, key)
            if floor is None or times > floor:
                best.append((sample, times))
                if len(best) == 2 * room:
                    best = sorted(best, key=_COUNT, reverse=True)[:room]
                    floor = best[room - 1][1]
        return sorted(best, key=_COUNT, reverse=True)[:room]
