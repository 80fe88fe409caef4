"""The hypernyms of some synsets, as a graph that draws itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import fmean

from syntagma.core import screen
from syntagma.core.drawing import PALETTE, element, escape, label, pooled, svg, text_width
from syntagma.wordnet.senses import Synset

_SIZE, _HEIGHT, _LEVEL, _GAP = 13, 24, 46, 14
_INK = "#6b86c9"

Node = Synset | tuple[Synset, Synset, int]  # Or the point at which a long edge crosses a level.


class HypernymGraph:
    """`edges` are (synset, hypernym) pairs. `meeting` has the lowest hypernyms of all `synsets`."""

    def __init__(self, synsets: Sequence[Synset]) -> None:
        self.synsets = list(dict.fromkeys(synsets))
        lines = [[synset, *synset.closure(Synset.parents)] for synset in self.synsets]
        self.nodes = list(dict.fromkeys(node for line in lines for node in line))
        self.edges = [(node, parent) for node in self.nodes for parent in node.parents()]
        shared = set(lines[0]).intersection(*lines[1:]) if lines[1:] else set()
        self.meeting = sorted(shared - {parent for node in shared for parent in node.parents()})

    def to_svg(self) -> str:
        """Draw the roots at the top. The edge from an instance is dashed."""
        routes = [list(_route(*edge)) for edge in self.edges]
        across = _arranged(self.nodes, routes)
        shapes = []
        for (node, parent), route in zip(self.edges, routes, strict=True):
            path = ""
            for lower, upper in pairwise(route):
                (x, y), (to_x, to_y) = (across[lower], _top(lower)), (across[upper], _top(upper))
                middle = (y + to_y + _HEIGHT) / 2
                path += f"{'L' if path else 'M'}{x:.1f} {y}C{x:.1f} {middle} {to_x:.1f} {middle} "
                path += f"{to_x:.1f} {to_y + _HEIGHT}"
            dashes = "4 3" if parent in node.instance_hypernyms() else "none"
            shapes.append(
                element("path", d=path, fill="none", stroke=_INK, stroke_dasharray=dashes)
            )
        shapes += (self._box(node, across[node]) for node in self.nodes)
        width = max(x + _width(node) / 2 for node, x in across.items()) + _GAP
        height = max(map(_top, self.nodes)) + _HEIGHT + _GAP
        return svg("".join(shapes), width, height, f"Hypernyms of {self._names()}")

    def _box(self, node: Synset, x: float) -> str:
        ink = PALETTE[1] if node in self.meeting else PALETTE[0] if node in self.synsets else _INK
        box = element(
            "rect",
            x=x - _width(node) / 2,
            y=_top(node),
            width=_width(node),
            height=_HEIGHT,
            rx=6,
            fill=ink,
            fill_opacity="0.08" if ink == _INK else "0.3",
            stroke=ink,
        )
        name = label(node.name(), x, _top(node) + 16.5, _SIZE)
        return element("g", element("title", escape(node.definition())) + box + name)

    _repr_svg_ = to_svg

    def draw(self) -> Path:
        """Open the picture or, with no screen, save it and say where."""
        return screen.show(self.to_svg(), "hypernyms")

    def _names(self) -> str:
        return ", ".join(synset.name() for synset in self.synsets)

    def __repr__(self) -> str:
        return f"<HypernymGraph of {self._names()}: {len(self.nodes)} synsets>"


def _level(node: Node) -> int:
    return node.max_depth() if isinstance(node, Synset) else node[2]


def _top(node: Node) -> int:
    return _GAP + _level(node) * _LEVEL


def _width(node: Node) -> float:
    return text_width(node.name(), _SIZE) + 14 if isinstance(node, Synset) else 0


def _route(node: Synset, parent: Synset) -> Iterator[Node]:
    yield node
    yield from ((node, parent, level) for level in range(_level(node) - 1, _level(parent), -1))
    yield parent


def _arranged(nodes: Sequence[Synset], routes: list[list[Node]]) -> dict[Node, float]:
    """Move each node, level by level, towards its neighbours, keeping clear of those beside it."""
    above: dict[Node, list[Node]] = defaultdict(list)
    below: dict[Node, list[Node]] = defaultdict(list)
    for lower, upper in (step for route in routes for step in pairwise(route)):
        above[lower].append(upper)
        below[upper].append(lower)
    levels: dict[int, list[Node]] = defaultdict(list)
    for node in dict.fromkeys([*nodes, *above]):
        levels[_level(node)].append(node)
    across = {node: 0.0 for level in levels.values() for node in level}
    trees: dict[Node, int] = {}  # Those of different roots are kept apart.
    for node in sorted(across, key=_level):
        trees[node] = min((trees.get(n, 0) for n in above[node]), default=len(trees))
    for sweep in range(6):
        neighbours = below if sweep % 2 else above
        for _, level in sorted(levels.items(), reverse=neighbours is below):
            wanted = {node: fmean(across[n] for n in neighbours[node] or [node]) for node in level}
            level.sort(key=lambda node: (trees[node], wanted[node]))
            across |= _spread(level, wanted)
    left = min(x - _width(node) / 2 for node, x in across.items())
    return {node: x - left + _GAP for node, x in across.items()}


def _spread(level: list[Node], wanted: dict[Node, float]) -> dict[Node, float]:
    lefts = accumulate((_width(node) + _GAP for node in level), initial=0.0)
    offsets = [left + _width(node) / 2 for node, left in zip(level, lefts, strict=False)]
    return dict(zip(level, pooled(map(wanted.__getitem__, level), offsets), strict=True))
