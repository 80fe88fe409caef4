"""What a database gives back: an answer, or the reason that there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from syntagma.core.errors import SyntagmaError
from syntagma.core.rows import Rows
from syntagma.core.tables import Table

Row = tuple[Any, ...]

_MOST_SHOWN = 50


class QuestionError(SyntagmaError, ValueError):
    """A question is declined, since any answer would be a guess."""

    words: Sequence[str] = ()  # Those that are not known.
    readings: Sequence["Answer"] = ()  # Those that are equally good, and disagree.


@dataclass(frozen=True, repr=False)
class Answer:
    """The rows that answer a question, and the query that found them.

    It is true if it has rows or, for a question of yes or no, if it is yes.
    """

    question: str
    sql: str
    parameters: tuple[object, ...]
    columns: list[str]
    rows: list[Row]
    steps: Rows[tuple[str, str, str]]
    truth: bool | None = None  # For a question of yes or no.

    def table(self) -> Table:
        def cell(value: object) -> str:
            if isinstance(value, bytes):
                return f"<{len(value):,} bytes>"
            return "" if value is None else f"{value:.12g}" if type(value) is float else str(value)

        rows = [[*map(cell, row)] for row in self.rows[:_MOST_SHOWN]]
        if (more := len(self.rows) - _MOST_SHOWN) > 0 or not rows:
            note = f"({more:,} more rows)" if rows else "(no rows)"
            rows.append([note, *[""] * (len(self.columns) - 1)])
        return Table(self.columns, rows, Rows(self.columns, self.rows[:1]).right)

    def to_csv(self) -> str:
        rows = ([("" if value is None else value) for value in row] for row in self.rows)
        return Rows(self.columns, rows).to_csv()

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        return bool(self.rows) if self.truth is None else self.truth

    def __repr__(self) -> str:
        return repr(self.table()) if self.truth is None else "yes" if self.truth else "no"

    def _repr_html_(self) -> str:
        return self.table().to_html() if self.truth is None else repr(self)
