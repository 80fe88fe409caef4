import math
import pickle
import random
import re
from collections import Counter

import nltk
import numpy as np
import pytest

import syntagma as sg
from syntagma import probability
from syntagma.classify import (
    ClassifierI,
    DecisionTreeClassifier,
    MaxentClassifier,
    NaiveBayesClassifier,
    SklearnClassifier,
    accuracy,
    apply_features,
    log_likelihood,
)
from syntagma.core import container
from syntagma.core.errors import ModelError, SyntagmaError

TRAINERS = {
    NaiveBayesClassifier: NaiveBayesClassifier.train,
    DecisionTreeClassifier: DecisionTreeClassifier.train,
    MaxentClassifier: lambda data: MaxentClassifier.train(data, trace=0),
}


def examples(seed, size=60, values=("u", "v", 3, True, None)):
    rng = random.Random(seed)
    sets = [{n: rng.choice(values) for n in "abcde" if rng.random() < 0.8} for _ in range(size)]
    return [(x, "x" if x.get("a") == "u" else rng.choice("xyz")) for x in sets]


@pytest.mark.parametrize("estimator", ["ELEProbDist", "LaplaceProbDist"])
@pytest.mark.parametrize("seed", range(15))
def test_naive_bayes_is_nltks(seed, estimator, capsys):
    data = examples(seed, 10 + 5 * seed)
    ours = NaiveBayesClassifier.train(iter(data), getattr(probability, estimator))
    theirs = nltk.NaiveBayesClassifier.train(data, getattr(nltk, estimator))
    assert ours.labels() == theirs.labels()
    for x, _ in examples(99, 20, ("u", "new", None, 3)):
        mine, wanted = ours.prob_classify(x | {"unknown": 1}), theirs.prob_classify(x)
        for label in ours.labels():
            assert mine.prob(label) == pytest.approx(wanted.prob(label))
        assert ours.classify(x) == mine.max()
        assert wanted.prob(mine.max()) == pytest.approx(wanted.prob(wanted.max()))
    assert set(ours.most_informative_features()) == set(theirs.most_informative_features())


def test_name_gender_scores_and_prints_as_in_nltk(nltk_file, capsys):
    nltk_file("corpora/names")
    names = [(n, kind) for kind in ("male", "female") for n in sg.corpus.names.words(f"{kind}.txt")]
    data = list(apply_features(lambda name: {"last": name[-1].lower()}, names))
    train = [row for number, row in enumerate(data) if number % 10]
    ours = NaiveBayesClassifier.train(train)
    assert accuracy(ours, data[::10]) == pytest.approx(0.785, abs=0.015)
    ours.show_most_informative_features(15)
    printed = capsys.readouterr().out
    nltk.NaiveBayesClassifier.train(train).show_most_informative_features(15)
    assert printed == capsys.readouterr().out


def test_a_tie_goes_to_the_last_label_and_long_input_does_not_underflow():
    assert NaiveBayesClassifier.train([({"a": 1}, x) for x in "prq"]).classify({"a": 1}) == "r"
    wide = [(dict.fromkeys(range(20_000), label), label) for label in "ab"]
    guess = NaiveBayesClassifier.train(wide).prob_classify(wide[0][0])
    assert (guess.prob("a"), guess.logprob("b")) == (1, pytest.approx(-20_000 * math.log2(3)))


@pytest.mark.parametrize("algorithm", [None, "GIS", "iis", "megam"])
def test_maximum_entropy_matches_the_observed_shares(algorithm):
    seen = [({"context": "c"}, tag) for tag in "NNNV"]
    model = MaxentClassifier.train(seen, algorithm, trace=0)
    assert model.prob_classify({"context": "c"}).prob("N") == pytest.approx(0.75, abs=1e-5)
    assert model.classify({"context": "c"}) == "N"


@pytest.mark.parametrize("sigma", [0.5, 3])
@pytest.mark.parametrize("seed", range(4))
def test_maximum_entropy_reaches_the_optimum(seed, sigma):
    """There, a feature's count less its expected count is its weight over the variance."""
    data = examples(seed)
    model = MaxentClassifier.train(data, trace=0, gaussian_prior_sigma=sigma)
    shown = model.show_most_informative_features(1000)
    assert len(shown) == len({(pair, label) for x, label in data for pair in x.items()})
    for bits, name, value, label in shown:
        having = [(x, y) for x, y in data if (name, value) in x.items()]
        gap = sum((y == label) - model.prob_classify(x).prob(label) for x, y in having)
        assert gap == pytest.approx(bits * math.log(2) / sigma**2, abs=5e-3)


def test_maximum_entropy_reports_and_stops(capsys):
    lines = []
    model = MaxentClassifier.train(examples(0), max_iter=3, labels="xyzw", report=lines.append)
    assert len(lines) == 3
    assert re.search(r"1 +-1\.38629 .*Final", capsys.readouterr().out, re.DOTALL)
    *parts, total, shares = model.explain({"a": "u", "b": 3}, columns=2)
    assert np.sum([part[1:] for part in parts], 0) == pytest.approx(total[1:])
    assert shares[1] == model.prob_classify({"a": "u", "b": 3}).prob("x")
    with pytest.raises(ValueError, match="Did you mean max_iter"):
        MaxentClassifier.train(examples(0), max_iters=3)


def errors(data, test):
    groups = {}
    for x, label in data:
        groups.setdefault(test(x), Counter())[label] += 1
    return sum(group.total() - max(group.values()) for group in groups.values())


@pytest.mark.parametrize("seed", range(20))
def test_a_stump_has_the_fewest_errors(seed):
    data = examples(seed)
    stump = DecisionTreeClassifier.train(data, depth_cutoff=1)
    assert stump.error(data) * 60 == pytest.approx(
        min(errors(data, lambda x, n=n: x.get(n)) for n in "abcde")
    )
    pairs = {pair for x, _ in data for pair in x.items()}
    stump = DecisionTreeClassifier.train(data, depth_cutoff=1, binary=True)
    assert stump.error(data) * 60 == pytest.approx(
        min(errors(data, lambda x, n=n, v=v: x.get(n) == v) for n, v in pairs)
    )


@pytest.mark.parametrize(
    "settings", [{}, {"support_cutoff": 200}, {"depth_cutoff": 1}, {"entropy_cutoff": 0.99}]
)
@pytest.mark.parametrize("seed", range(3))
def test_a_tree_without_ties_is_nltks(seed, settings):
    rng = random.Random(seed)
    sets = [{"a": rng.choice("pqr"), "b": rng.choice([True, False, None])} for _ in range(200)]
    data = [(x, "yes" if x["a"] == "p" or (x["a"] == "q" and x["b"]) else "no") for x in sets]
    ours = DecisionTreeClassifier.train(data, **settings)
    theirs = nltk.DecisionTreeClassifier.train(data, **settings)
    assert ours.pseudocode() == theirs.pseudocode()
    for mine, wanted in zip(str(ours).splitlines(), str(theirs).splitlines(), strict=True):
        assert mine == wanted or mine.startswith("a=q")  # NLTK gives it its last branch's label.
    assert ours.classify_many(sets) == theirs.classify_many(sets)


def test_an_unseen_value_gets_the_commonest_label():
    tree = DecisionTreeClassifier.train([({"a": 1}, "x"), ({"a": 1}, "x"), ({"a": 2}, "y")])
    assert tree.classify({"a": 3}) == "x"
    assert tree.steps({"a": 2}) == [("a", 2, "y")]
    binary = DecisionTreeClassifier.train([({"a": 1}, "x"), ({"a": 2}, "y")], binary=True)
    assert binary.pseudocode() == "if a == 1: return 'x'\nif a != 1: return 'y'\n"


@pytest.mark.parametrize("kind", TRAINERS)
def test_odd_labels_and_features_survive_files_and_pickles(kind, tmp_path):
    labels = {"x": None, "y": 2, "z": ("a", False)}
    data = [({(n, 1): v for n, v in x.items()}, labels[y]) for x, y in examples(1)]
    model, sets = TRAINERS[kind](data), [x for x, _ in data]
    model.save(tmp_path / "m")
    for copy in kind.load(tmp_path / "m"), pickle.loads(pickle.dumps(model)):
        assert copy.classify_many(sets) == model.classify_many(map(Counter, sets))
        assert copy.steps(sets[0]) == model.steps(sets[0])
        assert set(copy.labels()) == set(labels.values())


def test_weights_that_do_not_fit_are_refused(tmp_path):
    arrays = {"weights": np.zeros((1, 2)), "attested": np.zeros((1, 2), bool)}
    container.save(tmp_path / "m", "naive Bayes classifier", 1, [[1, 2], [["a", 1]], []], arrays)
    with pytest.raises(ModelError, match="damaged"):
        NaiveBayesClassifier.load(tmp_path / "m")


@pytest.mark.parametrize("kind", TRAINERS)
@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "no examples"),
        ("text", "expected a list"),
        ([({"a": 1}, "x"), ({"a": 2}, "x")], "every example has the label 'x'"),
        ([({"a": 1}, "x"), ({"a": 2},)], "row 2: expected"),
        ([({"a": 1}, "x"), ("a text", "y")], "row 2: expected a dictionary"),
        ([({"a": 1}, "x"), ({"a": [2]}, "y")], "row 2: the value of 'a' is a list"),
        ([({"a": 1}, "x"), ({"a": 2}, ["y"])], "row 2: the label is a list"),
        ([({"a": 1}, "x"), ({"a": 2}, math.nan)], "row 2: the label is missing"),
    ],
)
def test_bad_training_data(kind, data, message):
    with pytest.raises(SyntagmaError, match=message):
        TRAINERS[kind](data)


@pytest.mark.parametrize("kind", TRAINERS)
def test_bad_and_empty_features(kind):
    model, listed = TRAINERS[kind](examples(0)), []
    for bad, message in (
        ("text", "dictionary"),
        (None, "dictionary"),
        (dict.fromkeys("abcde", listed), "a list"),
    ):
        with pytest.raises(SyntagmaError, match=message):
            model.classify(bad)
    assert TRAINERS[kind]([({}, "x"), ({}, "y"), ({}, "y")]).classify({}) == "y"


@pytest.mark.parametrize("name", ["MultinomialNB", "LogisticRegression", "LinearSVC"])
def test_scikit_learn_estimators(name, tmp_path):
    make = dict(pytest.importorskip("sklearn.utils").all_estimators("classifier"))[name]
    data = examples(0, values=("u", "v", 3, True))
    sets = [x for x, _ in data]
    ours = SklearnClassifier(make()).train(data)
    ours.save(tmp_path / "m")
    assert SklearnClassifier.load(tmp_path / "m").classify_many(sets) == ours.classify_many(sets)
    assert ours.classify({"a": "u"}) == "x"
    assert ours.steps({"a": "u", "b": 3, "new": 1}) == [("a=u", 1), ("b", 3)]
    if name == "MultinomialNB":
        theirs = nltk.classify.SklearnClassifier(make()).train(data)
        assert log_likelihood(ours, data) == pytest.approx(
            nltk.classify.log_likelihood(theirs, data)
        )


def test_a_users_subclass_and_lazy_features():
    class Even(ClassifierI):
        def classify(self, featureset):
            return featureset["n"] % 2 == 0

    data = apply_features(lambda n: {"n": n}, [(2, True), (3, False), (5, True), (7, True)])
    assert sg.classify.util.accuracy(Even(), data) == 0.5
    assert list(data[1:2]) == [data[-3]] == [({"n": 3}, False)]
    with pytest.raises(NotImplementedError):
        Even().prob_classify({"n": 1})
