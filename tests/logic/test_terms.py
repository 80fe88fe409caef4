import copy
import pickle
import random

import nltk
import pytest

from syntagma import Expression, Variable, logic, sem
from syntagma.core.errors import LimitError, NotationError, SyntagmaError

read = Expression.fromstring


def formula(rng, depth):
    x, y = rng.choice("xyz"), rng.choice("xyz")
    if not depth:
        return rng.choice([f"P({x})", f"see({x},{y})", f"({x} = sam)"])
    a, b = formula(rng, depth - 1), formula(rng, rng.randrange(depth))
    forms = [
        f"({a} & {b})",
        f"({a} | {b} -> {a})",
        f"-({a})",
        f"all {x}.({a})",
        f"exists {x}.({a})",
    ]
    return rng.choice([*forms, rf"(\{x}.({a}))({y})", rf"(\P.({a}))(\{x}.({b}))"])


@pytest.mark.filterwarnings("ignore::syntagma.logic.ScopeWarning")
def test_reading_and_reduction_agree_with_nltk():
    rng = random.Random(0)
    for _ in range(600):
        text = formula(rng, 3)
        ours, theirs = read(text), nltk.sem.Expression.fromstring(text)
        assert read(str(ours)) == ours
        assert ours.simplify() == read(str(theirs.simplify()))
        assert set(map(str, ours.free())) == set(map(str, theirs.free()))


@pytest.mark.parametrize(
    "text",
    [
        r"\x y.see(x,y)",
        "all x y.(-P(x) -> exists z.Q(z))",
        "((a & b & c) | d)",
        "-(a = b)",
        r"(\x.run(x))(sam)",
        r"\x.((\y.run(y))(x))",
    ],
)
def test_printing(text):
    assert str(read(text)) == text


def test_an_abstraction_with_no_brackets_is_applied_whole():
    assert str(read(r"\x.run(x)(sam)")) == r"(\x.run(x))(sam)"


def test_unicode():
    assert read("∀x.(¬P(x) ∧ x ≠ y → ∃z(λw.Q(w))(z))") == read(
        r"all x.(-P(x) & x != y -> exists z.(\w.Q(w))(z))"
    )


def test_no_capture_and_equality_up_to_renaming():
    reduced = read(r"(\x.exists y.feed(x,y))(y)").simplify()
    assert reduced.free() == {Variable("y")}
    assert {reduced, read("exists w.feed(y,w)")} == {reduced}
    assert reduced != read("exists y.feed(y,y)")


def test_limits_and_errors():
    assert read(r"(\x.a)((\x.x(x))(\x.x(x)))").simplify() == read("a")
    for endless in (r"(\x.x(x))(\x.x(x))", r"(\x.f(x(x)))(\x.f(x(x)))", r"(\x.x(x,x))(\x.x(x,x))"):
        with pytest.raises(LimitError, match=r"unknown|symbols"):
            read(endless).simplify()
    with pytest.raises(NotationError, match="1:8"):
        read("P(x) & & Q")
    with pytest.raises(NotationError, match="nested"):
        read("(" * 5000)


def test_constants_and_predicates():
    term = read("all x.(own(x,fido) & P(y))")
    assert (term.constants(), term.predicates()) == ({Variable("fido")}, {Variable("own")})


def term(rng, depth):
    """Any term at all, well typed or not."""
    name = rng.choice(["x", "y", "P", "sam", "e1", "all", "New York", "DRS", "prop", "a+b", "λ"])
    if depth < 1:
        return logic.atom(name)
    a, b, c = (term(rng, rng.randrange(depth)) for _ in range(3))
    binder = rng.choice([logic.LambdaExpression, logic.AllExpression, logic.IotaExpression])
    applied = logic.LambdaExpression(name, a)(b)
    forms = [a(b), a(b, c), -a, a & b, a | b, a > b, a < b, logic.EqualityExpression(a, b)]
    box = logic.DRS([name], [a, b])
    return rng.choice([*forms, binder(name, a), applied, applied, box, box + c, box > c])


@pytest.mark.filterwarnings("ignore::syntagma.logic.ScopeWarning")
def test_every_term_reads_back():
    rng = random.Random(0)
    for _ in range(5000):
        each = term(rng, 4)
        assert read(str(each)) == read(each.unicode()) == each


def test_applications_come_apart_as_in_nltk():
    for text in "see(x,kim)", r"(\x.P(x))(sam)":
        ours, theirs = read(text), nltk.sem.Expression.fromstring(text)
        function, arguments = theirs.uncurry()
        assert ours.uncurry() == (read(str(function)), [read(str(each)) for each in arguments])
        assert ours.is_atom() == theirs.is_atom()
    assert str(read("-see(x,kim)").findtype("see")) == "<e,<e,t>>"


def test_conditionals_group_as_in_nltk_with_a_warning():
    text = "P -> Q | S -> R -> T <-> U"
    with pytest.warns(logic.ScopeWarning) as caught:
        assert str(read(text)) == str(nltk.sem.Expression.fromstring(text))
    (warning,) = (str(each.message) for each in caught)
    assert all(x in warning for x in ["1:12", "(P -> (Q | S)) -> R", "P -> ((Q | S) -> R)"])


@pytest.mark.filterwarnings("error")
def test_brackets_settle_conditionals():
    for text in ["(P -> Q) -> R", "P -> (Q -> R)", "P -> Q <-> Q -> R", "f(P -> Q) -> R"]:
        assert read(str(read(text))) == read(text)
    with pytest.raises(logic.LogicalExpressionException, match="nested"):
        read(" -> ".join(["P"] * 100_000))


@pytest.mark.parametrize("text", ["all x: P(x)", "∀x:P(x)", "exists x in D. P(x)", "∀x∈D.P(x)"])
def test_other_notations_bind_no_odd_names(text):
    with pytest.raises(logic.LogicalExpressionException, match=r"all x\."):
        read(text)


@pytest.mark.parametrize("name", ["in", "x:", "x∈D"])
def test_an_odd_variable_reads_back(name):
    term = logic.AllExpression(name, logic.atom("P", name))
    assert read(str(term)).bound == (name,)


def test_one_formula_is_not_spelled_out():
    assert logic.conjunction("dog(x)") == logic.disjunction(read("dog(x)")) == read("dog(x)")
    assert str(logic.conjunction({"R", "P", "Q"})) == "(P & Q & R)"


def test_variables_are_values():
    x, y = Variable("x"), Variable("y")
    assert sorted({y, x, Variable("x")}) == [x, y]
    assert x <= x != "x"
    assert pickle.loads(pickle.dumps(x)) == x


@pytest.mark.parametrize(
    "call",
    [
        lambda: Expression("dog(x)"),
        lambda: Variable(3),
        lambda: logic.DRS(["x"], read("dog(x)")),
        lambda: read("P(x)").substitute(["x"]),
        lambda: read("P(x)").typecheck(["P"]),
        lambda: logic.read_logic(b"P(\xff)", encoding="utf-8"),
    ],
)
def test_a_wrong_argument_gets_our_error(call):
    with pytest.raises(SyntagmaError):
        call()


def test_a_box_with_a_bar_is_not_taken_for_antecedents():
    with pytest.raises(logic.LogicalExpressionException, match="Write a box"):
        logic.DRS.fromstring("[x y | man(x), own(x,y)]")


@pytest.mark.parametrize(
    "text",
    [
        " & ".join(f"P{n + 1}(P{n},P{n})" for n in range(60)),
        " & ".join(f"P{n}(P{n + 1})" for n in range(50_000)),
        f"f({','.join(['x'] * 200_000)})",
    ],
    ids=["doubling", "deep", "wide"],
)
def test_a_type_that_is_too_large_is_refused(text):
    with pytest.raises(LimitError, match="type"):
        read(text).typecheck()


def test_a_term_is_rebuilt_only_with_as_many_parts():
    assert read("P -> Q").rebuilt(read("R"), read("S")) == read("R -> S")
    for text in ("P -> Q", "x"):
        with pytest.raises(SyntagmaError, match="part"):
            read(text).rebuilt(read("R"))


def test_a_subclass_keeps_its_meaning_and_its_state():
    class Every(logic.AllExpression):
        pass

    class Marked(Variable):
        pass

    assert sem.nnf(-Every("x", read("P(x)"))) == read("exists x.-P(x)")
    marked = Marked("x")
    marked.note = "subject"
    assert copy.copy(marked).note == "subject"
