"""A semantic network as SVG, laid out by stress majorization."""

from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from syntagma.core.drawing import PALETTE, arrow, element, escape, label, svg, text_width
from syntagma.core.errors import LimitError

if TYPE_CHECKING:
    from syntagma.extract.network import Edge

MOST_EDGES = 150
_SIZE, _LINE, _STEP, _MARGIN = 13, 16, (125, 66), 12
_PIVOTS, _STILL = 30, 0.001
Points = NDArray[np.float64]


def network_svg(nodes: Sequence[str], edges: Sequence["Edge"]) -> str:
    """Each edge's label is laid out as a node between its ends, so that nothing covers it."""
    if len(edges) > MOST_EDGES:
        cause = f"a picture holds {MOST_EDGES} edges, and this network has {len(edges):,}"
        raise LimitError(cause, fix="Draw a part of it, from around(name), or use to_graphml")
    if not edges:
        return svg("", 1, 1, "An empty network")
    texts = [wrap(text, 22, max_lines=3) or [""] for text in [*nodes, *(e.label for e in edges)]]
    halves = np.array(
        [(max(text_width(x, _SIZE) for x in t) + 14, _LINE * len(t) + 8) for t in texts]
    )
    halves /= 2
    numbers = {name: number for number, name in enumerate(nodes)}
    routes = [(numbers[e.subject], i, numbers[e.object]) for i, e in enumerate(edges, len(nodes))]
    centres = _laid_out(routes, halves)
    shapes = []
    for edge, (source, middle, target) in zip(edges, routes, strict=True):
        ink = PALETTE[6] if edge.negated else PALETTE[2] if edge.relation == "is a" else "#888"
        dashes = "5 4" if edge.context else "none"
        for one, other in (source, middle), (middle, target):
            ends = _border(centres, halves, one, other), _border(centres, halves, other, one)
            shapes.append(arrow(*ends, ink, head=other == target, stroke_dasharray=dashes))
        note = element("title", escape(f"{edge.label} {edge.context}"))
        shapes.append(
            element("g", note + _lines(texts[middle], centres[middle]), font_style="italic")
        )
    for name, lines, centre, half in zip(nodes, texts, centres, halves, strict=False):
        (x, y), (width, height), ink = centre - half, 2 * half, PALETTE[0]
        place = {"x": x, "y": y, "width": width, "height": height}
        box = element("rect", "", **place, rx=8, fill=ink, fill_opacity="0.15", stroke=ink)
        shapes.append(element("g", element("title", escape(name)) + box + _lines(lines, centre)))
    width, height = (centres + halves).max(axis=0) + _MARGIN
    return svg("".join(shapes), width, height, "A semantic network")


def _lines(lines: list[str], centre: Points) -> str:
    top = centre[1] - _LINE * (len(lines) - 1) / 2 + 4.5
    return "".join(label(line, centre[0], top + _LINE * i, _SIZE) for i, line in enumerate(lines))


def _border(centres: Points, halves: Points, own: int, other: int) -> tuple[float, float]:
    """Return where the line from one box to another leaves the first."""
    way = centres[other] - centres[own]
    x, y = centres[own] + way / max((abs(way) / halves[own]).max(), 1)
    return x, y


def _laid_out(routes: list[tuple[int, int, int]], halves: Points) -> Points:
    """Lay out each connected part, and set the parts in rows."""
    distances = _distances(routes, len(halves))
    centres, parts = np.zeros((len(halves), 2)), np.isfinite(distances).argmax(axis=1)
    x = y = bottom = float(_MARGIN)
    for part in np.unique(parts):
        own = np.flatnonzero(parts == part)
        points = _separated(_majorized(distances[np.ix_(own, own)]) * _STEP, halves[own])
        points -= (points - halves[own]).min(axis=0)
        width, height = (points + halves[own]).max(axis=0)
        if x > _MARGIN and x + width > 900:
            x, y = _MARGIN, bottom + 30
        centres[own] = points + np.array([x, y])
        x, bottom = x + width + 40, max(bottom, y + height)
    return centres


def _distances(routes: list[tuple[int, int, int]], size: int) -> Points:
    """Return the steps between any two boxes. A label is one step beyond its nearer end."""
    sources, _, targets = np.array(routes).T
    nodes = size - len(routes)
    steps = np.full((nodes, nodes), np.inf, np.float32)
    steps[sources, targets] = steps[targets, sources] = 2
    np.fill_diagonal(steps, 0)
    for via in range(nodes):
        np.minimum(steps, steps[:, via, None] + steps[via], out=steps)
    for _ in range(2):  # Rows for the labels, and then columns.
        steps = np.vstack([steps, np.minimum(steps[sources], steps[targets]) + 1]).T
    np.fill_diagonal(steps, 0)
    return steps.astype(np.float64)


def _majorized(distances: Points) -> Points:
    """Start from Brandes and Pich's scaling by a few pivots, and stop when little moves."""
    size, squares = len(distances), distances**2
    pivots = squares[:, :: size // _PIVOTS + 1]
    centred = pivots - pivots.mean(axis=0) - pivots.mean(axis=1)[:, None] + pivots.mean()
    axes, sizes, _ = np.linalg.svd(centred, full_matrices=False)
    points: Points = axes[:, :2] * np.sqrt(sizes[:2])
    points += np.random.default_rng(0).normal(0, 0.05, points.shape)  # Parts twins.
    weights = np.divide(1, squares, out=np.zeros_like(squares), where=squares > 0)
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / size)
    wanted = (weights * distances).astype(np.float32)
    for _ in range(200):
        across, down = (axis[:, None] - axis for axis in points.T.astype(np.float32))
        pulls = wanted / (np.sqrt(across * across + down * down) + 1e-6)
        np.fill_diagonal(pulls, -pulls.sum(axis=1))
        previous, points = points, solver @ -(pulls @ points)
        if abs(points - previous).mean() < _STILL:
            break
    return points


def _separated(points: Points, halves: Points) -> Points:
    """Push boxes apart, each pair along the axis on which it overlaps least."""
    room = halves.T[:, :, None] + halves.T[:, None] + np.reshape([26, 14], (2, 1, 1))
    for _ in range(200):
        ones, others = np.nonzero(abs(points[:, 0, None] - points[:, 0]) < room[0])
        ways = points[ones] - points[others]
        overlaps = room[:, ones, others].T - abs(ways)
        crowded = (overlaps[:, 1] > 0) & (ones != others)
        if not crowded.any():
            break
        ways, overlaps = ways[crowded], overlaps[crowded]
        least = overlaps == overlaps.min(axis=1, keepdims=True)
        points = 1.005 * points
        np.add.at(points, ones[crowded], np.sign(ways) * (overlaps / 2 + 1) * least)
    return points
