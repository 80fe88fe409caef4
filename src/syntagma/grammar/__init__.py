"""Grammars: context-free, probabilistic, with features, and of dependencies."""

from syntagma.grammar.cfg import CFG, PCFG, FeatureGrammar, induce_pcfg, read_grammar
from syntagma.grammar.checks import Finding, chomsky_class, lint
from syntagma.grammar.dependency import DependencyGrammar
from syntagma.grammar.symbols import (
    FeatStructNonterminal,
    Nonterminal,
    ProbabilisticProduction,
    Production,
    is_nonterminal,
    is_terminal,
    nonterminals,
)

__all__ = [
    "CFG",
    "PCFG",
    "DependencyGrammar",
    "FeatStructNonterminal",
    "FeatureGrammar",
    "Finding",
    "Nonterminal",
    "ProbabilisticProduction",
    "Production",
    "chomsky_class",
    "induce_pcfg",
    "is_nonterminal",
    "is_terminal",
    "lint",
    "nonterminals",
    "read_grammar",
]
