"""Results that are lists of records, and show as tables."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from syntagma.core.tables import Table

T = TypeVar("T")

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}" if abs(value) >= 1 or not value else f"{value:.3g}"
    return " ".join(value) if isinstance(value, tuple) else str(value)


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""

    def cell(value: object) -> object:
        text = shown(value)
        return value if isinstance(value, int | float) else "'" * bool(_FORMULA.match(text)) + text

    cells = ([*map(cell, row)] for row in chain([header], rows))
    while batch := list(islice(cells, 1000)):
        stream = io.StringIO()
        csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows(batch)
        yield stream.getvalue()


class Rows(list[T]):
    """A list of tuples with a `header`. It prints, and shows in a notebook, as a table."""

    def __init__(
        self, header: Sequence[str], rows: Iterable[T] = (), *, right: Sequence[int] = ()
    ) -> None:
        super().__init__(rows)
        first: Any = self[0] if self else ()
        self.header = list(header)
        self.right = right or [i for i, cell in enumerate(first) if isinstance(cell, int | float)]

    def __getitem__(self, key: Any) -> Any:
        found = super().__getitem__(key)
        return Rows(self.header, found, right=self.right) if isinstance(key, slice) else found

    def table(self) -> Table:
        rows: list[Any] = self
        return Table(self.header, [[*map(shown, row)] for row in rows], self.right)

    def to_csv(self) -> str:
        rows: list[Any] = self
        return "".join(csv_lines(self.header, rows))

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table().to_html()


class Printed(list[T]):
    """The data of a call that prints, as NLTK's does. A prompt does not show it all again."""

    def __init__(self, items: Iterable[T], text: object) -> None:
        super().__init__(items)
        print(text)

    def __repr__(self) -> str:
        return f"<list of {len(self):,}>"

    def __str__(self) -> str:
        return list.__repr__(self)

    def _ipython_display_(self) -> None:
        """A notebook has shown the print."""
