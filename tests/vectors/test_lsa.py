import pickle

import numpy as np
import pytest

from syntagma import SyntagmaError
from syntagma.vectors import LSA, CountVectorizer, cosine, truncated_svd

TEXTS = ["car engine", "automobile engine", "banana fruit"]


def test_coursework():
    full, lsa = (LSA.train(TEXTS, dimensions=rank, weighting="counts") for rank in (100, 2))
    assert full.singular_values == pytest.approx([3**0.5, 2**0.5, 1])
    assert lsa.singular_values == pytest.approx([3**0.5, 2**0.5])
    assert lsa.similarity("car", "automobile") == pytest.approx(1)
    assert lsa.similarity("car", "banana") == pytest.approx(0)
    vectorizer = CountVectorizer()
    by_term = vectorizer.fit_encode(TEXTS).T
    assert cosine(*(by_term[vectorizer.vocabulary_[word]] for word in ("car", "automobile"))) == 0


def test_folding_in_and_neighbours(tmp_path):
    trained = LSA.train(iter(TEXTS), dimensions=2, stemmer="porter")
    trained.save(tmp_path / "lsa")
    for lsa in (trained, LSA.load(tmp_path / "lsa"), pickle.loads(pickle.dumps(trained))):
        assert np.allclose(lsa.transform(TEXTS), lsa.documents)
        assert {row for row, _ in lsa.similar_documents("Cars", 2)} == {0, 1}
        assert lsa.similar_documents(0, 1) == [(1, pytest.approx(1))]
        assert lsa.neighbours("Bananas", 1)[0][0] == "fruit"
        assert lsa.similar_documents("unheard of") == []


def test_a_term_outside_the_space_is_like_nothing():
    lsa = LSA.train(TEXTS, dimensions=1, weighting="counts")
    assert lsa.similarity("banana", "car") == 0


@pytest.mark.parametrize(
    ("shape", "rank"), [((5, 9), 5), ((40, 7), 3), ((1, 4), 1), ((700, 650), 30), ((610, 700), 4)]
)
def test_svd_agrees_with_lapack(shape, rank):
    rng = np.random.default_rng(0)
    left, right = (
        rng.normal(size=(n, rank)) * (rng.random((n, rank)) < 0.3 + 1 / n) for n in shape
    )
    dense = left * 0.8 ** np.arange(rank) @ right.T
    u, s, vt = truncated_svd(dense, 8)
    expected_u, expected, expected_vt = np.linalg.svd(dense, full_matrices=False)
    kept = min(np.linalg.matrix_rank(dense), 8)
    assert s == pytest.approx(expected[:kept])
    assert np.allclose(u * s @ vt, expected_u[:, :kept] * s @ expected_vt[:kept], atol=1e-5)


@pytest.mark.parametrize("copies", [1, 2, 3, 150])
@pytest.mark.parametrize("rank", [1, 4, 7])
def test_a_few_values_of_many_are_exact_even_if_they_repeat(copies, rank):
    block = np.random.default_rng(rank).poisson(1, (300 // copies, 400 // copies))
    dense = np.vstack([np.zeros(block.shape[1] * copies), np.kron(np.eye(copies), block)])
    u, s, vt = truncated_svd(dense, rank)
    assert s == pytest.approx(np.linalg.svd(dense, compute_uv=False)[:rank], rel=1e-12)
    assert np.allclose(dense @ vt.T, u * s, atol=1e-10)
    assert np.allclose(u.T @ u, np.eye(rank))
    assert not u[0].any()


@pytest.mark.parametrize("shape", [(40, 300), (300, 40), (220, 400)])
def test_svd_of_a_sparse_matrix(shape):
    dense = np.random.default_rng(0).poisson(0.05, shape)
    u, s, vt = truncated_svd(dense, 3)
    assert s == pytest.approx(np.linalg.svd(dense, compute_uv=False)[:3], rel=1e-12)
    assert np.allclose(dense @ vt.T, u * s, atol=1e-10)


@pytest.mark.parametrize(
    ("texts", "settings", "message"),
    [
        ([], {}, "no documents"),
        (TEXTS, {"dimensions": 0}, "dimensions is 0"),
        ("a b", {}, "string"),
    ],
)
def test_bad_input(texts, settings, message):
    with pytest.raises(SyntagmaError, match=message):
        LSA.train(texts, **settings)
