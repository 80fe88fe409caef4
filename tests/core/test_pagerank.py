import numpy as np
import pytest

from syntagma.core.errors import ArgumentError
from syntagma.core.pagerank import Graph


@pytest.mark.parametrize("seed", range(20))
def test_it_solves_the_defining_equations(seed):
    random = np.random.default_rng(seed)
    size = random.integers(1, 9)
    weights = random.random((size, size)) * (random.random((size, size)) < 0.3)
    restart = random.random(size)
    restart /= restart.sum()
    moves = np.array([row / row.sum() if row.any() else restart for row in weights])
    expected = np.linalg.solve(np.eye(size) - 0.85 * moves.T, 0.15 * restart)
    graph = Graph(size, *weights.nonzero(), weights[weights > 0])
    assert graph.pagerank(restart) == pytest.approx(expected, abs=1e-6)


def test_bad_graphs():
    assert Graph(0, [], []).pagerank().tolist() == []
    for call in [
        lambda: Graph(2, [0], [2]),
        lambda: Graph(2, [0], [1], [-1]),
        lambda: Graph(2, [0], [1]).pagerank([0, 0]),
        lambda: Graph(2, [0], [1]).pagerank(damping=1),
    ]:
        with pytest.raises(ArgumentError):
            call()
