import math
import pickle
import random

import nltk
import numpy as np
import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError


def test_the_measures():
    names = "pmi student_t chi_sq likelihood_ratio dice jaccard".split()
    scores = [getattr(sg.BigramAssocMeasures, name)(10, (1000, 100), 10**6) for name in names]
    assert scores == pytest.approx([6.6439, 3.1307, 981.18, 73.417, 0.0182, 0.0092], rel=3e-3)


@pytest.mark.parametrize(
    ("size", "window"),
    [
        ("Bigram", 2),
        ("Bigram", 4),
        ("Trigram", 3),
        ("Trigram", 4),
        ("Quadgram", 4),
        ("Quadgram", 5),
    ],
)
@pytest.mark.parametrize(
    "measure", "raw_freq pmi student_t chi_sq likelihood_ratio jaccard".split()
)
def test_scores_are_as_in_nltk(size, window, measure):
    rng = random.Random(0)
    documents = [
        rng.choices("abcdefghij"[: 6 if size == "Quadgram" else 10], k=300) for _ in range(3)
    ]
    results = []
    for module in (sg.collocations, nltk.collocations):
        kind = getattr(module, f"{size}CollocationFinder")
        is_plain = window == {"Bigram": 2, "Trigram": 3, "Quadgram": 4}[size]
        finder = (
            kind.from_documents(documents) if is_plain else kind.from_words(documents[0], window)
        )
        finder.apply_freq_filter(2)
        finder.apply_word_filter("a".__eq__)
        finder.apply_ngram_filter(lambda first, *_: first == "b")
        score = getattr(getattr(module, f"{size}AssocMeasures"), measure)
        results.append(dict(finder.score_ngrams(score)))
        assert finder.nbest(score, 5) == list(results[-1])[:5]
    assert results[0] == pytest.approx(results[1])


def test_no_cell_is_negative():
    finder = sg.TrigramCollocationFinder.from_words(["no"] * 8 + ["way"])
    scores = dict(finder.score_ngrams(sg.TrigramAssocMeasures.likelihood_ratio))
    assert [*map(math.isfinite, scores.values())] == [True, True]


def test_your_own_counts_and_measure():
    words = "a b a b c".split()
    finder = sg.BigramCollocationFinder(sg.FreqDist(words), sg.FreqDist(sg.bigrams(words)))
    assert finder.score_ngram(lambda both, each, total: both + each[0] + total, "a", "b") == 9
    assert sg.BigramCollocationFinder.from_words([]).nbest(sg.BigramAssocMeasures.pmi, 3) == []


def test_discovery():
    words = "the hot dog , of the hot dog and a hot dog of the day of the".split()
    assert [row[:2] for row in sg.collocations.discover(words, "pmi")] == [(("hot", "dog"), 3)]


@pytest.mark.parametrize("size", ["Bigram", "Trigram", "Quadgram"])
def test_ties_go_by_the_words_and_short_texts_have_no_ngrams(size):
    kind, measures = getattr(sg, f"{size}CollocationFinder"), getattr(sg, f"{size}AssocMeasures")
    words = [str(n) for n in random.Random(0).choices(range(10**6), k=60_000)]
    scored = kind.from_words(words).score_ngrams(measures.pmi)
    assert scored == sorted(scored, key=lambda row: (-row[1], row[0]))
    assert kind.from_words(["one"]).nbest(measures.chi_sq, 3) == []


@pytest.mark.parametrize("name", ["pmi", "likelihood_ratio", "dice", "jaccard", "phi_sq"])
def test_a_measure_takes_numbers_and_arrays_together(name):
    measure = getattr(sg.BigramAssocMeasures, name)
    each = [measure(5, (20, other), 1000) for other in (10, 30)]
    assert measure(5, (20, np.array([10, 30])), 1000).tolist() == each
    assert measure(np.int64(5), (20, 10), 1000) == each[0]
    with pytest.raises(ArgumentTypeError, match="a tuple of 2 counts"):
        measure(5, 20, 10, 1000)


def test_counts_that_do_not_fit_are_refused():
    with pytest.raises(ArgumentError, match="arrays of one shape"):
        sg.BigramAssocMeasures.pmi(np.ones(2), (np.ones(3), 4), 10)
    with pytest.raises(ArgumentError, match="must be numbers"):
        sg.BigramAssocMeasures.pmi(None, (3, 4), 10)
    with pytest.raises(ArgumentError, match="'b' is in a bigram"):
        sg.BigramCollocationFinder({"a": 1}, {("a", "b"): 1})
    with pytest.raises(ArgumentTypeError, match="a tuple of 3 counts"):
        sg.BigramCollocationFinder.from_words(["a", "b"]).nbest(sg.TrigramAssocMeasures.pmi, 1)
    with pytest.raises(LimitError, match="smaller window"):
        sg.QuadgramCollocationFinder.from_words(["a"] * 1000, 1000)


def test_a_measure_in_a_subclass_gets_plain_numbers():
    class Mine(sg.TrigramAssocMeasures):
        @classmethod
        def odd(cls, whole, pairs, words, total):
            return math.nan if whole > 1 else -math.comb(total, words[0]) * math.log(pairs[2] + 1)

    finder = sg.TrigramCollocationFinder.from_words("a b c a b c d".split())
    assert finder.score_ngram(Mine.odd, "b", "c", "d") == pytest.approx(-21 * math.log(2))
    assert finder.nbest(Mine.odd, 2) == [("b", "c", "a"), ("b", "c", "d")]
    assert pickle.loads(pickle.dumps(finder)).nbest(Mine.odd, 9)[-1] == ("a", "b", "c")


def test_counts_and_scores_above_a_bar_follow_their_definitions():
    words = "a b a b c a b c c".split()
    finder = sg.BigramCollocationFinder.from_words(words)
    assert finder.ngram_fd == {
        ("a", "b"): 3,
        ("b", "a"): 1,
        ("b", "c"): 2,
        ("c", "a"): 1,
        ("c", "c"): 1,
    }
    frequency = sg.BigramAssocMeasures.raw_freq
    assert [*finder.above_score(frequency, 1 / 9)] == [("a", "b"), ("b", "c")]
    assert [*finder.above_score(frequency, 3 / 9)] == []
