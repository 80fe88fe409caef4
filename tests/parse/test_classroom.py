import xml.etree.ElementTree as ET

import pytest

import syntagma as sg
from syntagma.core.errors import GrammarError, LimitError
from syntagma.parse import GLRParser, LRParser, LRTable

ALL = [sg.ChartParser, sg.TopDownChartParser, sg.BottomUpChartParser, sg.EarleyChartParser]
ALL += [sg.CKYParser, sg.RecursiveDescentParser, sg.ShiftReduceParser, GLRParser]

BIRD = """S → NP VP; PP → P NP; NP → Det N | Det N PP | 'I'; VP → V NP | VP PP
    Det → 'a' | 'my'; N → 'bird' | 'balcony'; V → 'saw'; P → 'in'"""
FLIES = """S → NP VP | VP; NP → N | N N | Det N | NP PP; VP → V | V NP | VP PP; PP → P NP
    N → time | flies | arrow | fruit | banana | cat | mat; V → time | flies | like | sat
    P → like | on; Det → an | a | the"""
CAN = """S → NP VP; NP → Pronoun | Noun | Det Adj Noun | NP PP; PP → Prep NP
    V → Verb | Aux Verb; VP → V | V NP | V NP NP | V NP PP | VP PP
    Det → the; Adj → old; Noun → can | hold | water; Aux → can; Verb → hold"""
EXPRESSIONS = "E → E + T | T; T → T * F | F; F → ( E ) | id"
SUMS = "S → E; E → E + E | E * E | a | b | c"


@pytest.mark.parametrize("kind", ALL)
@pytest.mark.parametrize(
    ("grammar", "text", "count"),
    [
        *((BIRD, "I saw a bird" + " in my balcony" * k, 2**k) for k in range(5)),
        (SUMS, "a + b * c", 2),
        (SUMS, "a + b * c + a", 5),
        (
            "S → NP VP; NP → Adj NP | Adj N; VP → V Adv;"
            "Adj → the | little; N → boy; V → ran; Adv → quickly",
            "the little boy ran quickly",
            1,
        ),
        (FLIES, "time flies like an arrow", 4),
        (FLIES, "fruit flies like a banana", 2),
        (FLIES, "the cat sat on the mat", 1),
        (CAN, "the old can can hold the water", 0),
        (CAN + "; Adj → ε", "the old can can hold the water", 1),
        (CAN + "; Adj → ε; Noun → old", "the old can can hold the water", 1),
        (CAN + "; Adj → ε; Noun → old; Verb → can", "the old can can hold the water", 3),
        ("NP → NP PP | keys; PP → near NP", "keys near keys", 1),
    ],
)
def test_counts(kind, grammar, text, count):
    assert len(kind(sg.CFG.fromstring(grammar)).parse_all(text.split())) == count


@pytest.mark.parametrize("kind", ALL)
def test_book_that_flight_with_a_trace(kind, capsys):
    grammar = sg.CFG.fromstring("S → VP; VP → VP NP | 'Book'; NP → Det NP | 'flight'; Det → 'that'")
    (tree,) = kind(grammar, trace=2).parse("Book that flight".split())
    assert str(tree) == "(S (VP (VP Book) (NP (Det that) (NP flight))))"
    assert "VP -> VP NP" in capsys.readouterr().out


def test_garden_paths_and_embeddings():
    old = """S → NP VP; NP → Det NBar | NBar; NBar → Adj Noun | Noun | Adj; VP → Verb | Verb NP
        Det → the | a; Adj → old; Noun → man | ship; Verb → man | ship"""
    (tree,) = sg.ChartParser(sg.CFG.fromstring(old)).parse("the old man a ship".split())
    assert ("man", "Verb") in tree.pos()
    nested = "S → NP V; NP → the N | the N NP V; N → mouse | cat | dog; V → chased | bit | ran"
    (tree,) = sg.ChartParser(sg.CFG.fromstring(nested)).parse(
        "the mouse the cat the dog chased bit ran".split()
    )
    subjects = [
        (t[-2][1][0], t[-1][0])
        for t in tree.subtrees(lambda t: t[-1][0] in ("chased", "bit", "ran") and len(t) > 1)
    ]
    assert subjects == [("mouse", "ran"), ("cat", "bit"), ("dog", "chased")]
    have = """S → 'Have' NP VP | Aux NP VPen; Aux → 'Have'; NP → 'the' 'students' | 'the' 'exam'
        VP → 'take' NP; VPen → 'taken' NP"""
    parser = sg.ChartParser(sg.CFG.fromstring(have))
    readings = [
        parser.parse_all(f"Have the students {verb} the exam".split()) for verb in ("take", "taken")
    ]
    assert [tree[-1].label() for (tree,) in readings] == ["VP", "VPen"]


def test_a_derivation():
    trees = sg.ChartParser(sg.CFG.fromstring(SUMS)).parse("a + b * c".split())
    derivations = [" ".join(map("".join, tree.leftmost_derivation())) for tree in trees]
    assert "S E E+E a+E a+E*E a+b*E a+b*c" in derivations


def test_explaining_a_grammar_with_no_sentences():
    grammar = sg.CFG.fromstring(
        "S → VP; VP → VP NP; NP → Det NP | Noun; Det → that; Noun → flight; Verb → book"
    )
    parser = sg.ChartParser(grammar)
    assert parser.parse_all("book that flight".split()) == []
    reason = str(parser.explain("book that flight".split()))
    assert "VP derives no string" in reason
    assert "Verb is unreachable" in reason


@pytest.mark.parametrize("kind", ALL)
def test_explaining_and_covering(kind):
    parser = kind(sg.CFG.fromstring(BIRD))
    unknown = parser.explain("I saw a brid".split())
    assert (unknown.kind, unknown.position, unknown.suggestions) == ("unknown word", 3, ("bird",))
    stuck = parser.explain("I saw a in my balcony".split())
    assert (stuck.position, list(map(str, stuck.expected))) == (3, ["N", "bird", "balcony"])
    assert "ends too soon" in str(parser.explain("I saw".split()))
    assert "or the end" in str(parser.explain("I saw a bird I".split()))
    pieces = parser.partial("I saw a bird quickly in my balcony".split())
    assert [piece if isinstance(piece, str) else piece.label() for piece in pieces] == [
        "S",
        "quickly",
        "PP",
    ]
    assert parser.partial([]) == []


def test_earley_steps():
    steps = sg.EarleyChartParser(sg.CFG.fromstring("S -> A 'b'; A -> 'a'")).steps(["a", "b"])
    assert [tuple(step) for step in steps] == [
        (1, "predict", 0, 0, "S -> • A 'b'", ()),
        (2, "predict", 0, 0, "A -> • 'a'", (1,)),
        (3, "scan", 0, 1, "A -> 'a' •", (2,)),
        (4, "complete", 0, 1, "S -> A • 'b'", (1, 3)),
        (5, "scan", 0, 2, "S -> A 'b' •", (4,)),
    ]


def test_the_strategies_do_different_work():
    grammar, tokens = sg.CFG.fromstring(FLIES), "time flies like an arrow".split()
    work = {kind: [step[1:5] for step in kind(grammar).steps(tokens)] for kind in ALL[:5]}
    assert len(set(map(tuple, work.values()))) == 5
    assert len(work[sg.ChartParser]) < len(work[sg.BottomUpChartParser])


def test_backtracking_is_shown():
    grammar = sg.CFG.fromstring("S -> A 'c' | 'a' 'b'; A -> 'a'")
    assert [step.action for step in sg.ShiftReduceParser(grammar).steps(["a", "b"])] == [
        *["start", "shift 'a'", "reduce A -> 'a'", "shift 'b'", "backtrack, shift 'b'"],
        *["reduce S -> 'a' 'b'", "accept"],
    ]
    descent = sg.RecursiveDescentParser(grammar).steps(["a", "b"])
    assert descent[4] == ("backtrack, expand S -> 'a' 'b'", ("'a'", "'b'"), ("a", "b"))


def test_the_triangle(example):
    chart = sg.CKYParser(example("english.cfg")).steps("I saw Sam".split()).chart
    assert chart.rows == [["0", "NP", "·", "S"], ["1", "", "V", "VP"], ["2", "", "", "NP"]]
    best = sg.ViterbiParser(example("english.pcfg")).steps("I saw Sam".split())
    assert best.chart.rows[0][3] == "S 0.0084"


def test_lr_tables():
    table = LRTable(sg.CFG.fromstring(EXPRESSIONS), "slr")
    assert (len(table.states), table.conflicts) == (12, [])
    assert len(LRTable(sg.CFG.fromstring(EXPRESSIONS), "lr0").conflicts) == 2
    ambiguous = sg.CFG.fromstring("E → E + E | E * E | id")
    table = LRTable(ambiguous, "SLR")
    assert (len(table.states), [c.kind for c in table.conflicts]) == (7, ["shift/reduce"] * 4)
    assert len(GLRParser(ambiguous).parse_all("id + id * id".split())) == 2
    with pytest.raises(GrammarError, match=r"shift/reduce.*GLRParser"):
        LRParser(ambiguous)
    with pytest.raises(LimitError):
        LRTable(ambiguous, max_size=10)


def test_the_methods_differ_as_they_should():
    assignment = sg.CFG.fromstring("S → L = R | R; L → * R | id; R → L")
    assert [len(LRTable(assignment, method).conflicts) for method in ("slr", "lalr")] == [1, 0]
    merged = sg.CFG.fromstring("S → a A d | b B d | a B e | b A e; A → c; B → c")
    assert [conflict.kind for conflict in LRTable(merged).conflicts] == ["reduce/reduce"] * 2


def test_lr_steps():
    steps = LRParser(sg.CFG.fromstring(EXPRESSIONS)).steps("id * id".split())
    actions = [step.action.split()[0] for step in steps]
    assert actions == "start shift reduce reduce shift shift reduce reduce reduce accept".split()
    assert len(steps.chart.rows) == 12


def test_words_stay_text_in_every_view():
    grammar = sg.CFG.fromstring("S -> '<script>' '&'")
    tokens = ["<script>", "&"]
    parsers = [kind(grammar) for kind in [*ALL, LRParser]]
    views = [parser.steps(tokens) for parser in parsers]
    views += [LRTable(grammar), parsers[0].forest(tokens), parsers[0].explain(tokens[::-1])]
    for view in views:
        page = ET.fromstring(f"<p>{view._repr_html_().replace('<br>', '')}</p>")
        assert "<script>" in "".join(page.itertext())


def test_a_chart_lists_each_edge_once():
    grammar = sg.CFG.fromstring("S -> S S | 'a'")
    parser = sg.BottomUpLeftCornerChartParser(grammar)
    chart = parser.chart_parse(["a"] * 4)
    finished = [(e.start, e.end) for e in chart.edges() if e.item.endswith("•")]
    assert sorted(finished) == [(i, j) for i in range(4) for j in range(i + 1, 5)]
    assert chart.num_edges() < len(parser.steps(chart.leaves()))
    assert len(list(chart.parses(grammar.start()))) == 5
