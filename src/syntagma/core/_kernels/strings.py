"""Numbering and counting strings, with one look-up for each."""

from collections.abc import Iterable
from typing import Any

import cython
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals


def number(strings: list[Any], codes: cython.int[::1]) -> list[Any]:
    """Fill `codes`, which is as long as `strings`, and return the distinct strings in order."""
    table: dict[Any, int] = {}
    for i in range(len(strings)):
        found = PyDict_GetItemWithError(table, strings[i])
        if found:
            codes[i] = cython.cast(object, found)
        else:
            codes[i] = table[strings[i]] = len(table)
    return list(table)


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
