"""A corpus's items as one lazy, read-only list."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from threading import Lock
from typing import Any, TypeVar, overload

from syntagma.core.garbage import collector_paused

T = TypeVar("T")

_KEPT = 4_000_000  # Items. Past this, a view forgets the files that it read first.


def pieces(text: str, after: str = "\n") -> Iterator[str]:
    """Cut a text after matches of a pattern, into pieces that start small and grow."""
    search, start, size = re.compile(after).search, 0, 1 << 10
    while start < len(text):
        end = match.end() if (match := search(text, start + size)) else len(text)
        yield text[start:end]
        start, size = end, min(4 * size, 1 << 20)


def lines(text: str) -> Iterator[str]:
    """Return a text's lines, lazily, without their line feeds."""
    return chain.from_iterable(piece.removesuffix("\n").split("\n") for piece in pieces(text))


class CorpusView(Sequence[T]):
    """Reads a file only when, and as far as, its items are needed. A slice is a list."""

    def __init__(self, fileids: Sequence[str], read: Callable[[str], Iterable[T]]) -> None:
        self._fileids, self._read = fileids, read
        self._starts = [0]  # Of each file that has been measured, and of the next.
        self._kept: dict[int, tuple[list[T], Iterator[T] | None]] = {}  # Items, and any more.
        self._size, self._lock = 0, Lock()

    def _file(self, number: int, least: int) -> list[T]:
        """Return at least so many items of a file, or else all of them."""
        with self._lock:
            items, rest = self._kept.get(number, (None, None))
            if items is not None and (rest is None or len(items) >= least):
                return items
            # It is left out meanwhile, so that a file that fails never passes for a short one.
            self._size -= len(self._kept.pop(number, ((),))[0])
            while self._size > _KEPT:
                self._size -= len(self._kept.pop(next(iter(self._kept)))[0])
            with collector_paused():
                if items is None:
                    found = self._read(self._fileids[number])
                    items, rest = (found, None) if type(found) is list else ([], iter(found))
                if rest is not None:
                    wanted = max(least, 2 * len(items))
                    items += islice(rest, wanted - len(items))
                    rest = rest if len(items) == wanted else None
            self._kept[number] = items, rest
            self._size += len(items)
            if rest is None and number == len(self._starts) - 1:
                self._starts.append(self._starts[-1] + len(items))
            return items

    def _measure(self, past: int) -> int:
        """Read on until over `past` items are known, and return how many are."""
        known = self._starts[-1]
        while known <= past and (number := len(self._starts) - 1) < len(self._fileids):
            start = self._starts[number]
            known = start + len(self._file(number, past - start + 1))
        return known if known > past else self._starts[-1]

    def _batches(self, first: int = 0, done: int = 0) -> Iterator[list[T]]:
        for number in range(first, len(self._fileids)):
            while batch := self._file(number, done + 1)[done : 2 * done + 64]:
                yield batch
                done += len(batch)
            done = 0

    def __len__(self) -> int:
        return self._measure(1 << 62)

    def __bool__(self) -> bool:
        return self._measure(0) > 0

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self._batches())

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
            index -= self._starts[number]
            return self._file(number, index + 1)[index]
        if (key.step or 1) < 0:
            return list(self)[key]
        from_front = key.stop is not None and min(key.start or 0, key.stop) >= 0
        start, stop, step = key.indices(self._measure(key.stop - 1) if from_front else len(self))
        first = bisect_right(self._starts, start) - 1
        items = chain.from_iterable(self._batches(first, start - self._starts[first]))
        return list(islice(items, 0, max(stop - start, 0), step))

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
