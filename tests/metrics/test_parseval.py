import random

import pytest

from syntagma import Tree
from syntagma.core.errors import ArgumentError
from syntagma.metrics import parseval

read = Tree.fromstring


def test_the_bird_sentence():
    bird, window = "(Det a) (N bird)", "(PP (P from) (NP (Det my) (N window)))"
    gold = read(f"(S (NP (Pro I)) (VP (VP (V saw) (NP {bird})) {window}))")
    found = parseval(gold, read(f"(S (NP (Pro I)) (VP (V saw) (NP {bird} {window})))"))
    assert found.sentences == [(5, 6, 7)]
    assert (round(found.f1, 4), found.crossing, found.exact) == (0.7692, 1, 0)


def test_what_evalb_ignores():
    gold = "( (S (NP-SBJ (-NONE- *)) (VP-TPC=1 (VB Go) (PRT (RP on)) (, ,)) (. !)))"
    found = parseval(read(gold), read("(TOP (S (VP (VB Go) (ADVP (RB on))) (X (, ,) (NN !))))"))
    assert (found.sentences, found.exact, found.tagging) == ([(3, 3, 3)], 1, 0.5)


def test_failures_lengths_and_other_words():
    short, long = read("(S (A a) (B b))"), read("(S (A a) (X (B b) (C c)))")
    assert parseval([short, long], [None, long]).recall == 2 / 3
    assert parseval([short, long], [short, None], longest=2).f1 == 1
    with pytest.raises(ArgumentError, match=r"sentence 2: .* 'c'"):
        parseval([short, long], [short, short])


@pytest.mark.parametrize("labelled", [True, False])
def test_against_the_definition(labelled):
    rng = random.Random(0)

    def grown(words):
        if len(words) == 1 and rng.random() < 0.6:
            return Tree("T", words)
        cut = rng.randrange(len(words))
        return Tree(rng.choice("AB"), [grown(part) for part in (words[:cut], words[cut:]) if part])

    def brackets(tree):
        phrases = tree.subtrees(lambda each: each.height() > 2)
        return [(each.label() * labelled, {*each.leaves()}) for each in phrases]

    for _ in range(200):
        gold, guess = (grown([*"abcdef"]) for _ in range(2))
        right, found = brackets(gold), brackets(guess)
        left = right[:]
        for each in found:
            if each in left:
                left.remove(each)
        crossing = sum(any(a & b and a - b and b - a for _, b in right) for _, a in found)
        scored = parseval(gold, guess, labelled=labelled)
        assert scored.sentences == [(len(right) - len(left), len(found), len(right))]
        assert scored.crossing == crossing
