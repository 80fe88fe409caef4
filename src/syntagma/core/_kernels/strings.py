"""Checking strings, and numbering them with one look-up for each."""

from collections.abc import Callable, Iterable
from typing import Any

import cython
from cython.cimports.cpython.dict import PyDict_GetItemWithError


@cython.boundscheck(True)  # Another thread might change the list.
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


def exact(items: Iterable[Any], convert: Callable[[Any], str]) -> list[str]:
    """Return the items, with `convert` called on each that is not exactly a `str`."""
    return [item if type(item) is str else convert(item) for item in items]
