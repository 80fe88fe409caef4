"""A machine as SVG, from left to right.

States stand in the even columns. Each arc has a slot in every column that it crosses, and its
label is in one of those, so that no label or state lies on another.
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from syntagma.core.drawing import PALETTE, element, escape, label, pooled, svg, text_width
from syntagma.core.errors import LimitError
from syntagma.fst.lookup import Step
from syntagma.fst.net import IDENTITY, SPECIAL, UNIT, UNKNOWN, Net

Edge = tuple[int, int]  # A source and a target.

MOST_STATES, MOST_EDGES = 100, 400
MOST_LABELS = 60  # On one edge. The rest are counted.

_SIZE, _LINE, _RADIUS, _LOOP, _GAP, _MARGIN = 13, 16, 16, 24, 12, 30
_WIDEST = 130  # Of a line of labels.
_PATH_INK = PALETTE[3]
_BETWEEN = "\u2002"  # Two labels on a line.


@dataclass(eq=False)
class _Slot:
    column: int
    is_state: bool = False
    lines: list[str] = field(default_factory=list)  # Of an edge, or of a state's loop.
    taken: Collection[str] = ()  # The labels in them that are on the path.
    below: float = 0
    neighbours: list["_Slot"] = field(default_factory=list)
    x: float = 0
    y: float = 0
    reach: float = 0  # Half the width of its column.

    @property
    def above(self) -> float:
        loop = _RADIUS + _LOOP * bool(self.lines) if self.is_state else 0
        return loop + _LINE * len(self.lines)

    @property
    def width(self) -> float:
        return max([2 * _RADIUS * self.is_state, *(text_width(x, _SIZE) for x in self.lines)])


def _shown(symbol: str) -> str:
    if symbol in ("ε", "?", "@", ":"):
        return f'"{symbol}"'
    text = (symbol if symbol.isprintable() else repr(symbol)[1:-1]).replace(" ", "␣")
    # The mark keeps `upper:lower` in that order in scripts that run from the right.
    return text if text.isascii() else f"{text}\u200e"


def _labels(net: Net, path: Iterable[Step]) -> tuple[dict[Edge, list[str]], dict[Edge, set[str]]]:
    """Return the labels of each edge, and those of them that the path takes."""
    names = ["ε", "?", "@", *map(_shown, net.symbols[len(SPECIAL) :])]
    arcs: dict[Edge, dict[str, tuple[int, int, float]]] = {}
    for source, (upper, lower, target), weight in zip(
        net.sources.tolist(), net.arcs.tolist(), net.weights.tolist(), strict=True
    ):
        text = names[upper] if upper == lower != UNKNOWN else f"{names[upper]}:{names[lower]}"
        arcs.setdefault((source, target), {})[text + _weight(weight)] = upper, lower, weight
    taken: dict[Edge, set[str]] = {}
    for step in path:
        own = arcs.get((step.source, step.target), {})
        fitting = (text for text, arc in own.items() if _fits(step, net, *arc))
        taken.setdefault((step.source, step.target), set()).update(fitting)
    return {edge: list(own) for edge, own in arcs.items()}, taken


def _fits(step: Step, net: Net, upper: int, lower: int, weight: float) -> bool:
    def spells(number: int, written: str) -> bool:
        if number in (UNKNOWN, IDENTITY):
            return written not in net.symbols and written != "0"
        return written == (net.symbols[number] or "0")

    if upper == lower in (UNKNOWN, IDENTITY) and (upper == IDENTITY) != (step.upper == step.lower):
        return False
    return spells(upper, step.upper) and spells(lower, step.lower) and weight / UNIT == step.weight


def _weight(weight: float) -> str:
    return f"/{weight / UNIT:.4g}" if weight else ""


def _wrapped(labels: list[str], taken: Collection[str]) -> list[str]:
    if len(labels) > MOST_LABELS:
        labels = sorted(labels, key=lambda text: text not in taken)
    more = [f"and {len(labels) - MOST_LABELS:,} more"] * (len(labels) > MOST_LABELS)
    lines: list[str] = []
    for text in labels[:MOST_LABELS] + more:
        if lines and text_width(lines[-1] + text, _SIZE) < _WIDEST:
            lines[-1] += _BETWEEN + text
        else:
            lines.append(text)
    return lines


def _ranks(size: int, edges: list[tuple[int, int]]) -> list[int]:
    """Rank by the longest path, in the order of discovery, but for the edges that close cycles."""
    after: list[list[int]] = [[] for _ in range(size)]
    for source, target in edges:
        after[source].append(target)
    forward: list[list[int]] = [[] for _ in range(size)]

    def reaches(state: int, goal: int) -> bool:
        seen = [state]
        for each in seen:
            seen += [target for target in forward[each] if target not in seen]
        return goal in seen

    for source in range(size):
        for target in sorted(after[source]):
            if target and not reaches(target, source):
                forward[source].append(target)
    ranks = [0] * size
    for _ in range(size):
        for source, targets in enumerate(forward):
            for target in targets:
                ranks[target] = max(ranks[target], ranks[source] + 1)
    for source, target in edges:
        if ranks[source] == ranks[target] and source != target:  # A lost state that leads to 0.
            ranks[source] = max(ranks) + 1
    return ranks


def _stack(column: list[_Slot], wishes: list[float]) -> None:
    """Put slots as near their wished heights as their order allows."""
    offsets = [0.0]
    for one, other in pairwise(column):
        offsets.append(offsets[-1] + one.below + _GAP + other.above)
    for slot, y in zip(column, pooled(wishes, offsets), strict=True):
        slot.y = y


def _arrange(slots: list[_Slot]) -> tuple[float, float]:
    """Place the slots, and return the picture's size."""
    columns = [[s for s in slots if s.column == c] for c in sorted({s.column for s in slots})]
    for column in columns:
        _stack(column, [0] * len(column))
    for sweep in range(30):
        side = 1 if sweep % 2 else -1
        for column in columns[::-side]:
            wishes = {}
            for slot in column:  # The first sweeps look one way, and settle the order.
                near = [x for x in slot.neighbours if sweep > 8 or x.column == slot.column + side]
                wishes[slot] = fmean(x.y for x in near or [slot])
            column.sort(key=wishes.__getitem__)
            _stack(column, [wishes[slot] for slot in column])
    x, top = float(_MARGIN), min(slot.y - slot.above for slot in slots) - _GAP
    for column, following in zip(columns, [*columns[1:], []], strict=True):
        reach = max(slot.width for slot in column) / 2
        for slot in column:
            slot.x, slot.reach = x + reach, reach
        drops = [abs(a.y - b.y) for a in column for b in a.neighbours if b in following]
        x += 2 * reach + 18 + min(max(drops, default=0) / 3, 90)
    for slot in slots:
        slot.y -= top
    return x, max(slot.y + slot.below for slot in slots) + _GAP


def _line(path: str, ink: str) -> str:
    weight = {"stroke_width": 2.4} if ink == _PATH_INK else {"stroke_width": 1.2, "opacity": 0.75}
    return element("path", "", d=path, fill="none", stroke=ink, **weight)


def _head(x: float, y: float, angle: float, ink: str) -> str:
    place = f"translate({x:.1f} {y:.1f}) rotate({math.degrees(angle):.0f})"
    return element("path", d="M0 0L-8 3.2V-3.2Z", transform=place, fill=ink)


def _edge(route: list[_Slot], is_taken: bool) -> str:
    way = 1 if route[0].column < route[-1].column else -1
    ink = _PATH_INK if is_taken else "currentColor" if way > 0 else PALETTE[0]

    def port(state: _Slot, towards: _Slot) -> tuple[float, float, float, float]:
        """Return where an edge meets a state, and the unit vector that points away."""
        across = towards.x - state.x
        steepest = 0.5 if state.lines else 1.0  # The loop is above.
        angle = max(min(math.atan2(towards.y - state.y, abs(across)), 1.0), -steepest)
        dx, dy = math.copysign(math.cos(angle), across), math.sin(angle)
        return state.x + _RADIUS * dx, state.y + _RADIUS * dy, dx, dy

    x, y, dx, dy = port(route[0], route[1])
    path = f"M{x:.1f} {y:.1f}"

    def curve(to_x: float, to_y: float, back_x: float, back_y: float) -> str:
        pull = abs(to_x - x) / 2.5
        controls = x + pull * dx, y + pull * dy, to_x + pull * back_x, to_y + pull * back_y
        return "C" + " ".join(f"{number:.1f}" for number in (*controls, to_x, to_y))

    for before, slot, after in zip(route, route[1:], route[2:], strict=False):
        # Where it has no label, an edge slopes as far as the gap to its neighbours allows.
        slope = 0 if slot.lines else (after.y - before.y) / abs(after.x - before.x)
        slope = math.copysign(min(abs(slope), 0.8 * _GAP / (slot.reach + 1)), slope)
        run, rise = way * slot.reach, slope * slot.reach
        path += curve(slot.x - run, slot.y - rise, -way, -slope)
        x, y, dx, dy = slot.x + run, slot.y + rise, way, slope
        path += f"L{x:.1f} {y:.1f}"
    tip_x, tip_y, back_x, back_y = port(route[-1], route[-2])
    path += curve(tip_x + 7 * back_x, tip_y + 7 * back_y, back_x, back_y)
    texts = "".join(_text(slot, slot.y, ink) for slot in route[1:-1])
    return _line(path, ink) + _head(tip_x, tip_y, math.atan2(-back_y, -back_x), ink) + texts


def _text(slot: _Slot, bottom: float, ink: str) -> str:
    def written(text: str) -> str:
        if text in slot.taken:
            return element("tspan", escape(text), fill=_PATH_INK, font_weight="bold")
        return escape(text)

    return "".join(
        element(
            "text",
            _BETWEEN.join(map(written, line.split(_BETWEEN))),
            x=slot.x,
            y=bottom - 5 - _LINE * i,
            font_size=_SIZE,
            fill="currentColor" if ink == _PATH_INK else ink,
        )
        for i, line in enumerate(reversed(slot.lines))
    )


def _state(number: int, slot: _Slot, final: float, taken: Collection[Edge]) -> str:
    x, y = slot.x, slot.y
    ink = _PATH_INK if any(number in edge for edge in taken) else "currentColor"
    loop_ink = _PATH_INK if (number, number) in taken else "currentColor"
    fill = PALETTE[2] if final < math.inf else "none"
    parts = [element("circle", cx=x, cy=y, r=_RADIUS, fill=fill, fill_opacity=0.2, stroke=ink)]
    if final < math.inf:
        parts.append(element("circle", cx=x, cy=y, r=_RADIUS - 3, fill="none", stroke=ink))
        if final:
            parts.append(label(_weight(final), x, y + _RADIUS + 13, _SIZE - 2))
    if slot.lines:
        top = y - _RADIUS - _LOOP - 6
        curve = f"M{x - 7:.1f} {y - 14.5:.1f}C{x - 24:.1f} {top:.1f} {x + 22:.1f} {top:.1f}"
        parts.append(_line(f"{curve} {x + 9.5:.1f} {y - 21:.1f}", loop_ink))
        parts.append(_head(x + 7, y - 14.5, 1.95, loop_ink))
        parts.append(_text(slot, y - _RADIUS - _LOOP, loop_ink))
    if not number:
        parts += [_line(f"M{x - 40:.1f} {y:.1f}h18", ink), _head(x - _RADIUS, y, 0, ink)]
    return "".join([*parts, label(str(number), x, y + 4.5, _SIZE)])


def picture(net: Net, path: Iterable[Step] = ()) -> str:
    labels, taken = _labels(net, path) if net.size <= MOST_STATES else (None, {})
    if labels is None or len(labels) > MOST_EDGES:
        raise LimitError(
            f"a picture holds up to {MOST_STATES} states and {MOST_EDGES} arrows, and this "
            f"machine has {net.size:,} states and {len(net.arcs):,} arcs",
            fix="Compose a few words with it and draw that, or use steps",
        )
    states = [
        _Slot(2 * rank, True, below=_RADIUS + _LINE * (0 < abs(final) < math.inf))
        for rank, final in zip(_ranks(net.size, list(labels)), net.finals.tolist(), strict=True)
    ]
    routes: dict[Edge, list[_Slot]] = {}
    for (source, target), texts in labels.items():
        start, stop = states[source], states[target]
        chosen = taken.get((source, target), ())
        if start is stop:
            start.lines, start.taken = _wrapped(texts, chosen), chosen
            continue
        way = 1 if start.column < stop.column else -1
        route = [start, *map(_Slot, range(start.column + way, stop.column, way)), stop]
        route[1].lines, route[1].taken = _wrapped(texts, chosen), chosen
        for one, other in pairwise(route):
            one.neighbours.append(other)
            other.neighbours.append(one)
        routes[source, target] = route
    width, height = _arrange([*states, *(x for route in routes.values() for x in route[1:-1])])
    edges = (_edge(route, edge in taken) for edge, route in routes.items())
    circles = (_state(i, slot, net.finals.item(i), taken) for i, slot in enumerate(states))
    return svg("".join([*edges, *circles]), width, height, "A finite-state machine")
