"""Dendrograms as text art and as SVG, with the items down the left."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from syntagma.core.drawing import PALETTE, element, label, printable, svg, text_width
from syntagma.core.phrasing import shortened
from syntagma.core.tables import aligned

Merges = Sequence[tuple[int, int, float, int]]

_LONGEST_CAPTION = 48
_COLUMNS = 48
_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_GLYPHS = np.array(list(" ───│┘└┴│┐┌┬│┤├┼"))  # By those bits.
_SIZE, _ROW, _MARGIN, _SPAN, _BEYOND = 14, 24, 10, 440, 50


def caption(item: Any) -> str:
    return printable(shortened(str(item), _LONGEST_CAPTION))


def _rows(size: int, merges: Merges) -> list[int]:
    """Return the row of each item, and then of each cluster's first item."""
    rows = [0] * (size + len(merges))
    for node, (left, right, _, _) in reversed(list(enumerate(merges, size))):
        rows[left] = rows[node]
        rows[right] = rows[node] + (merges[left - size][3] if left >= size else 1)
    return rows


def text_art(labels: Sequence[Any], merges: Merges) -> str:
    """Merges are evenly spaced in their order, since text is too coarse to show their scale."""
    size, rows = len(labels), _rows(len(labels), merges)
    step = min(3, _COLUMNS / max(len(merges), 1))
    columns = [0] * size + [math.ceil(step * rank) - 1 or 1 for rank in range(1, size)]
    grid = np.zeros((size, columns[-1] + 2), np.uint8)
    names, distances = [""] * size, [""] * size
    for item, row in zip(labels, rows, strict=False):
        names[row] = caption(item)
    for node, (left, right, distance, _) in enumerate(merges, size):
        column = columns[node]
        for child in (left, right):
            grid[rows[child], columns[child] : column] |= _RIGHT
            grid[rows[child], columns[child] + 1 : column + 1] |= _LEFT
        grid[rows[left] : rows[right], column] |= _DOWN
        grid[rows[left] + 1 : rows[right] + 1, column] |= _UP
        distances[rows[right]] = f"{distance:.3g}"
    grid[0, -2:] |= _RIGHT
    lines = ["".join(line) for line in _GLYPHS[grid].tolist()]
    return "\n".join(aligned([names, lines, distances]))


def _ticks(highest: float) -> list[float]:
    """Return round numbers from 0 to at least `highest`."""
    if highest < 1e-300:
        return [0, 1]
    unit = 10 ** math.floor(math.log10(highest / 6))
    step = next(unit * times for times in (1, 2, 5, 10, 20) if 6 * unit * times >= highest)
    return [step * number for number in range(math.ceil(highest / step) + 1)]


def dendrogram_svg(labels: Sequence[Any], merges: Merges) -> str:
    """Infinite distances are dashed, and lie past the end of the scale."""
    names = [*map(caption, labels)]
    origin = _MARGIN + max(text_width(name, _SIZE) for name in names) + 8
    ticks = _ticks(max((merge[2] for merge in merges if merge[2] < math.inf), default=0))
    if merges and merges[-1][2] == math.inf:
        ticks.append(math.inf)
    top = max(filter(math.isfinite, ticks))

    def across(distance: float) -> float:
        return origin + (_SPAN * distance / top if distance < math.inf else _SPAN + _BEYOND)

    xs = [origin] * len(names)
    ys = [_MARGIN + _ROW * (row + 0.5) for row in _rows(len(names), merges)[: len(names)]]
    texts = [
        label(name, origin - 8, y + 5, _SIZE, text_anchor="end")
        for name, y in zip(names, ys, strict=True)
    ]
    finite: list[str] = []
    infinite: list[str] = []
    for left, right, distance, _ in merges:
        x = across(distance)
        path = f"M{xs[left]:.1f} {ys[left]:.1f}H{x:.1f}V{ys[right]:.1f}H{xs[right]:.1f}"
        (finite if distance < math.inf else infinite).append(path)
        xs.append(x)
        ys.append((ys[left] + ys[right]) / 2)
    bottom = _MARGIN + _ROW * len(names)
    grid = "".join(f"M{across(tick):.1f} {_MARGIN}V{bottom + 4}" for tick in ticks)
    texts += [label(f"{t:g}".replace("inf", "∞"), across(t), bottom + 18, 12) for t in ticks]
    texts.append(label("Distance", origin + _SPAN / 2, bottom + 36, 12, opacity="0.7"))
    branches = element("path", d="".join(finite))
    branches += element("path", d="".join(infinite), stroke_dasharray="3 4")
    content = element("path", d=grid, stroke="#8884") + element(
        "g", branches, fill="none", stroke=PALETTE[0], stroke_width=1.6
    )
    return svg(content + "".join(texts), across(ticks[-1]) + 3 * _MARGIN, bottom + 46, "Dendrogram")
