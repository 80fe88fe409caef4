"""A chart's nodes and edges: what every parser that finds all parses hands to the forest."""

from collections.abc import Hashable, Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import LimitError

MAX_SIZE: Final = 20_000_000  # Nodes and edges, in a compiled chart.
MAX_ITEMS: Final = 2_000_000  # The same, where each is a Python object.

WORD: Final = -1
PART: Final = -2


class Packed(NamedTuple):
    """A hypergraph whose edges have at most two tails.

    A node is a label's index, a start, an end, and a spare number. In place of a label, WORD is the
    token at its start, and PART or less is a run of children that trees do not show. An edge is its
    head, two tails or -1, and the index of its log weight, which is negative if it has none.
    """

    nodes: NDArray[np.int32]
    edges: NDArray[np.int32]
    root: int  # -1 if there is no parse.
    labels: Sequence[Any]
    weights: NDArray[np.float64] | None = None


def rows(data: bytes | list[int]) -> NDArray[np.int32]:
    array = np.frombuffer(data, np.int32) if isinstance(data, bytes) else np.array(data, np.int32)
    return array.reshape(-1, 4)


def too_large(
    limit: int, what: str = "chart", fix: str = "Raise max_size if you can afford it"
) -> LimitError:
    return LimitError(f"the {what} would have over {limit:,} entries", fix=fix)


class Builder:
    """Collects nodes, each under a key of the parser's, and edges. Node `i` is token `i`."""

    def __init__(self, length: int, limit: int) -> None:
        self.nodes = [value for i in range(length) for value in (WORD, i, i + 1, 0)]
        self.edges: list[int] = []
        self.numbers: dict[Hashable, int] = {}
        self._limit = limit

    def node(self, key: Hashable, label: int, start: int, end: int) -> int:
        number = self.numbers.setdefault(key, len(self.nodes) // 4)
        if 4 * number == len(self.nodes):
            self.nodes += label, start, end, 0
        return number

    def edge(self, head: int, tails: Sequence[int], weight: int = -1) -> None:
        left = tails[0] if tails else -1
        for tail in tails[1:-1]:
            part = self.node(object(), PART, -1, -1)
            self.edges += part, left, tail, -1
            left = part
        self.edges += head, left, tails[-1] if len(tails) > 1 else -1, weight
        if len(self.nodes) + len(self.edges) > 4 * self._limit:
            raise too_large(self._limit)

    def packed(
        self,
        roots: Sequence[int],
        labels: Sequence[Any],
        weights: NDArray[np.float64] | None = None,
    ) -> Packed:
        root = roots[0] if roots else -1
        if len(roots) > 1:
            root = self.node(object(), PART, -1, -1)
            for each in roots:
                self.edge(root, [each])
        return Packed(rows(self.nodes), rows(self.edges), root, labels, weights)
