"""A feature grammar's rules as graphs for the unifier."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from syntagma.featstruct import TYPE
from syntagma.featstruct.codec import Codec
from syntagma.grammar.symbols import FeatStructNonterminal, Nonterminal

if TYPE_CHECKING:
    from syntagma.grammar.cfg import CFG

MOTHER = 0  # In a rule's graph, this feature holds its left, and feature i + 1 its i-th symbol.


class RuleGraphs:
    def __init__(self, grammar: CFG) -> None:
        self.codec = Codec()
        productions = grammar.productions()
        for position in range(max(map(len, productions), default=0) + 2):
            self.codec.feature(position)
        self.graphs = [
            self.codec.encode({
                position: as_structure(symbol)
                for position, symbol in enumerate([rule.lhs(), *rule.rhs()])
                if isinstance(symbol, Nonterminal)
            })
            for rule in productions
        ]  # fmt: skip
        self.start = self.codec.encode(as_structure(grammar.start()))

    @staticmethod
    def of(grammar: CFG) -> RuleGraphs:
        return grammar.compiled("graphs", lambda: RuleGraphs(grammar))


def as_structure(symbol: Nonterminal) -> Any:
    return symbol if isinstance(symbol, dict) else FeatStructNonterminal({TYPE: symbol.symbol()})
