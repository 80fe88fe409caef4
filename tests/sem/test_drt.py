import random
from xml.etree import ElementTree

import nltk.sem.drt
import pytest

from syntagma import sem
from syntagma.logic import DRS, Expression, LambdaExpression, atom
from syntagma.logic.terms import joined
from syntagma.sem.drt import AnaphoraResolutionException, DrtConcatenation, DrtExpression

box, read = DrtExpression.fromstring, Expression.fromstring


def drs(rng, depth, names, visible=()):
    """A box in which each referent has a name of its own."""
    own = [next(names) for _ in range(rng.randrange(not visible, 3))]
    seen = [*visible, *own]
    conditions = [f"see({rng.choice(seen)},{rng.choice(seen)})"]
    for _ in range(rng.randrange(3) if depth else 0):
        a, b = drs(rng, depth - 1, names, seen), drs(rng, depth - 1, names, seen)
        conditions.append(rng.choice([f"-{a}", f"({a} | {b})", f"({a} -> {b})", f"({a} + {b})"]))
    return f"([{','.join(own)}],[{', '.join(conditions)}])"


def test_boxes_agree_with_nltk():
    rng = random.Random(0)
    for _ in range(200):
        text = drs(rng, 2, (f"x{i}" for i in range(999)))
        ours, theirs = box(text), nltk.sem.drt.DrtExpression.fromstring(text)
        assert str(ours) == str(theirs)
        assert ours.pretty_format() == theirs.pretty_format()
        assert str(ours.fol()) == str(theirs.simplify().fol())


def test_reduction_does_not_depend_on_the_names_of_referents():
    """The oracle is the same term with a name of its own for each binder, where none can clash."""

    def term(rng, depth, name, scope):
        choice = rng.randrange(5) if depth else 0
        if choice == 0:
            return DRS([], [atom("see", rng.choice(scope), rng.choice(scope))])
        new = name()
        while new in scope[-2:]:
            new = name()
        inner = [*scope[-2:], new]
        a, b = term(rng, depth - 1, name, inner), term(rng, depth - 1, name, inner)
        if choice == 1:
            return LambdaExpression(new, a + LambdaExpression("P", atom("P"))(b))(
                atom(rng.choice(scope))
            )
        opening = [DRS([new], []), LambdaExpression("P", atom("P") + atom("P"))(a)]
        whole = joined(DrtConcatenation, opening)
        result = [whole + b, DRS([], [whole > b]), DRS([], [-(whole + b)])][choice - 2]
        return LambdaExpression("Q", atom("Q"))(result)

    for seed in range(300):
        letters, numbers = random.Random(seed), iter(range(999))
        clashing = term(
            random.Random(seed), 3, lambda r=letters: r.choice(["x", "y", "z1"]), ["sam"]
        )
        apart = term(random.Random(seed), 3, lambda n=numbers: f"w{next(n)}", ["sam"])
        assert clashing == apart
        assert clashing.simplify() == apart.simplify() == clashing.steps()[-1].term
        assert not clashing.fol().free()


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("([x,y],[Sam(x), dog(y), own(x,y)])", "∃x∃y(Sam(x) ∧ dog(y) ∧ own(x,y))"),
        (
            "([],[([x,y],[farmer(x), donkey(y), own(x,y)]) -> ([],[feed(x,y)])])",
            "∀x∀y((farmer(x) ∧ donkey(y) ∧ own(x,y)) → feed(x,y))",
        ),
        ("([x],[owl(x)]) + ([x],[fox(x)])", "exists x y.(owl(x) & fox(y))"),
        ("([x],[owl(x)]) + ([],[hoot(x)])", "exists x.(owl(x) & hoot(x))"),
        ("([],[owl(x)]) + ([x],[fox(x)])", "exists y.(owl(x) & fox(y))"),
        ("([x],[]) + P(x) -> ([y],[])", "all x.(P(x) -> exists y.True)"),
        ("([x,y,z],[z = [x,y]])", "exists x y z.(z = x | z = y)"),
        ("([p],[prop(p, ([],[rain]))])", "exists p.all w.(holds_in(p,w) -> rain_in(w))"),
    ],
)
def test_translation(text, formula):
    assert box(text).fol() == read(formula)
    assert box(str(box(text))) == box(text)


@pytest.mark.parametrize(
    ("text", "equation"),
    [
        ("([x],[man(x), sleep(x)]) + ([y],[PRO(y), snore(y)])", "(y = x)"),
        ("([x,y],[woman(x), dog(y), own(x,y)]) + ([z],[she(z), smile(z)])", "(z = x)"),
        ("([x,y,z],[woman(x), dog(y), PRO(z), female(z)])", "(z = x)"),
        ("([x,y,z],[woman(x), dog(y), PRO(z)])", "(z = [x,y])"),
        ("([x,y,z],[dogs(x), cat(y), they(z)])", "(z = x)"),
        ("([x,y,z],[dogs(x), cat(y), it(z)])", "(z = y)"),
        ("([],[([x,y],[farmer(x), donkey(y)]) -> ([z],[it(z), feed(x,z)])])", "(z = y)"),
        ("([x,y,u,z],[man(x), woman(y), he(u), he(z)])", "(z = x)"),
        ("([x,y,z],[man(x), person(y), -([],[man(y)]), she(z)])", "(z = y)"),
    ],
)
def test_pronouns(text, equation):
    assert equation in str(sem.resolve_anaphora(text))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "([],[([x],[man(x)]) -> ([],[sleep(x)])]) + ([y],[PRO(y)])",
            r"man\(x\) is inaccessible.*universal",
        ),
        (
            "([x,z],[Sam(x), -([y],[car(y), own(x,y)]), it(z)])",
            r"car\(y\) is inaccessible.*negation",
        ),
        ("([p,z],[p:([x],[woman(x)]), she(z)])", "proposition"),
        ("([x,y],[man(x), she(y)])", "agrees"),
        ("([x],[PRO(x)])", "no other"),
    ],
)
def test_pronouns_with_no_antecedent(text, reason):
    with pytest.raises(AnaphoraResolutionException, match=reason):
        box(text).resolve_anaphora()


def test_a_box_with_no_conditions_binds_its_referents():
    assert not DRS(["x"], []).free()


def test_a_lexicon_and_equations():
    story = box("([x,y,z],[Sam(x), Kim(y), she(z), smile(z)])")
    resolved = story.resolve_anaphora(lexicon={"Sam": "male"})
    assert resolved.eliminate_equality() == box("([y,x],[Sam(x), Kim(y), smile(y)])")


def test_pictures_keep_text_as_text():
    picture = DRS(["x"], [atom("<script>", "x"), -DRS([], [atom("犬", "x")])])
    assert '"<script>"(x)' in [*ElementTree.fromstring(picture._repr_svg_()).itertext()]
    assert "| 犬(x) |" in picture.pretty_format()
