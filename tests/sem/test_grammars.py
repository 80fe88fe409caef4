import json
import operator
import pickle
import random
from fractions import Fraction
from itertools import islice
from pathlib import Path

import nltk
import pytest

import syntagma as sg
from syntagma import sem
from syntagma.core.errors import ArgumentError, NotationError, SyntagmaError
from syntagma.featstruct import TYPE
from syntagma.logic import Expression
from syntagma.sem import cooper_storage

read = Expression.fromstring
LOGIC = Path(__file__).parents[2] / "examples/grammars/logic.fcfg"
GRAMMARS = [
    *(
        f"book_grammars/{x}"
        for x in "discourse drt feat0 feat1 german simple-sem sql0 sql1 storage".split()
    ),
    *(
        f"sample_grammars/{x}"
        for x in "bindop event gluesemantics hole np sem0 sem1 sem2 sql".split()
    ),
]
SENTENCES = 8  # For each grammar.
STORAGE = r"""
S[SEM=[CORE=<?v(?a,?b)>, STORE=(?s+?t)]] -> NP[C=?a, S=?s] V[C=?v] NP[C=?b, S=?t]
NP[C=<@x>, S=(<bo(\P.all x.(owl(x) -> P(x)),@x)>)] -> 'every' 'owl'
NP[C=<@x>, S=(<bo(\P.exists x.(owl(x) & P(x)),@x)>)] -> 'an' 'owl'
NP[C=<@x>, S=((<bo(\P.exists x.(mate(x,?a) & P(x)),@x)>)+?s)] -> NP[C=?a, S=?s] 's' 'mate'
V[C=<see>] -> 'sees'
"""


@pytest.mark.parametrize(
    ("sentence", "formulas"),
    [
        ("Some politicians are mortal", ["∃x(politician(x) ∧ mortal(x))"]),
        ("All Australian students like Kim", ["∀x((student(x) ∧ australian(x)) → like(x,kim))"]),
        ("Sam gave the book to Kim.", ["give(sam,book1,kim)"]),
        ("Sam gave Kim the book", ["give(sam,book1,kim)"]),
        (
            "Every girl chases a dog",
            ["∀x(girl(x) → ∃y(dog(y) ∧ chase(x,y)))", "∃y(dog(y) ∧ ∀x(girl(x) → chase(x,y)))"],
        ),
        ("A girl chases a dog", ["∃x(girl(x) ∧ ∃y(dog(y) ∧ chase(x,y)))"]),
    ],
)
def test_readings(sentence, formulas):
    assert sem.readings(sentence, LOGIC) == [read(each) for each in formulas]


def test_scopings_bind_every_variable():
    assert len(sem.readings("Every girl gave a happy dog to no student", LOGIC)) == 6
    assert len(sem.scopings("all x.(man(x) -> exists y.(mother(y,x) & love(x,y)))")) == 1
    with pytest.raises(ArgumentError, match="NUM"):
        sem.readings("Every girls sleep", LOGIC)


@pytest.mark.parametrize("algorithm", ["bottom-up", "earley"])
def test_each_phrase_stores_its_own_variable(algorithm):
    parser = sg.parse.parser_for(sg.FeatureGrammar.fromstring(STORAGE), algorithm)
    assert sem.readings("an owl sees an owl", pickle.loads(pickle.dumps(parser))) == [
        read("exists y.(owl(y) & exists x.(owl(x) & see(x,y)))")
    ]
    (tree,) = parser.parse("every owl s mate s mate sees an owl".split())
    store = cooper_storage.CooperStore(tree.label()["SEM"])
    store.s_retrieve()
    assert len(store.readings) == 4
    assert not any(reading.free() for reading in store.readings)
    assert "see" in str(parser.steps("an owl sees an owl".split()))


def sentences(grammar, rng):
    """Random expansions of the grammar without its features."""
    rules = {}
    for rule in grammar.productions():
        rules.setdefault(rule.lhs()[TYPE], []).append(rule.rhs())
    for _ in range(3000):
        stack, words = [grammar.start()], []
        while stack and len(stack) + len(words) < 10:
            if isinstance(symbol := stack.pop(), str):
                words.append(symbol)
            else:
                stack += reversed(rng.choice(rules.get(symbol[TYPE], [[""] * 10])))
        if not stack:
            yield tuple(words)


def converted(term):
    """Copy NLTK's term part by part, since it prints `(exists x.P)(a)` without the brackets."""
    names = [x for x in ("function", "argument", "term", "first", "second") if hasattr(term, x)]
    if isinstance(term, Expression):
        return term
    if not names or isinstance(term, nltk.DrtExpression):
        return sem.DrtExpression.fromstring(str(term))
    variable = [term.variable.name] if hasattr(term, "variable") else []
    parts = [converted(getattr(term, name)) for name in names]
    return getattr(sem.logic, type(term).__name__)(*variable, *parts)


def meanings(trees, store):
    found = []
    for tree in trees:
        meaning = tree.label().get("SEM", tree.label().get("sem"))
        if hasattr(meaning, "keys") and "CORE" in meaning:
            stored = store(
                {"CORE": meaning["CORE"], "STORE": [*meaning.get("STORE", meaning.get("BO"))]}
            )
            stored.s_retrieve()
            found.append(frozenset(read(str(each)) for each in stored.readings))
        elif hasattr(meaning, "simplify"):
            found.append(converted(meaning.simplify()))
        else:
            found.append(str(meaning))
    return sorted(map(hash, found)), found


@pytest.mark.filterwarnings("ignore::syntagma.logic.ScopeWarning")
@pytest.mark.parametrize("name", GRAMMARS)
def test_nltk_grammars_mean_the_same(name, nltk_file):
    from nltk.parse.featurechart import FeatureChart, FeatureChartParser, InstantiateVarsChart
    from nltk.sem.cooper_storage import CooperStore

    name, is_drt = f"grammars/{name}.fcfg", "drt" in name
    nltk_file(name)
    ours = sg.load_parser(name, logic_parser=sem.DrtParser() if is_drt else None)
    rules = nltk.grammar.FeatureGrammar.fromstring(
        sg.data.load(name, "text"), logic_parser=nltk.sem.drt.DrtParser() if is_drt else None
    )
    theirs = FeatureChartParser(
        rules, chart_class=InstantiateVarsChart if "bo(" in str(rules) else FeatureChart
    )
    candidates = dict.fromkeys(sentences(ours.grammar(), random.Random(0)))
    parsed = list(islice((words for words in candidates if ours.forest(words)), SENTENCES))
    assert parsed
    for words in [*parsed, *islice(candidates, SENTENCES // 2)]:
        mine, shown = meanings(ours.parse(words), cooper_storage.CooperStore)
        other, expected = meanings(theirs.parse(words), CooperStore)
        assert mine == other, (words, shown, expected)


def test_formula_and_valuation_files(tmp_path):
    (tmp_path / "a.fol").write_bytes(
        "# Owls\r\n\r\n∀x.(owl(x) → bird(x))\r\nowl(ola)".encode("utf-16")
    )
    (tmp_path / "a.val").write_text("sam => s\nkim => k # a comment\nlike => {(s, k),\n (k, k)}\n")
    assert sg.data.load(tmp_path / "a.fol") == [read("all x.(owl(x) -> bird(x))"), read("owl(ola)")]
    valuation = sg.data.load(tmp_path / "a.val")
    model = sem.Model(valuation.domain, valuation)
    results = sem.evaluate_sents(["Sam likes Kim", "Kim likes Sam"], LOGIC, model, {})
    assert [value for ((_, _, value),) in results] == [True, False]
    (tmp_path / "b.logic").write_text("P\n\nQ & & R\n")
    with pytest.raises(NotationError, match=r"b\.logic:3:5"):
        sg.data.load(tmp_path / "b.logic")


def test_the_command_shows_meanings(syntagma):
    assert "Meaning: like(sam,kim)\n" in str(syntagma("parse", str(LOGIC), "Sam likes Kim").stdout)
    result = syntagma("parse", str(LOGIC), "Sam likes Kim", "--format", "jsonl")
    assert json.loads(result.stdout)["meanings"] == [["like(sam,kim)"]]


def test_arithmetic_agrees_with_fractions():
    rng = random.Random(0)
    operations = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

    def expression(depth):
        if not depth:
            return str(number := rng.randrange(1, 100)), Fraction(number)
        (a, x), (b, y) = expression(depth - 1), expression(rng.randrange(depth))
        sign = rng.choice("+-*/" if y else "+")
        return f"({a} {sign}{b})", operations[sign](x, y)

    for text, value in (expression(4) for _ in range(40)):
        assert sem.arithmetic(text) == float(value)
    assert [sem.arithmetic(x) for x in ["3 + (4 / 2)", "8-2-1", "2+3*-4"]] == [5, 5, -10]
    assert sem.arithmetic("+".join(["1"] * 3000)) == 3000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1/0", "1 / 0: division by zero"),
        ("2 + * 3", "1:5"),
        ("(2", "ends too soon"),
        ("", "."),
        ("__import__('os')", "1:1"),
    ],
)
def test_bad_arithmetic(text, message):
    with pytest.raises(SyntagmaError, match=message):
        sem.arithmetic(text)


def test_actions_on_an_ambiguous_grammar():
    actions = sem.Actions({"E -> E '-' E": operator.sub, "E -> /[0-9]/": int})
    assert sorted(actions.values("8-2-1")) == [5, 7]
    with pytest.raises(ArgumentError, match="ambiguous"):
        actions.evaluate("8-2-1")
    assert actions.evaluate(sg.Tree.fromstring("(E (E 8) - (E 2))")) == 6
    assert [step.value for step in pickle.loads(pickle.dumps(actions)).steps("8-2")] == [8, 2, 6]
