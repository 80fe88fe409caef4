import pickle
import random

import numpy as np
import pytest

from syntagma.classify import cluster_documents, kmeans
from syntagma.core.errors import SyntagmaError
from syntagma.vectors.words import unit


def planted(seed, k):
    rng = random.Random(seed)
    topics = [topic for topic in range(k) for _ in range(30 - 3 * topic)]

    def word(topic):
        return f"t{topic}w{rng.randrange(15)}" if rng.random() < 0.6 else f"w{rng.randrange(200)}"

    return [" ".join(word(topic) for _ in range(20)) for topic in topics], topics


@pytest.mark.parametrize("method", ["kmeans", "agglomerative"])
@pytest.mark.parametrize("k", [2, 3, 6])
def test_planted_topics_are_found(k, method):
    texts, topics = planted(k, k)
    found = cluster_documents(iter(texts), method=method)
    assert found.labels == topics == cluster_documents(texts, k, method=method, seed=1).labels
    for number, (terms, members, example) in enumerate(pickle.loads(pickle.dumps(found))):
        assert all(term.startswith(f"t{number}") for term in terms)
        assert sorted(members) == [i for i, topic in enumerate(topics) if topic == number]
        assert example == texts[members[0]]
    assert (found.dendrogram is None) == (method == "kmeans")


@pytest.mark.parametrize("seed", range(5))
def test_the_silhouette_is_scikit_learns(seed):
    metrics = pytest.importorskip("sklearn.metrics")
    rng = np.random.default_rng(seed)
    rows, labels = unit(rng.normal(size=(30, 4))), np.append(np.arange(29) % 3, 3)
    wanted = metrics.silhouette_score(rows, labels, metric="cosine")
    assert kmeans.silhouette(rows, rows.T, labels, 4) == pytest.approx(wanted)


@pytest.mark.parametrize("method", ["kmeans", "agglomerative"])
def test_odd_documents(method):
    def labels(texts, k=None):
        return cluster_documents(texts, k, method=method).labels

    assert labels(["cats purr", "", "the", "cats nap", "stocks"], 2) == [0, -1, -1, 0, 1]
    assert labels(["alone"]) == [0]
    assert sorted(labels(["twin"] * 3, 3)) == [0, 1, 2]
    assert labels(["twin"] * 5) == [0] * 5
    assert labels(["我喜欢小猫", "股票下跌了", "小猫睡觉", "股票上涨"], 2) == [0, 1, 0, 1]
    for texts, k, message in [
        ([], 2, "no documents"),
        ("text", 2, "expected a list"),
        (["cat", None], 2, "row 2"),
        (["cat", "dog"], 3, "cannot make 3"),
    ]:
        with pytest.raises(SyntagmaError, match=message):
            labels(texts, k)
