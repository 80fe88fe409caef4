"""PageRank, for any graph whose nodes are numbered."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from syntagma.core._kernels.walks import visits
from syntagma.core.arrays import offsets_of
from syntagma.core.errors import ArgumentError


class Graph:
    """Edges lead from `sources` to `targets`, and a walk chooses among them by their `weights`.

    >>> Graph(3, [0, 0, 1, 2], [1, 2, 2, 0]).pagerank().round(4).tolist()
    [0.3878, 0.2148, 0.3974]
    """

    def __init__(
        self, size: int, sources: ArrayLike, targets: ArrayLike, weights: ArrayLike = 1.0
    ) -> None:
        ends = np.array([sources, targets], np.int64).reshape(2, -1)
        strengths = np.broadcast_to(np.asarray(weights, float), ends.shape[1])
        if ends.size and not 0 <= ends.min() <= ends.max() < size:
            raise ArgumentError(f"an edge leads outside the {size} nodes")
        if not (np.isfinite(strengths) & (strengths >= 0)).all():
            raise ArgumentError("a weight is negative or is not a number")
        totals = np.bincount(ends[0], strengths, size)
        order = ends[0].argsort(kind="stable")
        self.size = size
        self._starts = offsets_of(np.bincount(ends[0], minlength=size))
        self._targets = ends[1, order].astype(np.int32)
        self._shares = (strengths / np.where(totals, totals, 1)[ends[0]])[order].astype(np.float32)

    def pagerank(
        self,
        restart: ArrayLike | None = None,
        *,
        damping: float = 0.85,
        tolerance: float = 1e-9,
        least: float = 0,
    ) -> NDArray[np.float64]:
        """Return the share of its time that a walk spends at each node.

        The walk goes on with the chance `damping`, and otherwise starts again at a node chosen by
        the weights of `restart`. Walks are followed until less than `tolerance` of them are left.
        Those that bring less than `least` to a node are dropped there, which saves much time.
        """
        mass = np.ones(self.size) if restart is None else np.array(restart, float)
        if mass.shape != (self.size,) or (
            self.size and not (mass.min() >= 0 < mass.sum() < np.inf)
        ):
            raise ArgumentError(f"restart must be {self.size} weights, not all of them zero")
        if not (0 <= damping < 1 and tolerance > 0):
            raise ArgumentError("damping must be from 0 to under 1, and tolerance above 0")
        mass /= mass.sum() or 1
        found: NDArray[np.float64] = visits(
            self._starts, self._targets, self._shares, mass, damping, tolerance, least
        )
        return found / (found.sum() or 1)
