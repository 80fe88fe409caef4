"""Parsers for written grammars, and those that learn from treebanks."""

from interfaces.cases import cases
from interfaces.inputs import (
    CALLS,
    DISTINCT,
    GRAPHS,
    TAGGED,
    TOKEN_LISTS,
    TREES,
    attachments,
    made,
    slices,
)

AMBIGUOUS = made(
    "prepositional phrases", lambda n: ("we made the law" + " of the land" * n).split(), 1, 4
)
SHORT = TOKEN_LISTS.at(1, 2).to(lambda x: [s[:12] for s in x])
TINY = made("sentences", lambda n: [["we", "made", "the", "law", "of", "the", "land"]] * n, 1, 10)
CFG = "grammar.CFG.fromstring(ATTACHMENTS)"
PCFG = "grammar.PCFG.fromstring(WEIGHTED)"
UNAMBIGUOUS = "grammar.CFG.fromstring(CHAINS)"
FIRST = "next(iter(it.parse(x)))"
ALL = "[list(it.parse(s)) for s in x]"


def parse():
    charts = "Chart BottomUpChart TopDownChart EarleyChart LeftCornerChart"
    yield from cases(TINY, ALL, it=f"parse.$Parser({CFG})", each=f"{charts} CKY GLR")
    lark = ("it.parse(x)", "lark_parser(CHAINS)")
    yield from cases(
        AMBIGUOUS,
        FIRST,
        it=f"parse.$Parser({UNAMBIGUOUS})",
        each=f"{charts} RecursiveDescent GLR",
        needs=100,
        lark=lark,
    )
    yield from cases(
        AMBIGUOUS,
        FIRST,
        it=f"parse.$Parser({UNAMBIGUOUS})",
        each="LR ShiftReduce",
        lark=("it.parse(x)", "lark_parser(CHAINS, parser='lalr')"),
    )
    yield from cases(
        AMBIGUOUS,
        "it.forest(x).count()",
        it=f"parse.ChartParser({CFG})",
        needs=1000,
        nltk=(
            "it.chart_parse(x).num_edges()",
            "nltk.ChartParser(nltk.CFG.fromstring(ATTACHMENTS))",
        ),
        fastnltk=None,
    )
    yield from cases(
        AMBIGUOUS,
        "it.steps(x)",
        "it.explain([*x, 'of'])",
        "it.partial(x[1:])",
        it=f"parse.EarleyChartParser({CFG})",
        needs=1000,
        nltk=None,
        fastnltk=None,
    )
    yield from cases(AMBIGUOUS, FIRST, it=f"parse.ViterbiParser({PCFG})", needs=1000)
    yield from cases(TINY, ALL, it=f"parse.InsideChartParser({PCFG})")
    yield from cases(
        AMBIGUOUS,
        "it.$",
        each="inside() posteriors() best(10) sample(10)",
        it=f"parse.ChartParser({PCFG}).forest(x)",
        needs=1000,
    )
    yield from cases(
        AMBIGUOUS, "parse.surprisal(it, x)", "parse.expected_counts(it, [x])", it=PCFG, needs=1000
    )
    yield from cases(TINY, "parse.inside_outside(x, it, epochs=2)", it=PCFG)
    yield from cases(DISTINCT, "parse.random_grammar(x, 3)")
    yield from cases(
        CALLS.at(1, 5),
        "[parse.parser_for(it, 'earley') for _ in x]",
        "[parse.LRTable(it).table() for _ in x]",
        "[parse.RTN.from_cfg(it) for _ in x]",
        it=CFG,
    )
    yield from cases(CALLS.at(1, 2), f"[parse.$Parser({CFG}) for _ in x]", each="Chart")
    yield from cases(
        CALLS.at(1, 2),
        "[parse.load_parser('grammars/book_grammars/feat0.fcfg', cache=False) for _ in x]",
    )
    yield from cases(
        TINY.to(lambda x: "\n".join(map(" ".join, x))), "parse.extract_test_sentences(x)"
    )
    agreeing = made("sentences", lambda n: ["these girls like several dogs".split()] * n, 1, 5)
    yield from cases(
        agreeing,
        ALL,
        it="parse.Feature$Parser(data.load('grammars/book_grammars/feat0.fcfg'))",
        each="Chart EarleyChart",
    )
    yield from cases(
        AMBIGUOUS, FIRST, it=f"parse.RTNParser(parse.RTN.from_cfg({UNAMBIGUOUS}))", needs=100
    )
    yield from cases(CALLS, "[parse.Network([(0, 'det', 1), (1, 'noun', 2)], [2]) for _ in x]")
    clauses = made(
        "relative clauses", lambda n: ("we made the law" + " that we made" * n).split(), 1, 2
    )
    ccg = (
        "next(iter(it.parse(x)))",
        "nltk.ccg.CCGChartParser(nltk.ccg.lexicon.fromstring(CATEGORIES),"
        " nltk.ccg.chart.DefaultRuleSet)",
    )
    yield from cases(
        clauses,
        FIRST,
        it="parse.CCGParser(parse.CCGLexicon.fromstring(CATEGORIES))",
        needs=1000,
        nltk=ccg,
    )
    copies = made("letters", lambda n: list("ab" * (n // 2)), 4, 8)
    yield from cases(
        copies.at(4, 4),
        FIRST,
        it=(
            "parse.MCFGParser(parse.MCFG.fromstring('S(x y) -> A(x, y); A(a x, a y) -> A(x,"
            " y); A(b x, b y) -> A(x, y); A(,)'))"
        ),
        needs=1000,
    )
    adverbs = made("adverbs", lambda n: ["Sam", *["often"] * n, "sleeps"], 1, 2)
    yield from cases(
        adverbs,
        FIRST,
        it=(
            r"parse.TAGParser(parse.TAG.fromstring('(S NP! (VP sleeps))\n(NP Sam)\n(VP often"
            r" VP*)'))"
        ),
        needs=1000,
    )
    rules = "\"'made' -> 'we' | 'law'\\n'law' -> 'the' | 'of'\\n'of' -> 'land'\\n'land' -> 'the'\""
    yield from cases(
        TINY,
        ALL,
        each="Projective Nonprojective",
        it=f"parse.$DependencyParser(grammar.DependencyGrammar.fromstring({rules}))",
    )
    hindi = made(
        "sentences",
        lambda n: ["mohan ne baccon ko phal diyā", "sītā ghar jā rahī hai"] * (n // 2),
        2,
        10,
    )
    yield from cases(
        hindi, "[it.parse_one(s) for s in x]", it="parse.KarakaParser(parse.KarakaGrammar.hindi())"
    )


def treebanks():
    graphs = "[parse.DependencyGraph(g) for g in x]"
    yield from cases(GRAPHS, graphs)
    yield from cases(
        GRAPHS,
        "[g.tree() for g in it]",
        "[list(g.triples()) for g in it]",
        "[g.to_conll(4) for g in it]",
        "[parse.oracle(g, 'swap') for g in it]",
        it=graphs,
    )
    yield from cases(
        GRAPHS.at(1, 5),
        "parse.TransitionParser.train(it, epochs=2)",
        it=graphs,
        nltk=None,
        fastnltk=None,
    )
    spacy = (
        "[it(spacy.tokens.Doc(spacy_english().vocab, s)) for s in x]",
        "spacy_only('tok2vec', 'parser')",
    )
    yield from cases(
        TOKEN_LISTS.at(1, 10),
        "[it.parse_one(s) for s in x]",
        it="parse.MaltParser()",
        nltk=None,
        fastnltk=None,
        spacy=spacy,
    )
    yield from cases(
        TAGGED,
        "list(it.parse_sents(x))",
        it="parse.TransitionParser.train(analysed()[-50:], tag='xpos', epochs=2)",
        nltk=None,
        fastnltk=None,
    )
    yield from cases(TREES, "[parse.to_dependencies(t) for t in x]")
    yield from cases(TREES, "parse.$.train(x)", each="TreebankParser DOPParser Frames")
    few = TREES.at(3, 4)
    yield from cases(
        few,
        "parse.LexicalisedParser.train(x)",
        "parse.Reranker.train(x, base='pcfg', k=3, folds=2, epochs=1)",
        "parse.DOP1.train(x, depth=2)",
    )
    yield from cases(
        SHORT,
        "[it.parse_one(s) for s in x]",
        it="parse.$.train(trees()[:200])",
        each="TreebankParser DOPParser LexicalisedParser",
    )
    yield from cases(
        SHORT,
        "[it.parse_one(s) for s in x]",
        it="parse.Reranker.train(trees()[:30], base='pcfg', k=5, folds=2, epochs=1)",
    )
    yield from cases(SHORT, "parse.self_train(trees()[:30], x)")
    quadruples = slices("cases", attachments, 2, 200)
    yield from cases(quadruples, "parse.PPAttacher.train(x)")
    yield from cases(
        quadruples,
        "[it.classify(*case[:4]) for case in x]",
        it="parse.PPAttacher.train(attachments()[:2000])",
    )
