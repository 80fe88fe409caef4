import random

import nltk
import pytest
from scipy.stats import spearmanr

import syntagma as sg
from syntagma.metrics import jaro_similarity, jaro_winkler_similarity


@pytest.mark.parametrize("seed", range(10))
def test_coders_agree_as_in_nltk(seed):
    rng = random.Random(seed)
    coders = "abcd"[: rng.randint(2, 4)]
    data = [(c, i, rng.choice([i % 3, i % 3, rng.randrange(4)])) for c in coders for i in range(20)]
    ours, theirs = sg.AnnotationTask(data), nltk.AnnotationTask(data)
    for name in ("avg_Ao", "S", "pi", "kappa", "multi_kappa", "alpha"):
        assert getattr(ours, name)() == pytest.approx(getattr(theirs, name)()), name
    gaps = rng.sample(data, len(data) - 5)
    ours, theirs = (m.AnnotationTask(gaps, m.interval_distance) for m in (sg, nltk))
    assert ours.alpha() == pytest.approx(theirs.alpha())
    with pytest.raises(sg.SyntagmaError, match="Use alpha"):
        ours.kappa()


def test_coders_who_always_give_one_label_agree():
    task = sg.AnnotationTask((coder, item, "N") for coder in "ab" for item in range(3))
    assert task.S() == task.pi() == task.multi_kappa() == task.alpha() == 1
    with pytest.raises(sg.SyntagmaError, match="two labels"):
        sg.AnnotationTask([("a", 1, "N"), ("a", 1, "V"), ("b", 1, "N")])


def test_spearman_with_ties():
    rng = random.Random(0)
    for _ in range(30):
        scores = [[0, 5, *rng.choices(range(6), k=8)] for _ in range(2)]
        ordered = (sorted(enumerate(each), key=lambda pair: -pair[1]) for each in scores)
        ranks = map(sg.ranks_from_scores, ordered)
        assert sg.spearman_correlation(*ranks) == pytest.approx(spearmanr(*scores).statistic)


def test_segmentations_as_in_nltk():
    rng = random.Random(0)
    for _ in range(50):
        a, b = ("".join(rng.choices("0001", k=20)) + "1" for _ in range(2))
        k = rng.randint(1, 6)
        assert sg.windowdiff(a, b, k) == nltk.windowdiff(a, b, k)
        assert sg.windowdiff(a, b, k, weighted=True) == nltk.windowdiff(a, b, k, weighted=True)
        assert (sg.pk(a, b, k), sg.pk(a, b)) == (nltk.pk(a, b, k), nltk.pk(a, b))


def test_published_distances():
    assert jaro_similarity("MARTHA", "MARHTA") == pytest.approx(0.944, abs=1e-3)
    assert jaro_winkler_similarity("DIXON", "DICKSONX") == pytest.approx(0.813, abs=1e-3)
    others = [{1, 2}, {1, 2, 3, 4}, {2, 3}, {5}]
    assert [sg.masi_distance({1, 2}, x) for x in others] == pytest.approx([0, 2 / 3, 8 / 9, 1])


def test_segmentations_as_lists_and_rankings_that_share_some_items():
    a, b = "000100000010", "000010000100"
    as_numbers = [[*map(int, marks)] for marks in (a, b)]
    assert sg.windowdiff(*as_numbers, 3, boundary=1) == nltk.windowdiff(a, b, 3)
    assert sg.pk(list(a), b, 3) == nltk.pk(a, b, 3)
    assert sg.spearman_correlation(*map(sg.ranks_from_sequence, ["axbyc", "czba"])) == -1


@pytest.mark.parametrize("marks", ["BIES", "BILU"])
def test_spans_in_schemes_that_mark_their_ends(marks):
    begin, inside, end, single = (f"{mark}-X" for mark in marks)
    tags = [begin, inside, end, single, "O", begin, end, inside]
    spans = [(0, 3, "X"), (3, 4, "X"), (5, 7, "X"), (7, 8, "X")]
    assert sg.metrics.span_scores([spans], [tags])["X"] == (4, 4, 4)
