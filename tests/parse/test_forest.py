import math
import pickle
from collections import Counter
from itertools import islice

import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.parse import GLRParser

KEYS = sg.CFG.fromstring("NP -> NP PP | 'keys'; PP -> 'near' NP")
MANY_KEYS = ["keys", *["near", "keys"] * 20]
COORDINATION = sg.PCFG.fromstring("""
    NP -> NNS [.5] | JJ NNS [.3] | NP CC NP [.2]
    NNS -> 'men' [.1] | 'women' [.2] | 'children' [.3] | NNS CC NNS [.4]
    JJ -> 'old' [.4] | 'young' [.6]
    CC -> 'and' [.9] | 'or' [.1]
""")


def test_counting_attachments():
    parser = sg.ChartParser(
        sg.CFG.fromstring("S → put NP PP; NP → the N | NP PP; PP → P NP; N → block | box; P → in")
    )
    counts = [
        parser.forest(("put the block" + " in the box" * k).split()).count()
        for k in (1, 2, 3, 4, 5, 6, 20)
    ]
    assert counts == [1, 2, 5, 14, 42, 132, 6_564_120_420]


def test_counts_are_exact_past_64_bits():
    forest = sg.ChartParser(sg.CFG.fromstring("S -> S S | a")).forest(["a"] * 101)
    assert forest.count() == math.comb(200, 100) // 101


@pytest.mark.parametrize(
    "kind", [sg.ChartParser, sg.RecursiveDescentParser, sg.ShiftReduceParser, GLRParser]
)
def test_billions_of_trees_give_a_first_but_no_list(kind):
    assert kind(KEYS).parse_one(MANY_KEYS).leaves() == MANY_KEYS
    for listing in (kind(KEYS).parse_all, lambda tokens: list(kind(KEYS).parse(tokens))):
        with pytest.raises(LimitError, match=r"6,564,120,420 trees.*best\(k\)"):
            listing(MANY_KEYS)


def test_counting_metres_of_short_and_long_syllables():
    grammar = sg.CFG.fromstring("M -> S M | L M | ε; S -> 'beat'; L -> 'beat' 'beat'")
    assert [sg.ChartParser(grammar).forest(["beat"] * n).count() for n in (4, 10)] == [5, 89]


def test_a_cycle_gives_infinitely_many():
    forest = sg.ChartParser(sg.CFG.fromstring("S -> S | 'a'")).forest(["a"])
    assert forest.count() == math.inf
    assert [tree.height() for tree in islice(forest, 2000)][-2:] == [2000, 2001]
    with pytest.raises(ArgumentError, match="infinitely many"):
        forest.sample()


def test_posteriors_count_the_rounds_of_a_cycle():
    forest = sg.ChartParser(sg.PCFG.fromstring("S -> S [0.99] | 'a' [0.01]")).forest(["a"])
    assert forest.inside() == pytest.approx(1)
    assert forest.posteriors() == {("S", 0, 1): pytest.approx(100)}


def test_old_men_and_women():
    tokens = "old men and women".split()
    forest = sg.InsideChartParser(COORDINATION).forest(tokens)
    assert [tree.prob() for tree in forest] == pytest.approx([0.000864, 0.000216])
    assert forest.inside() == pytest.approx(0.00108)
    assert [forest.posteriors()[span] for span in [("NNS", 1, 4), ("NP", 0, 2)]] == pytest.approx(
        [0.8, 0.2]
    )
    (best,) = sg.ViterbiParser(COORDINATION).parse(tokens)
    assert str(best) == "(NP (JJ old) (NNS (NNS men) (CC and) (NNS women))) (p=0.000864)"
    assert best[1].prob() == pytest.approx(0.0072)
    drawn = Counter(len(tree) for tree in forest.sample(3000, seed=1))
    assert drawn[2] / 3000 == pytest.approx(0.8, abs=0.03)
    assert forest.sample(9, seed=2) == forest.sample(9, seed=2)


def test_plain_trees_are_drawn_evenly():
    drawn = Counter(map(str, sg.ChartParser(KEYS).forest(MANY_KEYS[:7]).sample(2500)))
    assert list(drawn.values()) == pytest.approx([500] * 5, rel=0.15)


@pytest.mark.parametrize("kind", [sg.ViterbiParser, sg.InsideChartParser])
def test_empty_rules_and_tiny_probabilities(kind):
    assert (
        kind(sg.PCFG.fromstring("S -> A 'b' [1]; A -> 'a' [.5] | ε [.5]")).parse_one(["b"]).prob()
        == 0.5
    )
    parser = kind(sg.PCFG.fromstring("S -> 'a' S [0.000001] | 'b' [0.999999]"))
    (tree,) = parser.parse(["a"] * 60 + ["b"])
    assert tree.logprob() == pytest.approx(-1195.894, abs=1e-3)
    assert parser.forest(["a"] * 60 + ["b"]).log_inside() == pytest.approx(tree.logprob())


def test_a_forest_reads_back_as_a_grammar():
    grammar = sg.ChartParser(KEYS).forest(MANY_KEYS[:5]).to_grammar()
    assert "NP_0_5 -> NP_0_3 PP_3_5" in str(grammar)
    assert list(grammar.generate()) == [MANY_KEYS[:5]] * 2


def test_trees_share_nothing():
    first, second = sg.ChartParser(KEYS).parse(MANY_KEYS[:5])
    assert not set(map(id, first.subtrees())) & set(map(id, second.subtrees()))


@pytest.mark.parametrize("kind", [sg.ChartParser, sg.LRParser, GLRParser])
def test_long_input(kind):
    tree = kind(sg.CFG.fromstring("S -> S a | a")).parse_one(["a"] * 30_000)
    assert tree.height() == 30_001


def test_bad_arguments():
    parser = sg.ChartParser(KEYS, max_size=500)
    with pytest.raises(LimitError, match="max_size"):
        parser.forest(MANY_KEYS)
    with pytest.raises(ArgumentTypeError, match="one string"):
        parser.parse("keys near keys")
    with pytest.raises(ValueError, match="did you mean 'keys'"):
        parser.parse(["Keys"])
    with pytest.raises(ArgumentTypeError, match="PCFG"):
        sg.ViterbiParser(KEYS)
    with pytest.raises(ArgumentTypeError, match="FeatureChartParser"):
        sg.ChartParser(sg.FeatureGrammar.fromstring("S -> 'a'"))
    with pytest.raises(ArgumentError, match="Did you mean earley"):
        sg.ChartParser(KEYS, "early")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("english.pcfg", "I saw Sam"),
        ("agreement.fcfg", "she likes him"),
        ("english.ccg", "Sam sees Kim"),
        ("english.rtn", "it sat"),
        ("abc.tag", "a b c"),
    ],
)
def test_parsers_and_their_trees_can_be_pickled(example, name, text):
    parser = sg.parse.parser_for(example(name))
    (tree,) = parser.parse(text.split())
    assert pickle.loads(pickle.dumps(parser)).parse_all(text.split()) == [tree]
    assert pickle.loads(pickle.dumps(tree)) == tree


def test_too_many_samples_are_refused():
    forest = sg.ChartParser(sg.CFG.fromstring("S -> 'a'")).forest(["a"])
    with pytest.raises(sg.SyntagmaError, match="1,000,000"):
        forest.sample(10**20)


def test_a_parser_needs_a_grammar_of_a_known_kind():
    class Own(sg.CFG):
        pass

    assert sg.parse.parser_for(Own.fromstring("S -> 'a'")).parse_one(["a"]).label() == "S"
    with pytest.raises(ArgumentTypeError, match="expected a grammar, but got int"):
        sg.parse.parser_for(3)
