"""Cooper storage: quantifiers wait in a store, and come out in every order."""

from collections.abc import Mapping
from itertools import permutations
from typing import TYPE_CHECKING, Any

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.logic import ApplicationExpression, Expression, LambdaExpression

if TYPE_CHECKING:
    from syntagma.tree import Tree

MOST_QUANTIFIERS = 7


def check_quantifiers(count: int) -> None:
    if count > MOST_QUANTIFIERS:
        raise LimitError(
            f"{count} quantifiers have too many orders; the most is {MOST_QUANTIFIERS}"
        )


def is_store(meaning: object) -> bool:
    return isinstance(meaning, Mapping) and "CORE" in meaning and bool({"STORE", "BO"} & {*meaning})


class CooperStore:
    r"""A `core` formula, and a `store` of binding operators `bo(quantifier, variable)`.

    >>> read = Expression.fromstring
    >>> store = CooperStore({"CORE": read("bark(z)"), "STORE": [read(r"bo(\P.P(fido),z)")]})
    >>> store.s_retrieve()
    >>> store.readings
    [<ApplicationExpression bark(fido)>]
    """

    def __init__(self, featstruct: Mapping[str, Any]) -> None:
        if not is_store(featstruct):
            fix = "Pass the value of SEM from a grammar that stores its quantifiers"
            raise ArgumentError("expected a structure with CORE and STORE", fix=fix)
        self.featstruct = featstruct
        self.core: Expression = featstruct["CORE"]
        self.store = featstruct["STORE" if "STORE" in featstruct else "BO"]
        self.readings: list[Expression] = []

    def _operators(self) -> list[tuple[Expression, str]]:
        stored = sorted(self.store, key=str) if isinstance(self.store, frozenset) else self.store
        pairs = []
        for each in stored:
            if not isinstance(each, ApplicationExpression) or len(each.args) != 2:
                raise ArgumentError(f"the store holds {each}, not bo(quantifier, variable)")
            pairs.append((each.args[0], each.args[1].name))
        if len({variable for _, variable in pairs}) < len(pairs):
            fix = "Parse with load_parser or parser_for, which give each @x a name of its own"
            raise ArgumentError("two stored quantifiers have the same variable", fix=fix)
        check_quantifiers(len(pairs))
        return pairs

    def s_retrieve(self, trace: bool = False) -> None:
        """Fill `readings`. An order that would leave a stored variable free gives none."""
        operators, self.readings = self._operators(), []
        for number, order in enumerate(permutations(operators), 1):
            if trace:
                print(f"Permutation {number}")
            term = self.core
            for quantifier, variable in order:
                term = quantifier(LambdaExpression(variable, term))
                if trace:
                    print("  ", term)
                term = term.simplify()
            if term.unbound().isdisjoint(variable for _, variable in operators):
                self.readings.append(term)

    def __repr__(self) -> str:
        return f"<CooperStore {self.core} with {len(self.store)} stored>"


def parse_with_bindops(sentence: str, grammar: Any = None, trace: int = 0) -> "list[Tree]":
    """Return a sentence's trees, by default under the NLTK book's storage grammar."""
    from syntagma.sem.util import parse_sents

    return parse_sents([sentence], grammar or "grammars/book_grammars/storage.fcfg", trace)[0]
