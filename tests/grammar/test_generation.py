from collections import Counter

import nltk.parse.generate
import pytest

import syntagma as sg
from syntagma.core.errors import LimitError
from syntagma.parse.generate import generate

OWLS = """S -> N[NUM=?n] V[NUM=?n]
    N[NUM=sg] -> 'owl'; N[NUM=pl] -> 'owls'; V[NUM=sg] -> 'hoots'; V[NUM=pl] -> 'hoot'"""


@pytest.mark.parametrize("seed", range(40))
def test_order_and_depth_agree_with_nltk(brute, seed):
    grammar = brute.grammar(seed)
    theirs = nltk.CFG.fromstring("\n".join(map(repr, grammar.productions())))
    for depth in range(1, 5):
        expected = list(nltk.parse.generate.generate(theirs, depth=depth, n=300))
        assert list(generate(grammar, depth=depth, n=300)) == expected


def test_features_are_respected(example):
    grammar = sg.FeatureGrammar.fromstring(OWLS)
    assert list(generate(grammar)) == [["owl", "hoots"], ["owls", "hoot"]]
    assert list(generate(grammar, start="N[NUM=pl]")) == [["owls"]]
    assert set(map(" ".join, generate(grammar, n=30, seed=0))) == {"owl hoots", "owls hoot"}
    for name in ("agreement.fcfg", "meaning.fcfg"):
        parser = sg.FeatureChartParser(example(name))
        sentences = list(generate(example(name)))
        assert len(sentences) > 20
        assert all(parser.forest(sentence) for sentence in sentences)


def test_weights_are_respected():
    grammar = sg.PCFG.fromstring("S -> 'a' S [0.25] | 'b' [0.75] | 'never' [0]")
    lengths = Counter(map(len, grammar.generate(n=4000, seed=0)))
    assert [lengths[1] / 4000, lengths[2] / 4000] == pytest.approx([0.75, 0.1875], abs=0.02)
    assert list(grammar.generate(n=9, seed=1)) == list(grammar.generate(n=9, seed=1))
    assert ["never"] not in list(grammar.generate(depth=3))


def test_recursion_is_safe():
    grammar = sg.CFG.fromstring("S -> S S S | 'a'")
    assert [len(sentence) for sentence in generate(grammar, n=3)] == [1, 3, 9]
    assert len(list(generate(grammar, n=20, seed=0))) == 20
    with pytest.raises(LimitError, match="Pass n or depth"):
        list(generate(grammar))
    assert list(generate(sg.CFG.fromstring("S -> S 'a'"), n=5, seed=0)) == []


def test_too_many_sentences_to_list():
    sentences = sg.CFG.fromstring("S -> S S | 'a'").generate(depth=9)
    with pytest.raises(LimitError, match="10,000,000"):
        list(sentences)
    assert set(next(sentences)) == {"a"}
