import math
from functools import reduce
from xml.etree import ElementTree

import numpy as np
import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.parse import Frames, PPAttacher, surprisal

RULES = {"VP -> V NP XP": 0.15, "VP → V NP": 0.39, "NP -> NP XP": 0.14}
GARDEN = sg.PCFG.fromstring("""
    S -> NP VP [1]
    NP -> 'the' N [1]
    N -> 'waiter' [0.5] | 'booking' [0.5]
    VP -> V NP [0.5] | V S [0.3] | 'was' 'made' [0.2]
    V -> 'confirmed' [0.5] | 'insisted' [0.5]
""")
BIASES = Frames({"confirm": {"NP": 0.9, "S": 0.1}, "insist": {"NP": 0.1, "S": 0.9}})


@pytest.mark.parametrize(
    ("verb", "with_verb", "with_noun"), [("kept", 0.1215, 0.010374), ("discussed", 0.036, 0.041496)]
)
def test_the_dogs_on_the_beach(verb, with_verb, with_noun):
    frames = Frames({"keep": {"NP XP": 0.81, "NP": 0.19}, "discuss": {"NP XP": 0.24, "NP": 0.76}})
    for rest, expected in ("{} {}", with_verb), ("(NP {} {})", with_noun):
        objects = rest.format("(NP the dogs)", "(XP on the beach)")
        tree = sg.Tree.fromstring(f"(S (NP The women) (VP (V {verb}) {objects}))")
        assert frames.score(tree, RULES) == pytest.approx(expected)


def test_frames_given_by_hand_make_a_garden_path():
    grammar = BIASES.lexicalise(GARDEN)
    sg.PCFG(grammar.start(), grammar.productions())  # Checks that the rules sum to 1.
    for verb, clause in ("confirmed", 0.1), ("insisted", 0.9):
        rows = surprisal(grammar, f"the waiter {verb} the booking was made".split())
        assert rows[5].bits == pytest.approx(-math.log2(clause * 0.2))


def test_frames_are_counted_by_lemma_without_passives_or_adjuncts(tmp_path):
    texts = [
        "(VP (VBD kept) (NP (NN it)) (ADVP (RB too)) (PP-LOC (IN in)))",
        "(VP (VBZ has) (VP (VBN kept) (NP (NN it))))",
        "(VP (VBZ is) (VP (VBN kept)))",
        "(VP (VBZ Keeps) (NP (NN it)))",
    ]
    Frames.train(map(sg.Tree.fromstring, texts)).save(tmp_path / "frames")
    frames = Frames.load(tmp_path / "frames")
    assert [row[:2] for row in frames["keeping"]] == [("NP", 2), ("NP PP", 1)]
    assert sum(frames.probabilities("keep").values()) == pytest.approx(1)
    assert sum(frames.probabilities("猫").values()) == pytest.approx(1)
    by_word = Frames.train(map(sg.Tree.fromstring, texts), lemmas=False)
    assert list(by_word) == ["has", "is", "keeps", "kept"]


def prefix_by_intersection(grammar, words):
    """Sum the grammar's paths through a machine that reads the words and then anything."""
    size = len(words) + 1
    paths = {word: np.diag([float(word == each) for each in words], 1) for word in "ab"}
    for matrix in paths.values():
        matrix[-1, -1] = 1
    zero = np.zeros((size, size))
    for _ in range(400):
        new = dict.fromkeys((rule.lhs() for rule in grammar.productions()), zero)
        for rule in grammar.productions():
            path = reduce(np.matmul, [paths.get(x, zero) for x in rule.rhs()], np.eye(size))
            new[rule.lhs()] = new[rule.lhs()] + rule.prob() * path
        if all(np.allclose(paths.get(x, zero), new[x], 1e-11, 0) for x in new):
            return new[grammar.start()][0, -1]
        paths |= new
    return None


@pytest.mark.parametrize("seed", range(40))
def test_prefix_probabilities_against_brute_force(brute, seed):
    grammar = brute.grammar(seed, weighted=True)
    if prefix_by_intersection(grammar, []) == 0:
        with pytest.raises(ArgumentError, match="no sentences"):
            surprisal(grammar, [])
        return
    for words in brute.sentences(grammar, 3)[seed % 3 :: 3]:
        *rows, last = surprisal(grammar, words, end=True)
        whole = sg.ChartParser(grammar).forest(words).inside()
        assert last.prefix == pytest.approx(whole, rel=1e-6, abs=1e-12)
        if words and (expected := prefix_by_intersection(grammar, words)) is not None:
            assert rows[-1].prefix == pytest.approx(expected, rel=1e-6, abs=1e-12)


def test_a_critical_grammar_and_a_long_sentence():
    critical = sg.PCFG.fromstring("S -> S S [0.5] | 'a' [0.5]")
    found = [row.prefix for row in surprisal(critical, ["a"] * 3)]
    assert found == pytest.approx([1, 0.5, 0.375], rel=1e-5)
    rare = sg.PCFG.fromstring("S -> 'a' S [0.00001] | 'b' [0.99999]")
    assert surprisal(rare, ["a"] * 100)[-1].log_prefix == pytest.approx(100 * math.log2(1e-5))
    with pytest.raises(LimitError, match="one sentence"):
        surprisal(rare, ["a"] * 301)


def test_impossible_words_are_drawn_and_text_stays_text():
    rows = surprisal(sg.PCFG.fromstring("S -> '<b>' '&' [1]"), ["<b>", "<b>", "&"], end=True)
    assert [row.bits for row in rows] == [0, math.inf, math.inf, math.inf]
    assert {"<b>", "&", "∞"} < set(ElementTree.fromstring(rows._repr_html_()).itertext())


def test_bad_input():
    with pytest.raises(ArgumentTypeError, match="one string"):
        surprisal(GARDEN, "the waiter")
    with pytest.raises(ValueError, match="cook"):
        surprisal(GARDEN, ["the", "cook"])
    with pytest.raises(ArgumentTypeError, match="PCFG"):
        surprisal(sg.CFG.fromstring("S -> 'a'"), ["a"])
    with pytest.raises(ArgumentError, match="over 1"):
        Frames({"keep": {"NP": 0.8, "PP": 0.8}})
    with pytest.raises(ArgumentTypeError, match=r"Frames\.train"):
        Frames([sg.Tree("S", [])])
    with pytest.raises(ArgumentError, match="case 2"):
        PPAttacher.train([("a", "b", "c", "d", "V"), ("a", "b", "c", "d")])
    with pytest.raises(ArgumentError, match="Did you mean backoff"):
        PPAttacher.train([], method="back-off")


def test_attachment_backs_off_to_the_longest_tuples_seen(tmp_path):
    cases = ["ate rice with forks V", "ate pie with cream N", "saw pie with jam N", "a b with c V"]
    PPAttacher.train(map(str.split, cases)).save(tmp_path / "model")
    model = PPAttacher.load(tmp_path / "model")
    assert model.noun_prob("Eats", "rice", "with", "forks") == 0
    assert len(model.steps("eat", "pie", "with", "tea")) == 4
    assert model.noun_prob("eat", "x", "with", "jam") == 2 / 3


@pytest.mark.parametrize(
    ("method", "least", "most"),
    [
        ("noun", 0.58955, 0.58965),
        ("preposition", 0.72195, 0.72205),
        ("association", 0.81, 1),
        ("backoff", 0.835, 1),
    ],
)
def test_attachment_baselines(nltk_file, method, least, most):
    nltk_file("corpora/ppattach")
    model = PPAttacher.train(sg.corpus.ppattach.attachments("training"), method=method)
    assert least < model.accuracy(sg.corpus.ppattach.attachments("test")) < most
