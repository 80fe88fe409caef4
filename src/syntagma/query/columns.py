"""A column as an index stores it: sorted names, and for words and lemmas the rows of each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from syntagma.core.arrays import Numbers, ranges
from syntagma.core.container import Arrays
from syntagma.patterns import Column
from syntagma.query._kernels.names import fitting

_END = "\0"
_PREFIX, _SUFFIX = re.compile(r"[A-Za-z]+(?![?*{])"), re.compile(r"(?<=[*+?.)\]])[A-Za-z]+\Z")
_WILDCARDS = re.compile(r"[\w'’-]*(?:\.\*[\w'’-]*)+")  # As in un.*able, which needs no `re`.


def to_arrays(name: str, codes: Numbers, names: Sequence[str], postings: bool) -> Arrays:
    """Sort the names without regard to case, so that a word's spellings are neighbours."""
    order = sorted(range(len(names)), key=[each.lower() for each in names].__getitem__)
    ranks = np.empty(len(names), np.min_scalar_type(len(names)))
    ranks[order] = np.arange(len(names))
    codes = ranks.take(codes)
    joined = "".join([names[i].replace(_END, " ") + _END for i in order])
    spellings = np.frombuffer(joined.encode("utf-8", "surrogatepass"), np.uint8)
    bounds = np.concatenate([[0], np.flatnonzero(spellings == 0) + 1])
    arrays = {name: codes, f"{name}.names": spellings, f"{name}.bounds": bounds}
    if postings:
        keys = codes.astype(np.int64)
        firsts = np.bincount(keys + 1, minlength=len(names) + 1).cumsum()
        keys <<= 32
        keys |= np.arange(len(keys), dtype=np.int32)
        keys.sort()
        arrays |= {f"{name}.rows": keys.astype(np.int32), f"{name}.firsts": firsts}
    return arrays


def _split(spellings: Any) -> list[str]:
    return str(spellings, "utf-8", "surrogatepass").split(_END)[:-1]


class _Names(Sequence[str]):
    """Decodes a name when it is asked for."""

    def __init__(self, spellings: Numbers, bounds: Numbers) -> None:
        self._bytes, self._bounds = spellings.data, bounds

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, index: Any) -> Any:
        spelling = self._bytes[self._bounds.item(index) : self._bounds.item(index + 1) - 1]
        return str(spelling, "utf-8", "surrogatepass")

    def __iter__(self) -> Iterator[str]:
        return iter(_split(self._bytes))


class StoredColumn(Column):
    def __init__(self, arrays: Arrays, name: str) -> None:
        self._spellings, self._bounds = arrays[f"{name}.names"], arrays[f"{name}.bounds"]
        super().__init__(arrays[name], _Names(self._spellings, self._bounds))
        self._rows, self._firsts = arrays.get(f"{name}.rows"), arrays.get(f"{name}.firsts")

    def spelled(self, literal: str, any_case: bool) -> Sequence[int]:
        first = bisect_left(self.names, literal.lower(), key=str.lower)
        stop = bisect_right(self.names, literal.lower(), first, key=str.lower)
        return [i for i in range(first, stop) if any_case or self.names[i] == literal]

    def matching(self, expression: re.Pattern[str]) -> Numbers:
        """Try `re` only on the names that have the letters at the ends of the expression."""
        source, any_case = expression.pattern, bool(expression.flags & re.IGNORECASE)
        has_other_cases = any(x.lower() != x.upper() for x in source if not x.isascii())
        if _WILDCARDS.fullmatch(source) and not (any_case and has_other_cases):
            return self._fitting(source.split(".*"), any_case)
        ends = [end[0] if end else "" for end in (_PREFIX.match(source), _SUFFIX.search(source))]
        if "|" in source or "(?" in source or not any(ends):
            return super().matching(expression)
        numbers = self._fitting(ends, any_case)
        starts = self._bounds[numbers]
        names = _split(self._spellings[ranges(starts, self._bounds[numbers + 1] - starts)])
        return np.compress([*map(bool, map(expression.fullmatch, names))], numbers)

    def _fitting(self, pieces: list[str], any_case: bool) -> Numbers:
        encoded = [(piece.lower() if any_case else piece).encode() for piece in pieces]
        return fitting(self._spellings, self._bounds, encoded, any_case)  # type: ignore[no-any-return]

    @cached_property
    def counts(self) -> Numbers:
        """How many rows have each name."""
        if self._firsts is None:
            return np.bincount(self.codes, minlength=len(self.names))
        return np.diff(self._firsts)

    def estimate(self, numbers: Numbers) -> float:
        if self._firsts is None:
            return super().estimate(numbers)
        return int((self._firsts[numbers + 1] - self._firsts[numbers]).sum())

    def rows(self, numbers: Numbers) -> Numbers:
        if self._rows is None or self._firsts is None:
            return super().rows(numbers)
        if len(numbers) > 1 and self.estimate(numbers) + 100 * len(numbers) > len(self.codes) / 8:
            return super().rows(numbers)  # A scan is quicker than such a merge.
        runs = [self._rows[self._firsts[i] : self._firsts[i + 1]] for i in numbers.tolist()]
        return runs[0] if len(runs) == 1 else np.sort(np.concatenate([self._rows[:0], *runs]))
