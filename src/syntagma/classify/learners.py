"""Fitting models to sparse rows. Each gives layers of weights, whose last rows are biases."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from syntagma.classify._kernels.linear import dual_pass, network_pass
from syntagma.core.arrays import Numbers
from syntagma.vectors import SparseMatrix

Report = Callable[[str], object] | None

_POWER = 0.75  # Of the naive Bayes ratios. It was chosen by cross-validation.
_RATE = 0.05
_PASSES = 200
_TOLERANCE = 0.05  # Of a margin.


class Lesson(NamedTuple):
    """Rows, the number of each one's class, and how much each counts."""

    rows: SparseMatrix
    targets: Numbers
    shares: Numbers
    dense: int  # The number of last columns that are not terms.
    seed: int
    report: Report

    @property
    def classes(self) -> int:
        return int(self.targets.max()) + 1

    def leanings(self) -> Iterator[Numbers]:
        """Yield, for each class, how strongly naive Bayes ties each term to it or to the rest."""
        rows = self.rows
        every = np.bincount(rows.indices, minlength=rows.shape[1])
        for label in range(self.classes == 2, self.classes):
            mine = np.repeat(self.targets == label, np.diff(rows.indptr))
            inside = np.bincount(rows.indices[mine], minlength=rows.shape[1]) + 1
            outside = every + 2 - inside
            ratios = abs(np.log(inside / outside * (outside.sum() / inside.sum()))) ** _POWER
            ratios[len(ratios) - self.dense :] = 1
            yield ratios.astype(np.float32)


def naive_bayes(lesson: Lesson, alpha: float) -> list[Numbers]:
    rows, targets, width = lesson.rows, lesson.targets, lesson.classes
    sizes = np.diff(rows.indptr)
    cells = np.multiply(rows.indices, width, dtype=np.intp) + np.repeat(targets, sizes)
    counts = np.bincount(cells, rows.data * np.repeat(lesson.shares, sizes), rows.shape[1] * width)
    smoothed, priors = counts.reshape(-1, width) + alpha, np.bincount(targets, lesson.shares)
    return [np.log(np.vstack([smoothed / smoothed.sum(0), priors / priors.sum()]))]


def linear(lesson: Lesson, cost: float, logistic: bool) -> list[Numbers]:
    """Fit each class against the rest, on terms scaled as in Wang and Manning's NB-SVM (2012)."""
    rows, count = lesson.rows, lesson.classes
    weights, values = np.empty((rows.shape[1] + 1, count), np.float32), rows.data.astype(np.float32)
    for label, scales in enumerate(lesson.leanings(), count == 2):
        signs, scaled = np.where(lesson.targets == label, 1.0, -1.0), scales.take(rows.indices)
        scaled *= values
        found = solve(rows, scaled, signs, cost * lesson.shares, logistic, lesson.seed)
        weights[:, label] = found * np.append(scales, [1])
        if lesson.report and count > 2:
            lesson.report(f"class {label + 1} of {count}")
    if count == 2:
        weights[:, 1] /= 2
        weights[:, 0] = -weights[:, 1]
    return [weights]


def network(lesson: Lesson, units: int, epochs: int | None) -> list[Numbers]:
    """Fit one rectified layer and a softmax. A class's share sets how often its rows are drawn."""
    rows, count, rng = lesson.rows, lesson.classes, np.random.default_rng(lesson.seed)
    scales = np.sqrt(0.25 + reduce(np.maximum, lesson.leanings()))
    values = (rows.data * scales.take(rows.indices)).astype(np.float32)
    first = np.zeros((rows.shape[1] + 1, units), np.float32)
    first[-1] = 0.1
    second = rng.normal(0, 2 / units**0.5, (units + 1, count)).astype(np.float32)
    second[-1] = 0
    work = np.zeros((3, max(units, count)), np.float32)
    parts = rows.indptr.astype(np.int64), rows.indices, values, lesson.targets.astype(np.int64)
    draws = max(len(rows), 1000)
    epochs, reach = (
        epochs or (4 if count == 2 else 16),
        lesson.shares.cumsum() / lesson.shares.sum(),
    )
    for epoch in range(epochs):
        order = rng.permutation(np.searchsorted(reach, (np.arange(draws) + rng.random()) / draws))
        rates = _RATE * (1 - (epoch + np.arange(draws) / draws) / epochs)
        loss = network_pass(*parts, rates, order.clip(0, len(rows) - 1), first, second, work)
        if lesson.report:
            lesson.report(f"pass {epoch + 1} of {epochs}: loss {loss / draws:.3f}")
    first[:-1] *= scales[:, None]
    return [first, second]


def solve(
    rows: SparseMatrix, values: Numbers, signs: Numbers, costs: Numbers, logistic: bool, seed: int
) -> Numbers:
    """Minimise half the squared weights plus each row's cost times its loss.

    The loss is the logistic one, or else the squared hinge. `values` stand in for the rows' own.
    """
    values, ends = values.astype(np.float32, copy=False), rows.indptr.astype(np.int64)
    lengths = np.ones(len(rows))
    filled = np.flatnonzero(np.diff(ends))
    lengths[filled] += np.add.reduceat(values * values, ends[filled])
    duals, weights = np.zeros(len(rows)), np.zeros(rows.shape[1] + 1, np.float32)
    rng = np.random.default_rng(seed)
    for _ in range(_PASSES):
        order = rng.permutation(len(rows))
        parts = ends, rows.indices, values, signs, costs, lengths, order, logistic
        if dual_pass(*parts, duals, weights) < _TOLERANCE:
            break
    return weights
