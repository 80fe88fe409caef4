"""A filled chart, as NLTK's `chart_parse` gives it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from syntagma.core.errors import ArgumentError
from syntagma.parse.api import Parser, Tokens
from syntagma.parse.steps import ChartStep
from syntagma.tree import Tree


class Chart:
    """The edges that a parser found for a sentence, each with the step that first derived it."""

    def __init__(self, parser: Parser, tokens: list[Any]) -> None:
        self._parser, self._tokens = parser, tokens

    @cached_property
    def _edges(self) -> list[ChartStep]:
        firsts: dict[int, ChartStep] = {}
        for step in self._parser.steps(self._tokens):
            firsts.setdefault(step.number, step)
        return list(firsts.values())

    def edges(self) -> list[ChartStep]:
        return list(self._edges)

    def num_edges(self) -> int:
        return len(self._edges)

    def leaves(self) -> list[Any]:
        return list(self._tokens)

    def parses(self, root: Any) -> Iterator[Tree]:
        """Return the trees. `root` is the grammar's start symbol."""
        if root != (start := self._parser.grammar().start()):
            raise ArgumentError(f"the chart was filled for {start}, not for {root}")
        return iter(self._parser.forest(self._tokens))

    def __repr__(self) -> str:
        return repr(self._parser.steps(self._tokens))


class EdgeParser(Parser):
    """A parser whose steps are the edges of a chart."""

    def chart_parse(self, tokens: Tokens) -> Chart:
        return Chart(self, self._checked(tokens))
