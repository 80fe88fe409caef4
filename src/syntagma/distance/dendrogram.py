"""The result of agglomerative clustering."""

from collections.abc import Iterable
from itertools import repeat
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

from syntagma.core import screen
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.distance import pictures
from syntagma.tree import Tree

_MOST_SHOWN = 200  # Items, at a prompt or in a notebook.


class Merge(NamedTuple):
    """As in SciPy, the items are numbered from 0, and then each merge's cluster in turn."""

    left: int  # It holds the earlier item.
    right: int
    distance: float
    size: int


class Dendrogram:
    """Items, and the merges that join them, from the nearest on.

    >>> Dendrogram(["a", "b", "c"], [(0, 1, 1.0, 2), (3, 2, 3.0, 3)])
    a  ──┬──┬─
    b  ──┘  │   1
    c  ─────┘   3
    """

    def __init__(
        self, labels: Iterable[Any], merges: Iterable[tuple[int, int, float, int]]
    ) -> None:
        self.labels = list(labels)
        self.merges = Rows(Merge._fields, map(tuple.__new__, repeat(Merge), merges))

    def __len__(self) -> int:
        return len(self.labels)

    def assignments(self, k: int | None = None, *, distance: float | None = None) -> list[int]:
        """Return the number of each item's cluster in `cut`."""
        size = len(self)
        if (k is None) == (distance is None):
            raise ArgumentError("say where to cut", fix="Give either k or distance=")
        if distance is not None:
            k = size - sum(merge.distance <= distance for merge in self.merges)
        if not isinstance(k, Integral) or not 1 <= k <= size:
            fix = f"Ask for 1 to {size}, or give distance="
            raise ArgumentError(f"{size} items cannot make {k!r} clusters", fix=fix)
        roots = list(range(2 * size - k))
        for node in reversed(range(size, len(roots))):
            merge = self.merges[node - size]
            roots[merge.left] = roots[merge.right] = roots[node]
        numbers: dict[int, int] = {}
        return [numbers.setdefault(root, len(numbers)) for root in roots[:size]]

    def cut(self, k: int | None = None, *, distance: float | None = None) -> list[list[Any]]:
        """Return the labels in `k` clusters, or in those that merges up to a `distance` make."""
        groups: dict[int, list[Any]] = {}
        for label, number in zip(self.labels, self.assignments(k, distance=distance), strict=True):
            groups.setdefault(number, []).append(label)
        return list(groups.values())

    def tree(self) -> Tree:
        """Return a tree whose leaves are the labels, and whose nodes are distances to 4 digits."""
        nodes = list(self.labels)
        for left, right, distance, _ in self.merges:
            nodes.append(Tree(float(f"{distance:.4g}"), [nodes[left], nodes[right]]))
        return nodes[-1] if self.merges else Tree(0.0, nodes)

    def to_text(self) -> str:
        """Return a line for each item. A number is the distance at which that line joins."""
        return pictures.text_art(self.labels, self.merges)

    def to_svg(self) -> str:
        return pictures.dendrogram_svg(self.labels, self.merges)

    def draw(self) -> Path:
        """Open the picture, or save it and say where if there is no screen."""
        return screen.show(self.to_svg(), "dendrogram")

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if len(self) <= _MOST_SHOWN else None

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return str(self) if len(self) <= _MOST_SHOWN else f"<Dendrogram of {len(self):,} items>"
