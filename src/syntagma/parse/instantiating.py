"""Feature parsers that give each use of a rule its own `@x` variables."""

from typing import Any

from syntagma.featstruct.instances import marked
from syntagma.grammar import FeatureGrammar
from syntagma.grammar.rule_graphs import RuleGraphs
from syntagma.parse._kernels.features import State
from syntagma.parse.api import Parser
from syntagma.parse.featurechart import FeatureChartParser, FeatureEarleyChartParser


class InstantiatingParser(FeatureChartParser):
    """Gives each phrase its own variable for each `@x` of its rule, as Cooper storage needs."""

    def _starts(self, tokens: list[Any]) -> list[State]:
        productions, rules = self._grammar.productions(), self._grammar.analysis.rules
        has_some = self._grammar.compiled("@", lambda: ["@" in repr(x) for x in productions])
        starts = []
        for position, state in enumerate(super()._starts(tokens)):
            items = [(i, 0, marked(g, position) if has_some[i] else g) for i, _, g in state.items]
            starts.append(State(0, tuple(items), rules))
        return starts


class InstantiatingEarleyParser(InstantiatingParser, FeatureEarleyChartParser):
    """The same, with prediction."""


_INSTANTIATING = {
    FeatureChartParser: InstantiatingParser,
    FeatureEarleyChartParser: InstantiatingEarleyParser,
}


def suited_parser(kind: Any, grammar: Any, **options: Any) -> Parser:
    """Make a parser of this `kind`, or its like that instantiates if the grammar needs that."""
    is_for_features = kind in _INSTANTIATING and isinstance(grammar, FeatureGrammar)
    if is_for_features and RuleGraphs.of(grammar).codec.has_instances:
        kind = _INSTANTIATING[kind]
    return kind(grammar, **options)  # type: ignore[no-any-return]
