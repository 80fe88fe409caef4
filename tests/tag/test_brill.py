import pickle
import random
from itertools import product

import pytest

import syntagma as sg
from syntagma import tag
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.tag import brill
from syntagma.tag.brill import Pos, Word
from syntagma.tbl import Feature, Rule, Template

RACE = [[("the", "DT"), ("race", "NN")]] * 3 + [[("to", "TO"), ("race", "VB")]] * 2


def corpus(rng):
    def token():
        word = rng.choice("abcde")
        return word, rng.choice({"a": "X", "b": "XY", "c": "YZ"}.get(word, "XYZ"))

    return [[token() for _ in range(rng.randrange(9))] for _ in range(14)]


def seen(feature, sentence, i):
    places = (i + offset for offset in feature.positions)
    return {feature.extract_property(sentence, j) for j in places if 0 <= j < len(sentence)}


def applied(rule, sentence):
    return [
        (word, rule.replacement_tag)
        if old == rule.original_tag and all(v in seen(f, sentence, i) for f, v in rule.conditions)
        else (word, old)
        for i, (word, old) in enumerate(sentence)
    ]


def best_by_definition(templates, text, gold, least, accuracy):
    rules = {
        repr(rule := Rule(f"{n:03}", old, right[i][1], zip(t.features, values, strict=True))): rule
        for sentence, right in zip(text, gold, strict=True)
        for i, (_, old) in enumerate(sentence)
        for n, t in enumerate(templates)
        for values in product(*(seen(feature, sentence, i) for feature in t.features))
        if old != right[i][1]
    }
    best = None
    for _, rule in sorted(rules.items()):
        pairs = [
            (a == c, b == c)
            for sentence, right in zip(text, gold, strict=True)
            for a, b, c in zip(sentence, applied(rule, sentence), right, strict=True)
        ]
        fixed, broken = pairs.count((False, True)), pairs.count((True, False))
        if fixed - broken >= least and fixed / (fixed + broken) >= accuracy:
            best, least = rule, fixed - broken + 1
    return best


@pytest.mark.parametrize("seed", range(12))
def test_each_rule_is_the_best_by_definition(seed):
    rng = random.Random(seed)
    gold, templates = corpus(rng), rng.sample(brill.brill24(), 3)
    least, accuracy = rng.choice([1, 2]), rng.choice([0, 0.8])
    initial = tag.UnigramTagger(gold[:2], backoff=rng.choice([None, tag.DefaultTagger("X")]))
    tagger = tag.BrillTaggerTrainer(initial, templates).train(iter(gold), 200, least, accuracy)
    text = initial.tag_sents(map(tag.untag, gold))
    for rule in tagger.rules():
        assert rule == best_by_definition(templates, text, gold, least, accuracy)
        text = [applied(rule, sentence) for sentence in text]
    assert best_by_definition(templates, text, gold, least, accuracy) is None
    tagged, stats = tagger.batch_tag_incremental(map(tag.untag, gold), gold)
    assert tagged == text
    assert stats.items() <= tagger.train_stats().items()
    assert stats["finalacc"] == pytest.approx(tagger.accuracy(gold))


@pytest.mark.parametrize("name", ["nltkdemo18", "nltkdemo18plus", "brill24", "fntbl37"])
def test_the_rules_are_nltks(name, nltk_file):
    nltk = pytest.importorskip("nltk")
    nltk_file("corpora/brown")
    nltk.tbl.Template._cleartemplates()
    data = list(sg.corpus.brown.tagged_sents("ca01"))
    rules = []
    for module in nltk.tag, tag:
        initial = module.UnigramTagger(data[:70], backoff=module.DefaultTagger("NN"))
        templates = getattr(module.brill, name)()
        tagger = module.BrillTaggerTrainer(initial, templates, deterministic=True).train(data[50:])
        rules.append([repr(templates), [r.format("verbose") for r in tagger.rules()]])
    assert rules[0] == rules[1]
    assert len(rules[0][1]) > 10


def test_the_textbook_rule(tmp_path, capsys):
    lines = []
    trainer = tag.BrillTaggerTrainer(tag.UnigramTagger(RACE), brill.brill24(), trace=3)
    tagger = trainer.train(RACE, report=lines.append)
    (rule,) = tagger.rules()
    assert str(rule) == "NN->VB if Pos:TO@[-1]"
    assert str(rule) in capsys.readouterr().out
    assert str(rule) in lines[0]
    assert tagger.print_template_statistics() == [("Template(Pos([-1]))", 1, 2)]
    tagger.tag([])
    tagger.save(tmp_path / "m")
    for each in tagger, tag.BrillTagger.load(tmp_path / "m"), pickle.loads(pickle.dumps(tagger)):
        assert each.steps(["to", "race"]) == [(rule, 1, "race", "NN", "VB")]
        assert each.train_stats("rulescores") == [2]


def test_features_of_ones_own(tmp_path):
    class Suffix(Feature):
        @staticmethod
        def extract_property(tokens, index):
            return tokens[index][0][-1]

    class Initial(Feature):
        @staticmethod
        def extract_property(tokens, index):
            return tokens[index][1][0]

    data = [[("cats", "NNS"), ("dogs", "NNS"), ("dog", "NN")]]
    default = tag.DefaultTagger("NN")
    tagger = tag.BrillTaggerTrainer(default, [Template(Suffix([0]))]).train(data)
    assert tagger.tag(["owls", "owl"]) == [("owls", "NNS"), ("owl", "NN")]
    with pytest.raises(ArgumentTypeError, match="Suffix cannot be saved"):
        tagger.save(tmp_path / "m")
    with pytest.raises(ArgumentError, match="Initial reads tags"):
        tag.BrillTaggerTrainer(default, [Template(Initial([0]))]).train(data)


def test_templates_expand():
    lists = [Pos.expand([-1, 0, 1], [1, 2], excludezero=True), [Word(0)]]
    assert [t.features for t in Template.expand(lists, 2)] == [
        (Pos(-1), Word(0)),
        (Pos(1), Word(0)),
    ]
    assert len(list(Template.expand([Word.expand([0, 1], [1, 2])] * 2))) == 4
    assert Template(Pos, (-2, -1)).features == (Pos([-2, -1]),)


def test_bad_input():
    default = tag.DefaultTagger("NN")
    with pytest.raises(ArgumentTypeError, match=r"brill24\(\)"):
        tag.BrillTaggerTrainer(default, brill.brill24)
    trainer = tag.BrillTaggerTrainer(default, brill.brill24())
    with pytest.raises(ArgumentError, match="no tagged tokens"):
        trainer.train([])
    with pytest.raises(ArgumentError, match="min_score is 0"):
        trainer.train(RACE, min_score=0)
    with pytest.raises(ArgumentError, match="offsets"):
        Pos([])
