"""Spherical k-means: rows of unit length, each given to the centre with the highest cosine."""

from typing import Any, NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.vectors.words import unit

_PASSES = 50


class Partition(NamedTuple):
    labels: Numbers
    history: list[tuple[int, float]]  # Of each pass: the rows that moved, and the mean cosine.


def sums(columns: Any, labels: Numbers, k: int) -> Numbers:
    """Return each cluster's sum, given the transpose of the rows, dense or sparse."""
    return (columns @ (labels[:, None] == np.arange(k)).astype(np.float64)).T  # type: ignore[no-any-return]


def settle(rows: Any, columns: Any, labels: Numbers, k: int) -> Partition:
    """Move rows to their nearest centres until next to none move. No cluster is left empty."""
    history, places = [], np.arange(len(labels))
    for _ in range(_PASSES):
        cosines = rows @ unit(sums(columns, labels, k)).T
        nearest = cosines.argmax(1)
        fits = cosines[places, nearest]
        for empty in (np.bincount(nearest, minlength=k) == 0).nonzero()[0]:
            nearest[np.where(np.bincount(nearest)[nearest] > 1, fits, np.inf).argmin()] = empty
        history.append((int(np.count_nonzero(nearest != labels)), float(fits.sum()) / len(fits)))
        labels = nearest
        if history[-1][0] <= len(labels) // 1000:
            break
    return Partition(labels, history)


def best_of(rows: Numbers, k: int, starts: int, rng: np.random.Generator) -> Numbers:
    """Return the labels of the tightest of several runs, each seeded by greedy k-means++."""
    runs = []
    for _ in range(starts):
        cosines = [rows @ rows[rng.integers(len(rows))]]
        gaps = (1 - cosines[0]).clip(1e-9)
        while len(cosines) < k:
            tried = rows[rng.choice(len(rows), 4, p=gaps / gaps.sum())] @ rows.T
            cosines.append(tried[np.minimum(gaps, 1 - tried).sum(1).argmin()])
            gaps = np.minimum(gaps, 1 - cosines[-1]).clip(1e-9)
        runs.append(settle(rows, rows.T, np.argmax(cosines, 0), k))
    return max(runs, key=lambda run: run.history[-1][1]).labels


def silhouette(rows: Any, columns: Any, labels: Numbers, k: int) -> float:
    """Return Rousseeuw's score by cosine distance. Sums stand in for all the pairs."""
    if k < 2:
        return 0.0
    sizes, own = np.bincount(labels, minlength=k), (np.arange(len(labels)), labels)
    distances = sizes - rows @ sums(columns, labels, k).T
    inside = distances[own] / (sizes[labels] - 1).clip(1)
    distances /= sizes
    distances[own] = np.inf
    outside = distances.min(1)
    scores = (outside - inside) / np.maximum(inside, outside).clip(1e-9)
    return float((scores * (sizes[labels] > 1)).mean())
