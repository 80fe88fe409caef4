import math
from collections import Counter
from itertools import islice

import pytest

import syntagma as sg
from syntagma.core.errors import GrammarError
from syntagma.parse import RTN, GLRParser, LRParser, RTNParser


def parsers(grammar):
    strategies = ["left-corner", "top-down", "bottom-up", "earley", "cky"]
    yield from (sg.ChartParser(grammar, strategy) for strategy in strategies)
    yield from (GLRParser(grammar, method) for method in ("lr0", "slr", "lalr"))
    yield from (sg.RecursiveDescentParser(grammar), sg.ShiftReduceParser(grammar))
    yield RTNParser(RTN.from_cfg(grammar))
    try:
        yield LRParser(grammar)
    except GrammarError:
        assert sg.parse.LRTable(grammar).conflicts


def is_parse(tree, grammar, tokens):
    rules = {(rule.lhs(), rule.rhs()) for rule in grammar.productions()}
    used = {(rule.lhs(), rule.rhs()) for rule in tree.productions()}
    return tree.label() == "S" and tree.leaves() == tokens and used <= rules


@pytest.mark.parametrize("seed", range(90))
def test_every_parser(brute, seed):
    grammar = brute.grammar(seed)
    every = list(parsers(grammar))
    written = "\n".join(map(repr, grammar.productions()))
    featured = [
        cls(sg.FeatureGrammar.fromstring(written))
        for cls in (sg.FeatureChartParser, sg.FeatureEarleyChartParser)
    ]
    for tokens in brute.sentences(grammar, 3):
        count = brute.count(grammar, tokens)
        expected = brute.trees(grammar, tokens) if count < 300 else None
        assert [parser.forest(tokens).count() for parser in featured] == [count] * 2
        for parser in every:
            assert parser.forest(tokens).count() == count, parser
            if expected is not None:
                assert sorted(parser.parse(tokens)) == expected, parser
            else:
                trees = list(islice(parser.parse(tokens), 3))
                assert len(set(map(str, trees))) == 3
                assert all(is_parse(tree, grammar, tokens) for tree in trees), parser
        assert (every[0].explain(tokens).kind == "parsed") == (count > 0)


@pytest.mark.parametrize("seed", range(60))
def test_probabilities(brute, seed):
    grammar = brute.grammar(seed, weighted=True)
    for tokens in brute.sentences(grammar, 3):
        forest = sg.ChartParser(grammar).forest(tokens)
        best = sg.ViterbiParser(grammar).parse_one(tokens)
        if not forest:
            assert (best, forest.inside(), brute.count(grammar, tokens)) == (None, 0, 0)
            continue
        assert is_parse(best, grammar, tokens)
        assert best.prob() == pytest.approx(brute.probability(grammar, tokens, max, 15))
        assert forest.inside() == pytest.approx(brute.probability(grammar, tokens), rel=2e-3)
        assert GLRParser(grammar).forest(tokens).inside() == pytest.approx(forest.inside())
        weights = {(rule.lhs(), rule.rhs()): rule.prob() for rule in grammar.productions()}
        trees = forest.best(40)
        products = [math.prod(weights[r.lhs(), r.rhs()] for r in t.productions()) for t in trees]
        assert [tree.prob() for tree in trees] == pytest.approx(products)
        assert products == pytest.approx(sorted(products, reverse=True))
        assert products[0] == pytest.approx(best.prob())
        assert len(set(map(str, trees))) == len(trees) == min(40, forest.count())
        if forest.count() <= 40:
            expected = Counter()
            for tree, product in zip(trees, products, strict=True):
                for constituent in constituents(tree):
                    expected[constituent] += product / sum(products)
            assert forest.posteriors() == pytest.approx(expected)
        own = sg.ChartParser(forest.to_grammar()).forest(tokens)
        assert (own.count(), own.inside()) == (forest.count(), pytest.approx(1, abs=1e-4))


def constituents(tree, start=0):
    yield tree.label(), start, start + len(tree.leaves())
    for child in tree:
        if isinstance(child, sg.Tree):
            yield from constituents(child, start)
        start += len(child.leaves()) if isinstance(child, sg.Tree) else 1


@pytest.mark.parametrize("seed", range(30))
def test_steps_reach_the_same_verdict(brute, seed):
    grammar = brute.grammar(seed)
    for tokens in brute.sentences(grammar, 2):
        parsed = brute.count(grammar, tokens) > 0
        for parser in parsers(grammar):
            steps = parser.steps(tokens)
            assert steps.to_html().count("<tr>") > len(steps)
            if steps and hasattr(steps[0], "action"):
                assert (steps[-1].action == "accept") == parsed, parser
            else:
                whole = [
                    s
                    for s in steps
                    if (s.start, s.end) == (0, len(tokens)) and s.item.startswith("S ->")
                ]
                assert any("•" not in s.item[:-1] for s in whole) == parsed, parser


def test_a_cycle_of_probability_near_one():
    grammar = sg.PCFG.fromstring("S -> S [0.999999] | A [0.000001]; A -> 'a' [1]")
    forest = sg.ChartParser(grammar).forest(["a"])
    assert forest.inside() == pytest.approx(1)
    assert forest.posteriors() == pytest.approx({("S", 0, 1): 1e6, ("A", 0, 1): 1})
    critical = sg.PCFG.fromstring("S -> S S [0.5] | [0.5]")
    assert sg.ChartParser(critical).forest([]).inside() == pytest.approx(1)
    endless = sg.PCFG.fromstring("S -> S [1] | 'a' [0.005]")
    with pytest.raises(GrammarError, match="cycle"):
        sg.ChartParser(endless).forest(["a"]).inside()


@pytest.mark.parametrize("algorithm", ["shift-reduce", "recursive-descent", "glr", "viterbi"])
def test_the_most_probable_tree_comes_first(algorithm):
    grammar = sg.PCFG.fromstring("S -> A [0.1] | B [0.9]; A -> 'a' [1]; B -> 'a' [1]")
    assert sg.parse.parser_for(grammar, algorithm).parse_one(["a"]).prob() == pytest.approx(0.9)
