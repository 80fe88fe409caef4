import math
from itertools import pairwise, product

import numpy as np
import pytest

from syntagma.core.errors import ArgumentError
from syntagma.decode import Chain


def problem(seed, order):
    rng = np.random.default_rng(seed)
    states, length = rng.integers(1, 5), rng.integers(1, 6)
    extra = 6 * (order == 2)
    scores = rng.integers(-8, 8, (length, states)) / 2  # Halves are exact, and make ties.
    steps = rng.integers(-8, 8, (states + 1 + extra, states + 1)) / 2
    for table in (scores, steps):
        table[rng.random(table.shape) < 0.15 * (seed % 2)] = -math.inf
    pairs = rng.integers(0, len(steps), (states + 1, states)) if extra else None
    totals = {}
    for path in product(range(states), repeat=length):
        rows = [states, *(pairs[step] if extra else step[1] for step in pairwise([states, *path]))]
        total = steps[rows, [*path, states]].sum() + scores[range(length), path].sum()
        if total > -math.inf:
            totals[path] = total
    return Chain(steps, pairs), scores, totals


@pytest.mark.parametrize("order", [1, 2])
def test_the_best_paths_are_those_of_brute_force(order):
    for seed in range(150):
        chain, scores, totals = problem(seed, order)
        for k in (1, 3, 40):
            found = chain.best_paths(scores, k)
            assert [score for _, score in found] == sorted(totals.values(), reverse=True)[:k]
            assert all(totals[tuple(path)] == score for path, score in found)
            assert len({tuple(path) for path, _ in found}) == len(found)
        if totals:
            best = chain.best_path(scores).tolist()
            assert best == found[0][0] == [c.state for c in chain.cells(scores) if c.is_on_path]


def test_forward_backward_sums_all_paths():
    for seed in range(150):
        chain, scores, totals = problem(seed, 1)
        whole = sum(map(math.exp, totals.values()))
        marginals, counts = np.zeros_like(scores), np.zeros(chain.transitions.shape)
        for path, total in totals.items():
            marginals[range(len(path)), path] += math.exp(total) / whole
            np.add.at(counts, ([-1, *path], [*path, -1]), math.exp(total) / whole)
        found = chain.forward_backward(np.vstack([scores] * 2), [len(scores), 0, len(scores)])
        assert np.exp(found.log_sums) == pytest.approx([whole, 1, whole])
        assert found.marginals == pytest.approx(np.vstack([marginals] * 2))
        assert found.counts == pytest.approx(2 * counts)


def test_a_long_sequence_keeps_its_precision():
    scores = np.tile([-1000, -1000.01], (50_000, 1))
    scores[::2] = scores[::2, ::-1]
    chain = Chain(np.zeros((3, 3)))
    assert chain.best_path(scores).tolist() == [1, 0] * 25_000
    expected = 50_000 * np.logaddexp(-1000, -1000.01)
    assert chain.forward_backward(scores).log_sums[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Chain([[0, 0]]),
        lambda: Chain([[math.nan, 0], [0, 0]]),
        lambda: Chain(np.zeros((2, 2)), [[0], [2]]),
        lambda: Chain(np.zeros((2, 2))).best_paths([[0]], 0),
        lambda: Chain(np.zeros((2, 2))).forward_backward([[0]], [2]),
    ],
)
def test_what_does_not_fit_is_refused(call):
    with pytest.raises(ArgumentError):
        call()
