import random

import numpy as np
import pytest

from syntagma import metrics
from syntagma.core.errors import SyntagmaError


def test_against_scikit_learn():
    peer, rng = pytest.importorskip("sklearn.metrics"), random.Random(0)
    for _ in range(50):
        ranking, k = rng.sample(range(12), 12), rng.choice([1, 5, None])
        grades = [2, *rng.choices([0, 0, 1, 3], k=11)]
        scores, relevant = -np.argsort(ranking), dict(enumerate(grades))
        ndcg = peer.ndcg_score([grades], [scores], k=k)
        assert metrics.ndcg(ranking, relevant, k) == pytest.approx(ndcg)
        precision = peer.average_precision_score(np.sign(grades), scores)
        assert metrics.average_precision(ranking, relevant) == pytest.approx(precision)


def test_missed_and_repeated_documents():
    assert metrics.average_precision(["a", "a", "b"], {"a", "b", "z"}) == pytest.approx(5 / 9)
    assert metrics.ndcg(["a", "a"], ["a"]) == 1
    assert metrics.ndcg([], ["a"]) == metrics.ndcg(["a"], []) == 0
    assert metrics.reciprocal_rank(["x", "a"], ["a"], 1) == 0


def test_means_count_unanswered_queries():
    rankings, relevant = {1: ["x", "a"], 2: ["b"]}, {1: ["a", "z"], 2: ["b"], 3: ["c"]}
    assert metrics.mean_reciprocal_rank(rankings, relevant) == 0.5
    assert metrics.mean_average_precision(rankings, relevant) == pytest.approx(1.25 / 3)


@pytest.mark.parametrize(
    ("rankings", "relevant"),
    [([[1]], [["1"]]), ([[1]], []), ({"1": [1]}, {1: [1]}), (["ab"], ["a"]), ({1: [1]}, [[1]])],
)
def test_mismatches_are_errors(rankings, relevant):
    with pytest.raises(SyntagmaError):
        metrics.ranking_scores(rankings, relevant)
