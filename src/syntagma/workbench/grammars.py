"""The Grammar lab: faults in a grammar, its parses, and the steps that find them."""

import sys
from decimal import Decimal
from functools import lru_cache
from typing import Any, Literal

from pydantic import Field

from syntagma.grammar import CFG, PCFG, FeatureGrammar, read_grammar
from syntagma.parse import Parser
from syntagma.parse.steps import StackStep as Action
from syntagma.parse.util import ALGORITHMS, READERS, grammar_from, parser_for, tokens_for
from syntagma.sem.scope import meanings_of
from syntagma.tree import Tree
from syntagma.workbench.messages import (
    Answer,
    Line,
    Markup,
    Name,
    Record,
    Request,
    Table,
    Text,
    example,
)
from syntagma.workbench.reasoning import Term

_KINDS = {CFG: "cfg", PCFG: "pcfg", FeatureGrammar: "fcfg"} | {v: k for k, v in READERS.items()}
ALGORITHMS_BY_KIND = {name: [*ALGORITHMS[kind]] for kind, name in _KINDS.items()}

_SOURCE = "grammar"
_SAMPLE = """S -> NP VP
NP -> 'I' | Det N | NP PP
VP -> V NP | VP PP
PP -> P NP
Det -> 'a' | 'the'
N -> 'bird' | 'roof'
V -> 'saw'
P -> 'on'"""
_SENTENCE = "I saw a bird on the roof"


class GrammarRequest(Request):
    model_config = example(grammar=_SAMPLE)

    grammar: Text
    kind: Literal["auto", "cfg", "pcfg", "fcfg", "dep", "rtn", "ccg", "mcfg", "tag"] = "auto"
    """`auto` tells cfg, pcfg and fcfg apart by their notation."""


class Finding(Record):
    kind: str
    symbol: str
    message: str
    fix: str
    line: int | None
    column: int | None
    width: int | None


class Checked(Answer):
    kind: str
    algorithms: list[str]
    """Those that take this grammar. The first is the default."""
    findings: list[Finding]


def check(request: GrammarRequest) -> Checked:
    """Find the faults in a grammar.

    One that cannot be read at all is an error, with its line and column.
    """
    if request.kind in (*READERS, "fcfg"):
        grammar = grammar_from(request.grammar, _SOURCE, request.kind)
    else:
        grammar = read_grammar(request.grammar, source=_SOURCE, strict=False)
    findings = [*map(_finding, grammar.lint())] if hasattr(grammar, "lint") else []
    kind = _KINDS[type(grammar)]
    return Checked(kind=kind, algorithms=ALGORITHMS_BY_KIND[kind], findings=findings)


def _finding(fault: Any) -> Finding:
    place = {name: getattr(fault.place, name, None) for name in ("line", "column", "width")}
    return Finding.model_validate(fault._asdict() | place)


class SentenceRequest(GrammarRequest):
    sentence: Line
    algorithm: Name | None = None

    def parser(self) -> tuple[Parser, str]:
        return _parser(self.grammar, self.kind, self.algorithm)


@lru_cache(4)
def _parser(text: str, kind: str, algorithm: str | None) -> tuple[Parser, str]:
    grammar = grammar_from(text, _SOURCE, kind)
    return parser_for(grammar, algorithm), algorithm or next(iter(ALGORITHMS[type(grammar)]))


class ParseRequest(SentenceRequest):
    model_config = example(grammar=_SAMPLE, sentence=_SENTENCE)

    offset: int = Field(0, ge=0, le=1_000_000)
    """The first tree to build, from 0. The best come first."""
    limit: int = Field(10, ge=0, le=50)


class Parse(Record):
    text: str
    svg: Markup
    probability: float | None
    meanings: list[Term]


class Explanation(Record):
    kind: str
    message: str
    position: int | None
    """The index of the token at fault, or the number of tokens."""
    expected: list[str]
    suggestions: list[str]


class Parses(Answer):
    tokens: list[str]
    algorithm: str
    count: str
    """In digits, since it may be too large for a JSON number, or `infinite`."""
    offset: int
    trees: list[Parse]
    explanation: Explanation | None
    """Why there is no parse."""


def parse(request: ParseRequest) -> Parses:
    """Count a sentence's parses and get a page of them, or learn why there is none."""
    parser, algorithm = request.parser()
    tokens = tokens_for(parser, request.sentence)
    forest = parser.forest(tokens) if all(token in parser.words for token in tokens) else None
    trees = forest.best(request.limit, skip=request.offset) if forest else []
    return Parses(
        tokens=tokens,
        algorithm=algorithm,
        count=_count(forest.count() if forest else 0),
        offset=request.offset,
        trees=[*map(_parse, trees)],
        explanation=None if forest else _explanation(parser, tokens),
    )


def _count(number: float) -> str:
    """`str` refuses a number of over 4,300 digits."""
    return "infinite" if isinstance(number, float) else format(Decimal(number), "f")


def _parse(tree: Tree) -> Parse:
    return Parse(
        text=tree.pformat(sys.maxsize),
        svg=tree.to_svg(),
        probability=tree.prob() if hasattr(tree, "prob") else None,
        meanings=[Term.of(each, drawn=True) for each in meanings_of(tree)],
    )


def _explanation(parser: Parser, tokens: list[str]) -> Explanation:
    why = parser.explain(tokens)
    return Explanation(
        kind=why.kind,
        message=why.message,
        position=why.position,
        expected=[*map(str, why.expected)],
        suggestions=[*why.suggestions],
    )


class StepsRequest(SentenceRequest):
    model_config = example(grammar=_SAMPLE, sentence=_SENTENCE, algorithm="earley", limit=20)

    offset: int = Field(0, ge=0, le=1_000_000)
    limit: int = Field(500, ge=0, le=5000)


class ChartStep(Record):
    number: int
    """An item that is derived again keeps its number."""
    rule: str
    start: int | None
    end: int | None
    item: str
    sources: list[int]


class StackStep(Record):
    action: str
    stack: list[str]
    buffer: list[str]


class Steps(Answer):
    tokens: list[str]
    algorithm: str
    style: Literal["chart", "stack"]
    total: int
    offset: int
    steps: list[ChartStep | StackStep]
    chart: Table | None
    """The CKY triangle or the LR table."""


_steps = lru_cache(1)(Parser.steps)  # The next page is likely to be asked for.


def steps(request: StepsRequest) -> Steps:
    """Get a page of the steps that an algorithm takes."""
    parser, algorithm = request.parser()
    tokens = tokens_for(parser, request.sentence)
    taken = _steps(parser, tuple(tokens))
    return Steps(
        tokens=tokens,
        algorithm=algorithm,
        style="stack" if taken and isinstance(taken[0], Action) else "chart",
        total=len(taken),
        offset=request.offset,
        steps=[*map(_step, taken[request.offset : request.offset + request.limit])],
        chart=Table.of(taken.chart) if taken.chart else None,
    )


def _step(step: Any) -> ChartStep | StackStep:
    if isinstance(step, Action):
        stack, buffer = [*map(str, step.stack)], [*map(str, step.buffer)]
        return StackStep(action=step.action, stack=stack, buffer=buffer)
    return ChartStep(**step._asdict())
