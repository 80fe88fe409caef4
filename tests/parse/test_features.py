import nltk
import pytest

import syntagma as sg
from syntagma.core.errors import LimitError

KINDS = [sg.FeatureChartParser, sg.FeatureEarleyChartParser]
GAPS = """
    S -> NP VP | Wh Aux S/NP
    S/NP -> NP VP/NP
    VP -> V NP PP
    VP/NP -> V PP | V NP PP/NP
    PP -> 'to' NP
    PP/NP -> 'to'
    NP -> 'Sam' | 'Kim' | 'cookies'
    V -> 'give' | 'gave'
    Wh -> 'what' | 'who'
    Adverb -> 'where'
    Aux -> 'did'
"""


@pytest.mark.parametrize("kind", KINDS)
def test_agreement(example, kind):
    parser = kind(example("agreement.fcfg"))
    for text in (
        "she visited her",
        "he likes him",
        "they like him",
        "you like him",
        "who did he like",
    ):
        assert parser.forest(text.split()).count() == 1
    for text, feature in {"her visited she": "CASE", "he like him": "AGR"}.items():
        assert parser.parse_all(text.split()) == []
        reason = parser.explain(text.split())
        assert (reason.kind, reason.clashes[0].clash.path[0]) == ("clash", feature)
        assert feature in str(reason)
    assert [each.clash.feature for each in parser.explain("her visited him".split()).clashes] == [
        "CASE"
    ]
    assert parser.explain("she him".split()).kind == "stuck"
    assert [piece.label()["*type*"] for piece in parser.partial("her likes him".split())] == [
        "NP",
        "VP",
    ]
    assert "CASE='nom'" in repr(parser.steps("he likes him".split()))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("what did Sam give to Kim", 1),
        ("who did Sam give cookies to", 1),
        ("Sam gave cookies to Kim", 1),
        ("Sam gave to Kim", 0),
        ("what did Sam give cookies to Kim", 0),
        ("where did Sam give to Kim", 0),
    ],
)
def test_gaps(kind, text, count):
    assert kind(sg.FeatureGrammar.fromstring(GAPS)).forest(text.split()).count() == count


def test_meanings(example):
    (tree,) = sg.FeatureChartParser(example("meaning.fcfg")).parse("every owl sees a mouse".split())
    meaning = "all x.(owl(x) -> exists y.(mouse(y) & see(x,y)))"
    assert tree.label()["SEM"] == sg.Expression.fromstring(meaning)


def test_the_start_category_must_unify():
    parser = sg.FeatureChartParser(sg.FeatureGrammar.fromstring("%start S[+FIN]\nS[-FIN] -> 'go'"))
    assert parser.parse_all(["go"]) == []
    assert parser.explain(["go"]).clashes[0].clash == (("FIN",), "True", "False")


def test_a_category_that_grows_without_end_is_refused():
    grammar = sg.FeatureGrammar.fromstring("S[N=[S=?n]] -> S[N=?n]\nS[N=0] -> 'a'")
    with pytest.raises(LimitError, match="grown"):
        sg.FeatureChartParser(grammar).forest(["a"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("feat0", "Kim likes children"),
        ("feat1", "who do you claim that you like"),
        ("feat1", "rarely do you sing"),
        ("german", "ich folge den Katzen"),
        ("german", "ich folge den Katze"),
        ("simple-sem", "Angus gives a bone to every dog"),
        ("sql0", "What cities are located in China"),
        ("sql1", "What cities are in China and have populations above 1,000,000"),
    ],
)
def test_the_book_grammars_agree_with_nltk(nltk_file, name, text):
    path = nltk_file(f"grammars/book_grammars/{name}.fcfg")
    grammar = nltk.grammar.FeatureGrammar.fromstring(path.read_text("utf-8"))
    theirs = list(nltk.FeatureChartParser(grammar).parse(text.split()))
    ours = sg.load_parser(f"grammars/book_grammars/{name}.fcfg").parse_all(text.split())

    def labels(trees):
        # The queries print without their quotes, and so are compared as text.
        read = str if name.startswith("sql") else sg.grammar.FeatStructNonterminal
        return [[read(repr(t.label())) for t in tree.subtrees()] for tree in trees]

    assert labels(ours) == labels(theirs)


@pytest.mark.parametrize("name", ["atis.cfg", "commandtalk.cfg", "alvey.fcfg"])
def test_the_counts_listed_with_the_large_grammars(nltk_file, name):
    parser = sg.load_parser(nltk_file(f"grammars/large_grammars/{name}"))
    listed = nltk_file(f"grammars/large_grammars/{name.partition('.')[0]}_sentences.txt")
    lines = [
        line.split(":") for line in listed.read_text("latin-1").splitlines() if line[:1].isdigit()
    ]
    cases = [(int(count), text.split()) for count, text in lines][:200]
    assert len(cases) > 90
    for count, tokens in cases:
        known = all(token in parser.words for token in tokens)
        assert (parser.forest(tokens).count() if known else 0) == count
