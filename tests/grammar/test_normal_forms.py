import pytest

import syntagma as sg
from syntagma.grammar import is_terminal

SHAPES = {
    "trimmed": lambda rule, start: True,
    "binarized": lambda rule, start: len(rule) <= 2,
    "without_empty_rules": lambda rule, start: len(rule) or rule.lhs() == start,
    "without_unit_rules": lambda rule, start: len(rule) != 1 or rule.is_lexical(),
    "chomsky_normal_form": lambda rule, start: len(rule) <= 2,
    "greibach_normal_form": lambda rule, start: (
        list(map(is_terminal, rule.rhs())) == [True, *[False] * 9][: len(rule)]
    ),
}


def inside(grammar, tokens):
    known = all(token in grammar.analysis.words for token in tokens)
    return sg.ChartParser(grammar).forest(tokens).inside() if known else 0


@pytest.mark.parametrize("form", SHAPES)
@pytest.mark.parametrize("seed", range(40))
def test_the_language_and_the_probabilities_are_kept(brute, form, seed):
    plain, weighted = (brute.grammar(seed, each) for each in (False, True))
    new_plain, new_weighted = getattr(plain, form)(), getattr(weighted, form)()
    for new in (new_plain, new_weighted):
        assert all(SHAPES[form](rule, new.start()) for rule in new.productions())
        assert form != "chomsky_normal_form" or new.is_chomsky_normal_form()
    for tokens in brute.sentences(plain, 4):
        assert bool(inside(new_plain, tokens)) == bool(inside(plain, tokens))
        assert inside(new_weighted, tokens) == pytest.approx(inside(weighted, tokens), rel=1e-4)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("S -> A 'go'; A -> 'please' |", {"go", "please go"}),
        ("S -> A | 'x' 'y'; A -> S | 'z'", {"z", "x y"}),
    ],
)
def test_finite_languages(text, language):
    grammar = sg.CFG.fromstring(text).chomsky_normal_form()
    assert set(map(" ".join, grammar.generate())) == language


@pytest.mark.parametrize("text", ["S → a S b | ε", "S → a S b | a b"])
def test_cyk_on_the_normal_form_read_back(text):
    written = map(repr, sg.CFG.fromstring(text).chomsky_normal_form().productions())
    parser = sg.CKYParser(sg.CFG.fromstring("\n".join(written)))
    assert [parser.forest(list(each)).count() for each in ("aaabbb", "aabbb")] == [1, 0]


@pytest.mark.parametrize("form", ["chomsky_normal_form", "greibach_normal_form"])
def test_weights_still_sum_to_one(form):
    grammar = sg.PCFG.fromstring(
        "S -> A A A [0.4] | 'x' [0.5] | S B [.1]; A -> 'y' [1]; B -> 'b' [.5] | [.5]"
    )
    assert getattr(grammar, form)().lint() == []
    simple = sg.PCFG.fromstring("S -> A A A [0.4] | 'x' [0.6]; A -> 'y' [1.0]")
    assert inside(getattr(simple, form)(), list("yyy")) == pytest.approx(0.4)
