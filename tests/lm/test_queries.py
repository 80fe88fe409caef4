import math
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

import syntagma as sg
from syntagma import lm
from syntagma.core.errors import SyntagmaError
from syntagma.lm import LanguageModel
from syntagma.lm.preprocessing import padded_everygram_pipeline


@pytest.fixture(scope="module")
def model(corpus):
    return LanguageModel.train(corpus(1, 200, 30), order=4)


def test_states_score_as_contexts_do(model, corpus):
    for sentence in corpus(2, 30, 33):
        state, before = model.state(), ["<s>"]
        for word in [*sentence, "</s>"]:
            bits, state = model.advance(state, word)
            assert bits == pytest.approx(model.logscore(word, before))
            known = model.vocab.lookup(word)
            assert model.distribution(before)[known] == pytest.approx(2**bits)
            before.append(word)
    assert model.state(["w0", "gub"]) == model.state(["gub"])
    with pytest.raises(SyntagmaError, match="no state"):
        model.advance(10**8, "w0")


def test_candidates_differ_as_their_sentences_do(model):
    words, after = ["w0", "w1w1", "gub"], ["w0", "w7", "w0", "w0"]
    parts = model.score_candidates(words, ["<s>", "w0"], [*after, "</s>"])
    gaps = model.logprobs(["w0", word, *after] for word in words) - parts
    assert gaps == pytest.approx([gaps[0]] * 3)


def test_bisection_and_hashing_agree(corpus):
    model, tests = LanguageModel.train(corpus(3, 4000, 300)), corpus(4, 5, 300)
    before = model.logprobs(tests).tolist()
    assert model.logprobs(tests * 400)[-5:].tolist() == before


def test_lines_split_at_any_blank_and_keep_odd_words():
    odd = ["", "New York", "a\0b", "\ud83d", "東京", "abcdefgh", "abcdefghi", "x" * 99, "a\xa0b"]
    model = LanguageModel.train([odd, odd[3:]])
    assert [step.ngram[-1] for step in model.steps(odd)] == [*odd, "</s>"]
    line = " \t".join(odd[3:]) + "\r\n"
    assert model.logprob(line, split=True) == model.logprob(odd[3:])
    assert model.steps(line, split=True) == model.steps(odd[3:])


def test_completion_is_the_best_of_all_phrases(corpus):
    model = LanguageModel.train(corpus(5, types=6))
    words = [word for word in model.vocab if word.startswith("w")]
    phrases = {"</s>": model.score("</s>", ["w0"])}
    for first, second in product(words, [*words, "</s>"]):
        chance = model.score(first, ["w0"]) * model.score(second, ["w0", first])
        phrases[f"{first} {second}"] = chance
    found = model.complete(["w0"], 5, length=2)
    assert [p for _, p in found] == pytest.approx(sorted(phrases.values(), reverse=True)[:5])
    assert all(phrases[text] == pytest.approx(p) for text, p in found)
    assert [text for text, _ in model.complete(["w0"], prefix="w2")] == ["w2w2w2"]


@pytest.mark.parametrize("smoothing", ["modified-kneser-ney", "laplace", "mle"])
def test_words_are_drawn_as_often_as_they_are_likely(smoothing, bakers):
    model = LanguageModel.train(bakers, smoothing=smoothing)
    drawn = Counter(model.generate(1, ["we", "bake"], seed) for seed in range(2000))
    chances = model.distribution(["we", "bake"])
    known = 1 - chances.pop("<UNK>")
    assert {w: drawn[w] / 2000 for w in chances} == pytest.approx(
        {word: chance / known for word, chance in chances.items()}, abs=0.035
    )


def test_generation_from_many_words(corpus):
    model = lm.KneserNeyInterpolated(3)
    model.fit(*padded_everygram_pipeline(3, corpus(6, 11_200, 5000)))
    words = model.generate(10, random_seed=3)
    assert len(words) == 10
    assert words == model.generate(10, random_seed=3) != model.generate(10, random_seed=4)
    assert set(words) <= set(model.vocab) - {"<s>", "<UNK>"}


def test_characters_of_any_order():
    text = "съешь же ещё этих мягких булок " * 9
    model = LanguageModel.train([text], order=250, unit="character", smoothing="mle")
    assert "".join(model.generate_sentence(max_length=200)) == text[:200]
    assert model.complete(text[:3], 1, length=2)[0].text == "шь"
    smooth = LanguageModel.train([text], order=250, unit="character", smoothing="kneser-ney")
    assert smooth.score("?", text[:260]) > 0
    assert smooth.perplexity(text) == smooth.perplexity([text]) == smooth.perplexity(list(text))


def test_long_sentences_do_not_underflow(model):
    expected = 100_000 * model.logscore("gub") + model.logscore("</s>")
    assert model.logprob(["gub"] * 100_000) == pytest.approx(expected, rel=1e-4)
    assert math.isfinite(model.logprob([]))


def test_threads_and_pickles(corpus):
    model, tests = LanguageModel.train(corpus(7, 900, 99)), corpus(8, 900, 99)
    expected = pickle.loads(pickle.dumps(model)).logprobs(tests).tolist()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.logprob, tests)) == expected


def test_a_doc_has_sentences():
    doc = sg.analyze("We bake bread. They bake pies.")
    model = LanguageModel.train(doc)
    assert model.counts[["bake"]] == {"bread": 1, "pies": 1}
    assert model.steps(doc.sentences[0])[0].word == "We"


@pytest.mark.parametrize(
    ("sentences", "settings", "message"),
    [
        ([], {}, "no words"),
        ([[], []], {}, "no words"),
        ("we bake", {}, "one string"),
        ([["we"], "we bake"], {}, "sentence 2: expected a list of words"),
        ([["we"], None], {}, "sentence 2: expected a sentence"),
        ([["we"], [("we", "PRON")]], {}, "sentence 2: a word must be a string"),
        ([["we", "<s>", "we"]], {}, "sentence 1: <s> and </s>"),
        ([["we"]], {"unit": "character"}, "sentence 1: this is a model of characters"),
        ([["we"]], {"unit": "char"}, "no unit"),
        ([["we"]], {"order": 0}, "order is 0"),
        ([["we"]], {"smoothing": "kneser ney"}, "Did you mean kneser-ney"),
        ([["we"]], {"gamma": 1}, "no setting"),
        ([["we"]], {"smoothing": "kneser-ney", "discount": 2}, "at most 1"),
    ],
)
def test_bad_training(sentences, settings, message):
    with pytest.raises(SyntagmaError, match=message):
        LanguageModel.train(sentences, **settings)


def test_bad_fitting(bakers):
    with pytest.raises(SyntagmaError, match="Call fit"):
        lm.MLE(2).score("we")
    with pytest.raises(SyntagmaError, match="sentence 1: expected n-grams"):
        lm.MLE(2).fit(bakers, ["we"])
    with pytest.raises(SyntagmaError, match="sentence 1: expected a list of words"):
        lm.MLE(2).fit(*padded_everygram_pipeline(2, ["we bake"]))
    with pytest.raises(SyntagmaError, match="no words"):
        lm.MLE(2).fit([])


@pytest.mark.parametrize("base", [LanguageModel, lm.Laplace])
def test_a_subclass_gives_its_own_formula(base):
    class AddTwo(base):
        def unmasked_score(self, word, context=None):
            counts = self.context_counts(context)
            return (counts[word] + 2) / (counts.N() + 2 * len(self.vocab))

    model = AddTwo(2)
    model.fit(*padded_everygram_pipeline(2, [["a", "b"], ["a", "c"]]))
    assert (model.score("b", ["a"]), model.score("z", ["a"])) == (3 / 14, 2 / 14)
    assert model.perplexity([("a", "b")]) == pytest.approx(14 / 3)
    with pytest.raises(SyntagmaError, match="its own unmasked_score"):
        model.logprob(["a", "b"])


@pytest.mark.parametrize("how", [{}, {"base": 10}, {"split": True, "base": 3}])
def test_steps_take_the_arguments_of_logprob(how):
    model = LanguageModel.train([["a", "b"], ["a", "c", "b"]])
    sentence = "a c d" if how.get("split") else ["a", "c", "d"]
    total = sum(step.surprisal for step in model.steps(sentence, **how))
    assert total == pytest.approx(-model.logprob(sentence, **how))
