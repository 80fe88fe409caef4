import pickle
import random
import re
from collections import Counter

import pytest

import syntagma as sg
from syntagma import classify, tag
from syntagma.core.errors import ArgumentError, ArgumentTypeError, NotationError
from syntagma.tag.sequential import ContextTagger

RACE = [[("the", "DT"), ("race", "NN")]] * 3 + [[("to", "TO"), ("race", "VB")]] * 2


@pytest.fixture(scope="module")
def news(nltk_file):
    nltk_file("corpora/brown")
    return list(sg.corpus.brown.tagged_sents(categories="news"))


def corpus(rng, size):
    def token():
        return "".join(rng.choices("ab", k=rng.randint(1, 4))), rng.choice("XXYZ")

    return [[token() for _ in range(rng.randint(1, 7))] for _ in range(size)]


def chain(module, data, seed):
    rng = random.Random(seed)
    tagger = rng.choice([None, module.DefaultTagger("X"), module.RegexpTagger([(".*b$", "Y")])])
    for _ in range(rng.randint(1, 4)):
        options = {"backoff": tagger, "cutoff": rng.choice([0, 0, 1, 2])}
        if rng.random() < 0.3:
            affix = {"affix_length": rng.choice([-2, -1, 1]), "min_stem_length": rng.randrange(3)}
            tagger = module.AffixTagger(data, **affix, **options)
        else:
            tagger = module.NgramTagger(rng.randint(1, 4), data, **options)
    return tagger


@pytest.mark.parametrize("seed", range(60))
def test_chains_agree_with_nltk_and_survive_saving(seed, tmp_path):
    nltk = pytest.importorskip("nltk")
    data = corpus(random.Random(seed), 80)
    ours, theirs = chain(tag, data[:50], seed), chain(nltk, data[:50], seed)
    sentences = [[], *map(tag.untag, data)]
    ours.save(tmp_path / "m")
    expected = theirs.tag_sents(sentences)
    for each in ours, tag.load_tagger(tmp_path / "m"), pickle.loads(pickle.dumps(ours)):
        assert each.tag_sents(sentences) == expected
        assert each.size() == theirs.size()


def test_brown_news(news):
    default = tag.DefaultTagger("NN")
    lookup = tag.LookupTagger.train(news, size=100)
    taggers = [default, lookup, tag.UnigramTagger(model=lookup.model, backoff=default)]
    assert [round(each.accuracy(news), 4) for each in taggers] == [0.1309, 0.4558, 0.5818]
    train, test = news[:4160], news[4160:]
    sizes = [(len(part), sum(map(len, part))) for part in (news, test)]
    assert sizes == [(4623, 100_554), (463, 10_033)]
    taggers = [tag.UnigramTagger(train), tag.BigramTagger(train), default]
    for kind in tag.UnigramTagger, tag.BigramTagger, tag.TrigramTagger:
        taggers.append(kind(train, backoff=taggers[-1]))
    taggers.remove(default)
    scores = [round(each.accuracy(test), 4) for each in taggers]
    assert scores == [0.8121, 0.1021, 0.8361, 0.8452, 0.8433]


def test_commonest_noun():
    text = "Sam likes to play football. Sam does not like to play cricket."
    nouns = [word for word, pos in sg.pos_tag(sg.word_tokenize(text)) if pos.startswith("NN")]
    assert nouns == ["Sam", "football", "Sam", "cricket"]
    assert Counter(nouns).most_common(1) == [("Sam", 2)]


def test_steps_name_the_level_that_answers():
    default = tag.DefaultTagger("NN")
    unigram = tag.UnigramTagger(RACE, backoff=default)
    bigram = tag.BigramTagger(iter(RACE), backoff=unigram)
    assert bigram.model == {(("TO",), "race"): "VB"}
    assert bigram.steps(["to", "race", "cars"]) == [
        ("to", "TO", 1, unigram),
        ("race", "VB", 0, bigram),
        ("cars", "NN", 2, default),
    ]
    assert tag.UnigramTagger(RACE).steps(["cars"]) == [("cars", None, 1, None)]
    assert tag.NgramTagger(1, model={((), "a"): "X"}).tag(["a"]) == [("a", "X")]
    assert bigram.tag_one(("to", "race"), 1, ("TO",)) == "VB"
    assert bigram.choose_tag(["to"], 0, []) is None
    with pytest.raises(IndexError):
        bigram.choose_tag(["to", "race"], 1, [])


def test_subclasses_are_obeyed(tmp_path):
    class AfterTo(tag.SequentialBackoffTagger):
        def choose_tag(self, tokens, index, history):
            return "VB" if history[-1:] == ["TO"] else None

    class Folded(tag.UnigramTagger):
        def context(self, tokens, index, history):
            return tokens[index].lower()

    class Loud(tag.BigramTagger):
        def choose_tag(self, tokens, index, history):
            return super().choose_tag(tokens, index, history) or "?"

    class ByLength(ContextTagger):
        def context(self, tokens, index, history):
            return len(tokens[index])

    assert AfterTo(Folded(RACE)).tag(["TO", "Go"]) == [("TO", "TO"), ("Go", "VB")]
    assert tag.UnigramTagger(RACE, backoff=AfterTo()).model["race"] == "NN"
    assert Loud(RACE).tag(["to", "go"]) == [("to", "TO"), ("go", "?")]
    assert ByLength({2: "P"}).tag(["of", "x"]) == [("of", "P"), ("x", None)]
    with pytest.raises(ArgumentTypeError, match="cannot be saved"):
        tag.UnigramTagger(RACE, backoff=AfterTo()).save(tmp_path / "m")


def test_any_tagger_can_be_the_backoff():
    last = tag.BrillTagger(tag.DefaultTagger("NN"), [])
    tagger = tag.UnigramTagger(RACE, backoff=last)
    assert tagger.model == {"the": "DT", "to": "TO", "race": "NN"}
    assert tagger.tag(iter(["to", "cars"])) == [("to", "TO"), ("cars", "NN")]


def test_tokens_and_tags_of_other_types(tmp_path):
    data = [[(("a", "DT"), 0), (7, False), ("猫", ("N", "sg"))]]
    pattern = tag.RegexpTagger([(re.compile("x", re.IGNORECASE), 0)])
    model = tag.BigramTagger(data).model
    tag.BigramTagger(model=model, backoff=pattern).save(tmp_path / "m")
    loaded = tag.BigramTagger.load(tmp_path / "m")
    assert loaded.tag([*tag.untag(data[0]), "X"]) == [*data[0], ("X", 0)]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (tag.UnigramTagger, ArgumentError, "training data or a model"),
        (lambda: tag.UnigramTagger([]), ArgumentError, "no tagged tokens"),
        (lambda: tag.UnigramTagger(RACE[0]), ArgumentTypeError, "sentence 1"),
        (lambda: tag.BigramTagger([*RACE, [("a",)]]), ArgumentError, "sentence 6, token 1"),
        (lambda: tag.BigramTagger(model={"a": "X"}), ArgumentError, "not a context"),
        (lambda: tag.BigramTagger(RACE, tag.DefaultTagger("X")), ArgumentTypeError, "backoff="),
        (lambda: tag.UnigramTagger(RACE, backoff="NN"), ArgumentTypeError, "not a tagger"),
        (lambda: tag.NgramTagger(0, RACE), ArgumentError, "n is 0"),
        (lambda: tag.RegexpTagger([("a", "X"), ("b(", "Y")]), NotationError, "pattern 2:1:2"),
        (lambda: tag.UnigramTagger(RACE).tag("the race"), ArgumentTypeError, "word_tokenize"),
        (lambda: tag.UnigramTagger(RACE).tag([["the"]]), ArgumentTypeError, "tag_sents"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_classifier_based_taggers():
    data = [[("to", "TO"), ("race", "VB")], [], [("a", "DT"), ("race", "NN")]] * 3
    tagger = tag.ClassifierBasedPOSTagger(train=iter(data))
    assert pickle.loads(pickle.dumps(tagger)).accuracy(data) == 1
    unsure = tag.ClassifierBasedTagger(
        lambda tokens, index, history: {"word": tokens[index]},
        data,
        backoff=tag.DefaultTagger("?"),
        cutoff_prob=0.6,
    )
    assert unsure.tag(["to", "race"]) == [("to", "TO"), ("race", "?")]
    with pytest.raises(ArgumentError, match="no features"):
        tag.ClassifierBasedTagger(train=data)


@pytest.mark.parametrize("kind", ["NaiveBayesClassifier", "MaxentClassifier"])
def test_a_tagger_with_stock_features_saves(kind, tmp_path):
    data = [[("to", "TO"), ("race", "VB")], [("a", "DT"), ("race", "NN")]] * 3
    settings = {"backoff": tag.DefaultTagger("?"), "cutoff_prob": 0.8}
    builder = getattr(classify, kind).train
    tagger = tag.ClassifierBasedPOSTagger(train=data, classifier_builder=builder, **settings)
    tagger.save(tmp_path / "my.tagger")
    loaded, words = tag.load_tagger(tmp_path / "my.tagger"), ["to", "race", "X9", "a", "race"]
    assert loaded.tag(words) == tagger.tag(words)
    assert loaded.accuracy(data) == 1
    assert "?" in dict(loaded.tag(words)).values()
    with pytest.raises(TypeError, match="cannot be saved"):
        tag.ClassifierBasedTagger(lambda *_: {"a": 1}, data).save(tmp_path / "other")


@pytest.mark.parametrize("n", [1, 2, 3])
def test_a_subclass_of_str_is_the_same_token_or_tag(n):
    class Text(str):
        pass

    data = corpus(random.Random(n), 60)
    rng = random.Random(0)
    mixed = [[tuple(rng.choice([str, Text])(x) for x in pair) for pair in row] for row in data]
    plain, other = tag.NgramTagger(n, data), tag.NgramTagger(n, mixed)
    assert other.model == plain.model
    for row in mixed:
        words = tag.untag(row)
        assert other.tag(words) == plain.tag(words) == plain.tag([*map(str, words)])
