"""Iterators too long to list."""

from collections.abc import Iterator
from typing import TypeVar

from syntagma.core.errors import LimitError

T = TypeVar("T")


class Unlistable(Iterator[T]):
    """Can be looped over, but raises `error` in `list()`, which would otherwise fill the memory."""

    def __init__(self, items: Iterator[T], error: LimitError) -> None:
        self._items, self._error = items, error

    def __next__(self) -> T:
        return next(self._items)

    def __length_hint__(self) -> int:
        raise self._error
