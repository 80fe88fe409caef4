from itertools import pairwise, product

import numpy as np
import pytest

from syntagma.core.errors import ArgumentError
from syntagma.decode import spanning_tree, viterbi


def is_tree(heads):
    def reaches_root(word):
        for _ in heads:
            word = heads[word] if word >= 0 else word
        return word == -1

    return list(heads).count(-1) == 1 and all(map(reaches_root, range(len(heads))))


@pytest.mark.parametrize("size", range(1, 7))
def test_spanning_tree_matches_brute_force(size):
    rng = np.random.default_rng(size)
    trees = np.array([heads for heads in product(range(-1, size), repeat=size) if is_tree(heads)])
    words = np.arange(size)
    for trial in range(200):
        scores = rng.integers(-3, 4, (size, size)) if trial % 2 else rng.normal(0, 9, (size, size))
        heads = spanning_tree(scores)
        assert is_tree(heads)
        best = scores[words, np.where(trees < 0, words, trees)].sum(1).max()
        assert scores[words, np.where(heads < 0, words, heads)].sum() == pytest.approx(
            best, abs=1e-4
        )


def test_nested_cycles_still_give_a_tree():
    distances = np.abs(np.arange(200)[:, None] - np.arange(200))
    assert is_tree(spanning_tree(np.where(distances, -distances, -999)))


def test_viterbi_matches_brute_force():
    rng = np.random.default_rng(0)
    for length, states in product(range(1, 6), range(1, 5)):
        for _ in range(10):
            scores, steps = rng.normal(size=(length, states)), rng.normal(size=(states + 1,) * 2)
            steps[1:states][rng.random((states - 1, states + 1)) < 0.3] = -np.inf

            def total(path, scores=scores, steps=steps):
                moves = sum(steps[a, b] for a, b in pairwise([-1, *path, -1]))
                return moves + sum(row[state] for row, state in zip(scores, path, strict=True))

            assert tuple(viterbi(scores, steps)) == max(
                product(range(states), repeat=length), key=total
            )


def test_shapes_are_checked():
    assert (
        len(viterbi(np.zeros((0, 2)), np.zeros((3, 3))))
        == len(spanning_tree(np.zeros((0, 0))))
        == 0
    )
    with pytest.raises(ArgumentError):
        viterbi(np.zeros((2, 2)), np.zeros((2, 2)))
    with pytest.raises(ArgumentError):
        spanning_tree([[0, np.nan], [0, 0]])
