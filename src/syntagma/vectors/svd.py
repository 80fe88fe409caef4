"""The truncated singular value decomposition of a sparse matrix."""

from typing import Any

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError
from syntagma.vectors.sparse import SparseMatrix

_EXACT_SIDE, _EXACT_CELLS = 600, 5_000_000
_NOISE = 1e-6  # Of the greatest singular value. Working on squares loses anything much smaller.
_PASSES = 5
_DENSE = 0.05  # With a greater share of cells filled, a dense product is quicker.


def truncated_svd(matrix: Any, rank: int, *, seed: int = 0) -> tuple[Numbers, Numbers, Numbers]:
    """Return `u`, `s` and `vt` for the `rank` greatest singular values, or all that are not zero.

    It is exact on a small matrix, and on a large one randomised (Halko et al. 2011).

    >>> truncated_svd([[3, 0], [0, 4]], 1)[1].tolist()
    [4.0]
    """
    check_count("rank", rank)
    given = SparseMatrix.of(matrix)
    if not given.data.any() or not np.isfinite(given.data).all():
        raise ArgumentError("the matrix is all zeros, or has a value that is not finite")
    is_wide = given.shape[0] <= given.shape[1]
    wide, tall = (given, given.T) if is_wide else (given.T, given)
    side, width = wide.shape[0], rank + max(10, rank // 5)
    if side <= width or (side <= _EXACT_SIDE and side * wide.shape[1] <= _EXACT_CELLS):
        dense = tall.toarray()
        gram = dense.T @ dense if tall.nnz > _DENSE * dense.size else wide @ dense
        squares, short = np.linalg.eigh(gram)
    else:
        basis = np.random.default_rng(seed).standard_normal((side, width))
        for _ in range(_PASSES):
            basis = _orthonormal(wide @ (tall @ basis))
        basis = _orthonormal(basis)  # A second time mends the rounding errors of the first.
        squares, turn = np.linalg.eigh(basis.T @ (wide @ (tall @ basis)))
        short = basis @ turn
    kept = np.flatnonzero(squares > _NOISE**2 * squares[-1])[::-1][:rank]
    values, short = np.sqrt(squares[kept]), short[:, kept]
    short *= np.sign(short[np.abs(short).round(9).argmax(0), range(len(kept))])
    long = tall @ (short / values)
    for vectors in (short, long):  # Or else a row that should be zero would have a direction.
        vectors[np.abs(vectors) < 1e-12] = 0
    return (short, values, long.T) if is_wide else (long, values, short.T)


def _orthonormal(columns: Numbers) -> Numbers:
    """Return a basis for the columns: by Cholesky, which is quick, unless they nearly depend."""
    gram = columns.T @ columns
    try:
        lower = np.linalg.cholesky(gram)
        if lower.diagonal().min() > 1e-5 * lower.diagonal().max():
            return columns @ np.linalg.inv(lower).T
    except np.linalg.LinAlgError:
        pass
    return np.linalg.qr(columns)[0]
