import itertools
import math
import pickle
import random
from collections import Counter

import numpy as np
import pytest

from syntagma import SyntagmaError
from syntagma.core import container
from syntagma.vectors import LDA, truncated_svd
from syntagma.vectors._kernels.learning import resample

NEWS = [
    "The striker scored a goal and the team won the match.",
    "The bank raised interest rates and the market fell.",
    "The team lost the match after a late goal.",
    "Investors sold shares as the market feared higher rates.",
    "The coach said the striker would lead the team.",
    "Shares in the bank rose, and investors earned interest.",
]


def _planted(rng, topics, documents):
    pairs = (rng.sample(range(topics), 2) for _ in range(documents))
    return [[f"t{k}w{rng.randrange(15)}" for k in rng.choices(p, [4, 1], k=40)] for p in pairs]


def test_the_sampler_visits_states_as_often_as_the_posterior_says():
    words, bounds = np.array([0, 1, 0], np.int32), np.array([0, 2, 3], np.int32)
    alpha, beta = 0.5, 0.2

    def weight(topics):
        total, seen = 1, Counter()
        for document, word, k in zip("aab", words, topics, strict=True):
            total *= (seen[document, k] + alpha) * (seen[word, k] + beta) / (seen[k] + 2 * beta)
            seen.update([(document, k), (word, k), k])
        return total

    topics, by_word = np.zeros(3, np.int32), np.zeros((2, 8), np.int32)
    by_word[:, 0] = 2, 1
    sizes, visits, rng = by_word.sum(0, np.int32), Counter(), random.Random(0)
    betas = np.full(2, beta, np.float32)
    for _ in range(20_000):
        seeds = np.array([rng.getrandbits(63) for _ in betas], np.longlong)
        resample(words, bounds, topics, by_word, sizes, 3, alpha, betas, seeds)
        visits[*topics.tolist()] += 1 / 20_000
    exact = {state: weight(state) for state in itertools.product(range(3), repeat=3)}
    assert max(abs(visits[s] - w / sum(exact.values())) for s, w in exact.items()) < 0.015


@pytest.mark.parametrize("seed", range(5))
def test_finds_planted_topics(seed):
    rng = random.Random(seed)
    lda = LDA.train(iter(_planted(rng, 9, 200)), topics=9, seed=seed)
    found = sorted(sorted({word[1] for word in words}) for _, _, words in lda.topics())
    assert found == [[str(k)] for k in range(9)]
    assert np.allclose(lda.probabilities.sum(1), 1)
    unseen = _planted(rng, 9, 100)
    assert 15 * math.exp(0.5) * 0.95 < lda.perplexity(unseen) < 30  # The source has 24.7.
    assert lda.coherence(unseen) > 0.3


@pytest.mark.parametrize("seed", range(10))
def test_a_classroom_corpus(seed):
    labels = LDA.train(NEWS, topics=2, seed=seed).transform(NEWS).argmax(1).tolist()
    assert labels in ([0, 1] * 3, [1, 0] * 3)


def test_a_large_vocabulary_loses_what_says_nothing():
    texts = [f"Everywhere 1999 x pair{i // 2} once{i} the" for i in range(800)]
    assert LDA.train(texts, epochs=2).words == sorted(f"pair{i}" for i in range(400))
    assert "everywhere" in LDA.train(texts, epochs=2, min_df=1).words


def test_repeated_saved_and_pickled(tmp_path):
    lines = []
    lda = LDA.train(NEWS, topics=3, epochs=9, report=lines.append)
    assert len(lines) == 9
    lda.save(tmp_path / "lda")
    again = LDA.train(NEWS, topics=3, epochs=9)
    for copy in (again, LDA.load(tmp_path / "lda"), pickle.loads(pickle.dumps(lda))):
        assert np.array_equal(copy.transform(NEWS), lda.transform(NEWS))
    assert lda.mixture("Nothing known") == pytest.approx([1 / 3] * 3)
    assert lda.mixture("goal " * 100_000).sum() == pytest.approx(1)
    data = {"vectorizer": lda.vectorizer.to_arrays()[0], "alpha": 1, "beta": 1}
    container.save(tmp_path / "lda", "topics", 1, data, {"counts": np.ones((2, 3))})
    with pytest.raises(SyntagmaError, match="damaged"):
        LDA.load(tmp_path / "lda")


@pytest.mark.parametrize(
    ("texts", "settings", "message"),
    [
        ([], {}, "no documents"),
        (["the of and"], {}, "stop words"),
        (["flat", "tokens"], {}, "no document has two terms"),
        (NEWS, {"topics": 0}, "topics is 0"),
        (NEWS, {"topics": 10**9}, "at most"),
        (NEWS, {"alpha": "auto"}, "alpha is 'auto'"),
        (NEWS, {"num_topics": 3}, "no setting"),
    ],
)
def test_bad_input(texts, settings, message):
    with pytest.raises(SyntagmaError, match=message):
        LDA.train(texts, **settings)


@pytest.mark.parametrize("kind", ["flat", "skewed", "repeated", "thin"])
def test_a_few_singular_values_of_a_small_matrix_are_exact(kind):
    rng = np.random.default_rng(0)
    dense = {
        "flat": rng.poisson(0.1, (200, 300)),
        "skewed": rng.poisson(50 / np.arange(1, 301) ** 1.5, (200, 300)),
        "repeated": np.kron(np.eye(4), rng.poisson(0.3, (50, 60))),
        "thin": rng.random((200, 3)) @ rng.random((3, 300)),
    }[kind]
    u, values, vt = truncated_svd(dense, 5)
    exact = np.linalg.svd(dense, compute_uv=False)[: 3 if kind == "thin" else 5]
    assert values == pytest.approx(exact, rel=1e-10)
    assert np.allclose(dense.T @ u, vt.T * values)
    assert np.allclose(dense @ vt.T, u * values)
    assert np.allclose(u.T @ u, np.eye(len(exact)))
