"""Rows of text, as aligned lines and as HTML."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syntagma.core.drawing import element, escape, scrolling

_CELL = (
    "text-align:left;vertical-align:top;padding:.15em .6em;white-space:pre;border:1px solid #8884"
)


def cells(text: str) -> int:
    """Return the room that text takes on a terminal, where 猫 is wide and a mark has no width."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def aligned(columns: Sequence[Sequence[str]], widest: int = 1000) -> Iterator[str]:
    """Return the lines of a table. A cell over `widest` pushes only its own row out of line."""
    layout = []
    padded = list(columns)
    for i, column in enumerate(columns):
        if all(map(str.isascii, column)):
            layout.append(f"%-{min(max(map(len, column)), widest)}s")
        else:
            width = min(max(map(cells, column)), widest)
            padded[i] = [cell + " " * (width - cells(cell)) for cell in column]
            layout.append("%s")
    return map(str.rstrip, map("  ".join(layout).__mod__, zip(*padded, strict=True)))


class Table(NamedTuple):
    """A header and rows of strings. A cell may have several lines.

    >>> Table(["Word", "Tag"], [["dogs", "NNS"]])
    Word  Tag
    dogs  NNS
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    right: Sequence[int] = ()  # The columns that line up on the right.

    def __repr__(self) -> str:
        columns: list[list[str]] = [[] for _ in self.header]
        for row in [self.header, *self.rows]:
            split = [cell.split("\n") for cell in row]
            height = max(map(len, split))
            for column, lines in zip(columns, split, strict=True):
                column += lines + [""] * (height - len(lines))
        for column in (columns[number] for number in self.right):
            width = max(map(cells, column))
            column[:] = [" " * (width - cells(cell)) + cell for cell in column]
        return "\n".join(aligned(columns))

    def to_html(self) -> str:
        def line(tag: str, row: Sequence[str]) -> str:
            styles = (_CELL + ";text-align:right" * (i in self.right) for i in range(len(row)))
            return element(
                "tr", "".join(element(tag, escape(cell), style=next(styles)) for cell in row)
            )

        lines = [line("th", self.header), *(line("td", row) for row in self.rows)]
        style = "border-collapse:collapse;font:13px ui-monospace,monospace"
        return scrolling(element("table", "".join(lines), style=style))

    def _repr_html_(self) -> str:
        return self.to_html()
