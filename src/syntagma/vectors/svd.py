"""The truncated singular value decomposition of a sparse matrix."""

import math
from typing import Any

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError
from syntagma.vectors._kernels.counting import column_products
from syntagma.vectors.sparse import SparseMatrix

_EXACT_SIDE, _EXACT_CELLS = 600, 5_000_000
_NOISE = 1e-6  # Of the greatest singular value. Working on squares loses anything much smaller.
_SETTLED = 1e-13  # The residual of an eigenvector, over its value.
_PASSES = 5
_DENSE = 0.08  # If a greater share of the products of cells is not zero, BLAS is quicker.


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
    tall = given.T if is_wide else given
    side, width = tall.shape[1], rank + max(10, rank // 5)
    if side <= width or (side <= _EXACT_SIDE and side * len(tall) <= _EXACT_CELLS):
        gram = _gram(tall)
        squares, short = _greatest(gram, rank) or np.linalg.eigh(gram)
    else:
        wide = given if is_wide else given.T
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


def _gram(tall: SparseMatrix) -> Numbers:
    side, sizes = tall.shape[1], np.diff(tall.indptr).astype(float)
    if sizes @ sizes > _DENSE * len(tall) * side**2:
        dense = tall.toarray()
        return dense.T @ dense
    gram = np.zeros((side, side))
    column_products(tall.data, tall.indices, tall.indptr, gram)
    return gram


def _greatest(gram: Numbers, rank: int) -> tuple[Numbers, Numbers] | None:
    """Return the `rank` greatest eigenvalues, rising, and their vectors, by Lanczos's method.

    It gives up where finding them all would be as quick, or where it may have missed one.
    """
    side, due = len(gram), 50 + 4 * rank  # The step at which it has usually converged.
    most = side // 2 if due <= 0.4 * side else 0
    basis, band = np.empty((most, side)), np.zeros((most, most))
    vector = gram @ np.random.default_rng(0).standard_normal(side)
    length, least = math.sqrt(vector @ vector), _NOISE * gram.trace() / side
    for step in range(most):
        if not length > least:
            break
        basis[step], known = vector / length, basis[: step + 1]
        vector = gram @ basis[step]
        band[step, : step + 1] = parts = known @ vector
        vector -= parts @ known
        vector -= (known @ vector) @ known  # A second time mends the rounding errors of the first.
        length = math.sqrt(vector @ vector)
        if len(known) == due:
            values, turn = (each[..., -rank:] for each in np.linalg.eigh(band[:due, :due]))
            if length * abs(turn[-1]).max() < _SETTLED * values[0]:
                vectors = known.T @ turn
                rest = gram - (vectors * values) @ vectors.T  # It keeps any repeats of a value.
                return (values, vectors) if _is_below(rest, values[0]) else None
            due = min(due * 4 // 3, most)
    return None


def _is_below(symmetric: Numbers, bound: float) -> bool:
    """Say whether every eigenvalue is less than `bound`."""
    try:
        np.linalg.cholesky(bound * np.eye(len(symmetric)) - symmetric)
    except np.linalg.LinAlgError:
        return False
    return True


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
