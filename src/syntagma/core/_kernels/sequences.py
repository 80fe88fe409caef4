"""The loops of `util`."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import cython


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
