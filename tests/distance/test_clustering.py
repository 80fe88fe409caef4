import math
import pickle
from itertools import combinations
from statistics import fmean
from xml.etree import ElementTree

import numpy as np
import pytest

from syntagma.core.errors import ArgumentError
from syntagma.distance import DistanceMatrix, cluster

LINKAGES = {"single": min, "complete": max, "average": fmean}
each_linkage = pytest.mark.parametrize("linkage", LINKAGES)
INF = math.inf


def symmetric(values):
    return np.triu(values, 1) + np.triu(values, 1).T


@each_linkage
def test_merges_are_scipys(linkage):
    hierarchy = pytest.importorskip("scipy.cluster.hierarchy")
    for size in [*range(2, 40), 300]:
        values = symmetric(np.random.default_rng(size).random((size, size)))
        expected = hierarchy.linkage(values[np.triu_indices(size, 1)], linkage)
        dendrogram = cluster(values, linkage=linkage)
        found = np.array(dendrogram.merges)
        assert hierarchy.is_valid_linkage(found)
        found[:, :2].sort(axis=1)
        assert found == pytest.approx(expected)
        k = size // 3 + 1
        assert dendrogram.assignments(k) == hierarchy.cut_tree(expected, k).ravel().tolist()


@each_linkage
def test_each_merge_is_of_a_nearest_pair_with_ties_and_infinities(linkage):
    for seed in range(200):
        size = seed % 12 + 1
        values = symmetric(np.random.default_rng(seed).choice([0, 0.1, 0.3, INF], (size, size)))
        groups = {item: [item] for item in range(size)}
        for node, merge in enumerate(cluster(values, linkage=linkage).merges, size):
            apart = {
                frozenset([a, b]): LINKAGES[linkage](values[np.ix_(groups[a], groups[b])].flat)
                for a, b in combinations(groups, 2)
            }
            assert merge.distance == pytest.approx(apart[frozenset(merge[:2])])
            assert merge.distance == pytest.approx(min(apart.values()))
            groups[node] = groups.pop(merge.left) + groups.pop(merge.right)
            assert merge.size == len(groups[node])
        assert len(groups) == 1


def test_of_infinite_averages_the_one_with_fewest_infinite_pairs_is_first():
    values = [[0, INF, INF, INF], [INF, 0, 1, 2], [INF, 1, 0, INF], [INF, 2, INF, 0]]
    dendrogram = cluster(values, "abcd")
    assert dendrogram.cut(2) == [["a"], ["b", "c", "d"]]
    assert dendrogram.cut(distance=9) == [["a"], ["b", "c"], ["d"]]
    assert "∞" in dendrogram.to_svg()


def test_views():
    labels = ["<b>&", "=猫\0", "c"]
    matrix = pickle.loads(pickle.dumps(DistanceMatrix([[0, 4, 1], [4, 0, 2], [1, 2, 0]], labels)))
    dendrogram = pickle.loads(pickle.dumps(matrix.cluster()))
    tree = dendrogram.tree()
    assert (tree.label(), tree[0].label(), tree.leaves()) == (3, 1, ["<b>&", "c", "=猫\0"])
    assert repr(dendrogram).splitlines() == [
        "<b>&  ──┬──┬─",
        "c     ──┘  │   1",
        "=猫\ufffd  ─────┘   3",
    ]
    assert "<b>&" in ElementTree.fromstring(dendrogram._repr_svg_()).itertext()
    assert "<b>" not in matrix._repr_html_()
    assert "\"'=猫" in matrix.to_csv()
    assert np.asarray(matrix).sum() == 14
    alone = cluster([[0]], ["a"])
    assert (alone.cut(1), alone.tree().leaves(), str(alone)) == ([["a"]], ["a"], "a  ──")
    assert ElementTree.fromstring(alone.to_svg()) is not None


def test_a_long_chain_needs_no_recursion():
    places = np.arange(1500.0) ** 2
    dendrogram = cluster(abs(places - places[:, None]), linkage="single")
    assert dendrogram.tree().leaves() == dendrogram.cut(1)[0] == list(range(1500))
    assert len(dendrogram.to_text().splitlines()) == 1500
    assert repr(dendrogram) == "<Dendrogram of 1,500 items>"


def test_rounding_is_forgiven():
    matrix = DistanceMatrix([[-1e-16, 0.3], [0.1 + 0.2, 1e-16]])
    assert matrix.values.tolist() == [[0, 0.3], [0.3, 0]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cluster([]), "square"),
        (lambda: cluster([[0, 1], [1]]), "square"),
        (lambda: cluster([[0, 1], [2, 0]]), "from 0 to 1"),
        (lambda: cluster([[0, math.nan], [1, 0]]), "row 0, column 1 is nan"),
        (lambda: cluster([[0, -1], [-1, 0]]), "is -1"),
        (lambda: cluster([[1, 0.2], [0.2, 1]]), "similarities"),
        (lambda: cluster([[0, 1], [1, 0]], "aa"), "two items are called"),
        (lambda: cluster([[0]], linkage="avrage"), "Did you mean average"),
        (lambda: cluster([[0]]).cut(2), "cannot make 2"),
        (lambda: cluster([[0]]).cut(0.5), "distance="),
        (lambda: cluster([[0]]).cut(), "either"),
        (lambda: DistanceMatrix([[0]], ["horse"])["hors", "horse"], "Did you mean horse"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ArgumentError, match=message):
        call()
