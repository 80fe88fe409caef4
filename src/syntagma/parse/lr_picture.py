"""A picture of an LR automaton."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from syntagma.core.drawing import element, label, svg, text_width

_SIZE, _LINE, _PADDING, _GAP, _CHANNEL = 12, 17, 8, 14, 64
_INK, _WARNING = "#6b86c9", "#ef4444"


def automaton_svg(
    states: Sequence[Sequence[str]], moves: Sequence[Mapping[str, int]], conflicted: Collection[int]
) -> str:
    """Draw the states in columns, by their distance from the first.

    Each lists all its moves. An arrow shows only the move that first reaches a state, since all of
    them would hide one another. A state with a conflict is red.
    """
    depths, arrows = {0: 0}, {}
    for state, row in enumerate(moves):
        for line, target in enumerate(row.values(), len(states[state]) + 1):
            if target not in depths:
                depths[target], arrows[target] = depths[state] + 1, (state, line)
    texts = [
        [
            f"State {state}",
            *items,
            *(f"on {symbol} go to {to}" for symbol, to in moves[state].items()),
        ]
        for state, items in enumerate(states)
    ]
    widths = [0.0] * (max(depths.values()) + 1)
    for state, lines in enumerate(texts):
        widths[depths[state]] = max(
            widths[depths[state]], *(text_width(t, _SIZE) + 2 * _PADDING for t in lines)
        )
    lefts = [_GAP + sum(widths[:depth]) + depth * _CHANNEL for depth in range(len(widths))]
    floors, tops, paths = [float(_GAP)] * len(widths), {}, []
    shapes: list[str] = []
    for state, lines in enumerate(texts):
        depth = depths[state]
        x, y = lefts[depth], floors[depth]
        tops[state], floors[depth] = y, y + len(lines) * _LINE + _PADDING + _GAP
        ink = _WARNING if state in conflicted else _INK
        shapes += _box(lines, len(states[state]), x, y, widths[depth], ink)
        if state in arrows:
            source, line = arrows[state]
            paths.append(_arrow(x, tops[source] + (line + 0.7) * _LINE, y + 0.7 * _LINE))
    shapes.append(element("path", d="".join(paths), fill="none", stroke=_INK, stroke_width=1.3))
    return svg("".join(shapes), lefts[-1] + widths[-1] + _GAP, max(floors), "LR automaton")


def _box(lines: list[str], items: int, x: float, y: float, width: float, ink: str) -> Iterator[str]:
    """Draw a heading, then the `items`, and then the moves, faintly."""
    size: dict[str, Any] = {"width": width, "height": len(lines) * _LINE + _PADDING}
    yield element("rect", x=x, y=y, **size, rx=6, fill=ink, fill_opacity="0.08", stroke=ink)
    for number, text in enumerate(lines):
        look = (
            {"font_weight": "600"} if not number else {"opacity": "0.65"} if number > items else {}
        )
        baseline = y + (number + 1) * _LINE - 1
        yield label(text, x + _PADDING, baseline, _SIZE, text_anchor="start", **look)


def _arrow(x: float, tail: float, tip: float) -> str:
    """Return a path across the channel that ends at `x`, from one height to another."""
    start, middle = x - _CHANNEL, x - _CHANNEL / 2
    curve = f"C{middle:.1f} {tail:.1f} {middle:.1f} {tip:.1f} {x:.1f} {tip:.1f}"
    return f"M{start:.1f} {tail:.1f}{curve}m-6 -3l6 3l-6 3"
