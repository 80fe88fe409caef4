"""Words as labelled points, with the labels moved clear of one another."""

from typing import Any

import numpy as np

from syntagma.core import plots
from syntagma.core.arrays import Numbers
from syntagma.core.drawing import PALETTE

_SIZE = 9  # Of the font. All lengths here are in points.
_GAPS = (4, 12, 22, 34, 48, 64)
_DIRECTIONS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


def _width(character: str) -> float:
    """Estimate it in ems, since it is the viewer's font that draws an SVG."""
    if character in "mwMW" or character >= "⺀":
        return 1
    return 0.35 if character in "fijlrt.,'" else 0.72 if character.isupper() else 0.63


def scatter(axes: Any, words: list[str], places: Numbers, title: str) -> None:
    axes.scatter(*places.T, s=14, color=PALETTE[0], zorder=2)
    axes.margins(0.1)
    plots.finish(axes, title, "First component", "Second component")
    axes.figure.draw_without_rendering()  # Settles the layout, and so the points' places.
    scale = 72 / axes.figure.dpi
    points = axes.transData.transform(places) * scale
    low, high = axes.bbox.get_points() * scale
    centres, halves = points, np.full(points.shape, 2.0)  # The boxes that are taken.
    for word, place, point in zip(words, places, points, strict=True):
        half = np.array([_SIZE * sum(map(_width, word)) / 2, _SIZE * 0.58])
        offsets = np.concatenate([_DIRECTIONS * (half + gap) for gap in _GAPS])
        options = point + offsets
        shared = half + halves - np.abs(options[:, None] - centres)
        outside = ((options - half < low) | (options + half > high)).any(1)
        choice = (shared.clip(0).prod(2).sum(1) + 1e4 * outside).argmin()
        line = {"arrowstyle": "-", "color": "0.6", "lw": 0.6, "shrinkA": 0}
        axes.annotate(
            plots.plain(word),
            place,
            offsets[choice],
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=_SIZE,
            arrowprops=line if choice >= len(_DIRECTIONS) else None,
            bbox={"pad": 0, "visible": False},
        ).set_in_layout(False)
        centres, halves = np.vstack([centres, options[choice]]), np.vstack([halves, half])
