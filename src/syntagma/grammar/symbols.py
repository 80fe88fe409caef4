"""Symbols and rules. Any symbol that is not a `Nonterminal` is a terminal."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.featstruct import TYPE, FeatStruct


class Nonterminal:
    """A category, which is never equal to a word of the same spelling."""

    def __init__(self, symbol: Hashable) -> None:
        self._symbol = symbol

    def symbol(self) -> Any:
        """Return the label that the category has in a tree."""
        return self._symbol

    def __eq__(self, other: object) -> bool:
        return type(other) is Nonterminal and self._symbol == other._symbol

    def __hash__(self) -> int:
        return hash(self._symbol)

    def __lt__(self, other: Nonterminal) -> bool:
        return str(self) < str(other)

    def __truediv__(self, other: Nonterminal) -> Nonterminal:
        return Nonterminal(f"{self}/{other}")

    def __repr__(self) -> str:
        return self._symbol if isinstance(self._symbol, str) else repr(self._symbol)


class FeatStructNonterminal(FeatStruct, Nonterminal):
    """A category with features, such as `NP[NUM=sg]`. It is its own label in a tree."""

    def symbol(self) -> FeatStructNonterminal:
        return self

    def __hash__(self) -> int:  # type: ignore[override]
        if not self._frozen:
            self.freeze()
        return super().__hash__()

    __str__ = FeatStruct.__repr__


def nonterminals(symbols: str) -> list[Nonterminal]:
    """Return a category for each name in a list with commas or spaces between them."""
    return [*map(Nonterminal, symbols.replace(",", " ").split())]


def is_nonterminal(symbol: object) -> bool:
    return isinstance(symbol, Nonterminal)


def is_terminal(symbol: object) -> bool:
    return not isinstance(symbol, Nonterminal)


def backbone(symbol: Any) -> Any:
    """Return a symbol without its features."""
    return Nonterminal(symbol.get(TYPE, "")) if isinstance(symbol, FeatStruct) else symbol


class Production:
    """A rule.

    >>> Production(Nonterminal("PP"), ["to", Nonterminal("NP")])
    PP -> 'to' NP
    """

    __slots__ = ("_lhs", "_rhs")

    def __init__(self, lhs: Nonterminal, rhs: Iterable[Any]) -> None:
        if isinstance(rhs, str) or not isinstance(lhs, Nonterminal):
            cause = "a rule has a Nonterminal on its left, and a list of symbols on its right"
            raise ArgumentTypeError(cause)
        self._lhs, self._rhs = lhs, tuple(rhs)

    def lhs(self) -> Nonterminal:
        return self._lhs

    def rhs(self) -> tuple[Any, ...]:
        return self._rhs

    def is_lexical(self) -> bool:
        return any(map(is_terminal, self._rhs))

    def is_nonlexical(self) -> bool:
        return not self.is_lexical()

    def __len__(self) -> int:
        return len(self._rhs)

    def _key(self) -> tuple[Any, ...]:
        return self._lhs, self._rhs

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Production) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self._lhs, self._rhs))

    def __lt__(self, other: Production) -> bool:
        return repr(self) < repr(other)

    def __repr__(self) -> str:
        return f"{self._lhs!r} -> {' '.join(map(repr, self._rhs))}"

    def dotted(self, dot: int) -> str:
        """Return the rule with a dot after `dot` symbols."""
        symbols = [*map(repr, self._rhs)]
        return " ".join([repr(self._lhs), "->", *symbols[:dot], "•", *symbols[dot:]])


class ProbabilisticProduction(Production):
    __slots__ = ("_prob",)

    def __init__(self, lhs: Nonterminal, rhs: Iterable[Any], *, prob: float) -> None:
        Production.__init__(self, lhs, rhs)
        if not 0 <= prob < math.inf:
            raise ArgumentError(f"a rule's probability cannot be {prob}")
        self._prob = prob

    def prob(self) -> float:
        return self._prob

    def logprob(self) -> float:
        """Return the logarithm of the probability, to base 2."""
        return math.log2(self._prob) if self._prob else -math.inf

    def _key(self) -> tuple[Any, ...]:
        return self._lhs, self._rhs, self._prob

    __hash__ = Production.__hash__

    def __repr__(self) -> str:
        return f"{super().__repr__()} [{'1.0' if self._prob == 1 else format(self._prob, 'g')}]"


def category_of(label: Any) -> Nonterminal:
    """Return the category that a tree's label stands for."""
    if type(label) is str:
        return _named(label)
    return label if isinstance(label, Nonterminal) else Nonterminal(label)


_named = lru_cache(4096)(Nonterminal)  # A treebank's many rules then share a few objects.
