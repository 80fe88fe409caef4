import pickle
import random

import nltk
import pytest

import syntagma as sg
from syntagma.core.errors import GrammarError, SyntagmaError
from syntagma.grammar import chomsky_class, lint, read_grammar

PLAIN = "S -> NP 'sings' | NP\nNP -> 'Sam' |"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# A comment\r\nS->NP \"sings\"|NP  # another\r\n\r\nNP --> 'Sam' | ''\r\n",
        "S → NP ‘sings’ | NP; NP → “Sam” | ε",
        "<S> ::= <NP> sings\n    | <NP>\n<NP> ::= Sam | <empty>;",
        "%start S\nS -> NP \\\n  'sings'\nS -> NP\nNP -> 'Sam'\nNP ->",
        ["S -> NP 'sings' | NP", "NP -> 'Sam' | λ"],
    ],
)
def test_notations_read_alike(text):
    assert sg.CFG.fromstring(text).productions() == sg.CFG.fromstring(PLAIN).productions()


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("<e> ::= <e>+<e>(x<e>)-<e>", "e '+' e '(' 'x' e ')' '-' e"),
        ("वाक्य -> राम cafe\u0301", "'राम' 'cafe\u0301'"),
        ("S -> can't won't 3.14 a.m. -NONE-", "\"can't\" \"won't\" '3.14' 'a.m.' '-NONE-'"),
        ("S -> epsilon", ""),
        ("S -> John", "'John'"),
        ("S -> 'a' + S // why", "'a' '+' S"),
        ("S -> /* why */ 'a'\u200b ｜ 'b'", "'a'"),
        ("S -> 'a'\n# why\n | 'b'", "'a'"),
    ],
)
def test_rules_as_people_type_them(text, right):
    assert " ".join(map(repr, sg.CFG.fromstring(text).productions()[0].rhs())) == right


def test_names_and_bare_words():
    grammar = sg.CFG.fromstring("N' -> PRP$ N'' | VP/NP x <= ( )\nx -> y")
    assert str(grammar.productions()) == "[N' -> PRP$ N'', N' -> VP/NP x '<=' '(' ')', x -> 'y']"


@pytest.mark.parametrize(
    ("ours", "theirs", "text"),
    [
        (sg.CFG, nltk.CFG, "% start B\nA -> B \"it's\" | '#' '|' |\nB -> A-B A^<S> '->'"),
        (sg.PCFG, nltk.PCFG, "S -> 'a' S [0.25] | [0.75]\nA -> 'b' [1.0]"),
        (
            sg.FeatureGrammar,
            nltk.grammar.FeatureGrammar,
            "S[-INV, A=?x]/?y -> NP[N=1, B=[C='a b'], S=<\\x.see(x)>, T=(a,b), U=<app(?f,?x)>]"
            " VP/NP 'w' X\nX ->",
        ),
    ],
)
def test_grammars_print_as_in_nltk(ours, theirs, text):
    grammar = ours.fromstring(text)
    assert str(grammar) == str(theirs.fromstring(text)) == str(pickle.loads(pickle.dumps(grammar)))
    assert type(read_grammar(text)) is ours


@pytest.mark.parametrize(
    ("kind", "text", "line", "column", "words"),
    [
        (sg.CFG, "S -> NP VP\nNP 'Sam'", 2, 9, "expected an arrow"),
        (sg.CFG, "S -> 'Sam VP", 1, 6, "never closed"),
        (sg.CFG, "S -> NP VP NP -> 'a'", 1, 15, "one arrow"),
        (sg.CFG, "S -> 'a' [0.5]", 1, 1, "PCFG"),
        (sg.CFG, "S -> NP[NUM=sg]", 1, 8, "FeatureGrammar"),
        (sg.CFG, "S -> 'a', 'b'", 1, 9, "comma"),
        (sg.CFG, "\n  A B -> 'a'", 2, 3, "one category"),
        (sg.CFG, "NP -> (Det) N\nN -> 'a'", 1, 7, "options and repeats"),
        (sg.CFG, "NP -> Adj* n", 1, 10, "options and repeats"),
        (sg.CFG, "VP -> VP NP, book", 1, 12, "comma"),
        (sg.CFG, "S = 'a'", 1, 3, "expected an arrow"),
        (sg.FeatureGrammar, "S -> NP [NUM=sg]", 1, 9, "no space"),
        (sg.CFG, "S [0.5] -> 'a'", 1, 3, "after the arrow"),
        (sg.CFG, "%begin S", 1, 1, "%start"),
        (sg.CFG, "# nothing", 1, 1, "no rules"),
        (sg.PCFG, "S -> 'a' [0.5] | 'b'", 1, 1, "lacks a weight"),
        (sg.PCFG, "S -> V [1]\nV -> Verb [.2] | Aux Verb [.2]", 2, 1, "sum to 0.4"),
        (sg.FeatureGrammar, "S -> NP[NUM=sg VP", 1, 16, "comma or ]"),
        (sg.FeatureGrammar, "S -> NP[A=1, A=2]", 1, 14, "twice"),
        (sg.FeatureGrammar, "S[SEM=<f(x>] -> 'a'", 1, 11, "expected )"),
    ],
)
def test_errors_show_the_place_and_a_fix(kind, text, line, column, words):
    with pytest.raises(GrammarError) as caught:
        kind.fromstring(text, source="toy.cfg")
    message = str(caught.value).splitlines()
    assert message[0].startswith(f"toy.cfg:{line}:{column}: ")
    assert "^" in message[2]
    assert len(message) == 4
    assert words in str(caught.value)


@pytest.mark.filterwarnings("ignore:.*conditionals group")
def test_noise_raises_only_our_errors():
    rng = random.Random(0)
    pieces = [
        *"SA ab[]()<>{}|;,=?/\\'\"#%+-.01\n",
        " -> ",
        "[A=",
        "(1)",
        "→",
        "ε",
        "S -> ",
        "%start ",
    ]
    readers = [sg.CFG, sg.PCFG, sg.FeatureGrammar, sg.DependencyGrammar, sg.Tree, sg.Expression]
    readers += [sg.parse.RTN, sg.parse.MCFG, sg.parse.TAG, sg.parse.CCGLexicon]
    read = 0
    for _ in range(3000):
        text = rng.choice(["", "S -> ", "S[A=", "("]) + "".join(
            rng.choices(pieces, k=rng.randrange(9))
        )
        for reader in [*(each.fromstring for each in readers), sg.FeatStruct, lint]:
            try:
                read += bool(str(reader(text)))
            except SyntagmaError:
                continue
    assert read > 1000


def test_weights():
    assert sg.PCFG.fromstring("S -> 'a' [1e-5] | 'b' [99999/100000]").weights() == [1e-5, 0.99999]
    assert sg.PCFG.fromstring("V -> 'a' [.2] | 'b' [.2]", normalize=True).weights() == [0.5, 0.5]
    tree = sg.Tree.fromstring("(S (A a) (A a) (A b))")
    assert sg.induce_pcfg(sg.Nonterminal("S"), tree.productions()).weights() == [1, 2 / 3, 1 / 3]


def test_looking_rules_up():
    grammar, (_, noun_phrase) = sg.CFG.fromstring(PLAIN), sg.nonterminals("S, NP")
    found = [
        grammar.productions(**key)
        for key in ({"lhs": noun_phrase}, {"rhs": "Sam"}, {"empty": True})
    ]
    assert list(map(str, found)) == ["[NP -> 'Sam', NP -> ]", "[NP -> 'Sam']", "[NP -> ]"]


def test_lint():
    text = """S -> NP VP [1]
        NP -> singular Noun [.5] | NP [.25] | 'Sam' [.25]
        VP -> VP NP [1]
        Noun -> 'owl' [.2] | 'owl' [.2]
        Verb -> 'go' [1]"""
    assert [(finding.kind, finding.symbol) for finding in lint(text)] == [
        *[("undefined", "singular"), ("unproductive", "S"), ("unproductive", "VP")],
        *[("unreachable", "Verb"), ("cycle", "NP"), ("repeated", "Noun"), ("weights", "Noun")],
    ]
    assert str(lint(text)[0].place) == "<string>:2:15"
    assert sg.CFG.fromstring(PLAIN).lint() == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("S → a S | b S | ε", "regular"),
        ("S → S a | b", "regular"),
        ("S → a S b | ε", "context-free"),
        ("S → a A | ε; A → S b", "context-free"),
        ("S → a b c | a S B c; c B → B c; b B → b b", "context-sensitive"),
        ("S → A B; A B → a", "unrestricted"),
    ],
)
def test_the_hierarchy(text, name):
    assert chomsky_class(text) == name
