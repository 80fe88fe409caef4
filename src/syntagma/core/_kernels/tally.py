"""Counting, a dictionary of counts that knows their sum, and shares of counts."""

import copyreg
from collections.abc import Iterable, Mapping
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
from cython.cimports.cpython.long import PyLong_AsLongAndOverflow
from cython.cimports.cpython.object import PyObject

_COUNT = itemgetter(1)
MOST_PICKED = cython.declare(cython.Py_ssize_t, 256)  # For more, all are sorted.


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

    @cython.cfunc
    @cython.final
    def _total(self) -> Any:
        if self.known_total is None:
            self.known_total = sum(self.values())
        return self.known_total

    def N(self) -> Any:
        """Return the number of outcomes."""
        return self._total()

    def freq(self, sample: Any) -> Any:
        """Return the sample's share of the outcomes."""
        return self[sample] / (self._total() or 1)

    def hapaxes(self) -> list[Any]:
        """Return the samples that occur once."""
        return [sample for sample, times in cython.cast(dict, self).items() if times == 1]

    def most_common(self, n: Any = None) -> list[tuple[Any, Any]]:
        """Return the `n` commonest samples, or all, with their counts. Ties keep their order."""
        best = _picked(self, n) if n is not None and 0 < n <= MOST_PICKED else None
        return best or sorted(self.items(), key=_COUNT, reverse=True)[: n and max(n, 0)]


@cython.cfunc
def _picked(counts: Any, room: cython.Py_ssize_t) -> list[tuple[Any, Any]] | None:
    """Keep the best in order, in one pass that runs no Python. It takes only whole numbers."""
    times = cython.declare(cython.Py_ssize_t[257])
    samples = cython.declare(cython.p_void[257])
    size: cython.Py_ssize_t = 0
    place: cython.Py_ssize_t = 0
    overflow: cython.int = 0
    key: cython.pointer[PyObject] = cython.NULL
    value: cython.pointer[PyObject] = cython.NULL
    while PyDict_Next(counts, cython.address(place), cython.address(key), cython.address(value)):
        if type(cython.cast(object, value)) is not int:
            return None
        own = PyLong_AsLongAndOverflow(cython.cast(object, value), cython.address(overflow))
        if overflow:
            return None
        at = size
        while at and times[at - 1] < own:
            times[at], samples[at] = times[at - 1], samples[at - 1]
            at -= 1
        times[at], samples[at], size = own, key, min(size + 1, room)
    held = [cython.cast(object, samples[i]) for i in range(size)]
    return [(held[i], times[i]) for i in range(size)]


def positive(counts: Mapping[Any, Any]) -> dict[Any, Any]:
    return {sample: times for sample, times in counts.items() if times > 0}


@cython.cclass
class Shares:
    """Probabilities of the form (weight + added) / divisor. An unlisted sample weighs `rest`."""

    weights: dict[Any, Any]
    rest: cython.double
    added: cython.double
    divisor: cython.double

    def _share(
        self, weights: dict[Any, Any], divisor: float, added: float = 0, rest: float = 0
    ) -> None:
        self.weights, self.divisor, self.added, self.rest = weights, divisor or 1, added, rest

    def prob(self, sample: Any) -> float:
        found = PyDict_GetItemWithError(self.weights, sample)
        weight: cython.double = cython.cast(object, found) if found else self.rest
        return (weight + self.added) / self.divisor

    def __reduce__(self) -> tuple[Any, ...]:
        state = vars(self), self.weights, self.divisor, self.added, self.rest
        return vars(copyreg)["__newobj__"], (type(self),), state

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state[0])
        self._share(*state[1:])
