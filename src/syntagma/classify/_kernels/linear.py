"""Feature dictionaries as numbers, sums of their weights, and a solver for linear models."""

import reprlib
from collections.abc import Mapping
from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import exp, fabs, log
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.syntagma.core._kernels.floats import add_scaled
from cython.cimports.syntagma.core._kernels.ints import Ints

from syntagma.core.errors import ArgumentTypeError


def unzip(rows: list[Any]) -> tuple[list[Any], list[Any]]:
    """Return the firsts and the seconds, as far as the rows are pairs."""
    firsts, seconds = [], []
    for row in rows:
        if not isinstance(row, (tuple, list, np.ndarray)) or len(row) != 2:
            break
        firsts.append(row[0])
        seconds.append(row[1])
    return firsts, seconds


def encode(
    featuresets: list[Any], table: dict[Any, Any], pairs: list[Any], ends: cython.longlong[::1]
) -> bytes:
    """Number each pair of a name and a value, which is added to `pairs` and `table` if it is new.

    `ends[row + 1]` is set when a row is done, so it shows where an error arose.
    """
    out: Ints = Ints()
    for row in range(len(featuresets)):
        given = featuresets[row]
        featureset: dict[Any, Any] = (
            given if type(given) is dict else as_dict(given, f"row {row + 1}")
        )
        for name, value in featureset.items():
            found = PyDict_GetItemWithError(table, name)
            values: dict[Any, Any] = cython.cast(dict, found) if found else {}
            if not found:
                table[name] = values
            found = PyDict_GetItemWithError(values, value)
            at = out.add(1)
            if found:
                out.data[at] = cython.cast(object, found)
            else:
                out.data[at] = values[value] = len(pairs)
                pairs.append((name, value))
        ends[row + 1] = out.size
        if not row & 63:
            PyErr_CheckSignals()
    return out.to_bytes()


def as_dict(featureset: object, at: str | None = None) -> dict[Any, Any]:
    """Return the features as a plain dictionary, or say what is wrong with them."""
    if not isinstance(featureset, Mapping):
        cause = f"expected a dictionary of features, but got {reprlib.repr(featureset)}"
        raise ArgumentTypeError(cause, at=at, fix="Extract its features, or use TextClassifier")
    for name, value in featureset.items():
        try:
            hash(value)
        except TypeError:
            cause = f"the value of {name!r} is a {type(value).__name__}"
            raise ArgumentTypeError(cause, at=at, fix="Use a string, a number or a tuple") from None
    return dict(featureset.items())


@cython.cclass
class Summing:
    """Sums rows of weights: `table[name][value]`, or `unseen[name]` for another value."""

    table: dict[Any, Any]
    unseen: dict[Any, Any]
    ranked: list[Any]  # The labels of the columns. The first wins a tie.
    weights: cython.const[cython.double][:, ::1]  # The last row is where the sum starts.

    def _use(self, table: Any, unseen: Any, ranked: Any, weights: Any) -> None:
        self.table, self.unseen, self.weights, self.ranked = table, unseen, weights, ranked

    def classify(self, featureset: Any) -> Any:
        return self._sum(featureset, None)

    def _scores(self, featureset: Any, steps: list[Any]) -> Any:
        """Return each column's sum. Each name that is used is added to `steps`, then its row."""
        return self._sum(featureset, steps)

    @cython.cfunc
    def _sum(self, featureset: Any, steps: list[Any] | None) -> Any:
        plain: dict[Any, Any] = featureset if type(featureset) is dict else as_dict(featureset)
        width = len(self.ranked)
        sums = cython.cast(cython.p_double, malloc(8 * width))
        if not sums:
            raise MemoryError
        try:
            for column in range(width):
                sums[column] = self.weights[self.weights.shape[0] - 1, column]
            for name, value in plain.items():
                found = PyDict_GetItemWithError(self.table, name)
                if found:
                    found = PyDict_GetItemWithError(cython.cast(dict, found), value)
                    if not found:
                        found = PyDict_GetItemWithError(self.unseen, name)
                if found:
                    row: cython.Py_ssize_t = cython.cast(object, found)
                    for column in range(width):
                        sums[column] += self.weights[row, column]
                    if steps is not None:
                        steps.append(name)
                        steps.append(cython.cast(object, found))
            if steps is not None:
                return [sums[column] for column in range(width)]
            best: cython.Py_ssize_t = 0
            for column in range(width):
                if sums[column] > sums[best]:
                    best = column
            return self.ranked[best]
        except TypeError:
            as_dict(plain)
            raise
        finally:
            free(sums)


@cython.cclass
class Descending:
    """Follows a path through nodes of a label, a name, its branches and a default."""

    _root = cython.declare(tuple, visibility="public")

    def classify(self, featureset: Any) -> Any:
        return self._descend(featureset, None)

    def _path(self, featureset: Any) -> list[Any]:
        steps: list[Any] = []
        self._descend(featureset, steps)
        return steps

    @cython.cfunc
    def _descend(self, featureset: Any, steps: list[Any] | None) -> Any:
        plain: dict[Any, Any] = featureset if type(featureset) is dict else as_dict(featureset)
        node = self._root
        try:
            while node[2] is not None:
                value = plain.get(node[1])
                below = cython.cast(dict, node[2]).get(value, node[3])
                if steps is not None:
                    steps.append((node[1], value, (below or node)[0]))
                if below is None:
                    break
                node = below
        except TypeError:
            as_dict(plain)
            raise
        return node[0]


def gather(
    ends: cython.const[cython.longlong][::1],
    features: cython.const[cython.int][::1],
    weights: cython.const[cython.double][:, ::1],
    out: cython.double[:, ::1],
) -> None:
    """Set each example's column of `out` to the sum of its features' columns of `weights`."""
    total: cython.double
    with cython.nogil:
        for label in range(out.shape[0]):
            for row in range(out.shape[1]):
                total = 0
                for at in range(ends[row], ends[row + 1]):
                    total += weights[label, features[at]]
                out[label, row] = total


def scatter(
    ends: cython.const[cython.longlong][::1],
    features: cython.const[cython.int][::1],
    amounts: cython.const[cython.double][:, ::1],
    out: cython.double[:, ::1],
) -> None:
    """Add each example's column of `amounts` to its features' columns of `out`."""
    with cython.nogil:
        for label in range(out.shape[0]):
            for row in range(amounts.shape[1]):
                if amount := amounts[label, row]:
                    for at in range(ends[row], ends[row + 1]):
                        out[label, features[at]] += amount


def dual_pass(
    ends: cython.const[cython.longlong][::1],
    features: cython.const[cython.int][::1],
    values: cython.const[cython.float][::1],
    signs: cython.const[cython.double][::1],
    costs: cython.const[cython.double][::1],
    lengths: cython.const[cython.double][::1],
    order: cython.const[cython.longlong][::1],
    logistic: cython.bint,
    duals: cython.double[::1],
    weights: cython.float[::1],
) -> float:
    """Make one pass of dual coordinate descent (Hsieh et al. 2008; Yu, Huang and Lin 2011).

    The last weight is the bias. `lengths` are squared, and count it. Return the largest change
    in an example's margin.
    """
    bias = weights.shape[0] - 1
    largest: cython.double = 0
    even: cython.float
    odd: cython.float
    step: cython.float
    new: cython.double
    margin: cython.double
    at: cython.longlong
    with cython.nogil:
        for turn in range(order.shape[0]):
            row = order[turn]
            even = weights[bias]
            odd = 0  # Two sums hide the time that an addition takes.
            at = ends[row]
            while at + 1 < ends[row + 1]:
                even += weights[features[at]] * values[at]
                odd += weights[features[at + 1]] * values[at + 1]
                at += 2
            if at < ends[row + 1]:
                even += weights[features[at]] * values[at]
            margin, old, cost = signs[row] * (even + odd), duals[row], costs[row]
            if logistic:
                new = cost * _share(margin - old * lengths[row], cost * lengths[row])
            else:
                new = max(old - (margin - 1 + old / (2 * cost)) / (lengths[row] + 0.5 / cost), 0.0)
            if new != old:
                duals[row] = new
                largest = max(largest, fabs(new - old) * lengths[row])
                step = (new - old) * signs[row]
                weights[bias] += step
                for at in range(ends[row], ends[row + 1]):
                    weights[features[at]] += step * values[at]
    return largest


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _share(rest: cython.double, reach: cython.double) -> cython.double:
    """Solve `p = sigmoid(-rest - reach * p)`, by Newton's method on the logarithm of `p`."""
    if rest + reach / 2 < 0:  # By symmetry, only a share under a half need be found.
        return 1 - _share(-rest - reach, reach)
    level: cython.double = min(-rest, log(0.5))
    for _ in range(100):
        p = exp(level)
        step = (level - log(1 - p) + rest + reach * p) / (1 / (1 - p) + reach * p)
        level -= step
        if step < 1e-4:
            break
    return exp(level)


def network_pass(
    ends: cython.const[cython.longlong][::1],
    features: cython.const[cython.int][::1],
    values: cython.const[cython.float][::1],
    targets: cython.const[cython.longlong][::1],
    rates: cython.const[cython.double][::1],
    order: cython.const[cython.longlong][::1],
    first: cython.float[:, ::1],
    second: cython.float[:, ::1],
    work: cython.float[:, ::1],
) -> float:
    """Make one pass of stochastic gradient descent through a rectified layer and a softmax.

    Each layer's last row is its bias, and `work` has three rows as wide as either. Return the loss.
    """
    units, labels = first.shape[1], second.shape[1]
    hidden, errors = cython.address(work[0, 0]), cython.address(work[1, 0])
    blame = cython.address(work[2, 0])
    loss: cython.double = 0
    total: cython.double
    value: cython.float
    with cython.nogil:
        for turn in range(order.shape[0]):
            row = order[turn]
            for unit in range(units):
                hidden[unit] = first[first.shape[0] - 1, unit]
            for at in range(ends[row], ends[row + 1]):
                add_scaled(hidden, cython.address(first[features[at], 0]), values[at], units)
            for label in range(labels):
                errors[label] = second[units, label]
            for unit in range(units):
                if hidden[unit] > 0:
                    add_scaled(errors, cython.address(second[unit, 0]), hidden[unit], labels)
            value, total = errors[0], 0
            for label in range(labels):
                value = max(value, errors[label])
            for label in range(labels):
                total += exp(errors[label] - value)
            loss -= errors[targets[row]] - value - log(total)
            for label in range(labels):
                errors[label] = (label == targets[row]) - exp(errors[label] - value) / total
                errors[label] *= rates[turn]
            add_scaled(cython.address(second[units, 0]), errors, 1, labels)
            for unit in range(units):
                blame[unit] = 0
                if hidden[unit] > 0:
                    for label in range(labels):
                        blame[unit] += errors[label] * second[unit, label]
                    add_scaled(cython.address(second[unit, 0]), errors, hidden[unit], labels)
            add_scaled(cython.address(first[first.shape[0] - 1, 0]), blame, 0.1, units)
            for at in range(ends[row], ends[row + 1]):
                add_scaled(cython.address(first[features[at], 0]), blame, values[at], units)
    return loss
