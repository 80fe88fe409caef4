import math
import random
from collections import Counter, defaultdict
from itertools import product

import pytest

from syntagma import lm
from syntagma.lm import LanguageModel
from syntagma.lm.preprocessing import flatten, pad_both_ends, padded_everygram_pipeline
from syntagma.util import ngrams

SMOOTHINGS = list(LanguageModel.smoothings)
GUNS = [s.split() for s in ["i have a gun", "i have a gun", "i have a gull", "you have a dog"]]


def fitted(kind, order, sentences):
    model = kind(order=order)
    model.fit(*padded_everygram_pipeline(order, sentences))
    return model


class Oracle:
    """Each formula as the textbook has it, on dictionaries."""

    def __init__(self, sentences, order, smoothing):
        self.order, self.smoothing = order, smoothing
        self.words = {*flatten(sentences), "</s>", "<UNK>"}
        self.raw, self.before = defaultdict(Counter), defaultdict(Counter)
        for sentence in sentences:
            padded = ("<s>", *sentence, "</s>")
            for stop in range(1, len(padded)):
                for start in range(max(0, stop - order + 1), stop + 1):
                    self.raw[padded[start:stop]][padded[stop]] += 1
        for context, following in self.raw.items():
            if context:
                self.before[context[1:]].update(following.keys())
        self.contexts = list(self.raw)

    def counts(self, context):
        lower = len(context) < self.order - 1 and context[:1] != ("<s>",)
        return (self.before if lower and "kneser" in self.smoothing else self.raw)[context]

    def discounts(self, length):
        if self.smoothing != "modified-kneser-ney":
            return [0] + [0.1 if self.smoothing == "kneser-ney" else 0.75] * 3
        n = Counter(c for h in self.contexts if len(h) == length for c in self.counts(h).values())
        if all(n[k] for k in (1, 2, 3, 4)):
            y = n[1] / (n[1] + 2 * n[2])
            found = [1 - 2 * y * n[2] / n[1], 2 - 3 * y * n[3] / n[2], 3 - 4 * y * n[4] / n[3]]
            if min(found) > 0:
                return [0, *found]
        return [0, 0.5, 1, 1.5]

    def score(self, word, context):
        counts = self.counts(context)
        count, total = counts[word], counts.total()
        if gamma := {"laplace": 1, "lidstone": 0.1}.get(self.smoothing):
            return (count + gamma) / (total + gamma * len(self.words))
        lower = self.score(word, context[1:]) if context else 1 / len(self.words)
        if self.smoothing == "stupid-backoff":
            return count / total if count else 0.4 * (lower if context else 1 / total)
        if not total:
            return lower
        if self.smoothing == "mle":
            return count / total
        if self.smoothing == "witten-bell":
            return (count + len(counts) * lower) / (total + len(counts))
        taken = self.discounts(len(context))
        spare = sum(taken[min(each, 3)] for each in counts.values())
        return (count - taken[min(count, 3)] + spare * lower) / total


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize("order", [1, 2, 3, 5, 12])
def test_each_formula(smoothing, order, corpus):
    sentences, rng = corpus(order, 60, 14), random.Random(order)
    model = LanguageModel.train(iter(sentences), order=order, smoothing=smoothing)
    oracle = Oracle(sentences, order, smoothing)
    tests = sentences[:3] + corpus(99, 4, 17)
    expected = []
    for sentence in tests:
        padded = ("<s>", *(w if w in oracle.words else "<UNK>" for w in sentence), "</s>")
        expected.append(0)
        for i in range(1, len(padded)):
            context = padded[max(0, i - order + 1) : i]
            short = context[rng.randint(0, len(context)) :]
            assert model.score(padded[i], short) == pytest.approx(oracle.score(padded[i], short))
            pads = (order - 1 - len(context)) * ("<s>",)
            wanted = oracle.score(padded[i], context)
            if smoothing == "stupid-backoff" and not oracle.raw[context][padded[i]]:
                wanted *= 0.4 ** len(pads)
            assert model.score(padded[i], pads + context) == pytest.approx(wanted)
            expected[-1] += math.log2(wanted) if wanted else -math.inf
    assert model.logprobs(tests).tolist() == pytest.approx(expected)
    assert model.logprobs(map(" ".join, tests), split=True).tolist() == pytest.approx(expected)
    assert [model.logprob(each) for each in tests] == pytest.approx(expected)
    assert [-sum(s.surprisal for s in model.steps(t)) for t in tests] == pytest.approx(expected)


@pytest.mark.parametrize("smoothing", [name for name in SMOOTHINGS if name != "stupid-backoff"])
@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_every_distribution_sums_to_one(smoothing, order, bakers):
    model = fitted(LanguageModel.smoothings[smoothing], order, bakers)
    for size in range(3):
        for context in product([*model.vocab, "<s>"], repeat=size):
            assert sum(model.score(word, context) for word in model.vocab) == pytest.approx(
                1, 1e-12
            )
            assert model.score("<s>", context) == 0
            assert (model.score("gub", context) > 0) == (smoothing != "mle")


@pytest.mark.parametrize("order", [1, 2, 3, 5])
@pytest.mark.parametrize("cutoff", [1, 6])
def test_every_way_to_fit_agrees(order, cutoff, corpus):
    sentences = corpus(order)
    grams = [list(each) for each in padded_everygram_pipeline(order, sentences)[0]]
    longest = [ngrams(pad_both_ends(each, order), order) for each in sentences]
    words = list(flatten(sentences))
    models = [lm.ModifiedKneserNey(order, lm.Vocabulary(words, cutoff)) for _ in range(4)]
    models[0].fit(*padded_everygram_pipeline(order, iter(sentences)))
    models[1].fit(grams)
    models[2].fit(longest)
    for start in range(0, len(sentences), 7):
        models[3].fit(*padded_everygram_pipeline(order, sentences[start : start + 7]))
        models[3].score("w0")
    if order > 1:
        models.append(LanguageModel.train(sentences, order=order, min_count=cutoff))
    tests = corpus(0, 20, 11)
    for model in models[1:]:
        assert model.logprobs(tests) == pytest.approx(models[0].logprobs(tests))
        assert model.counts[["w0"]] == models[0].counts[["w0"]]
        assert set(model.vocab) == set(models[0].vocab)


@pytest.mark.parametrize(
    ("noun", "probability", "perplexity", "added"),
    [
        ("gun", 0.375, 1.2167, 3 / 13),
        ("gull", 0.1875, 1.3977, 2 / 13),
        ("gub", 0, math.inf, 1 / 13),
    ],
)
def test_coursework_bigrams(noun, probability, perplexity, added):
    model, sentence = fitted(lm.MLE, 2, GUNS), ["i", "have", "a", noun]
    pairs = list(ngrams(pad_both_ends(sentence, n=2), 2))
    assert math.prod(model.score(word, [before]) for before, word in pairs) == probability
    assert 2 ** model.logprob(sentence) == pytest.approx(probability)
    for form in (pairs, sentence, [sentence], padded_everygram_pipeline(2, [sentence])[0]):
        assert model.perplexity(form) == pytest.approx(perplexity, abs=1e-4)
    assert fitted(lm.Laplace, 2, GUNS).score(noun, ["a"]) == pytest.approx(added)
    assert fitted(lm.StupidBackoff, 2, GUNS).score(noun, ["a"]) > 0


def test_coursework_completion():
    assert fitted(lm.MLE, 3, GUNS).complete(["have", "a"])[0] == ("gun", 2 / 4)


def test_padding_is_never_a_prediction(bakers):
    model = fitted(lm.KneserNeyInterpolated, 3, bakers)
    triples = list(ngrams(pad_both_ends(bakers[0], n=3), 3))
    assert model.entropy(triples) == pytest.approx(-model.logprob(bakers[0]) / 4)
    assert sum(model.logscore(g[2], g[:2]) for g in triples) == pytest.approx(
        model.logprob(bakers[0])
    )
    assert model.logprob(pad_both_ends(bakers[0], n=3)) == model.logprob(bakers[0])


def test_perplexity_never_takes_words_for_ngrams(bakers):
    model = fitted(lm.Laplace, 2, bakers)
    expected = (3 / 11 * 2 / 10 * 2 / 10 * 3 / 10) ** -0.25
    assert model.perplexity(["we", "bake", "bread"]) == pytest.approx(expected)
    assert model.perplexity("we bake bread", split=True) == pytest.approx(expected)
    unclear = [[], "we bake", ["we bake"], [("we", "bake", "bread")], [["a", "b"], ["b", "c"]]]
    for each in unclear:
        with pytest.raises((ValueError, TypeError)):
            model.perplexity(each)


def test_ngrams_without_marks():
    model = lm.MLE(2)
    model.fit([[("a", "b"), ("b", "c")], [("a", "c")]], vocabulary_text="a b c".split())
    assert model.score("b", ["a"]) == 0.5
    assert list(model.vocab) == ["a", "b", "c", "<UNK>"]
    assert sum(model.score(word) for word in model.vocab) == pytest.approx(1)


def test_longer_ngrams_and_flat_text_count_each_word_once(corpus):
    sentences = corpus(0)
    model = lm.MLE(2)
    model.fit([ngrams(flatten(pad_both_ends(each, 3) for each in sentences), 3)])
    assert model.counts[2] == fitted(lm.MLE, 2, sentences).counts[2]


def test_counts_and_vocabulary(bakers):
    model = fitted(lm.MLE, 3, bakers)
    assert (model.counts["we"], model.counts["gub"], model.counts[["we"]]["bake"]) == (2, 0, 1)
    assert model.counts[["<s>", "<s>"]] == model.counts[2]["<s>",] == {"we": 2, "they": 1}
    assert model.counts[["gub"]].N() == model.context_counts(["we", "we"]).N() == 0
    assert len(model.vocab) == 9
    assert model.vocab.lookup(["we", "gub"]) == ("we", "<UNK>")
