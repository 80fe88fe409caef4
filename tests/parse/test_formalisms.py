import random
from itertools import product

import nltk
import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, GrammarError
from syntagma.parse import (
    MCFG,
    RTN,
    TAG,
    CCGLexicon,
    CCGParser,
    MCFGParser,
    Network,
    RTNParser,
    TAGParser,
)
from syntagma.parse.deduction import Deduction, Rule, variables


def test_earley_as_a_users_own_deduction(brute):
    lhs, rhs, dot, i, j, k, word = variables("lhs rhs dot i j k word")
    for seed in range(25):
        grammar = brute.grammar(seed)

        def item(lhs, rhs, dot, i, j):
            return (
                ("wants", rhs[dot], lhs, rhs, dot, i, j) if rhs[dot:] else ("done", lhs, rhs, i, j)
            )

        def predict(word, j, grammar=grammar, **_):
            return [item(word, rule.rhs(), 0, j, j) for rule in grammar.productions(lhs=word)]

        def advance(word, lhs, rhs, dot, i, k, j):
            return [item(lhs, rhs, dot + 1, i, j)]

        waiting = ("wants", word, lhs, rhs, dot, i, k)
        system = Deduction(
            [
                Rule("predict", [], predict, given=[("wants", word, lhs, rhs, dot, i, j)]),
                Rule("scan", [waiting, ("word", word, k, j)], advance),
                Rule("complete", [waiting, ("found", word, k, j)], advance),
                Rule("finish", [("done", lhs, rhs, i, j)], ("found", lhs, i, j)),
            ],
            node=lambda item: (str(item[1]), *item[2:]) if item[0] == "found" else None,
        )
        for tokens in brute.sentences(grammar, 3):
            chart = system.chart(tokens, [("wants", grammar.start(), None, (None,), 0, 0, 0)])
            forest = chart.forest(("found", grammar.start(), 0, len(tokens)))
            assert forest.count() == brute.count(grammar, tokens)


def test_a_conclusion_must_be_bound():
    x, y = variables("x y")
    with pytest.raises(ArgumentError, match="do not bind"):
        Deduction([Rule("bad", [("a", x)], ("b", y))], node=lambda _: None)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Sam sees Kim", 1),
        ("Sam sees the owl that Kim feeds", 1),
        ("Sam and Kim sees the owl", 1),
        ("Sam sees and Kim feeds the owl", 1),
        ("Sam sees and feeds the owl", 1),
        ("Sam sees Kim and the owl and Sam", 2),
        ("Sam Kim sees", 0),
    ],
)
def test_ccg_has_one_derivation_for_each_reading(example, text, count):
    assert CCGParser(example("english.ccg")).forest(text.split()).count() == count


def test_ccg_features_steps_and_errors():
    parser = CCGParser(
        CCGLexicon.fromstring("he => NP[sg]\nthey => NP[pl]\nruns => S\\NP[sg]\nran => S\\NP")
    )
    counts = [parser.forest(text.split()).count() for text in ("he runs", "they runs", "they ran")]
    assert counts == [1, 0, 1]
    assert "<" in [step.rule for step in parser.steps(["he", "runs"])]
    assert "largest parts" in str(parser.explain(["runs", "he"]))
    with pytest.raises(GrammarError, match=r"2:10: NPP is not declared"):
        CCGLexicon.fromstring(":- S, NP\nSam => S/NPP")


def test_counting_languages(example):
    mcfg = MCFG.fromstring("S(x y z) -> A(x, y, z); A(a x, b y, c z) -> A(x, y, z); A(ε, ε, ε)")
    for parser in (MCFGParser(mcfg), TAGParser(example("abc.tag"))):
        texts = ["".join(each) for size in range(7) for each in product("abc", repeat=size)]
        accepted = [text for text in [*texts, "aaabbbccc"] if parser.forest(list(text))]
        assert accepted == ["", "abc", "aabbcc", "aaabbbccc"]


def test_respectively(example):
    tokens = "A , B and C ate x , y and z respectively".split()
    (tree,) = MCFGParser(example("respectively.mcfg")).parse(tokens)
    pairs = [pair.leaves() for pair in tree.subtrees(lambda t: t.label() == "Pair")]
    assert pairs == [["A", "x"], ["B", "y"], ["C", "z"]]


def test_an_mcfg_of_single_strings_is_a_cfg(brute):
    for seed in range(25):
        grammar, rules = brute.grammar(seed), []
        for rule in grammar.productions():
            named = [
                f"x{i}" if isinstance(s, sg.Nonterminal) else repr(s)
                for i, s in enumerate(rule.rhs())
            ]
            daughters = [
                f"{s}({name})" for s, name in zip(rule.rhs(), named, strict=True) if name[0] == "x"
            ]
            rules.append(f"{rule.lhs()}({' '.join(named)}) -> {' '.join(daughters)}")
        parser = MCFGParser(MCFG.fromstring("\n".join(rules)))
        for tokens in brute.sentences(grammar, 3):
            assert parser.forest(tokens).count() == brute.count(grammar, tokens)


def test_derived_trees(example):
    (tree,) = TAGParser(example("abc.tag")).parse(list("aabbcc"))
    assert str(tree) == "(S a (S a (S b (S b (S ) c) c)))"
    parser = TAGParser(TAG.fromstring("(S NP↓ (VP@OA go))\n(NP Sam)\n(VP will VP*)\n(VP VP* now)"))
    assert parser.parse_all("Sam go".split()) == []
    assert sorted(map(str, parser.parse("Sam will go now".split()))) == [
        "(S (NP Sam) (VP (VP will (VP go)) now))",
        "(S (NP Sam) (VP will (VP (VP go) now)))",
    ]


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        (MCFG, "S(x x) -> A(x)", "1:1: this rule copies"),
        (MCFG, "S(x y) -> A(x, y)\nA('a')", "2:1: A has 1 strings here"),
        (TAG, "(S a)\n(S a NP*)", "2:1: the foot"),
        (TAG, "(S a)\n (S (a)", "2:2: this bracket"),
        (RTN, "S = (a b", "1:9: expected \\)"),
    ],
)
def test_errors_name_their_place(kind, text, message):
    with pytest.raises(GrammarError, match=message):
        kind.fromstring(text)


def test_networks(example):
    parser = RTNParser(example("english.rtn"))
    actions = [step.action for step in parser.steps("the cat sat on the mat".split())]
    assert [
        action[5:] for action in actions if action.startswith("push")
    ] == "S NP VP PP NP".split()
    assert actions[-1] == "accept"
    assert parser.parse_all("the sat cat".split()) == []
    assert parser.steps("the sat cat".split())[-1].action == "fail"
    assert "adj or noun" in str(parser.explain("the sat cat".split()))


def test_networks_from_arcs_with_loops_and_jumps():
    loop = Network([(0, "N", 1), (1, "and", 0), (1, None, 2), (0, "N", 2)], finals=[2])
    parser = RTNParser(RTN({"NP": loop}, lexicon={"N": ["tea", "cake"]}))
    assert list(map(str, parser.parse("tea and cake".split()))) == ["(NP (N tea) and (N cake))"]


def test_dependency_trees_agree_with_nltk():
    rng = random.Random(0)
    for _ in range(40):
        text = "\n".join(
            f"'{head}' -> '{word}'"
            for head, word in product("abcde", repeat=2)
            if rng.random() < 0.6
        )
        tokens = rng.sample("abcde", rng.randint(2, 5))
        theirs = nltk.ProjectiveDependencyParser(nltk.DependencyGrammar.fromstring(text)).parse(
            tokens
        )
        ours = sg.ProjectiveDependencyParser(sg.DependencyGrammar.fromstring(text)).parse(tokens)
        assert sorted(map(str, ours)) == sorted(set(map(str, theirs)))


def test_a_rule_of_hundreds_of_parts_is_refused_at_once():
    with pytest.raises(sg.SyntagmaError, match="limit is 100"):
        TAGParser(sg.parse.TAG.fromstring(f"(S {'b ' * 750})")).parse_one(["b"])


def is_tree(heads):
    def reaches_root(word):
        for _ in heads:
            word = word and heads[word - 1]
        return not word

    return heads.count(0) == 1 and all(map(reaches_root, range(1, len(heads) + 1)))


def test_crossing_dependency_trees_are_all_those_of_the_definition():
    rng = random.Random(0)
    for _ in range(150):
        share = rng.uniform(0.15, 0.8)
        pairs = [pair for pair in product("abcd", repeat=2) if rng.random() < share]
        grammar = sg.DependencyGrammar([*pairs, *(("z", word) for word in "abcd")])
        words = rng.choices("abcd", k=rng.randint(0, 5))
        options = [
            [0, *(i for i, head in enumerate(words, 1) if (head, word) in pairs)] for word in words
        ]
        expected = [heads for heads in product(*options) if is_tree(heads)]
        parser = sg.NonprojectiveDependencyParser(grammar)
        found = [tuple(node["head"] for node in graph.words()) for graph in parser.parse(words)]
        assert sorted(found) == expected
        assert parser.count(words) == len(expected)
        assert parser.explain(words).kind == ("parsed" if expected else "stuck")
        chosen = [f"{words[h - 1]}:{h}" if h else "ROOT" for h in found[0]] if found else []
        assert [step.chosen for step in parser.steps(words) if step.chosen] == chosen


def test_crossing_dependency_trees_are_counted_and_not_listed():
    parser = sg.NonprojectiveDependencyParser(sg.DependencyGrammar([("a", "a")]))
    assert parser.count(["a"] * 30) == 30**29  # Cayley's formula.
    assert len(parser.parse_one(["a"] * 30).words()) == 30
    for words in ["a"] * 30, ["a"] * 151:
        with pytest.raises(sg.SyntagmaError, match=r"a list holds|over 150 words"):
            parser.parse_all(words)
