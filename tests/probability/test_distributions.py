import copy
import operator
import pickle
import random
from collections import Counter

import nltk
import pytest

import syntagma as sg


@pytest.mark.parametrize("seed", range(10))
def test_as_in_nltk(seed):
    rng = random.Random(seed)
    words = [int(rng.paretovariate(0.5)) for _ in range(2000)]
    ours, theirs = sg.FreqDist(iter(words)), nltk.FreqDist(words)
    assert (list(ours), repr(ours), str(ours)) == (list(theirs), repr(theirs), str(theirs))
    assert (ours.hapaxes(), ours.max(), ours.Nr(2)) == (
        theirs.hapaxes(),
        theirs.max(),
        theirs.Nr(2),
    )
    for name, more in {
        "MLE": (),
        "Laplace": (500,),
        "Lidstone": (0.1, 500),
        "SimpleGoodTuring": (500,),
    }.items():
        own, other = (
            getattr(m, f"{name}ProbDist")(counts, *more)
            for m, counts in ((sg, ours), (nltk, theirs))
        )
        assert [own.prob(n) for n in range(50)] == pytest.approx([other.prob(n) for n in range(50)])
        assert sum(map(own.prob, own.samples())) + own.discount() == pytest.approx(1)


def test_good_turing_keeps_something_for_the_seen():
    estimate = sg.SimpleGoodTuringProbDist(sg.FreqDist("oak elm ash fir".split()))
    assert (estimate.prob("oak"), estimate.prob("yew")) == pytest.approx((0.2, 0.2))


def test_copies_and_arithmetic():
    counts = sg.ConditionalFreqDist([("a", 1), ("a", 2), ("a", 2), ("b", 1)])
    assert pickle.loads(pickle.dumps(counts)) == copy.deepcopy(counts) == counts < counts + counts
    assert repr(counts["a"] + counts["b"]) == "FreqDist({1: 2, 2: 2})"
    estimates = sg.ConditionalProbDist(counts, sg.LaplaceProbDist, 3)
    assert (estimates["a"].prob(2), estimates["new"].prob(2)) == (0.5, 1 / 3)


def test_plots_keep_words_as_text(capsys):
    axes = sg.ConditionalFreqDist([("_a", r"$\x$"), ("b", "<i>"), ("b", "<i>")]).plot(
        cumulative=True
    )
    assert [list(line.get_ydata()) for line in axes.lines] == [[1, 1], [0, 2]]
    path = sg.data.find(capsys.readouterr().out.removeprefix("The picture is in ").strip())
    assert all(text in path.read_text("utf-8") for text in (r"$\x$", "&lt;i&gt;", "_a"))
    path.unlink()


@pytest.mark.parametrize("combine", [operator.add, operator.sub, operator.or_, operator.and_])
def test_conditional_counts_combine_as_in_nltk(combine):
    rng = random.Random(0)
    for _ in range(30):
        pairs = [[(rng.randrange(4), rng.choice("abc")) for _ in range(6)] for _ in range(2)]
        ours, theirs = (combine(*map(m.ConditionalFreqDist, pairs)) for m in (sg, nltk))
        assert type(ours) is sg.ConditionalFreqDist
        assert {c: dict(n) for c, n in ours.items()} == {c: dict(n) for c, n in theirs.items() if n}


@pytest.mark.parametrize("text", ["abracadabra", "aaaa", "abcd"])
def test_witten_bell(text):
    ours, theirs = (m.WittenBellProbDist(m.FreqDist(text), 26) for m in (sg, nltk))
    assert [*map(ours.prob, "abz")] == pytest.approx([*map(theirs.prob, "abz")])
    assert sg.entropy(ours) == pytest.approx(nltk.entropy(theirs))
    assert sum(map(sg.WittenBellProbDist(sg.FreqDist(text)).prob, set(text))) == pytest.approx(1)


def test_a_model_from_given_distributions():
    given, table = sg.DictionaryProbDist, sg.DictionaryConditionalProbDist
    moves = table({"H": given({"H": 0.7, "C": 0.3}), "C": given({"H": 0.4, "C": 0.6})})
    cones = table({"H": given({1: 0.2, 3: 0.8}), "C": given({1: 0.9, 3: 0.1})})
    model = sg.HiddenMarkovModelTagger([1, 3], "HC", moves, cones, sg.UniformProbDist("HC"))
    assert model.tag([3, 1, 1]) == [(3, "H"), (1, "C"), (1, "C")]
    assert given({"a": -2000, "b": -2001}, log=True, normalize=True).prob("a") == 2 / 3
    with pytest.raises(sg.SyntagmaError, match="normalize"):
        given({"a": 3, "b": 1})


def test_the_total_and_the_ranking_follow_every_change():
    rng, counts = random.Random(0), sg.FreqDist()
    changes = [
        lambda n: counts.update(rng.choices(range(99), k=n)),
        lambda n: counts.update({n: 2}),
        lambda n: counts.subtract([n]),
        lambda n: counts.__setitem__(n, counts[n] + 0.5),
        counts.__delitem__,
        lambda n: counts.pop(n, None),
        lambda n: counts.setdefault(n, 3),
        lambda n: counts and counts.popitem(),
        lambda n: n < 9 and counts.clear(),
        lambda n: operator.ior(counts, sg.FreqDist([n] * 9)),
        lambda n: operator.isub(counts, sg.FreqDist([n])),
    ]
    for _ in range(2000):
        rng.choice(changes)(rng.randrange(99))
        assert counts.N() == counts.total() == sum(counts.values())
        n = rng.randrange(9)
        assert counts.most_common(n) == sorted(counts.items(), key=lambda pair: -pair[1])[:n]


def test_kneser_ney_sums_to_one_and_has_nltks_seen_values():
    words = random.Random(0).choices("abcdefghijkl", k=200)
    counts = sg.FreqDist(sg.trigrams(words))
    ours, theirs = sg.KneserNeyProbDist(counts), nltk.KneserNeyProbDist(nltk.FreqDist(counts))
    assert [*map(ours.prob, counts)] == pytest.approx([*map(theirs.prob, counts)])
    for discount in (0.75, 0.1):
        ours.set_discount(discount)
        for context in [*sg.bigrams(words), ("new", "a"), ("a", "new")]:
            assert sum(ours.prob((*context, word)) for word in set(words)) == pytest.approx(1)
    with pytest.raises(TypeError, match="three words"):
        sg.KneserNeyProbDist(sg.FreqDist(words))


def test_only_plots_of_one_kind_share_their_axes():
    counts = sg.FreqDist("abracadabra")
    zipf = counts.zipf_plot(show=False)
    assert counts.zipf_plot(show=False) is zipf
    assert counts.plot(show=False).get_xscale() == "linear"


def test_a_subclass_says_what_an_unseen_sample_counts():
    class Floored(sg.FreqDist):
        def __missing__(self, sample):
            return 0.5

    counts = Floored("aaab")
    assert (counts["a"], counts["z"], counts.freq("z"), counts.N()) == (3, 0.5, 0.125, 4)
    counts["a"] += 1
    assert counts.N() == 5


def test_an_estimate_does_not_copy_its_counts_for_each_question():
    estimate = sg.MLEProbDist(sg.FreqDist("aab"))
    assert estimate.freqdist() is estimate.freqdist()
    assert estimate.freqdist()["a"] == 2


def test_the_commonest_are_those_of_a_counter():
    rng = random.Random(0)
    for size in (0, 5, 300, 3000):
        for scale in (1, 0.5, 10**30):
            counts = {i: rng.randint(-2, 40) * scale for i in range(size)}
            for n in (None, 0, 1, 20, 256, 257):
                assert sg.FreqDist(counts).most_common(n) == Counter(counts).most_common(n)


def test_a_distribution_survives_pickling():
    counts = sg.FreqDist("abracadabra")
    for own in [
        sg.MLEProbDist(counts),
        sg.LaplaceProbDist(counts, 9),
        sg.WittenBellProbDist(counts, 9),
        sg.probability.DictionaryProbDist(counts, normalize=True),
    ]:
        other = pickle.loads(pickle.dumps(own))
        assert [*map(other.prob, "abz"), other.max()] == [*map(own.prob, "abz"), "a"]
