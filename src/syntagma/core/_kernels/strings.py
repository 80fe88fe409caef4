"""Numbering a list of strings."""

import cython


def number(strings: list[str], codes: cython.int[::1]) -> list[str]:
    """Fill `codes`, which is as long as `strings`, and return the distinct strings in order."""
    table: dict[str, int] = {}
    for i in range(len(strings)):
        codes[i] = table.setdefault(strings[i], len(table))
    return list(table)
