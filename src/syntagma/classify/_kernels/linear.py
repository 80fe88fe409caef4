"""The passes that fit linear models and a small network to sparse rows."""

import cython
from cython.cimports.libc.math import exp, fabs, log
from cython.cimports.syntagma.core._kernels.floats import add_scaled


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
