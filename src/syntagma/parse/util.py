"""Choosing a parser for a grammar."""

from typing import Any

from syntagma import data
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.featstruct.reader import TermParser
from syntagma.grammar import CFG, PCFG, DependencyGrammar, FeatureGrammar, read_grammar
from syntagma.parse import chart
from syntagma.parse.api import Parser
from syntagma.parse.ccg import CCGLexicon, CCGParser
from syntagma.parse.featurechart import FeatureChartParser, FeatureEarleyChartParser
from syntagma.parse.glr import GLRParser
from syntagma.parse.instantiating import suited_parser
from syntagma.parse.lr import LRParser
from syntagma.parse.mcfg import MCFG, MCFGParser
from syntagma.parse.projectivedependencyparser import ProjectiveDependencyParser
from syntagma.parse.recursivedescent import RecursiveDescentParser
from syntagma.parse.rtn import RTN, RTNParser
from syntagma.parse.shiftreduce import ShiftReduceParser
from syntagma.parse.tree_adjoining import TAG, TAGParser
from syntagma.parse.viterbi import InsideChartParser, ViterbiParser
from syntagma.tokenize import word_tokenize, wordpunct_tokenize

_TRUTHS = {"true": True, "false": False}
_CONTEXT_FREE: dict[str, Any] = {
    "left-corner": chart.LeftCornerChartParser,
    "top-down": chart.TopDownChartParser,
    "bottom-up": chart.BottomUpChartParser,
    "earley": chart.EarleyChartParser,
    "cky": chart.CKYParser,
    "recursive-descent": RecursiveDescentParser,
    "shift-reduce": ShiftReduceParser,
    "lr0": lambda grammar, **options: LRParser(grammar, "lr0", **options),
    "slr": lambda grammar, **options: LRParser(grammar, "slr", **options),
    "lalr": LRParser,
    "glr": GLRParser,
}
# The first algorithm of each kind of grammar is its default.
ALGORITHMS: dict[type, dict[str, Any]] = {
    CFG: {**_CONTEXT_FREE, "rtn": lambda cfg, **options: RTNParser(RTN.from_cfg(cfg), **options)},
    PCFG: {"inside": InsideChartParser, "viterbi": ViterbiParser, **_CONTEXT_FREE},
    FeatureGrammar: {"bottom-up": FeatureChartParser, "earley": FeatureEarleyChartParser},
    DependencyGrammar: {"eisner": ProjectiveDependencyParser},
    RTN: {"rtn": RTNParser},
    CCGLexicon: {"ccg": CCGParser},
    MCFG: {"mcfg": MCFGParser},
    TAG: {"tag": TAGParser},
}
READERS: dict[str, Any] = {
    "dep": DependencyGrammar,
    "rtn": RTN,
    "ccg": CCGLexicon,
    "mcfg": MCFG,
    "tag": TAG,
}


def grammar_from(text: str, source: str, kind: str, logic_parser: TermParser | None = None) -> Any:
    """Read a grammar. A `kind` that is not one of ours leaves it to the notation to show."""
    if kind in READERS:
        return READERS[kind].fromstring(text, source=source)
    if kind == "fcfg":
        return FeatureGrammar.fromstring(text, source=source, logic_parser=logic_parser)
    return read_grammar(text, source=source, logic_parser=logic_parser)


def parser_for(grammar: Any, algorithm: str | None = None, **options: Any) -> Parser:
    """Return a parser for any kind of grammar, by the name of its algorithm."""
    known = next((ALGORITHMS[kind] for kind in type(grammar).__mro__ if kind in ALGORITHMS), None)
    if known is None:
        fix = "Read one with read_grammar, or use load_parser for a file"
        raise ArgumentTypeError(f"expected a grammar, but got {type(grammar).__name__}", fix=fix)
    name = str(algorithm or "chart").lower().replace("_", "-").replace(" ", "-")
    name = {"chart": next(iter(known)), "lr": "lalr"}.get(name, name)
    if name not in known:
        cause = f"there is no algorithm {algorithm!r} for a {type(grammar).__name__}"
        raise ArgumentError(cause, fix=choices(name, known))
    return suited_parser(known[name], grammar, **options)


def tokens_for(parser: Parser, text: str) -> list[str]:
    """Split at spaces or, if that leaves fewer unknown words, as `word_tokenize` does."""
    ways = (text.split(), word_tokenize(text), wordpunct_tokenize(text))
    return min(ways, key=lambda tokens: sum(token not in parser.words for token in tokens))


def extract_test_sentences(
    string: str, comment_chars: str = "#%;"
) -> list[tuple[list[str], int | bool | None]]:
    r"""Read a sentence from each line. Before a colon is its number of parses, or true or false.

    >>> extract_test_sentences("# ATIS\n2 : show flights\nfalse: flights show\nhello")
    [(['show', 'flights'], 2), (['flights', 'show'], False), (['hello'], None)]
    """
    found: list[tuple[list[str], int | bool | None]] = []
    for line in string.splitlines():
        if not line or line[0] in comment_chars:
            continue
        mark, colon, rest = line.partition(":")
        expected = None
        if colon:
            mark = mark.strip()
            expected = int(mark) if mark.isdecimal() else _TRUTHS.get(mark.lower())
        if words := (line if expected is None else rest).split():
            found.append((words, expected))
    return found


def load_parser(
    grammar_url: str, trace: int = 0, parser: type[Parser] | None = None, **options: Any
) -> Parser:
    """Return a parser for a grammar's file. `options` are those of `data.load`."""
    grammar = data.load(grammar_url, **options)
    return (
        suited_parser(parser, grammar, trace=trace) if parser else parser_for(grammar, trace=trace)
    )
