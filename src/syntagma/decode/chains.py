"""Sequences of states: the best, the k best, and the sum of all."""

import heapq
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from syntagma.core.errors import ArgumentError
from syntagma.decode._kernels import sequences

_NODE = np.dtype([("state", "i4"), ("before", "i4"), ("row", "i4"), ("total", "f4")])
_COLUMN = np.dtype([("first", "i4"), ("stop", "i4"), ("best", "f8")])
_MOST_COMPARED = 200  # Comparing each two states takes cubic time.


class Cell(NamedTuple):
    """The best way to `state` at `position`. At position 0, `previous` is the edge."""

    position: int
    state: int
    previous: int
    score: float
    is_on_path: bool


class Posterior(NamedTuple):
    log_sums: NDArray[np.float64]  # For each sequence, over all of its paths.
    marginals: NDArray[np.float64]  # The probability of each state in each row.
    counts: NDArray[np.float64]  # The expected uses of each transition.


class Chain:
    """The scores of steps between states, to decode with.

    `transitions[a, b]` scores state `b` after `a`. It has one more row and column than there are
    states, for the start and the end of the sequence. Minus infinity forbids a step. In a chain of
    the second order, further rows score what follows `a` and `b`, and `pairs[a, b]` names the row.
    The methods take `scores` with a row for each position and a column for each state.

    >>> chain = Chain([[-9, 0, 0], [0, 0, 0], [0, 0, 0]])
    >>> chain.best_paths([[1, 0], [2, 0.5]], 2)
    [([1, 0], 2.0), ([0, 1], 1.5)]
    """

    def __init__(self, transitions: ArrayLike, pairs: ArrayLike | None = None) -> None:
        self._exact = np.asarray(transitions, np.float64)
        self.transitions = np.ascontiguousarray(transitions, np.float32)
        self.pairs = None if pairs is None else np.ascontiguousarray(pairs, np.int32)
        shape = self.transitions.shape
        self.states = size = shape[-1] - 1
        fits = len(shape) == 2 and shape[0] > size > 0
        if self.pairs is None:
            fits = fits and shape[0] == size + 1
        else:
            fits = fits and self.pairs.shape == (size + 1, size)
            fits = fits and 0 <= self.pairs.min() <= self.pairs.max() < shape[0]
        if not (fits and (self.transitions < np.inf).all()):
            cause = f"these transitions, of shape {shape}, do not make a chain"
            raise ArgumentError(cause, fix="Pass (states + 1, states + 1) scores below infinity")

    @cached_property
    def slack(self) -> NDArray[np.float32] | None:
        """The most that a path at `b` can gain on one at `a`. Those further back can go."""
        if self.pairs is not None:
            return None
        steps = self.transitions[:-1]
        with np.errstate(invalid="ignore"):
            if self.states > _MOST_COMPARED:
                gains = steps.max(1) - steps.min(1)[:, None]
            else:
                blocks = (steps[i : i + 16, None] for i in range(0, self.states, 16))
                gains = np.concatenate([np.fmax.reduce(steps - each, axis=2) for each in blocks])
        return np.nan_to_num(gains, nan=0)  # type: ignore[no-any-return]

    def _table(self, scores: ArrayLike, dtype: Any) -> NDArray[Any]:
        table = np.array(scores, dtype, order="C")
        if table.ndim != 2 or table.shape[1] != self.states:
            shape = self.transitions.shape
            cause = f"scores of shape {table.shape} do not go with transitions of shape {shape}"
            raise ArgumentError(cause, fix="Pass (length, states) and (states + 1, states + 1)")
        return table

    def _search(self, scores: ArrayLike) -> tuple[NDArray[np.int32], Any]:
        table = self._table(scores, np.float32)
        path = np.empty(len(table), np.int32)
        trellis = sequences.Trellis(self.transitions, self.pairs)
        if len(table):
            trellis.search(table, path)
        return path, trellis

    def best_path(self, scores: ArrayLike) -> NDArray[np.int32]:
        return self._search(scores)[0]

    def _searched(self, scores: ArrayLike) -> "_Searched":
        return _Searched(self, *self._search(scores)[1].records())

    def best_paths(self, scores: ArrayLike, k: int) -> list[tuple[list[int], float]]:
        """Return the `k` best paths with their scores, or all the possible ones if fewer."""
        if not isinstance(k, int | np.integer) or k < 1:
            raise ArgumentError(f"k is {k!r}", fix="Ask for one or more")
        found = self._searched(scores)
        return [(found.nodes["state"][path].tolist(), score) for path, score in found.paths(k)]

    def cells(self, scores: ArrayLike) -> list[Cell]:
        """Return each cell of Viterbi's trellis that can be reached."""
        found, cells = self._searched(scores), []
        best = {node for path, _ in found.paths(1) for node in path}
        for position, (first, stop, offset) in enumerate(found.columns[1:]):
            for node in range(first, stop):
                state, _, _, total = found.nodes[node].item()
                if total + offset > -np.inf:
                    way = found.columns[position][0] + found.ways(position, node).argmax()
                    previous = int(found.nodes["state"][way])
                    cells.append(Cell(position, state, previous, total + offset, node in best))
        return cells

    def forward_backward(
        self, scores: ArrayLike, lengths: Sequence[int] | None = None
    ) -> Posterior:
        """Sum over all paths, with scores as natural logarithms.

        With `lengths`, the rows are those of several sequences, one after another.
        """
        cells = self._table(scores, np.float64)
        sizes = np.array([0, len(cells)] if lengths is None else [0, *lengths], np.int64)
        if self.pairs is not None or sizes.min() < 0 or sizes.sum() != len(cells):
            raise ArgumentError("this needs a first-order chain, and lengths that cover the rows")
        top = np.nan_to_num(self._exact.max(), neginf=0)
        factors = np.ascontiguousarray(np.exp(self._exact - top))
        counts, sums = np.zeros_like(factors), np.zeros(len(sizes) - 1)
        spare = np.empty((sizes.max(), self.states))
        sequences.posteriors(cells, sizes.cumsum(), factors, counts, spare, sums)
        return Posterior(sums + top * (sizes[1:] + 1) * (sizes[1:] > 0), cells, counts)


class _Searched:
    """The nodes that a search left. Column 0 is the start."""

    def __init__(self, chain: Chain, nodes: bytes, columns: bytes) -> None:
        self.chain = chain
        self.nodes, self.columns = (
            np.frombuffer(nodes, _NODE),
            np.frombuffer(columns, _COLUMN).tolist(),
        )

    def ways(self, column: int, target: int | None) -> NDArray[np.float32]:
        """Score going to a node, or to the end, from each node of the column before it."""
        first, stop, _ = self.columns[column]
        sources = self.nodes[first:stop]
        state, before = (-1, -1) if target is None else self.nodes[target].item()[:2]
        totals: NDArray[np.float32] = (
            sources["total"] + self.chain.transitions[sources["row"], state]
        )
        if before >= 0:
            totals[sources["state"] != before] = -np.inf
        return totals

    def paths(self, k: int) -> Iterator[tuple[list[int], float]]:
        """Each path is an earlier one with one more detour, nearer the start (Eppstein 1998)."""
        length = len(self.columns) - 1
        score = self.columns[-1][2] + float(self.ways(length, None).max())
        order = count()  # Of equal paths, the one found first comes first.
        waiting: list[tuple[float, int, list[int], int, int]] = []
        path, column = [0] * length, length
        for left in range(k - 1, -1, -1):
            if not score > -np.inf:
                return
            for i in range(column, 0, -1):
                ways, first = self.ways(i, path[i] if i < length else None), self.columns[i][0]
                best, *others = np.argsort(-ways, kind="stable")[: left + 1].tolist()
                path[i - 1] = first + best
                for way in others:
                    cost = float(ways[best] - ways[way]) - score
                    heapq.heappush(waiting, (cost, next(order), path, i - 1, first + way))
            yield path, score
            if not waiting or not left:
                return
            if len(waiting) > 4 * k:
                waiting = heapq.nsmallest(left, waiting)
            cost, _, earlier, column, node = heapq.heappop(waiting)
            path, score = [*earlier[:column], node, *earlier[column + 1 :]], -cost
