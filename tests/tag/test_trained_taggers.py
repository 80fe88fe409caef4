"""What holds for every tagger that searches a trellis."""

import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest

import syntagma as sg
from syntagma.core import container
from syntagma.core.errors import ArgumentError, ArgumentTypeError, ModelError, SyntagmaError
from syntagma.tag import (
    CRFTagger,
    HiddenMarkovModelTagger,
    MaxentTagger,
    PerceptronTagger,
    TnT,
    load_tagger,
    tuple2str,
    untag,
)

WEIGHTED = {
    "perceptron": lambda data, **how: PerceptronTagger(load=False, **how).train(data),
    "crf": lambda data, **how: CRFTagger(**how).train(data, epochs=40),
    "maxent": lambda data, **how: MaxentTagger.train(data, epochs=40, **how),
}
ALL = {**WEIGHTED, "hmm": HiddenMarkovModelTagger.train, "tnt": lambda data: TnT().train(data)}
every = pytest.mark.parametrize("train", ALL.values(), ids=ALL)
weighted = pytest.mark.parametrize("train", WEIGHTED.values(), ids=WEIGHTED)


def read(*lines):
    return [[tuple(token.split("/")) for token in line.split()] for line in lines]


DATA = read(
    "the/D dog/N barks/V",
    "the/D barks/N stop/V",
    "a/D cat/N sees/V the/D dog/N",
    "",
    "dogs/N stop/V",
)


def noise(seed, tags):
    rng = random.Random(seed)
    return [[(rng.choice("abcdef") * 2, rng.randrange(tags)) for _ in range(5)] for _ in range(40)]


@every
def test_it_learns_from_a_generator_and_repeats_itself(train):
    tagger, words = train(map(iter, DATA)), ["the", "fox", "sees", "the", "cat"]
    assert tagger.accuracy(DATA) == 1
    assert tagger.tag(iter(words)) == [*zip(words, "DNVDN", strict=True)]
    assert tagger.best_taggings(words) == train(DATA).best_taggings(words)
    assert (tagger.tag([]), tagger.tag_sents([]), tagger.steps([])) == ([], [], [])
    assert tagger.tag(np.array(words)) == tagger.tag(words)


@every
@pytest.mark.parametrize("tags", [3, 30, 250])
def test_the_pruned_search_finds_the_best_tagging(train, tags):
    tagger = train(noise(0, tags) + noise(1, tags) + noise(2, tags))
    for words in map(untag, noise(3, tags)[:8]):
        found = tagger.best_taggings(words, 4)
        assert [each.score for each in found] == sorted((s for _, s in found), reverse=True)
        assert tagger.tag(words) in [tagged for tagged, s in found if s > found[0].score - 1e-3]
    assert [(s.token, s.tag) for s in tagger.steps(words) if s.chosen] == found[0].tagged


@every
@pytest.mark.parametrize(
    "data",
    [
        read(
            "我/PRON 吃/VERB 鱼/NOUN",
            "他/PRON 喜欢/VERB 狗/NOUN",
            "猫/NOUN 跑/VERB",
            "我/PRON 喜欢/VERB 猫/NOUN",
        ),
        read(
            "집/noun 에/particle 가/verb 았/past 다/ending",
            "학교/noun 를/particle 보/verb 았/past 다/ending",
            "학교/noun 에/particle 가/verb 았/past 다/ending",
        ),
    ],
)
def test_other_languages(train, data):
    *seen, unseen = data
    assert train(seen).tag(untag(unseen)) == unseen


@every
def test_saving_pickling_and_threads(train, tmp_path):
    labels = {"D": None, "N": 1, "V": ("v", True)}
    tagger = train([[(word, labels[tag]) for word, tag in sentence] for sentence in DATA])
    tagger.save(tmp_path / "model")
    words = ["a", "Yak", "stop", "", "\ud800", "1,000"]
    for copy in (load_tagger(tmp_path / "model"), pickle.loads(pickle.dumps(tagger))):
        assert copy.best_taggings(words) == tagger.best_taggings(words)
        assert repr(copy) == repr(tagger)
    texts = [words * n for n in range(60)]
    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(tagger.tag, texts)] == tagger.tag_sents(texts)


@every
def test_a_file_with_wrong_indices_is_refused(train, tmp_path):
    train(DATA).save(tmp_path / "good")
    with container.load(tmp_path / "good", "tagger", 1) as (data, arrays):
        pass
    for name, array in arrays.items():
        wrong = [array[:1]] + [array + 100] * (
            array.dtype.kind in "iu" and array.dtype != np.uint32
        )
        for changed in wrong:
            container.save(tmp_path / "bad", "tagger", 1, data, {**arrays, name: changed})
            with pytest.raises(ModelError, match="damaged"):
                load_tagger(tmp_path / "bad")


@every
def test_long_sentences(train):
    sentence = DATA[2] * 4_000
    tagger = train([sentence[:2_000], *DATA])
    assert tagger.tag(untag(sentence)) == sentence
    assert all(math.isfinite(each.score) for each in tagger.best_taggings(["zz"] * 2_000, 2))


@every
@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "no tagged tokens"),
        ([[]], "no tagged tokens"),
        ("the/D dog/N", "expected tagged sentences"),
        ([DATA[0], "the dog"], "sentence 2: expected"),
        (DATA[0], "sentence 1, token 1"),
        ([DATA[0], [("a", "D"), ("b", "N", "x")]], "sentence 2, token 2"),
        ([DATA[0], [("a", ["D"])]], "sentence 2"),
        (read("a/N b/N"), "every token has the tag 'N'"),
    ],
)
def test_bad_training_data(train, data, message):
    with pytest.raises(SyntagmaError, match=message):
        train(data)


@every
def test_bad_tokens(train):
    tagger = train(DATA)
    for call, tokens in [
        (tagger.tag, "the dog"),
        (tagger.tag_sents, ["the"]),
        (tagger.tag, [["a", "b"]]),
    ]:
        with pytest.raises(ArgumentTypeError):
            call(tokens)


@pytest.mark.parametrize("tagger", [PerceptronTagger(load=False), CRFTagger(), TnT()])
def test_an_untrained_tagger_says_so(tagger):
    with pytest.raises(ArgumentError, match="not trained"):
        tagger.tag(["a"])


def test_maximum_entropy_matches_the_counts():
    tagger = MaxentTagger.train(read("fish/N") * 3 + read("fish/V"), l2=0)
    assert tagger.marginals(["fish"])[0] == pytest.approx({"N": 0.75, "V": 0.25}, abs=1e-3)


def test_a_conflict_does_not_prolong_training_on_much_data():
    lines = []
    CRFTagger().train(read("a/X b/X") * 200 + read("a/X b/Y"), report=lines.append)
    assert len(lines) == 8


def test_a_crf_matches_the_counts_of_whole_taggings():
    data = read("a/X b/X") * 4 + read("a/X b/Y") * 3 + read("a/Y b/X") * 2 + read("a/Y b/Y")
    found = CRFTagger().train(data, l2=0).best_taggings(["a", "b"])
    assert [2**each.score for each in found] == pytest.approx([0.4, 0.3, 0.2, 0.1], abs=5e-3)


@pytest.mark.parametrize("name", ["crf", "maxent"])
def test_marginals_sum_the_taggings(name):
    tagger, words = WEIGHTED[name](noise(0, 3)), ["aa", "new", "cc"]
    found = tagger.best_taggings(words, 100)
    shares = {tag: sum(2**s for tagged, s in found if tagged[1][1] == tag) for tag in range(3)}
    assert tagger.marginals(words)[1] == pytest.approx(shares, abs=1e-5)


@weighted
def test_further_columns_are_features(train):
    data = [[((word, tag % 2), tag % 2) for word, tag in sentence] for sentence in noise(0, 4)]
    tagger = train(data)
    assert [tag for _, tag in tagger.tag([("new", 1), ["new", 1], ("new", 0)])] == [1, 1, 0]
    with pytest.raises(ArgumentError, match="token 2"):
        tagger.tag([("a", 1), ("a", 1, 1)])
    with pytest.raises(ArgumentTypeError, match="sentence 41, token 1"):
        train([*data, [("a", 1)]])


@weighted
def test_spans_are_always_valid(train):
    tagger, rng = train(read("a/B b/I c/E d/S", "d/S a/B c/E", "b/S")), random.Random(0)
    for _ in range(50):
        for tagged, _ in tagger.best_taggings(rng.choices("abcdx", k=rng.randint(1, 6))):
            tags = ["S", *(tag for _, tag in tagged), "S"]
            assert all((a in "BI") == (b in "IE") for a, b in pairwise(tags))
    without_b = read("in/O Pune/I-LOC", "Asha/I-PER Rao/I-PER sang/O")
    assert train(without_b).accuracy(without_b) == 1


def test_a_feature_function(tmp_path):
    def following(tokens, i):
        return {"next": tokens[i + 1 : i + 2]}

    data = [[(1, "a"), (2, "b")], [(1, "b"), (3, "a"), (2, "b")]]
    CRFTagger(following).train(data, tmp_path / "model")
    with pytest.raises(ArgumentError, match="set_model_file"):
        load_tagger(tmp_path / "model").tag([1])
    tagger = CRFTagger(following)
    tagger.set_model_file(tmp_path / "model")
    assert tagger.accuracy(data) == 1


def test_the_english_tagger():
    (sentence,) = read(
        "We/PRP went/VBD to/TO Pune/NNP (/( twice/RB )/) and/CC ca/MD n't/RB wait/VB ./."
    )
    assert PerceptronTagger().tag(untag(sentence)) == sentence
    adapted = PerceptronTagger().train(read("the/DT Pune/CITY train/NN") * 5)
    assert adapted.tag(["the", "Pune", "train"])[1] == ("Pune", "CITY")
    assert adapted.tag(["We", "went", "home"])[:2] == sentence[:2]
    assert "CITY" not in PerceptronTagger().classes
    assert PerceptronTagger().train(DATA).classes == {"D", "N", "V"}


def test_scores_and_helpers():
    tagger, gold = HiddenMarkovModelTagger.train(DATA), read("the/D dog/V barks/V")
    assert tagger.evaluate(gold) == 2 / 3
    assert tagger.recall(gold) == {"D": 1, "N": 0, "V": 0.5}
    assert tagger.precision(gold)["V"] == tagger.confusion(gold)["V", "N"] == 1
    assert tagger.f_measure(gold)["V"] == 2 / 3
    assert (tuple2str(("a", "D")), tuple2str(("a", None))) == ("a/D", "a")


def test_accuracy_on_the_web_treebank(data_folder):
    train, dev = (
        [[(t.text, t.upos) for t in sentence] for sentence in sg.read_conllu(path).sentences]
        for path in (data_folder / f"ud/en_ewt-{split}.conllu.xz" for split in ("train", "dev"))
    )
    assert HiddenMarkovModelTagger.train(train).accuracy(dev) > 0.92
    assert PerceptronTagger(load=False).train(train).accuracy(dev) > 0.94
