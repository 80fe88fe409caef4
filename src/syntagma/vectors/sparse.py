"""A matrix of compressed sparse rows, so that counting needs no SciPy."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from syntagma.core.arrays import Numbers, offsets_of, packed, ranges, unpacked
from syntagma.core.checks import require
from syntagma.core.errors import ArgumentError
from syntagma.vectors._kernels.counting import multiply, side_by_side, weigh


@dataclass(frozen=True, eq=False, repr=False)
class SparseMatrix:
    """Row `i` has the values `data[indptr[i]:indptr[i + 1]]`, in the columns that `indices` gives.

    The names are SciPy's. `of` and `from_cells` make one; the constructor checks nothing.

    >>> counts = SparseMatrix.of([[0, 2], [1, 0]])
    >>> counts, (counts @ [10, 1]).tolist(), counts[1].toarray().tolist()
    (<SparseMatrix: 2 × 2, 2 stored>, [2.0, 10.0], [[1.0, 0.0]])
    """

    data: Numbers  # Float64.
    indices: Numbers  # Int32, and rising in each row.
    indptr: Numbers  # Int32.
    shape: tuple[int, int]

    @classmethod
    def of(cls, matrix: Any) -> Self:
        """Return a dense matrix, or one of SciPy's, in this form."""
        if isinstance(matrix, cls):
            return matrix
        if hasattr(matrix, "tocoo"):
            cells = matrix.tocoo()
            return cls.from_cells(cells.row, cells.col, cells.data, cells.shape)
        dense = np.asarray(matrix, np.float64)
        if dense.ndim != 2:
            raise ArgumentError(f"expected a matrix, but got an array of shape {dense.shape}")
        (height, width), cells = dense.shape, (dense.ravel() != 0).nonzero()[0]
        indptr = cells.searchsorted(np.arange(height + 1) * width).astype(np.int32)
        indices = (cells % max(width, 1)).astype(np.int32)
        return cls(dense.take(cells), indices, indptr, (height, width))

    @classmethod
    def from_cells(
        cls, rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, ...]
    ) -> Self:
        """Return the matrix with a value at each row and column. Those of one cell add up."""
        places = np.asarray(rows, np.int64), np.asarray(columns, np.int64)
        for place, size in zip(places, shape, strict=True):
            if place.size and not 0 <= place.min() <= place.max() < size:
                raise ArgumentError(f"a cell lies outside a matrix of shape {shape}")
        keys, cells = np.unique(packed(*places), return_inverse=True)
        data = np.bincount(cells, np.asarray(values, np.float64), len(keys)).astype(np.float64)
        owners, indices = unpacked(keys)
        indptr = np.searchsorted(owners, np.arange(shape[0] + 1)).astype(np.int32)
        return cls(data, indices.astype(np.int32), indptr, (shape[0], shape[1]))

    @classmethod
    def hstack(cls, blocks: Iterable[Any]) -> Self:
        """Return the matrix that has the columns of each of `blocks` in turn."""
        listed = [*map(cls.of, blocks)]
        if len({len(block) for block in listed}) != 1:
            raise ArgumentError("expected matrices with the same number of rows")
        return cls(*side_by_side(listed), (len(listed[0]), sum(each.shape[1] for each in listed)))

    @property
    def nnz(self) -> int:
        return len(self.data)

    @property
    def rows(self) -> Numbers:
        """The row of each stored value."""
        return np.repeat(np.arange(self.shape[0], dtype=np.int32), np.diff(self.indptr))

    @property
    def T(self) -> Self:
        order = np.sort(packed(self.indices, np.arange(self.nnz)))
        columns, order = unpacked(order)
        indptr = np.searchsorted(columns, np.arange(self.shape[1] + 1)).astype(np.int32)
        return type(self)(self.data[order], self.rows[order], indptr, self.shape[::-1])

    def sum(self, axis: int | None = None) -> Any:
        if axis is None:
            return float(self.data.sum())
        return np.bincount((self.indices, self.rows)[axis], self.data, self.shape[::-1][axis])

    def normalized(self) -> Self:
        """Return the rows at unit length, so that their products are cosines."""
        data = self.data.copy()
        weigh(data, self.indices, self.indptr, np.ones(self.shape[1]), False, 2)
        return type(self)(data, self.indices, self.indptr, self.shape)

    def toarray(self) -> Numbers:
        dense = np.zeros(self.shape)
        dense[self.rows, self.indices] = self.data
        return dense

    def to_scipy(self) -> Any:
        """Return a `csr_matrix` that shares these arrays."""
        require("learn", "scipy")
        from scipy.sparse import csr_matrix

        return csr_matrix((self.data, self.indices, self.indptr), self.shape)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Numbers:
        return np.asarray(self.toarray(), dtype)

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, key: Any) -> Any:
        """Return some rows, by a number, a slice, numbers or a mask; or one `[row, column]`."""
        if isinstance(key, tuple):
            return self[key[0]].toarray()[(0 if np.isscalar(key[0]) else slice(None), *key[1:])]
        starts, ends = np.atleast_1d(self.indptr[:-1][key], self.indptr[1:][key])
        cells = ranges(starts, ends - starts)
        indptr = offsets_of(ends - starts, np.int32)
        shape = len(starts), self.shape[1]
        return type(self)(self.data[cells], self.indices[cells], indptr, shape)

    def __matmul__(self, other: ArrayLike) -> Numbers:
        """Return the dense product with a vector or a matrix."""
        dense = np.ascontiguousarray(other, np.float64)
        if dense.ndim > 2 or len(dense) != self.shape[1]:
            raise ArgumentError(f"cannot multiply shape {self.shape} by shape {dense.shape}")
        columns = dense if dense.ndim == 2 else dense[:, None]
        out = np.zeros((self.shape[0], columns.shape[1]))
        multiply(self.data, self.indices, self.indptr, columns, out)
        return out if dense.ndim == 2 else out[:, 0]

    def __repr__(self) -> str:
        return f"<SparseMatrix: {self.shape[0]:,} × {self.shape[1]:,}, {self.nnz:,} stored>"
