import random
from functools import cache
from itertools import chain
from xml.etree import ElementTree

import numpy as np
import pytest

import syntagma as sg
from syntagma import metrics
from syntagma.metrics import ConfusionMatrix, Score

GOLD, GUESS = "NNNNNVVVVV", "NNNVVNVVVV"


def labellings(seed, labels="abcd", count=2):
    rng = random.Random(seed)
    size = rng.randint(5, 140)
    return [rng.choices(labels[: len(labels) - n % 2], k=size) for n in range(count)]


def test_the_classroom_example():
    matrix = ConfusionMatrix(GOLD, GUESS)
    assert (matrix.precision("N"), matrix.recall("N"), matrix.accuracy()) == (0.75, 0.6, 0.7)
    gold, guess = ({i for i, tag in enumerate(tags) if tag == "N"} for tags in (GOLD, GUESS))
    assert (sg.precision(gold, guess), sg.recall(gold, guess)) == (0.75, 0.6)
    assert sg.f_measure(gold, guess) == matrix.f_measure("N") == pytest.approx(2 / 3)
    assert sg.accuracy(iter(GOLD), GUESS) == 0.7
    assert sg.precision(gold, set()) is sg.f_measure(set(), guess) is None
    assert matrix.most_confused() == [("N", "V", 2), ("V", "N", 1)]


@pytest.mark.parametrize("seed", range(10))
def test_averages_and_kappa_are_scikit_learns(seed):
    peer = pytest.importorskip("sklearn.metrics")
    gold, guess = labellings(seed, [1, 2, 3, 4] if seed % 2 else [0, 1])
    scores = ConfusionMatrix(np.array(gold), guess).scores()
    for name in "micro", "macro", "weighted":
        ours = getattr(scores, name)()
        theirs = peer.precision_recall_fscore_support(gold, guess, average=name, zero_division=0)
        assert (ours.precision, ours.recall, ours.f1) == pytest.approx(theirs[:3])
    for weights in None, "linear", "quadratic":
        expected = peer.cohen_kappa_score(gold, guess, weights=weights)
        assert metrics.kappa(gold, guess, weights=weights) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_the_layout_and_fleiss_kappa_are_nltks(seed):
    nltk = pytest.importorskip("nltk")
    gold, guess, third = raters = labellings(seed, ["NN", "A", "VBZ"], 3)
    for options in {}, {"show_percents": True}, {"truncate": 2, "sort_by_count": True}:
        expected = nltk.ConfusionMatrix(gold, guess).pretty_format(**options)
        assert ConfusionMatrix(gold, guess).pretty_format(**options) == expected
    data = [(n, i, label) for n, labels in enumerate(raters) for i, label in enumerate(labels)]
    assert metrics.fleiss_kappa([gold, guess, third]) == pytest.approx(
        nltk.AnnotationTask(data).pi()
    )


def test_labels_stay_text_in_the_picture():
    picture = ConfusionMatrix(["<b>", None, "a&b"], ["<b>", "a&b", "a&b"]).to_svg()
    assert {"<b>", "None", "a&b"} <= set(ElementTree.fromstring(picture).itertext())


def test_spans():
    gold, guess = [["B-A", "I-A", "B-B"], ["O"]], [[(0, 2, "A"), (2, 3, "A")], []]
    assert metrics.span_scores(gold, guess) == {"A": (1, 2, 1), "B": (0, 0, 1)}
    with pytest.raises(ValueError, match="sentence 2"):
        metrics.span_scores(gold, [gold[0], ["O", "O"]])


def cheapest(first, second, substitution):
    @cache
    def cost(a, b):
        if not (a and b):
            return len(a + b)
        changed = cost(a[1:], b[1:]) + substitution * (a[0] != b[0])
        return min(changed, 1 + cost(a[1:], b), 1 + cost(a, b[1:]))

    return cost(first, second)


@pytest.mark.parametrize("substitution", [1, 2, 3, 0.3, 1.5])
def test_edits_by_their_definition(substitution):
    rng, nltk = random.Random(0), pytest.importorskip("nltk")
    for _ in range(150):
        first, second = ("".join(rng.choices("abc", k=rng.randint(0, 7))) for _ in range(2))
        swapping = nltk.edit_distance(first, second, substitution, True)
        for swaps, expected in enumerate([cheapest(first, second, substitution), swapping]):
            assert sg.edit_distance(first, list(second), substitution, swaps) == pytest.approx(
                expected
            )
            edits = metrics.edit_alignment(first, second, substitution, swaps)
            assert "".join(edit.source for edit in edits) == first
            assert "".join(edit.target for edit in edits) == second
            assert sum(edit.cost for edit in edits) == pytest.approx(expected)


def test_known_distances():
    assert [sg.edit_distance("intention", "execution", cost) for cost in (1, 2)] == [5, 8]
    assert sg.edit_distance("later", "latter", transpositions=True) == 1
    assert sg.edit_distance(["a", "cat"], [97, "cat"]) == 1
    assert sg.edit_distance_align("ab", "b") == [(0, 0), (1, 0), (2, 1)]
    assert metrics.edit_alignment("ab", "b").chart().rows[-1] == ["b", "2 ", "[1]"]


@pytest.mark.parametrize("seed", [0, 1, None])
def test_folds_test_each_item_once(seed):
    folds = list(metrics.split_folds(iter(range(23)), 4, stratify=lambda n: n < 8, seed=seed))
    assert sorted(chain.from_iterable(test for _, test in folds)) == list(range(23))
    for training, test in folds:
        assert sorted(training + test) == list(range(23))
        assert sum(n < 8 for n in test) == 2
    assert next(metrics.split_folds(range(6), 3, seed=None))[1] == [0, 1]


def test_cross_validation():
    scores = metrics.cross_validate(sum, range(6), 3, score=lambda total, _: total, seed=None)
    assert (scores, scores.mean, scores.deviation) == ([14, 10, 6], 10, 4)


def test_the_bootstrap_is_near_the_normal_interval():
    right = [True] * 800 + [False] * 200
    margin = 1.96 * (0.8 * 0.2 / 1000) ** 0.5
    assert metrics.bootstrap(right) == pytest.approx((0.8, 0.8 - margin, 0.8 + margin), abs=0.004)
    assert metrics.bootstrap(Score(int(x), 1, 1) for x in right) == metrics.bootstrap(right)
    assert metrics.bootstrap(right, baseline=right) == (0, 0, 0)
    assert metrics.bootstrap(right, baseline=[False] * 20 + right[20:]).low > 0
    assert metrics.bootstrap("aab", len, samples=5) == (3, 3, 3)


def test_bad_input():
    for call, message in [
        (lambda: sg.accuracy("ab", "a"), "2 items, and the test has 1"),
        (lambda: ConfusionMatrix([], []), "nothing to score"),
        (lambda: ConfusionMatrix(GOLD, GUESS)["N", "X"], "no label 'X'"),
        (lambda: ConfusionMatrix(range(20_000), range(20_000)), "different labels"),
        (lambda: sg.precision(list(GOLD), list(GUESS)), "ConfusionMatrix"),
        (lambda: metrics.kappa(GOLD, GUESS, weights="linear"), "numbers"),
        (lambda: metrics.edit_alignment("a" * 20_000, "b" * 20_000), "cells"),
        (lambda: sg.edit_distance("a", None), "expected a string"),
        (lambda: metrics.split_folds([1, 2], 3), "do not make 3 folds"),
        (lambda: metrics.cross_validate(sum, range(9)), "no accuracy"),
        (lambda: metrics.bootstrap(["a"]), "numbers or Scores"),
    ]:
        with pytest.raises(sg.SyntagmaError, match=message):
            call()
