import math
import random
from itertools import combinations, pairwise

import pytest

from syntagma.core.errors import ArgumentError
from syntagma.decode import lattice_path


def test_the_path_is_the_best_of_all():
    for seed in range(300):
        rng = random.Random(seed)
        scores = {p: rng.uniform(-2, 1) for p in combinations(range(7), 2) if rng.random() < 0.4}
        scores[5, 6] = 0
        paths = [[0, *inner, 6] for size in range(6) for inner in combinations(range(1, 6), size)]
        paths = [path for path in paths if all(step in scores for step in pairwise(path))]
        best = max(paths, key=lambda path: sum(map(scores.get, pairwise(path))), default=[])
        assert lattice_path((*pair, score) for pair, score in scores.items()) == best


def test_odd_lattices():
    assert lattice_path([]) == [0]
    assert lattice_path([(0, 10**15, -1)]) == [0, 10**15]
    assert lattice_path([(0, 1, -math.inf)]) == []
    for edge in [(1, 1, 0), (-1, 2, 0), (0, 1, math.nan)]:
        with pytest.raises(ArgumentError):
            lattice_path([edge])
