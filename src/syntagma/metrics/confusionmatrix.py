"""Which labels are taken for which."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from syntagma.core import screen
from syntagma.core.drawing import PALETTE, element, escape, label, svg, text_width
from syntagma.core.errors import ArgumentError, LimitError, choices
from syntagma.core.rows import Rows
from syntagma.core.strings import Labels
from syntagma.core.tables import Table, cells
from syntagma.metrics.scores import Score, Scores, paired

MOST_LABELS = 10_000
MOST_DRAWN = 60

_SIZE, _MARGIN = 12, 26


class ConfusionMatrix:
    """`counts[i, j]` is how often `labels[i]` in the reference was taken for `labels[j]`.

    >>> matrix = ConfusionMatrix("NNNNNVVVVV", "NNNVVNVVVV")
    >>> matrix["N", "V"], matrix.precision("N"), matrix.accuracy(), round(matrix.kappa(), 2)
    (2, 0.75, 0.7, 0.4)
    """

    def __init__(
        self, reference: Iterable[Hashable], test: Iterable[Hashable], sort_by_count: bool = False
    ) -> None:
        both: list[Any] = [*chain(*paired(reference, test))]
        codes, names = Labels.of(both)
        if (size := len(names)) > MOST_LABELS:
            fix = "Pass labels, not texts or scores"
            raise LimitError(f"there are over {MOST_LABELS:,} different labels", fix=fix)
        gold, guessed = codes.reshape(2, -1)
        counts = np.bincount(gold * size + guessed, minlength=size * size).reshape(size, size)
        order = _in_order(names)
        if sort_by_count:
            totals = counts.sum(0) + counts.sum(1)
            order.sort(key=lambda row: -totals[row])
        self.labels: list[Any] = [names[row] for row in order]
        self.counts = counts.take(order, 0).take(order, 1)
        self._rows = {name: row for row, name in enumerate(self.labels)}

    def _row(self, name: Hashable) -> int:
        if name not in self._rows:
            fix = choices(str(name), [*map(str, self.labels[:30])])
            raise ArgumentError(f"there is no label {name!r}", fix=fix)
        return self._rows[name]

    def __getitem__(self, pair: tuple[Hashable, Hashable]) -> int:
        return int(self.counts[self._row(pair[0]), self._row(pair[1])])

    def score(self, value: Hashable) -> Score:
        row, counts = self._row(value), self.counts
        return Score(int(counts[row, row]), int(counts[:, row].sum()), int(counts[row].sum()))

    def scores(self) -> Scores:
        """Return each label's score. They average by `micro()`, `macro()` and `weighted()`."""
        return Scores({name: self.score(name) for name in self.labels})

    def precision(self, value: Hashable) -> float:
        return self.score(value).precision

    def recall(self, value: Hashable) -> float:
        return self.score(value).recall

    def f_measure(self, value: Hashable, alpha: float = 0.5) -> float:
        return self.score(value).f_measure(alpha)

    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    def kappa(self, weights: str | None = None) -> float:
        """Return Cohen's kappa. `linear` or `quadratic` weights suit labels that are numbers."""
        penalties = 1 - np.eye(len(self.labels))
        if weights is not None:
            if weights not in (powers := {"linear": 1, "quadratic": 2}):
                raise ArgumentError(
                    f"there are no weights {weights!r}", fix=choices(weights, powers)
                )
            if (values := np.array(self.labels)).dtype.kind not in "iuf":
                raise ArgumentError("weights need labels that are numbers", fix="Number the grades")
            penalties = np.abs(np.subtract.outer(values * 1.0, values)) ** powers[weights]
        chance = np.outer(self.counts.sum(1), self.counts.sum(0)) / self.counts.sum()
        expected = (penalties * chance).sum()
        return float(1 - (penalties * self.counts).sum() / expected) if expected else 1.0

    def most_confused(self, n: int | None = 10) -> Rows[tuple[Any, Any, int]]:
        """Return the commonest mistakes."""
        pairs = [(i, j) for i, j in np.argwhere(self.counts).tolist() if i != j]
        rows = [(self.labels[i], self.labels[j], int(self.counts[i, j])) for i, j in pairs]
        return Rows(("reference", "test", "count"), sorted(rows, key=lambda row: -row[2])[:n])

    def _chosen(self, truncate: int | None, sort_by_count: bool) -> list[int]:
        rows, totals = range(len(self.labels)), self.counts.sum(1)
        return (sorted(rows, key=lambda row: -totals[row]) if sort_by_count else [*rows])[:truncate]

    def pretty_format(
        self,
        show_percents: bool = False,
        values_in_chart: bool = True,
        truncate: int | None = None,
        sort_by_count: bool = False,
    ) -> str:
        """Return the matrix as text, in NLTK's layout."""
        rows, total = self._chosen(truncate, sort_by_count), self.counts.sum()
        names = [str(self.labels[row] if values_in_chart else n) for n, row in enumerate(rows, 1)]
        side, width = max(map(cells, names)), 6 if show_percents else len(str(self.counts.max()))
        height = max(map(len, names))
        lines = [
            " " * side
            + " |"
            + "".join(f" {name.rjust(height)[k]:>{width}}" for name in names)
            + " |"
            for k in range(height)
        ]
        rule = "-" * side + "-+" + "-" * (len(rows) * (width + 1) + 1) + "+"
        lines.append(rule)
        for place, (name, row) in enumerate(zip(names, rows, strict=True)):
            counts = self.counts[row, rows].tolist()
            shown = [
                "." if not n else f"{n / total:.1%}" if show_percents else str(n) for n in counts
            ]
            line = list("".join(f" {cell:>{width}}" for cell in shown) + " ")
            end = (place + 1) * (width + 1)
            line[end - len(shown[place]) - 1], line[end] = "<", ">"
            lines.append(" " * (side - cells(name)) + f"{name} |{''.join(line)}|")
        lines += rule, "(row = reference; col = test)"
        key = [f"{n:6}: {self.labels[row]}" for n, row in enumerate(rows, 1)]
        return "\n".join(lines + ([] if values_in_chart else ["Value key:", *key])) + "\n"

    def evaluate(
        self, alpha: float = 0.5, truncate: int | None = None, sort_by_count: bool = False
    ) -> Table:
        """Return a table of each label's precision, recall and F, and its count."""
        rows = []
        for name in (self.labels[row] for row in self._chosen(truncate, sort_by_count)):
            score = self.score(name)
            values = score.precision, score.recall, score.f_measure(alpha)
            rows.append([str(name), *(f"{value:.4f}" for value in values), str(score.gold)])
        return Table(("Label", "Precision", "Recall", "F", "Count"), rows, range(1, 5))

    def to_svg(self, truncate: int = MOST_DRAWN) -> str:
        """Draw the commonest labels. A cell's shade is its share of the row."""
        rows = sorted(self._chosen(truncate, True))
        names = [str(self.labels[row])[:40] for row in rows]
        longest = max(text_width(name, _SIZE) for name in names)
        cell = max(30, text_width(str(self.counts.max()), _SIZE) + 10)
        is_slanted = longest > cell - 4
        left, top = _MARGIN + longest + 8, _MARGIN + (0.72 * longest if is_slanted else 0) + 18
        side, shapes = cell * len(rows), []
        for i, (name, row) in enumerate(zip(names, rows, strict=True)):
            middle = cell * (i + 0.5)
            shapes.append(label(name, left - 8, top + middle + 4, _SIZE, text_anchor="end"))
            turn = f"rotate(-45 {left + middle:.1f} {top - 6:.1f})"
            look = {"transform": turn, "text_anchor": "start"} if is_slanted else {}
            shapes.append(label(name, left + middle, top - 6, _SIZE, **look))
            shapes += (
                self._cell(row, column, left + j * cell, top + i * cell, cell)
                for j, column in enumerate(rows)
            )
        hidden = len(self.labels) - len(rows)
        heading = "Test" + f" ({hidden} rarer labels are not shown)" * bool(hidden)
        shapes.append(label(heading, left + side / 2, 16, _SIZE, font_weight="600"))
        turn = f"rotate(-90 16 {top + side / 2:.1f})"
        shapes.append(
            label("Reference", 16, top + side / 2, _SIZE, font_weight="600", transform=turn)
        )
        width = left + side + 8 + 0.72 * longest * is_slanted
        return svg("".join(shapes), width, top + side + 8, "Confusion matrix")

    def _cell(self, row: int, column: int, x: float, y: float, side: float) -> str:
        count, ink = int(self.counts[row, column]), PALETTE[0 if row == column else 6]
        shade = f"{0.6 * (count / (self.counts[row].sum() or 1)) ** 0.5:.2f}"
        place: dict[str, Any] = {"x": x, "y": y, "width": side, "height": side}
        box = element("rect", **place, fill=ink, fill_opacity=shade, stroke="#8884")
        if not count:
            return box
        title = element("title", escape(f"{self.labels[row]} as {self.labels[column]}"))
        return element("g", title + box + label(str(count), x + side / 2, y + side / 2 + 4, _SIZE))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def plot(self, truncate: int = MOST_DRAWN) -> Path:
        """Open the picture or, with no screen, save it and say where."""
        return screen.show(self.to_svg(truncate), "confusion")

    draw = plot

    def __str__(self) -> str:
        return self.pretty_format()

    def __repr__(self) -> str:
        return f"<ConfusionMatrix: {self.counts.trace()}/{self.counts.sum()} correct>"


def _in_order(names: Sequence[Any]) -> list[int]:
    """A tagger gives `None` beside its tags."""
    try:
        return sorted(range(len(names)), key=names.__getitem__)
    except TypeError:
        return sorted(range(len(names)), key=lambda row: str(names[row]))
