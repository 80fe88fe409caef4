"""Strings as integers: a table that numbers them, and a column of such numbers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core._kernels.strings import number


class StringTable(dict[str, int]):
    """Numbers each string when it is first looked up. Its owner decides how long it lives.

    >>> table = StringTable()
    >>> table["rose"], table["is"], table["rose"], list(table)
    (0, 1, 0, ['rose', 'is'])
    """

    def __missing__(self, string: str) -> int:
        code = self[string] = len(self)
        return code

    def renumbered(self, labels: "Labels") -> NDArray[np.int32]:
        """Return a column's rows as this table numbers them."""
        numbers = np.fromiter(map(self.__getitem__, labels.names), np.int32, len(labels.names))
        return numbers[labels.codes]


class Labels(NamedTuple):
    """A column of strings: row `i` holds `names[codes[i]]`. The empty string means no value."""

    codes: NDArray[np.int32]
    names: Sequence[str]

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        listed = strings if type(strings) is list else list(strings)
        codes = np.empty(len(listed), np.int32)
        return cls(codes, number(listed, codes))

    def at(self, row: int) -> str:
        return self.names[self.codes.item(row)]

    def strings(self, start: int = 0, stop: int | None = None) -> list[str]:
        names = self.names
        return [names[code] for code in self.codes[start:stop].tolist()]
