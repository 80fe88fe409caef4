"""A corpus's items as one lazy, read-only list."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from threading import Lock
from typing import Any, TypeVar, overload

from syntagma.core.garbage import collector_paused

T = TypeVar("T")

_KEPT = 4_000_000  # Items. Past this, a view forgets the files that it read first.


class CorpusView(Sequence[T]):
    """Reads a file only when its items are needed. A slice is a list."""

    def __init__(self, fileids: Sequence[str], read: Callable[[str], list[T]]) -> None:
        self._fileids, self._read = fileids, read
        self._starts = [0]  # Of each file that has been measured, and of the next.
        self._kept: dict[int, list[T]] = {}
        self._size, self._lock = 0, Lock()

    def _file(self, number: int) -> list[T]:
        with self._lock:
            if number not in self._kept:
                while self._size > _KEPT:
                    self._size -= len(self._kept.pop(next(iter(self._kept))))
                with collector_paused():
                    self._kept[number] = self._read(self._fileids[number])
                self._size += len(self._kept[number])
                if number == len(self._starts) - 1:
                    self._starts.append(self._starts[-1] + len(self._kept[number]))
            return self._kept[number]

    def _measure(self, past: float) -> int:
        """Read on until over `past` items are known, and return how many are."""
        while self._starts[-1] <= past and len(self._starts) <= len(self._fileids):
            self._file(len(self._starts) - 1)
        return self._starts[-1]

    def __len__(self) -> int:
        return self._measure(float("inf"))

    def __bool__(self) -> bool:
        return self._measure(0) > 0

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(map(self._file, range(len(self._fileids))))

    @overload
    def __getitem__(self, key: int) -> T: ...
    @overload
    def __getitem__(self, key: slice) -> list[T]: ...
    def __getitem__(self, key: int | slice) -> T | list[T]:
        if not isinstance(key, slice):
            index = key + len(self) if key < 0 else key
            if not 0 <= index < self._measure(index):
                raise IndexError(f"there is no item {key} among these {len(self)}")
            number = bisect_right(self._starts, index) - 1
            return self._file(number)[index - self._starts[number]]
        if (key.step or 1) < 0:
            return list(self)[key]
        from_front = key.stop is not None and min(key.start or 0, key.stop) >= 0
        start, stop, step = key.indices(self._measure(key.stop - 1) if from_front else len(self))
        first = bisect_right(self._starts, start) - 1
        items = chain.from_iterable(map(self._file, range(first, len(self._fileids))))
        offset = self._starts[first]
        return list(islice(items, start - offset, max(start, stop) - offset, step))

    def __add__(self, other: Iterable[T]) -> list[T]:
        return [*self, *other]

    def __radd__(self, other: Iterable[T]) -> list[T]:
        return [*other, *self]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | CorpusView) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        shown: list[str] = []
        for item in self:
            if len(shown) > 1 and len(", ".join([*shown, repr(item)])) > 55:
                return f"[{', '.join(shown)}, ...]"
            shown.append(repr(item))
        return f"[{', '.join(shown)}]"
