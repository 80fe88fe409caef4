import os
import pickle
import random
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from syntagma import inference, logic
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.inference import NotFirstOrderError, ResolutionProver, TableauProver, prove

read = logic.Expression.fromstring
SEEDS = int(os.environ.get("SYNTAGMA_PROVER_SEEDS", "300"))
LINES = (Path(__file__).parent / "pelletier.txt").read_text().splitlines()[1:]
PELLETIER = {int(n): text.split("; ") for n, text in (line.split(": ") for line in LINES)}
LOVED = "all y.exists x.love(x,y)"
ENDLESS = ["all x.exists y.R(x,y)", "all x.-R(x,x)", "all x y z.((R(x,y) & R(y,z)) -> R(x,z))"]


@pytest.fixture(params=["z3", "tableau", "resolution"])
def method(request):
    if request.param == "z3":
        pytest.importorskip("z3")
    return request.param


@pytest.mark.parametrize(
    ("goal", "assumptions", "answer"),
    [
        ("Q", ["P", "P -> Q"], "valid"),
        ("P", ["Q", "P -> Q"], "invalid"),
        ("q(a)", ["p(a)", "p(a) -> q(a)"], "valid"),
        ("∀x.P(x) ↔ ¬∃x.¬P(x)", [], "valid"),
        ("¬∃x.∀y.(shave(x,y) ↔ ¬shave(y,y))", [], "valid"),
        ("exists x.all y.love(x,y)", [LOVED], "invalid"),
        ("exists x.love(x,x)", [LOVED], "invalid"),
        (LOVED, ["exists x.all y.love(x,y)"], "valid"),
        ("rich(ann)", ["tea(bo) | milk(bo)", "-tea(bo) | -milk(bo)"], "invalid"),
        ("-near(bo,ann)", ["all x y.(near(x,y) -> near(y,x))", "near(ann,bo)"], "invalid"),
        ("P | -P", [], "valid"),
        ("man(b)", ["man(a)"], "invalid"),
        ("exists x.R(x,x)", ["all x.R(x,f(x))"], "invalid"),
        ("P(f(b))", ["a = b", "P(f(a))"], "valid"),
        ("P(a,a)", ["P(a)", "P"], "invalid"),
        ("all x.P(x)", ["P(x)"], "invalid"),
        (r"(\x.猫(x))(玉)", ["猫(玉)"], "valid"),
        ("exists x.dog(x)", ["([x,y],[dog(y), own(x,y)])"], "valid"),
        ("True", [], "valid"),
        ("all x.all x.exists z1.R(x,z1)", ["all x.exists y.R(x,y)", "all x.-R(x,x)"], "valid"),
        ("False", [], "invalid"),
    ],
)
def test_known_answers(method, goal, assumptions, answer):
    verdict = prove(goal, assumptions, method=method)
    assert str(verdict) == answer
    assert bool(verdict) == (answer == "valid") == (verdict.countermodel is None)
    assert pickle.loads(pickle.dumps(verdict)).explain() == verdict.explain()


@pytest.mark.parametrize("has_z3", [True, False])
def test_pelletier(has_z3, monkeypatch):
    if has_z3:
        pytest.importorskip("z3")
    else:
        monkeypatch.setattr("syntagma.inference.api.find_spec", lambda name: None)
    assert [n for n, (*given, goal) in PELLETIER.items() if prove(goal, given)] == [*range(1, 47)]


@pytest.mark.parametrize(("prover", "too_hard"), [(TableauProver, None), (ResolutionProver, 38)])
def test_the_proofs_of_pelletiers_problems_check(prover, too_hard):
    for number, (*given, goal) in PELLETIER.items():
        if number != too_hard:
            verdict = prover().decide(goal, given)
            assert verdict, number
            check_proof(verdict, goal, given)


def test_only_infinite_models_give_unknown(method):
    verdict = prove(None, ENDLESS, method=method, limit=50_000)
    assert (verdict, verdict.countermodel) == ("unknown", None)
    assert "limit" in verdict.reason
    assert "timeout" in prove(None, ENDLESS, method=method, limit=10**9, timeout=0.05).reason


def test_an_endless_reduction_gives_unknown(method):
    endless = r"(\x.x(x))(\x.x(x))"
    assert prove(endless, method=method) == prove("P", endless, method=method) == "unknown"
    assert inference.equivalent(endless, "P", method=method) == "unknown"
    assert not TableauProver().prove(endless)


def test_terms_that_double_do_not_outlast_the_limit():
    doubling = ["P(a)", "all x.(P(x) -> P(f(x,x)))", "all x.(f(x,x) != a)"]
    distinct = "all x y.(f(x,x) = f(y,y) -> x = y)"
    verdict = prove(None, [*doubling, distinct], method="tableau", limit=100_000)
    assert verdict == "unknown"
    assert "limit" in verdict.reason


@pytest.mark.parametrize("rule", ["all x.(p{}_(x) -> p{}_(x))", "p{}_(sam) -> p{}_(sam)"])
def test_a_chain_of_rules_takes_little_work_for_each(rule):
    given = [*(rule.format(n, n + 1) for n in range(200)), "p0_(sam)"]
    assert TableauProver(limit=20_000).prove("p200_(sam)", given)
    assert prove("p200_(sam)", given).method == "tableau"
    assert inference.consistent(given).model.evaluate("p200_(sam)") is True


def test_predicates_can_be_equivalent():
    assert inference.equivalent(r"\x.P(x)", r"\y.--P(y)")
    assert inference.equivalent(r"\x.P(x)", r"\y.P(x)") == "invalid"


def test_equiv_does_not_take_giving_up_for_no():
    with pytest.raises(LimitError, match="unknown"):
        logic.conjunction(ENDLESS).equiv("False", TableauProver(limit=1000))


def test_evidence(method):
    assert prove("Q", ["R", "P", "S", "P -> Q"], method=method).needed == (1, 3)
    model = prove("exists x.love(x,x)", [LOVED], method=method).countermodel
    assert model.valuation["love"] == {("a", "b"), ("b", "a")}
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda goal: prove(goal, LOVED, method=method), [LOVED, "P"] * 8)
    assert list(answers) == ["valid", "invalid"] * 8


@pytest.mark.parametrize("goal", [r"\x.P(x)", "all P.P(a)", "say(sam,-rain)", "exists p.p"])
def test_what_is_not_first_order_is_refused(goal):
    with pytest.raises(NotFirstOrderError, match="first-order"):
        prove(goal)


@pytest.mark.parametrize("setting", [{"method": "magic"}, {"limit": 0}, {"timeout": -1}])
def test_bad_settings(setting):
    with pytest.raises(ArgumentError):
        prove("P", **setting)


def test_a_tableau_draws_its_text_as_text():
    picture = TableauProver().steps('"<b>" | Q', ['Q | "<b>"']).to_svg()
    assert "<b>" in "".join(ElementTree.fromstring(picture).itertext())


def random_formula(rng, depth, bound=(), functions=False):
    def term():
        name = rng.choice([*bound, *bound, "a", "b"])
        return f"f({name})" if functions and rng.random() < 0.2 else name

    kind = rng.choice(["&", "|", "->", "->", "<->", "-", "all", "exists", "all", "exists"])
    if not depth:
        atoms = ["P({})", "P({})", "R({},{})", "R({},{})", "({} = {})", "S"]
        return rng.choice(atoms).format(term(), term())
    if kind in ("all", "exists"):
        name = rng.choice("xyz")
        return f"({kind} {name}.({random_formula(rng, depth - 1, (*bound, name), functions)}))"
    first, second = (random_formula(rng, rng.randrange(depth), bound, functions) for _ in "12")
    return f"-({first})" if kind == "-" else f"({first} {kind} {second})"


def true_in(term, meanings, domain):
    """Truth by Tarski's definition, sharing nothing with the provers or with `Model`."""
    kind = type(term).__name__.removesuffix("Expression")
    if kind in ("All", "Exists"):
        choices = product(domain, repeat=len(term.bound))
        inner = (meanings | dict(zip(term.bound, row, strict=True)) for row in choices)
        return (all if kind == "All" else any)(true_in(term.body, each, domain) for each in inner)
    if not term.parts:
        return meanings[term.name]
    first, *rest = values = [true_in(part, meanings, domain) for part in term.parts]
    if kind == "Application":
        return first[rest[0]] if isinstance(first, dict) else tuple(rest) in first
    if kind in ("And", "Or"):
        return (all if kind == "And" else any)(values)
    return (
        not first if kind == "Negated" else first <= rest[0] if kind == "Imp" else first == rest[0]
    )


def random_structure(rng):
    domain = range(rng.randint(1, 3))
    meanings = {"a": rng.choice(domain), "b": rng.choice(domain), "S": rng.random() < 0.5}
    for name, arity in [("P", 1), ("R", 2)]:
        meanings[name] = {row for row in product(domain, repeat=arity) if rng.random() < 0.5}
    return meanings | {"f": {each: rng.choice(domain) for each in domain}}, domain


def test_the_provers_agree_with_z3_and_with_finite_models(method):
    pytest.importorskip("z3")
    answers = []
    for seed in range(SEEDS):
        rng = random.Random(seed)
        goal, *given = (random_formula(rng, rng.randint(2, 4), (), seed % 2) for _ in range(4))
        claim = logic.conjunction(map(read, given)) > read(goal)
        verdict = prove(goal, given, method=method, limit=200_000)
        answers.append(verdict.status)
        if verdict:
            assert all(true_in(claim, *random_structure(rng)) for _ in range(10)), seed
            assert prove(goal, verdict.core, method="z3") != "invalid", seed
            if method != "z3":
                check_proof(verdict, goal, given)
        elif verdict == "invalid" and verdict.countermodel is None:
            assert method == "resolution", seed
            assert prove(goal, given, method="z3") != "valid", seed
        elif verdict == "invalid":
            model = verdict.countermodel
            assert not true_in(claim, dict(model.valuation), model.domain), seed
    print(method, {each: answers.count(each) for each in sorted(set(answers))})
    assert answers.count("unknown") <= SEEDS / 100
    assert SEEDS / 5 < answers.count("valid") < SEEDS * 4 / 5


def check_proof(verdict, goal, given):
    inputs = [*map(read, given), -read(goal)]
    check = check_tableau if verdict.method == "tableau" else check_resolution
    check({step.number: step for step in verdict.steps}, inputs)


def branches_of(formula):
    is_denied = isinstance(formula, logic.NegatedExpression)
    inner = formula.term if is_denied else formula
    a, b = inner.parts[0], inner.parts[-1]
    return {
        "And": ([[*inner.parts]], [[-part] for part in inner.parts]),
        "Or": ([[part] for part in inner.parts], [[-part for part in inner.parts]]),
        "Imp": ([[-a], [b]], [[a, -b]]),
        "Iff": ([[a, b], [-a, -b]], [[a, -b], [-a, b]]),
        "Negated": (None, [[a]]),
    }[type(inner).__name__.removesuffix("Expression")][is_denied]


def check_tableau(steps, inputs):
    paths = {0: []}
    for number, formula, rule, parents, values, above in steps.values():
        paths[number] = [*paths[above], number]
        assert set(parents) <= set(paths[above])
        sources = [steps[parent].formula for parent in parents]
        below = [step for step in steps.values() if step.above == number]
        assert bool(below) != rule.startswith("closed")
        if not parents:
            assert formula in inputs
        elif rule == "closed":
            assert sources[0] == -sources[-1] or -sources[0] == sources[-1]
        elif rule == "closed by equality":
            assert ResolutionProver().prove(None, sources)
        elif values:
            is_denied = isinstance(sources[0], logic.NegatedExpression)
            binder = sources[0].term if is_denied else sources[0]
            rest = [name for name in binder.bound if name not in values]
            body = type(binder)(rest, binder.body).substitute(values)
            assert formula == (-body if is_denied else body)
            if isinstance(binder, logic.AllExpression) == is_denied:
                old = set().union(*(steps[each].formula.unbound() for each in paths[above]))
                assert len({value.name for value in values.values()} - old) == len(values)
        else:
            branches = branches_of(sources[0])
            if len(branches) == 1:
                assert formula in branches[0]
            elif (siblings := [s for s in steps.values() if s.above == above])[1:]:
                assert [each.formula for each in siblings] == [branch[0] for branch in branches]
            else:
                assert [steps[above].formula, formula] in branches


def literals_of(clause):
    is_several = isinstance(clause, logic.OrExpression)
    return [] if clause == logic.FALSE else list(clause.parts) if is_several else [clause]


def check_resolution(steps, _inputs):
    """Redo each step from its parents and its unifier."""

    def shape(literals):
        names = {}
        text = " | ".join(dict.fromkeys(map(str, literals)))
        return re.sub(
            r"\b[u-z]\d+(_\d+)?'?", lambda x: f"v{names.setdefault(x[0], len(names))}", text
        )

    assert steps[len(steps)].formula == logic.FALSE
    for number, formula, rule, parents, unifier in steps.values():
        if not parents:
            assert rule in ("assumption", "negated goal")
            continue
        assert max(parents) < number
        sources = [steps[parent].formula for parent in parents]
        if len(set(parents)) < len(parents):
            own = [x for x in sources[1].unbound() if re.fullmatch(r"[u-z]\d+(_\d+)?", x)]
            sources[1] = sources[1].substitute({x: read(f"{x}'") for x in own})
        sources = [source.substitute(unifier) for source in sources]
        ours = literals_of(formula)
        variables = sorted(x for x in formula.unbound() if re.fullmatch(r"[u-z]\d+(_\d+)?", x))
        theirs = sorted({x for each in sources for x in each.unbound() if shape([x]) == "v0"})
        if rule == "paramodulate":
            claim = logic.AllExpression(variables, formula)
            closed = [logic.AllExpression(theirs, each) for each in sources]
            assert TableauProver(limit=50_000).decide(claim, closed) != "invalid"
            continue
        groups = [literals_of(each) for each in sources]
        pairs = [groups, groups[::-1]] if rule == "resolve" else []
        results = [
            first[:i] + first[i + 1 :] + second[:j] + second[j + 1 :]
            for first, second in pairs
            for i, j in product(range(len(first)), range(len(second)))
            if first[i] == -second[j] or -first[i] == second[j]
        ]
        for i, literal in enumerate(groups[0] if rule != "resolve" else []):
            rest = groups[0][:i] + groups[0][i + 1 :]
            is_equation = isinstance(literal, logic.EqualityExpression)
            twins = {literal, literal.rebuilt(*literal.parts[::-1]) if is_equation else literal}
            if twins & set(rest) or re.fullmatch(r"-\((.*) = \1\)", str(literal)):
                results.append(rest)
        assert shape(ours) in map(shape, results)


def test_consistency_and_informativeness(method):
    story, rule = ["dog(fido)", "cat(tom)", "-bark(fido)"], "all x.(dog(x) -> bark(x))"
    assert inference.consistent(story, method=method).model.evaluate("dog(fido)") is True
    clash = inference.consistent(story, [rule], method=method)
    assert (clash, clash.needed) == ("inconsistent", (0, 2, 3))
    assert inference.informative("bark(fido)", story[:1], rule, method=method) == "uninformative"
    assert inference.informative("bark(tom)", story[:2], rule, method=method) == "informative"


@pytest.mark.parametrize("second", ["([],[-sleep(x)])", "([y],[he(y), -sleep(y)])"])
def test_a_drs_refers_back(second):
    assert inference.consistent(["([x],[man(x), sleep(x)])", second]) == "inconsistent"


def test_the_books_discourse(nltk_file, capsys):
    nltk_file("grammars/book_grammars/discourse.fcfg")
    tester = inference.DiscourseTester(["A student dances", "Every student is a person"])
    tester.add_sentence("No person dances", consistchk=True)
    assert "Inconsistent discourse" in capsys.readouterr().out
    tester.retract_sentence("No person dances")
    assert tester.consistent()
    tester.add_sentence("A person dances", informchk=True)
    assert "is not informative" in capsys.readouterr().out
    assert any(rule.rhs() == ("dances",) for rule in tester.grammar())
