"""What a parser did, step by step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from syntagma.core.tables import Table

MOST_STEPS = 200_000

_WIDEST_BAR = 40


class ChartStep(NamedTuple):
    """An inference. An item that is derived again keeps its number."""

    number: int
    rule: str
    start: int | None
    end: int | None
    item: str
    sources: tuple[int, ...] = ()


class StackStep(NamedTuple):
    """An action, with the stack and the unread tokens after it."""

    action: str
    stack: tuple[Any, ...]
    buffer: tuple[Any, ...]


Step = TypeVar("Step", bound=ChartStep | StackStep)


class Steps(list[Step]):
    """A list of steps that prints, and shows in a notebook, as a table.

    `chart` is the CKY triangle or the LR table, for the parsers that have one.
    """

    def __init__(self, steps: Iterable[Step], length: int, chart: Table | None = None) -> None:
        super().__init__(steps)
        self._length, self.chart = length, chart

    def table(self) -> Table:
        if stacks := [step for step in self if isinstance(step, StackStep)]:
            rows = [(s.action, _spaced(s.stack), _spaced(s.buffer)) for s in stacks]
            return Table(("Action", "Stack", "Buffer"), rows)
        chart = [step for step in self if isinstance(step, ChartStep)]
        return Table(
            ("No.", "Span", "Item", "Rule", "From"),
            [
                (str(s.number), self._span(s), s.item, s.rule, ", ".join(map(str, s.sources)))
                for s in chart
            ],
        )

    def _span(self, step: ChartStep) -> str:
        if step.start is None or step.end is None:
            return ""
        bar = "·" * step.start + "━" * (step.end - step.start) + "·" * (self._length - step.end)
        return f"{bar if self._length <= _WIDEST_BAR else ''} {step.start}-{step.end}".lstrip()

    def __repr__(self) -> str:
        return "\n\n".join(repr(table) for table in (self.chart, self.table()) if table)

    def to_html(self) -> str:
        return "<br>".join(table.to_html() for table in (self.chart, self.table()) if table)

    _repr_html_ = to_html


def _spaced(symbols: tuple[Any, ...]) -> str:
    return " ".join(map(str, symbols))


def triangle(tokens: Sequence[Any], entries: Iterable[tuple[str, int, int]]) -> Table:
    """Lay out (text, start, end) entries with a row for each start and a column for each end."""
    cells = defaultdict(list)
    for text, start, end in entries:
        cells[start, end].append(text)
    header = ["", *(f"{token} {end}" for end, token in enumerate(tokens, 1))]
    ends = range(1, len(tokens) + 1)
    return Table(
        header,
        [
            [str(start), *("\n".join(cells[start, end]) or "·" * (end > start) for end in ends)]
            for start in range(len(tokens))
        ],
    )
