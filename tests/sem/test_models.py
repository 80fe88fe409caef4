import pickle
import random
from itertools import product

import nltk
import pytest

from syntagma import sem
from syntagma.core.errors import ArgumentError, LimitError, NotationError
from syntagma.logic import Expression, conjunction, disjunction

read = Expression.fromstring
pytestmark = pytest.mark.filterwarnings("ignore::syntagma.logic.ScopeWarning")


def formula(rng, depth):
    x, y, z = (rng.choice("xyz") for _ in range(3))
    if not depth:
        return rng.choice([f"owl({x})", f"see({x},{y})", f"see({x},sam)", f"({x} = {y})"])
    a, b = formula(rng, depth - 1), formula(rng, rng.randrange(depth))
    binder, sign = rng.choice(["all", "exists"]), rng.choice(["&", "|", "->", "<->"])
    return rng.choice(
        [
            f"-({a})",
            f"({a} {sign} {b})",
            f"{binder} {x}.({a})",
            f"{binder} {x} {y} {z}.({a} {sign} {b})",
        ]
    )


def world(rng, domain):
    pairs = {pair for pair in product(domain, repeat=2) if rng.random() < 0.5}
    return [("sam", "a"), ("owl", {x for x in domain if rng.random() < 0.5}), ("see", pairs)]


def test_truth_agrees_with_nltk_in_each_normal_form():
    rng, domain, values = random.Random(0), {"a", "b", "c"}, list(zip("xyz", "abc", strict=True))
    for _ in range(400):
        text, pairs = formula(rng, 3), world(rng, "abc")
        ours, g = sem.Model(domain, sem.Valuation(pairs)), sem.Assignment(domain, values)
        theirs, h = nltk.Model(domain, nltk.Valuation(pairs)), nltk.Assignment(domain, values)
        expected = theirs.evaluate(text, h)
        assert ours.evaluate(text, g) is ours.steps(text, g)[-1].value is expected
        assert ours.satisfy(sem.nnf(text), g) is expected
        if str(sem.prenex(text)).split(".(")[0].count(" ") < 7:
            assert ours.satisfy(sem.prenex(text), g) is ours.satisfy(sem.cnf(text), g) is expected
        if "x" in read(text).unbound():
            assert ours.satisfiers(text, "x", g) == theirs.satisfiers(
                nltk.Expression.fromstring(text), "x", h
            )


def test_clauses_have_a_model_just_when_the_formula_holds():
    z3, rng = pytest.importorskip("z3"), random.Random(1)
    context = z3.Context()
    for _ in range(120):
        text, solver = formula(rng, 4), z3.Solver(ctx=context)
        model = sem.Model({"a", "b"}, [*world(rng, "ab"), *zip("xyz", "aba", strict=True)])
        truth = z3.BoolSort(context)  # Its two values are the two individuals.

        def value(term, g, model=model, truth=truth):
            name, arguments = (term.parts or [term])[0].name, [value(x, g) for x in term.parts[1:]]
            if getattr(term, "symbol", "") == "=":
                return value(term.first, g) == value(term.second, g)
            known = g.get(name, model.valuation.get(name))
            if isinstance(known, set):
                rows = [
                    [x == (y == "a") for x, y in zip(arguments, row, strict=True)] for row in known
                ]
                return z3.Or([*map(z3.And, rows), z3.BoolVal(False, context)])
            if known:
                return z3.BoolVal(known == "a", context)
            return z3.Function(name, *[truth] * (len(arguments) + 1))(*arguments)

        for clause in sem.clauses(text):
            for row in product("ab", repeat=len(clause.variables)):
                g = dict(zip(clause.variables, row, strict=True))
                literals = [value(each, g) == sign for sign, each in clause.literals]
                solver.add(z3.Or([*literals, z3.BoolVal(False, context)]))
        assert (solver.check() == z3.sat) is model.evaluate(text), text


def test_clauses_stay_few_where_cnf_blows_up():
    wide = disjunction(conjunction([f"P{i}", f"Q{i}"]) for i in range(40))
    chain = " <-> ".join(f"P{i}" for i in range(60))
    assert len(sem.clauses([wide, chain])) < 500
    for each in (wide, chain):
        with pytest.raises(LimitError):
            sem.cnf(each)


def test_the_book_model():
    valuation = sem.read_valuation(
        "bertie => b\nolive => o\ngirl => {o}\nsee => {(b, o), (o, c)}\nno => {}"
    )
    model, g = (
        sem.Model(valuation.domain, valuation),
        sem.Assignment(valuation.domain, [("y", "c")]),
    )
    model, g = pickle.loads(pickle.dumps((model, g)))
    assert (model.evaluate("see(olive,y)", g), str(g), valuation["no"]) == (True, "g[c/y]", set())
    assert model.evaluate(r"\x.girl(x)", g) == {"b": False, "c": False, "o": True}
    assert model.evaluate("([x],[girl(x), see(bertie,x)])") is True
    assert model.evaluate("iota x.girl(x)") == "o"
    g.purge()
    for text in ["see(olive,y)", "cat(olive)", "see(olive)", "olive & bertie"]:
        assert model.evaluate(text, g) == "Undefined"
    with pytest.raises(sem.Undefined, match="cat has no value"):
        model.satisfy("cat(olive)", g)
    with pytest.raises(sem.Undefined, match="cat has no value"):
        bool(model.evaluate("cat(olive)", g))


def test_functions_and_one_letter_names():
    model = sem.Model({0, 1}, {"a": 0, "p": {1}, "f": {0: 1, 1: 0}, "x": 0, "P": True})
    assert model.evaluate("P & p(f(a)) & -p(a) & exists x.p(x)") is True


def test_bad_models():
    with pytest.raises(ArgumentError, match="'b'"):
        sem.Model({"a"}, {"owl": {"b"}})
    for text in [
        "a => b\nowl = {a}",
        "a => b\nsee => {(a,b), a}",
        "a => b\na => c",
        "a => b\nowl => {a",
    ]:
        with pytest.raises(NotationError, match=":2:"):
            sem.read_valuation(text)


def test_the_value_of_an_abstraction_can_be_a_names():
    model = sem.Model({1, 2}, {"see": {(1, 2)}, "a": 1, "b": 2})
    model = sem.Model({1, 2}, {**model.valuation, "seen": model.evaluate(r"\x y.see(y,x)")})
    assert [model.evaluate(x) for x in ("seen(b,a)", "seen(a,b)")] == [True, False]
    assert model.evaluate("seen(a,b,a)") == "Undefined"


def test_an_assignment_must_be_within_the_domain():
    with pytest.raises(ArgumentError, match="not in the domain"):
        sem.Model({"a"}, {"dog": {"a"}}).evaluate("dog(x)", {"x": "fido"})


def test_a_valuation_may_have_comments_and_any_case_of_truth():
    text = "see => { # who\r\n (a, b), # whom\r\n (b,a)\r\n}\r\nrain => true # now"
    assert sem.read_valuation(text.encode("utf-16")) == {
        "see": {("a", "b"), ("b", "a")},
        "rain": True,
    }


def test_a_function_has_no_normal_form():
    with pytest.raises(ArgumentError, match="function"):
        sem.nnf(r"\x.-(P(x) & Q(x))")


def test_a_valuation_keeps_names_that_only_look_like_something_else():
    valuation = sem.read_valuation("c# => f#\nyes => true\nanswer => {true, false}\nrain => TRUE")
    assert (valuation["c#"], valuation["yes"], valuation["rain"]) == ("f#", "true", True)


def test_a_null_relation_adds_no_individual():
    model = sem.Model({"a"}, {"love": {(None, None)}})
    assert model.valuation.domain == set()
    assert model.evaluate("exists x.love(x,x)") is False
