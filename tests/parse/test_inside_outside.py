import math
import random
from collections import Counter
from functools import partial
from itertools import pairwise

import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError, GrammarError
from syntagma.parse import TreebankParser, expected_counts, inside_outside, random_grammar

COORDINATION = sg.PCFG.fromstring("""
    NP -> NNS [.5] | JJ NNS [.3] | NP CC NP [.2]
    NNS -> 'men' [.1] | 'women' [.2] | 'children' [.3] | NNS CC NNS [.4]
    JJ -> 'old' [.4] | 'young' [.6]
    CC -> 'and' [.9] | 'or' [.1]
""")
OLD = "old men and women".split()


def counts(grammar, text):
    return {repr(rule): count for rule, count in expected_counts(grammar, text) if count}


def test_old_men_and_women():
    assert counts(COORDINATION, [OLD])["NP -> NP CC NP"] == pytest.approx(0.2)
    assert counts(COORDINATION, [[OLD[:2], *OLD[2:]]])["NP -> NP CC NP"] == pytest.approx(1)
    assert "NP -> NP CC NP" not in counts(COORDINATION, [["old", OLD[1:]]])
    fitted = inside_outside([OLD], COORDINATION, epochs=1)
    assert 2 ** fitted.likelihoods[0] == pytest.approx(0.00108)
    assert fitted.grammar.weights()[:3] == pytest.approx([0.2 / 1.4, 1 / 1.4, 0.2 / 1.4])


def test_an_empty_rule_and_weights_that_do_not_sum_to_one():
    grammar = sg.PCFG.fromstring("S -> A 'b' [1]; A -> 'a' [.5] | ε [.5]")
    assert counts(grammar, [["b"]]) == {"S -> A 'b'": 1, "A -> ": 1}
    assert TreebankParser.of_grammar(grammar).parse_one(["b"]).prob() == pytest.approx(0.5)
    with pytest.raises(GrammarError, match=r"0\.4"):
        sg.PCFG.fromstring("V -> Verb [.2] | Aux Verb [.2]")


def crosses(tree, bracket, start=0):
    if not isinstance(tree, sg.Tree):
        return False
    (i, j), end = bracket, start + len(tree.leaves())
    found = start < i < end < j or i < start < j < end
    for child in tree:
        found = found or crosses(child, bracket, start)
        start += len(child.leaves()) if isinstance(child, sg.Tree) else 1
    return found


@pytest.mark.parametrize("seed", range(60))
def test_counts_equal_those_of_every_tree(brute, seed):
    grammar, rng = brute.grammar(seed, weighted=True), random.Random(seed)
    weights = {(rule.lhs(), rule.rhs()): rule.prob() for rule in grammar.productions()}
    for words in rng.choices(brute.sentences(grammar), k=6):
        if not words or not 0 < sg.ChartParser(grammar).forest(words).count() < 300:
            continue
        i, j = sorted(rng.sample(range(len(words) + 1), 2))
        expected, total = Counter(), 0
        for tree in brute.trees(grammar, words):
            if not crosses(tree, (i, j)):
                weight = math.prod(weights[rule.lhs(), rule.rhs()] for rule in tree.productions())
                total += weight
                for rule in tree.productions():
                    expected[repr(rule)] += weight
        text = [[*words[:i], words[i:j], *words[j:]]]
        if total:
            assert counts(grammar, text) == pytest.approx(
                {r: w / total for r, w in expected.items()}
            )
        else:
            with pytest.raises(ArgumentError, match="sentence 1 has no parse"):
                counts(grammar, text)


@pytest.mark.parametrize("seed", range(30))
def test_likelihood_never_falls_and_the_parser_agrees(brute, seed):
    grammar = brute.grammar(seed, weighted=True)
    oracle = sg.ChartParser(grammar)
    text = [words for words in brute.sentences(grammar, 3) if words and oracle.forest(words)]
    if text:
        fitted = inside_outside(text, grammar, epochs=4)
        assert all(b >= a - 1e-9 for a, b in pairwise(fitted.likelihoods))
        for parser in sg.ChartParser(fitted.grammar), TreebankParser.of_grammar(fitted.grammar):
            total = sum(parser.forest(words).log_inside() for words in text)
            assert total == pytest.approx(fitted.likelihoods[-1], abs=0.01)


def test_brackets_teach_palindromes():
    rng = random.Random(0)

    def palindrome():
        word = rng.choice("ab")
        return [word, [palindrome(), word]] if rng.random() < 0.6 else [word, word]

    text = [palindrome() for _ in range(40)]
    fitted = inside_outside(text, categories=6, epochs=60)
    assert all(b >= a - 1e-9 for a, b in pairwise(fitted.likelihoods))
    forest = sg.ChartParser(fitted.grammar).forest
    assert forest([*"abbbba"]).inside() > 100 * forest([*"abbbab"]).inside()


def test_long_sentences_do_not_underflow():
    for tail in "'a' S", "S 'a'":
        grammar = sg.PCFG.fromstring(f"S -> {tail} [0.000001] | 'a' [0.999999]")
        assert counts(grammar, [["a"] * 120])[f"S -> {tail}"] == pytest.approx(119)


def test_training_resumes(tmp_path):
    run = partial(inside_outside, [OLD, OLD[1:]], categories=3, epochs=5)

    def interrupt(line):
        if line.startswith("after 2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(checkpoint=tmp_path / "kept", report=interrupt)
    resumed = run(checkpoint=tmp_path / "kept", report=(lines := []).append)
    assert (len(lines), resumed.likelihoods) == (3, run().likelihoods)
    assert run(checkpoint=tmp_path / "kept", seed=1).likelihoods == run(seed=1).likelihoods


def test_what_cannot_be_used_is_named():
    with pytest.warns(UserWarning, match="2 of 3 sentences: sentence 2 has the word 'dogs'"):
        assert inside_outside([OLD, ["dogs"], ["old"]], COORDINATION).skipped == [1, 2]
    for text in OLD, "old men", [[("old", "JJ")]], None:
        with pytest.raises(ArgumentTypeError, match="sentence 1"):
            inside_outside(text)
    with pytest.raises(ArgumentError, match="no words"):
        inside_outside([[]])
    with pytest.raises(ArgumentTypeError, match="PCFG"):
        inside_outside([OLD], sg.CFG.fromstring("S -> 'a'"))
    with pytest.raises(ArgumentError, match="categories"):
        random_grammar(OLD, 0)
