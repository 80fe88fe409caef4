"""Loops over the links of word alignments."""

from typing import Any

import cython


def read(text: str) -> list[tuple[int, int]] | None:
    """Return the pairs in `0-0 1-2`, or None if there is anything else."""
    pairs = []
    first: cython.longlong = -1
    number: cython.longlong = -1  # So far, or -1 before its first digit.
    for i in range(len(text) + 1):
        letter: cython.Py_UCS4 = text[i] if i < len(text) else " "
        if "0" <= letter <= "9" and number < 10**17:
            number = 10 * max(number, 0) + ord(letter) - 48
        elif letter == "-" and first < 0 <= number:
            first, number = number, -1
        elif not letter.isspace() or (first < 0) != (number < 0):
            return None
        elif number >= 0:
            pairs.append((first, number))
            first = number = -1
    return pairs


def inverted(links: Any) -> list[tuple[Any, ...]]:
    return [(x[1], x[0]) if len(x) == 2 else (x[1], x[0], *x[2:]) for x in links]
