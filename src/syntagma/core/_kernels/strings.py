"""Numbering strings, with one look-up for each."""

from typing import Any

import cython
from cython.cimports.cpython.dict import PyDict_GetItemWithError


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
