"""Distances between labelled items."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows, csv_lines
from syntagma.core.tables import Table
from syntagma.distance._kernels.linkage import merges, symmetrize
from syntagma.distance.dendrogram import Dendrogram
from syntagma.distance.pictures import caption

Linkage = Literal["single", "complete", "average"]

_LINKAGES = ("single", "complete", "average")  # In the kernel's order.
_SHOWN = 20  # Rows and columns.
_ROUNDING = 1e-6


class DistanceMatrix:
    """A symmetric matrix with labels, which are 0, 1, 2 and so on by default. Infinity is allowed.

    >>> matrix = DistanceMatrix([[0, 1, 4], [1, 0, 2], [4, 2, 0]], ["a", "b", "c"])
    >>> matrix["a", "c"], matrix.cluster().cut(2)
    (4.0, [['a', 'b'], ['c']])
    """

    def __init__(self, values: ArrayLike, labels: Iterable[Hashable] | None = None) -> None:
        self.values = _checked(values)
        self.labels: list[Any] = list(range(len(self.values)) if labels is None else labels)
        if len(self.labels) != len(self.values):
            raise ArgumentError(f"there are {len(self.labels)} labels for {len(self)} items")
        self._numbers = {label: number for number, label in enumerate(self.labels)}
        if len(self._numbers) < len(self.labels):
            ((label, _),) = Counter(self.labels).most_common(1)
            raise ArgumentError(f"two items are called {label!r}", fix="Give each its own label")

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, pair: tuple[Hashable, Hashable]) -> float:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise ArgumentError(f"{pair!r} is not two labels", fix="Write matrix[a, b]")
        for label in pair:
            if label not in self._numbers:
                fix = choices(str(label), [*map(str, self.labels[:1000])])
                raise ArgumentError(f"there is no item {label!r}", fix=fix)
        return float(self.values[self._numbers[pair[0]], self._numbers[pair[1]]])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def pairs(self, limit: int | None = None) -> Rows[tuple[Any, Any, float]]:
        """Return the nearest `limit` pairs, or all, from the nearest on."""
        firsts, seconds = np.triu_indices(len(self), 1)
        distances, labels = self.values[firsts, seconds], self.labels
        order = distances.argsort(kind="stable")[:limit]
        rows = zip(firsts[order], seconds[order], distances[order].tolist(), strict=True)
        return Rows(
            ("first", "second", "distance"), ((labels[a], labels[b], d) for a, b, d in rows)
        )

    def cluster(self, *, linkage: Linkage = "average") -> Dendrogram:
        """Merge the nearest two clusters until one is left.

        Two clusters are as far apart as their nearest items (`single`), their farthest
        (`complete`), or all their pairs on `average`.
        """
        if linkage not in _LINKAGES:
            fix = choices(str(linkage), _LINKAGES)
            raise ArgumentError(f"there is no linkage {linkage!r}", fix=fix)
        return Dendrogram(self.labels, merges(self.values, _LINKAGES.index(linkage)))

    def to_csv(self) -> str:
        rows = zip(map(str, self.labels), self.values, strict=True)
        cells = ([label, *row.tolist()] for label, row in rows)
        return "".join(csv_lines(["", *map(str, self.labels)], cells))

    def _table(self) -> Table:
        names = [*map(caption, self.labels[:_SHOWN])]
        rows = [
            [name, *(f"{value:.3f}" for value in row[:_SHOWN])]
            for name, row in zip(names, self.values, strict=False)
        ]
        corner = f"{_SHOWN} of {len(self):,}" * (len(self) > _SHOWN)
        return Table([corner, *names], rows, range(1, len(names) + 1))

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table().to_html()


def cluster(
    distances: DistanceMatrix | ArrayLike,
    labels: Iterable[Hashable] | None = None,
    *,
    linkage: Linkage = "average",
) -> Dendrogram:
    """Cluster by a square matrix of any distances, in quadratic time.

    >>> cluster([[0, 1, 4], [1, 0, 2], [4, 2, 0]], "abc", linkage="complete").merges
    left  right  distance  size
       0      1      1.00     2
       3      2      4.00     3
    """
    if labels is not None or not isinstance(distances, DistanceMatrix):
        distances = DistanceMatrix(distances, labels)
    return distances.cluster(linkage=linkage)


def _checked(values: ArrayLike) -> NDArray[np.float64]:
    """Return a read-only copy, free of the errors of rounding that cosines and the like have."""
    try:
        matrix = np.array(values, np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise ArgumentError(f"distances must be a square matrix of numbers ({error})") from error
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not matrix.size:
        cause = f"distances of shape {matrix.shape} are not a square matrix"
        raise ArgumentError(cause, fix="Pass a row and a column for each of one or more items")
    own = matrix.diagonal()
    if (
        len(own) > 1
        and min(own.tolist()) > _ROUNDING
        and (own >= matrix.max(axis=1) - _ROUNDING).all()
    ):
        cause = "each item is farthest from itself, so these are not distances"
        raise ArgumentError(cause, fix="If they are similarities, subtract them from 1")
    if fault := symmetrize(matrix, _ROUNDING):
        row, column = fault
        if not matrix[fault] >= -_ROUNDING:
            raise ArgumentError(f"the distance in row {row}, column {column} is {matrix[fault]}")
        cause = f"the distance from {row} to {column} differs from the one back"
        raise ArgumentError(cause, fix="Average the matrix with its transpose")
    matrix.flat[:: len(matrix) + 1] = 0
    matrix.flags.writeable = False
    return matrix
