import copy
import pickle
import random
from itertools import pairwise

import pytest

from syntagma import sem
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.logic import (
    DRS,
    AllExpression,
    ApplicationExpression,
    Expression,
    LambdaExpression,
    ScopeWarning,
    Variable,
    atom,
)
from syntagma.logic.types import Type, TypeException

read = Expression.fromstring
pytestmark = pytest.mark.filterwarnings("ignore::syntagma.logic.ScopeWarning")


def term(rng, depth):
    if not depth:
        return atom(rng.choice(["x", "y", "z1", "P", "sam"]))
    a, b, name = (
        term(rng, depth - 1),
        term(rng, rng.randrange(depth)),
        rng.choice(["x", "y", "z1", "P"]),
    )
    function = LambdaExpression(name, a)
    return rng.choice([a(b), function, function(b), function(b), AllExpression(name, a), -a, a > b])


def nameless(term, scope=()):
    """De Bruijn's notation, by NLTK's curried attributes."""
    if not term.parts:
        return scope.index(term.name) if term.name in scope else term.name
    if term.bound:
        return term.symbol, nameless(term.term, (term.variable.name, *scope))
    if isinstance(term, ApplicationExpression):
        return "apply", nameless(term.function, scope), nameless(term.argument, scope)
    return "other", *(nameless(part, scope) for part in term.parts)


def mapped(tree, change, depth=0):
    if isinstance(tree, tuple):
        depth += tree[0] in ("\\", "all ")
        return tree[0], *(mapped(part, change, depth) for part in tree[1:])
    return change(tree, depth) if isinstance(tree, int) else tree


def step(tree):
    if not isinstance(tree, tuple):
        return None
    if tree[0] == "apply" and isinstance(tree[1], tuple) and tree[1][0] == "\\":

        def change(index, depth):
            if index == depth:
                return mapped(tree[2], lambda i, inner: i + depth * (i >= inner))
            return index - (index > depth)

        return mapped(tree[1][1], change)
    for i in range(1, len(tree)):
        if (new := step(tree[i])) is not None:
            return *tree[:i], new, *tree[i + 1 :]
    return None


def test_each_step_agrees_with_de_bruijn_reduction():
    rng, checked = random.Random(0), 0
    for _ in range(1500):
        start = term(rng, 5)
        assert (
            read(str(start)) == read(start.unicode()) == pickle.loads(pickle.dumps(start)) == start
        )
        trees = [nameless(start)]
        while len(trees) < 15 and (new := step(trees[-1])) is not None:
            trees.append(new)
        if len(trees) < 15:
            assert [nameless(each.term) for each in start.steps()] == trees
            assert nameless(start.simplify()) == trees[-1]
            checked += len(trees) > 2
    assert checked > 500


def test_equality_is_that_of_nameless_terms():
    rng = random.Random(1)
    terms = [term(rng, 2) for _ in range(3000)]
    assert (
        len(set(terms)) == len(set(map(nameless, terms))) == len({(t, nameless(t)) for t in terms})
    )


def test_a_long_story_is_usable():
    names = [f"x{i}" for i in range(5000)]
    links = [atom("before", a, b) for a, b in pairwise(names)]
    formula = DRS(names, links).fol()
    assert {read(str(formula)), pickle.loads(pickle.dumps(formula)), copy.deepcopy(formula)} == {
        formula
    }
    assert sem.Model({1, 2}, {"before": {(1, 2), (2, 1)}}).evaluate(formula) is True
    assert sem.Model({1, 2}, {"before": {(1, 2)}}).evaluate(formula) is False
    assert len(sem.clauses(formula)) == len(links)
    assert formula.typecheck()["before"] == Type.fromstring("<e,<e,t>>")
    assert read("".join(f"exists {x}." for x in names) + "P").bound == tuple(names)
    merged = sem.DrtExpression.fromstring("+".join(["([x],[owl(x)])"] * 3000)).simplify()
    assert len(merged.refs) == len(set(merged.conds)) == 3000


@pytest.mark.parametrize("wrap", [lambda t: atom("ff", t), lambda t: -t, lambda t: atom("R") > t])
def test_the_deepest_term_is_usable(wrap):
    deep = DRS(["x"], [atom("P")]) if wrap(atom("a")).kind != atom("f", "a").kind else atom("Q")
    for _ in range(248):
        deep = wrap(deep)
    assert read(str(deep)) == pickle.loads(pickle.dumps(deep)) == deep.normalize()
    assert deep.pretty_format()
    assert sem.clauses(deep)
    assert deep.typecheck()
    assert deep.resolve_anaphora() == deep.eliminate_equality() == deep
    with pytest.raises(LimitError):
        wrap(wrap(wrap(deep)))


def test_a_quantifier_that_ends_early_warns():
    with pytest.warns(ScopeWarning, match="1:24: x is free"):
        assert read("all x.man(x) -> mortal(x)").free() == {Variable("x")}


@pytest.mark.filterwarnings("error")
def test_clear_scopes_do_not_warn():
    for text in [
        "all x.P(x) -> exists x.Q(x)",
        "all x.(P(x) | Q) & R(x)",
        "all x.(exists x.P(x) & Q(x))",
    ]:
        assert read(text)


@pytest.mark.parametrize(
    "name", ["New York", "not", "a-b", 'say "hi"\\', "λόγος", "λx", "犬", "3.5", "", "a\nb"]
)
def test_any_name_reads_back(name):
    assert read(str(atom(name, name))).unbound() == {name}


def test_textbook_spellings():
    expected = read("all x y.((P(x) & Q) -> exists z.R(y,z))")
    assert read("∀x,y([P(x) ∧ Q] → ∃z R(y,z))") == read("∀x∀y[P(x) ∧ Q ⊃ ∃z.R(y,z)]") == expected


def test_types():
    assert str(read(r"\P Q.exists x.(P(x) & Q(x))").type) == "<<e,t>,<<e,t>,t>>"
    assert str(read("walk(angus)", type_check=True).function.type) == "<e,?>"
    assert str(read("walk(angus)", signature={"walk": "<e, t>"}).type) == "t"
    for text in ["man(x) & man(x,y)", "-x", r"(\x.man(x))(\y.P(y))", "P(P)"]:
        with pytest.raises(TypeException):
            read(text, type_check=True)


def test_nltk_methods():
    formula = read("exists x.see(x,y)")
    assert str(formula.alpha_convert(Variable("z"))) == "exists z.see(z,y)"
    assert str(formula.replace(Variable("x"), read("a"), True)) == "exists a.see(a,y)"
    assert str(formula.normalize()) == "exists z1.see(z1,z2)"
    assert (-formula).negate() == formula
    assert [str(x) for x in (read("P & (Q & R)").second, read("P & Q & R").first)] == [
        "(Q & R)",
        "(P & Q)",
    ]
    with pytest.raises(ArgumentError):
        formula.alpha_convert("y")


def test_equivalence():
    assert read("∀x P(x)").equiv("¬∃x¬P(x)") is True
    assert read("P -> Q").equiv(read("Q -> P")) is False
    assert read(r"\x.(P(x) & Q(x))").equiv(r"\y.(Q(y) & P(y))")
