import math
import random
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.probability import LidstoneProbDist, MLEProbDist
from syntagma.tag import DefaultTagger, TnT, untag
from syntagma.tag._kernels.labelling import spelling_class
from syntagma.tag.hmm import HiddenMarkovModelTagger, HiddenMarkovModelTrainer
from syntagma.tag.markov import Counts

FLIES = (
    {"N": 0.7, "V": 0.3},
    {"N": {"N": 0.4, "V": 0.6}, "V": {"N": 0.8, "V": 0.2}},
    {"N": {"time": 0.6, "flies": 0.4}, "V": {"time": 0.1, "flies": 0.9}},
)


def random_tables(rng):
    def row(names):
        weights = [rng.random() * (rng.random() > 0.2) + (not i) / 9 for i, _ in enumerate(names)]
        return {name: weight / sum(weights) for name, weight in zip(names, weights, strict=True)}

    return row("ABC"), {s: row("ABC") for s in "ABC"}, {s: row("xyz") for s in "ABC"}


def joint(tables, words):
    start, steps, outputs = tables
    return {
        path: start[path[0]]
        * math.prod(steps[a][b] for a, b in pairwise(path))
        * math.prod(outputs[state].get(word, 0) for word, state in zip(words, path, strict=True))
        for path in product(start, repeat=len(words))
    }


def test_time_flies():
    model, words = HiddenMarkovModelTagger.from_tables(*FLIES), ["time", "flies"]
    assert model.best_path(words) == ["N", "V"]
    assert model.probability(model.tag(words)) == pytest.approx(0.2268)
    assert model.probability(words) == pytest.approx(0.309)
    assert model.probability([(word, None) for word in words]) == pytest.approx(0.309)
    steps = model.steps(words)
    assert [2**step.score for step in steps] == pytest.approx([0.42, 0.03, 0.0672, 0.2268])
    assert [(s.previous, s.tag) for s in steps if s.chosen] == [(None, "N"), ("N", "V")]
    assert model.tables() == FLIES


@pytest.mark.parametrize("seed", range(30))
def test_against_all_paths(seed):
    rng = random.Random(seed)
    tables, words = random_tables(rng), rng.choices("xyz", k=rng.randint(1, 5))
    model, paths = HiddenMarkovModelTagger.from_tables(*tables), joint(tables, words)
    total, ranked = sum(paths.values()), sorted(filter(None, paths.values()), reverse=True)
    assert model.probability(words) == pytest.approx(total)
    assert [2**each.score for each in model.best_taggings(words, 7)] == pytest.approx(ranked[:7])
    assert paths[tuple(model.best_path(words))] == pytest.approx(max(paths.values()))
    if total:
        assert model.entropy(words) == pytest.approx(
            -sum(p / total * math.log2(p / total) for p in ranked), abs=1e-9
        )
        shares = {s: sum(p for path, p in paths.items() if path[-1] == s) / total for s in "ABC"}
        assert model.marginals(words)[-1] == pytest.approx(shares)
        assert model.probability([*words[:-1], (words[-1], "B")]) == pytest.approx(
            shares["B"] * total
        )


@pytest.mark.parametrize("seed", range(5))
def test_a_pass_of_baum_welch_is_that_of_the_book(seed):
    rng = random.Random(seed)
    tables = random_tables(rng)
    model = HiddenMarkovModelTagger.from_tables(*tables)
    data = [untag(model.random_sample(rng, 4)) for _ in range(6)]
    steps, outputs = Counter(), Counter()
    for words in data:
        paths = joint(tables, words)
        for path, p in paths.items():
            for counts, pairs in [
                (steps, pairwise(path)),
                (outputs, zip(path, words, strict=True)),
            ]:
                for pair in pairs:
                    counts[pair] += p / sum(paths.values())
    found = HiddenMarkovModelTrainer().train_unsupervised(data, model=model, max_iterations=1)
    for counts, table in zip((steps, outputs), found.tables()[1:], strict=True):
        for (state, outcome), count in (+counts).items():
            total = sum(n for (other, _), n in counts.items() if other == state)
            assert table[state][outcome] == pytest.approx(count / total)


@pytest.mark.parametrize("seed", range(6))
def test_baum_welch_never_lowers_the_likelihood(seed):
    rng = random.Random(seed)
    source = HiddenMarkovModelTagger.from_tables(*random_tables(rng))
    tagged = [source.random_sample(rng, rng.randint(0, 9)) for _ in range(30)]
    data, lines = [[(word, None) for word, _ in sentence] for sentence in tagged], []
    labelled = [[("x", "A"), ("y", "B"), ("walks", "C")]] if seed % 2 else None
    model = HiddenMarkovModelTrainer("ABC").train(
        labelled, iter(data), max_iterations=25, seed=seed, report=lines.append
    )
    found = [float(line.split()[-1]) for line in lines] + [sum(map(model.log_probability, data))]
    assert all(b >= a - 1e-4 for a, b in pairwise(found))
    assert found[-1] > found[0] + 1
    assert math.isfinite(model.log_probability(["walks", "unseen"]))


def test_estimators():
    data = [[("a", "X"), ("b", "Y")], [("a", "X"), ("a", "X")], [("b", "Y")]]
    exact = HiddenMarkovModelTrainer().train_supervised(data, MLEProbDist)
    assert exact.probability(data[0]) == pytest.approx(2 / 3 * 1 / 2)
    assert exact.probability(["c"]) == 0
    assert exact.best_path(["c", "b", "a"]) == ["X", "Y", "X"]
    added = HiddenMarkovModelTagger.train(data, estimator=lambda fd, n: LidstoneProbDist(fd, 1, n))
    assert added.probability([("c", "Y")]) == pytest.approx(2 / 5 * 1 / 4)


def test_a_long_sequence_does_not_underflow():
    model = HiddenMarkovModelTagger.from_tables(*FLIES)
    words = ["time", "flies"] * 20_000
    assert model.best_path(words) == ["N", "V"] * 20_000
    assert -math.inf < model.log_probability(model.tag(words)) < model.log_probability(words) < 0
    assert np.isfinite(model.point_entropy(words)).all()


def test_the_treebank_with_default_settings(nltk_file):
    nltk_file("corpora/treebank")
    sentences = list(sg.corpus.treebank.tagged_sents()[:3100])
    train, test = sentences[:3000], sentences[3000:]
    model = HiddenMarkovModelTrainer().train_supervised(train)
    assert model.accuracy(test) > 0.94
    assert TnT(C=True).train(train).accuracy(test) > 0.94
    for sentence in test[:20]:
        words = untag(sentence)
        best = model.log_probability(model.tag(words))
        assert -math.inf < model.log_probability(sentence) <= best + 1e-4
        assert sum(model.marginals(words)[0].values()) == pytest.approx(1)
    assert model._steps[:, :-1].sum(1) == pytest.approx(1)
    emissions = model._emissions
    assert np.bincount(emissions.lexicon.states, emissions.probabilities) == pytest.approx(1)


def test_tnt_sees_two_tags_back():
    data = [[("a", "A"), ("x", "X"), ("w", "P")], [("b", "B"), ("x", "X"), ("w", "Q")]] * 3
    tagger = TnT().train(data)
    assert tagger.accuracy(data) == 1
    assert tagger._steps.sum(1) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(10))
def test_tnt_interpolates_as_brants_does(seed):
    rng = random.Random(seed)
    rows = [["a", "b", *rng.choices("abc", k=rng.randint(0, 6))] for _ in range(seed + 1)]
    tagger = TnT().train([[(tag, tag) for tag in row] for row in rows])
    padded = [["", "", *row, ""] for row in rows]
    triples = [tuple(row[i : i + 3]) for row in padded for i in range(len(row) - 2)]
    grams = Counter(each[i:] for each in triples for i in range(3))
    contexts = Counter(each[i:2] for each in triples for i in range(3))
    votes = [1, 1, 1]
    for each in triples:
        shares = [(grams[each[i:]] - 1) / max(contexts[each[i:2]] - 1, 1) for i in range(3)]
        votes[max([1, 2, 0], key=shares.__getitem__)] += 1
    names = [*tagger._labels, ""]
    for each in product(names, tagger._labels, names):
        share, expected = (grams[each[2:]] + 0.5) / (len(triples) + len(names) / 2), 0
        for i in 2, 1, 0:
            if i < 2 and contexts[each[i:2]]:
                share = grams[each[i:]] / contexts[each[i:2]]
            expected += share * votes[i] / sum(votes)
        first, second, third = map(names.index, each)
        assert tagger._steps[tagger._chain.pairs[first, second], third] == pytest.approx(expected)


def test_tnt_refuses_too_many_pairs_of_tags(monkeypatch):
    monkeypatch.setattr(sg.tag.tnt, "MOST_CELLS", 8)
    with pytest.raises(LimitError, match="2 tags in 3 different pairs"):
        TnT().train([[("a", "X"), ("b", "Y")]])


def test_tnt_adds_to_its_counts_and_asks_about_unknown_words():
    tagger = TnT(unk=DefaultTagger("?"), Trained=True)
    tagger.train([[("a", "A"), ("b", "B")]])
    tagger.train([[("c", "C")]])
    assert [tag for _, tag in tagger.tag(["a", "new", "c"])] == ["A", "?", "C"]


@pytest.mark.parametrize(
    ("start", "message"),
    [({"N": 0.7, "V": 0.7}, "add up to 1.4"), ({"M": 1}, "'M' is in the start"), ({"N": -1}, "-1")],
)
def test_bad_tables(start, message):
    with pytest.raises(ArgumentError, match=message):
        HiddenMarkovModelTagger.from_tables(start, *FLIES[1:])


def test_bad_unlabelled_data():
    trainer = HiddenMarkovModelTrainer("AB")
    with pytest.raises(ArgumentTypeError, match="sentence 2"):
        trainer.train_unsupervised([["a"], "a b"])
    with pytest.raises(ArgumentError, match="no symbols"):
        trainer.train_unsupervised([[]])
    with pytest.raises(ArgumentError, match="no states"):
        HiddenMarkovModelTrainer().train_unsupervised([["a"]])
    with pytest.raises(ArgumentError, match="sentence 2: the model gives it no probability"):
        trainer.train_unsupervised(
            [["time"], ["a"]], model=HiddenMarkovModelTagger.from_tables(*FLIES)
        )


@pytest.mark.parametrize("seed", range(5))
def test_smoothed_emissions_follow_their_definition(seed):
    rng = random.Random(seed)
    stems = ["".join(rng.choices("ab", k=rng.randint(1, 7))) for _ in range(25)]
    words = rng.choices([*stems, *map(str.title, stems[:8])], [20, *[1] * 32], k=150)
    pairs = [(word, rng.choice("XYYZ")) for word in words]
    given = Counts.of([pairs])
    emissions, seen = given.smoothed()[0], dict.fromkeys(words)
    counts = {w: np.array([pairs.count((w, tag)) for tag in given.labels]) for w in seen}
    rare = {word: n / n.sum() for word, n in counts.items() if n.sum() <= 10}

    def guess(word):
        shares = (sum(rare.values()) + sum(counts.values()) / len(pairs)) / (len(rare) + 1)
        for size in range(min(len(word), 5) + 1):
            ending, kind = word[len(word) - size :], spelling_class(word)
            alike = [rare[w] for w in rare if w.endswith(ending) and spelling_class(w) == kind]
            if len(alike) > 1:
                shares = (sum(alike) + 4 * shares) / (len(alike) + 4)
        return shares

    def mass(word):
        others = sum(
            (counts[w] for w in seen if w != word and w.lower() == word.lower()), np.zeros(3)
        )
        others *= min(1, 2 / max(others.sum(), 1))
        own = counts.get(word, np.zeros(3))
        shares = (others + 0.6 * guess(word)) / (others.sum() + 0.6)
        shares = (own + 0.35 * shares) / (own.sum() + 0.35)
        return shares * ((shares >= 0.01) | (own > 0)) * max(own.sum(), 0.1)

    rows = emissions.lexicon.rows
    assert {*rows} > {*seen, *map(str.title, seen), stems[0].upper()}
    found, expected = emissions.table(np.arange(len(rows)), 3), np.array([*map(mass, rows)])
    assert found / found.sum(0) == pytest.approx(expected / expected.sum(0), rel=1e-4)
