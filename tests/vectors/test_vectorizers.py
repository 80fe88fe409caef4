import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from syntagma import word_tokenize
from syntagma.core import container
from syntagma.core.errors import ArgumentError, ArgumentTypeError, ModelError
from syntagma.stem import PorterStemmer, SnowballStemmer
from syntagma.vectors import CountVectorizer, SparseMatrix, TfidfVectorizer, vectorizers

WORDS = "The the cat Cats won't é Éa 猫 नमस्ते 😀x a 3.5 , ! U.S. running".split()
TEXTS = ["The cats were running.", "A cat runs; dogs don't.", ""]


def _texts(rng, count):
    words = WORDS + [f"w{i}" for i in range(rng.choice([0, 700]))]
    return [" ".join(rng.choices(words, k=rng.choice([0, 1, 5, 200]))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(30))
def test_agrees_with_scikit_learn(seed):
    theirs = pytest.importorskip("sklearn.feature_extraction.text")
    rng = random.Random(seed)
    train, test = [" ".join(WORDS)] * 2 + _texts(rng, 12), _texts(rng, 5)
    settings = {
        "analyzer": rng.choice(["word", "word", "char", "char_wb"]),
        "ngram_range": rng.choice([(1, 1), (1, 3), (2, 2), (4, 5)]),
        "min_df": rng.choice([1, 2, 0.1]),
        "max_df": rng.choice([1.0, 0.9, 12]),
        "lowercase": False,
        "norm": rng.choice(["l1", "l2", None]),
        **{
            name: rng.random() < 0.5 for name in ("binary", "use_idf", "smooth_idf", "sublinear_tf")
        },
    }
    words = {}
    if settings["analyzer"] == "word":
        words = {"tokenizer": word_tokenize, "token_pattern": None}
    ours, oracle = (
        TfidfVectorizer(punctuation=True, **settings),
        theirs.TfidfVectorizer(**settings, **words),
    )
    assert np.allclose(
        ours.fit_transform(iter(train)).toarray(), oracle.fit_transform(train).toarray()
    )
    assert ours.vocabulary_ == oracle.vocabulary_
    assert np.allclose(ours.transform(test).toarray(), oracle.transform(test).toarray())


def test_works_in_a_scikit_learn_search():
    pytest.importorskip("sklearn")
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline

    pipeline = make_pipeline(TfidfVectorizer(stop_words=["a"]), LogisticRegression())
    search = GridSearchCV(pipeline, {"tfidfvectorizer__ngram_range": [(1, 1), (1, 2)]}, cv=2)
    search.fit(["a good film", "a bad film"] * 4, [1, 0] * 4)
    assert search.predict(["so bad", "good"]).tolist() == [0, 1]
    assert make_pipeline(CountVectorizer()).fit(["a b"]).transform(["b"]).nnz == 1


def test_needs_no_scipy(monkeypatch):
    monkeypatch.setattr(vectorizers, "_has_scipy", lambda: False)
    assert CountVectorizer().fit_transform(["b a b"]).toarray().tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("settings", "text", "terms"),
    [
        ({}, "Don’t, CAFE\u0301 café!", ["do", "n't", "café", "café"]),
        ({}, ["New York", "", "!"], ["new york"]),
        ({"stop_words": "english", "ngram_range": (2, 2)}, "Cats won't eat", ["cats eat"]),
        ({"stop_words": ["THE"], "lowercase": False}, "The End", ["End"]),
        ({"stemmer": "lemma"}, "Mice ran", ["mouse", "run"]),
        ({"stemmer": "snowball", "language": "fr"}, "l'eau chantait", ["l'", "eau", "chant"]),
        ({"tokenizer": str.split}, "won't go.", ["won't", "go."]),
    ],
)
def test_terms(settings, text, terms):
    assert CountVectorizer(**settings).analyze(text) == terms


def test_choosing_terms():
    assert CountVectorizer(max_features=2).fit(["z z y b c"]).terms_ == ["b", "z"]
    fixed = CountVectorizer(vocabulary={"z": 0, "b": 1})
    assert fixed.encode(["b z z q"]).toarray().tolist() == [[2, 1]]
    assert [list(row) for row in fixed.inverse_transform([[0, 1], [0, 0]])] == [["b"], []]
    assert fixed.encode([]).shape == (0, 2)


@pytest.mark.parametrize("stemmer", [None, "lemma", PorterStemmer(), SnowballStemmer("english")])
@pytest.mark.parametrize("kind", [CountVectorizer, TfidfVectorizer])
def test_saved_pickled_and_shared(kind, stemmer, tmp_path):
    vectorizer = kind(stemmer=stemmer, stop_words="english", ngram_range=(1, 2))
    expected = vectorizer.fit_encode(TEXTS).toarray()
    vectorizer.save(tmp_path / "v")
    copies = [kind.load(tmp_path / "v"), pickle.loads(pickle.dumps(vectorizer)), vectorizer] * 3
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda v: (v.encode(TEXTS).toarray() == expected).all(), copies))


def test_a_file_with_too_few_weights_is_refused(tmp_path):
    data, _ = TfidfVectorizer().fit(TEXTS).to_arrays()
    container.save(tmp_path / "v", "vectorizer", 1, data, {"idf": np.ones(1)})
    with pytest.raises(ModelError, match="damaged"):
        TfidfVectorizer.load(tmp_path / "v")


@pytest.mark.parametrize(
    ("settings", "texts", "message"),
    [
        ({}, [], "no documents"),
        ({}, ["", "?"], "none of the 2"),
        ({}, "a text", "one string"),
        ({}, ["a", None], "document 2.*NoneType"),
        ({}, [["a", 1]], "document 1.*int"),
        ({}, [{"a": 2}], "document 1.*dict"),
        ({}, type("Frame", (list,), {"columns": ()})(["text"]), "Pass one column"),
        ({"vocabulary": ["Cat"]}, TEXTS, "never be found"),
        ({"min_df": 9}, TEXTS, "Lower min_df"),
        ({"max_df": 1.5}, TEXTS, "max_df is 1.5"),
        ({"ngram_range": 2}, TEXTS, "ngram_range"),
        ({"stemmer": "portr"}, TEXTS, "Did you mean porter"),
        ({"mindf": 2}, TEXTS, "Did you mean min_df"),
    ],
)
def test_bad_input(settings, texts, message):
    with pytest.raises((ArgumentError, ArgumentTypeError), match=message):
        TfidfVectorizer(**settings).fit(texts)


@pytest.mark.parametrize("seed", range(5))
def test_sparse_matrices_agree_with_dense(seed):
    rng = np.random.default_rng(seed)
    dense, other = rng.normal(size=(6, 9)) * (rng.random((6, 9)) < 0.3), rng.normal(size=(9, 4))
    matrix = SparseMatrix.of(dense)
    assert np.allclose(matrix @ other, dense @ other)
    assert np.allclose(matrix @ other[:, 0].astype("f"), dense @ other[:, 0], atol=1e-5)
    assert np.allclose(matrix @ matrix.T, dense @ dense.T)
    assert np.allclose(matrix.sum(0), dense.sum(0))
    assert np.allclose(matrix.sum(1), dense.sum(1))
    assert np.allclose(
        matrix.normalized().toarray() * np.linalg.norm(dense, axis=1)[:, None], dense
    )
    for key in [slice(1, 4), [5, 0, 0], dense[:, 0] > 0, (2, 3)]:
        assert np.array_equal(matrix[key], dense[key])
    blocks = [dense, np.zeros((6, 2)), dense[::-1, :4]]
    assert np.array_equal(SparseMatrix.hstack(blocks), np.hstack(blocks))
    with pytest.raises(ArgumentError, match="same number of rows"):
        SparseMatrix.hstack([dense, other])
    with pytest.raises(ArgumentError, match="cannot multiply"):
        matrix @ other.T
