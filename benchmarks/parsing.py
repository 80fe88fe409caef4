"""Grammars and parsers beside NLTK's, and the LR parser beside Lark's."""

import random
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import lark
import nltk
from nltk.parse import chart, earleychart, featurechart
from timing import HEADER, Comparison, compare, seconds

import syntagma as sg

TOY = (Path(__file__).parents[1] / "examples/grammars/english.cfg").read_text("utf-8")
CHARTS = (
    chart.LeftCornerChartParser,
    chart.BottomUpLeftCornerChartParser,
    earleychart.IncrementalLeftCornerChartParser,
)
FEATURE_CHARTS = (featurechart.FeatureBottomUpLeftCornerChartParser,)
SUMS = "E -> E '+' T | T; T -> T '*' F | F; F -> '(' E ')' | 'x'"
LARK_SUMS = 'e: e "+" t | t\nt: t "*" f | f\nf: "(" e ")" | "x"'


def _text(name: str) -> str:
    return sg.data.find(f"grammars/large_grammars/{name}").read_text("latin-1")


def _sentences(name: str, parser: sg.parse.Parser) -> list[list[str]]:
    lines = [line for line in _text(f"{name}_sentences.txt").splitlines() if line[:1].isdigit()]
    listed = (line.partition(":")[2].split() for line in lines)
    return [tokens for tokens in listed if all(token in parser.words for token in tokens)]


def _unhurried(parser):
    """Lift the deadline that NLTK puts on a parse."""
    parser._max_time = None
    return parser


def _against(task, ours, peers, sentences, **details) -> Comparison:
    """The peers are so slow that they run once, and we take the best of five."""

    def run(parse):
        return seconds(lambda: [parse(tokens) for tokens in sentences])

    times = {name: run(parse) for name, parse in peers.items()}
    fastest = min(times, key=times.__getitem__)
    own = min(run(ours) for _ in range(5))
    return Comparison(task, own, fastest, times[fastest], amount=len(sentences), **details)


def large_grammars() -> Iterator[Comparison]:
    """NLTK only fills its chart. We also prune the forest and count its trees."""
    for name, file, kind, charts, step, target in [
        ("ATIS", "atis.cfg", "CFG", CHARTS, 1, 200),
        ("CommandTalk", "commandtalk.cfg", "CFG", CHARTS, 1, 200),
        ("Alvey", "alvey.fcfg", "FeatureGrammar", FEATURE_CHARTS, 25, 30),
    ]:
        text = _text(file)
        read, their_read = (getattr(m.grammar, kind).fromstring for m in (sg, nltk))
        yield compare(
            f"Loading {name} and making its parser",
            lambda read=read, text=text: sg.parse.parser_for(read(text)),
            {"NLTK": partial(their_read, text)},
            rounds=3,
            target=1,
        )
        ours, grammar = sg.parse.parser_for(read(text)), their_read(text)
        peers = {f"NLTK's {c.__name__}": _unhurried(c(grammar)).chart_parse for c in charts}
        yield _against(
            f"{name}, a sentence",
            lambda tokens, ours=ours: ours.forest(tokens).count(),
            peers,
            _sentences(name.lower(), ours)[::step],
            target=target,
        )


def treebank() -> tuple[sg.PCFG, nltk.PCFG, list[list[str]]]:
    """Return the grammar of NLTK's sample of the Penn Treebank, for each, and its sentences."""
    files = sorted(sg.data.find("corpora/treebank/combined").glob("*.mrg"))
    trees = [t[0] for file in files for t in nltk.Tree.fromstring(f"({file.read_text()})")]
    theirs = nltk.induce_pcfg(nltk.Nonterminal("S"), [r for t in trees for r in t.productions()])
    rules = [rule for tree in trees for rule in sg.Tree.fromstring(str(tree)).productions()]
    sentences = [tree.leaves() for tree in trees if tree.label() == "S"]
    return sg.induce_pcfg(sg.Nonterminal("S"), rules), theirs, sentences


def viterbi() -> Iterator[list[str]]:
    grammar, theirs, sentences = treebank()
    ours = sg.ViterbiParser(grammar)
    peers = {"NLTK": _unhurried(nltk.ViterbiParser(theirs)).parse_one}
    short = [tokens for tokens in sentences if len(tokens) == 15][:3]
    yield _against("Treebank PCFG, 15 words", ours.parse_one, peers, short, target=3000).cells()
    long = next(tokens for tokens in sentences if len(tokens) == 40)
    elapsed = seconds(partial(ours.parse_one, long))
    tracemalloc.start()
    ours.parse_one(long)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield [
        "Treebank PCFG, 40 words",
        f"{1000 * elapsed:.3g} ms, {peak / 1e6:.0f} MB",
        "",
        "",
        "100 MB",
    ]


def toy() -> Iterator[Comparison]:
    tokens = "I saw a bird on the roof".split()
    ours, theirs = sg.CFG.fromstring(TOY), nltk.CFG.fromstring(TOY)

    def run(parser):
        return lambda: [list(parser.parse(tokens)) for _ in range(200)]

    peers = {f"NLTK's {c.__name__}": run(c(theirs)) for c in CHARTS}
    yield compare(
        "A toy grammar, all trees", run(sg.ChartParser(ours)), peers, target=1, amount=200
    )

    def whole(m):
        return lambda: [list(m.ChartParser(m.CFG.fromstring(TOY)).parse(tokens)) for _ in range(50)]

    task = "A toy grammar, from its text to all trees"
    yield compare(task, whole(sg), {"NLTK": whole(nltk)}, target=1, amount=50)


def _sum(length: int) -> list[str]:
    rng, tokens = random.Random(0), ["x"]
    while len(tokens) < length:
        tokens += [rng.choice("+*"), *rng.choice(["x", "x", "(x+x)", "(x*(x+x))"])]
    return tokens


class _Lexed(lark.lexer.Lexer):
    """Hands Lark tokens that are already made, so that it is timed on parsing alone."""

    def __init__(self, configuration):
        pass

    def lex(self, tokens):
        return iter(tokens)


def lr() -> Iterator[Comparison]:
    ours = sg.parse.LRParser(sg.CFG.fromstring(SUMS))
    options = {"start": "e", "parser": "lalr", "keep_all_tokens": True}
    lexer, theirs = lark.Lark(LARK_SUMS, **options), lark.Lark(LARK_SUMS, lexer=_Lexed, **options)
    for length in (10_000, 100_000, 1_000_000):
        tokens = _sum(length)
        peers = {"Lark": partial(theirs.parse, list(lexer.lex("".join(tokens))))}
        details = {"rounds": 3, "amount": len(tokens), "unit": "tokens"}
        yield compare(f"LALR, {length:,} tokens", partial(ours.parse_one, tokens), peers, **details)


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (each.cells() for part in (toy, lr, large_grammars) for each in part())
    yield from viterbi()
