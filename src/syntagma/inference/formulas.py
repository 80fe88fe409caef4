"""First-order formulas as nested tuples, which are quick to hash and to take apart.

A term is a bound variable's name, or `(name, *arguments)`. A formula is one of

    (ATOM, name, terms)    (NOT, formula)    (AND | OR | IMP | IFF, parts)
    (ALL | EXISTS, variables, body, levels)

Truth is an empty AND and falsity an empty OR. For each of the body's `conjuncts`, `levels` holds
how many of the variables need values before it can be tested.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from syntagma import logic
from syntagma.logic import Expression

Term = Any
Formula = tuple[Any, ...]

ATOM, NOT, AND, OR, IMP, IFF, ALL, EXISTS = range(8)
EQUALS = ""  # As a predicate. No symbol of a user's has this name.
FALSITY: Formula = (OR, ())


class Symbol(NamedTuple):
    """One name may be several symbols, as in `P & P(x) & P(x,y)`."""

    name: str
    arity: int
    is_predicate: bool


def conjuncts(formula: Formula, wanted: bool) -> list[tuple[Formula, bool]]:
    """Return the parts, each with the value that it must have for the whole to have `wanted`."""
    kind = formula[0]
    if kind == NOT:
        return conjuncts(formula[1], not wanted)
    if kind == (AND if wanted else OR):
        return [each for part in formula[1] for each in conjuncts(part, wanted)]
    if kind == IMP and not wanted:
        return conjuncts(formula[1][0], True) + conjuncts(formula[1][1], False)
    return [(formula, wanted)]


def quantified(kind: int, variables: tuple[str, ...], body: Formula) -> Formula:
    places = {name: number for number, name in enumerate(variables, 1)}
    levels = [_level(part, places) for part, _ in conjuncts(body, kind == EXISTS)]
    return kind, variables, body, tuple(levels)


def _atoms(formula: Formula) -> list[Formula]:
    parts = [formula]
    for each in parts:
        if (kind := each[0]) != ATOM:
            parts += [each[1]] if kind == NOT else [each[2]] if kind >= ALL else each[1]
    return [each for each in parts if each[0] == ATOM]


def predicates(formula: Formula) -> set[str]:
    return {atom[1] for atom in _atoms(formula)}


def _level(formula: Formula, places: dict[str, int]) -> int:
    level, terms = 0, [term for atom in _atoms(formula) for term in atom[2]]
    for term in terms:
        if type(term) is tuple:
            terms += term[1:]
        else:
            level = max(level, places.get(term, 0))
    return level


def has_quantifier(formula: Formula) -> bool:
    kind = formula[0]
    if kind == NOT:
        return has_quantifier(formula[1])
    return bool(kind >= ALL or (kind != ATOM and any(map(has_quantifier, formula[1]))))


def instance(formula: Formula, values: Mapping[str, Term]) -> Formula:
    """Put ground terms in place of variables. No binder hides another, so none is captured."""
    kind = formula[0]
    if kind == ATOM:
        return ATOM, formula[1], tuple([_filled(term, values) for term in formula[2]])
    if kind == NOT:
        return NOT, instance(formula[1], values)
    if kind >= ALL:
        return kind, formula[1], instance(formula[2], values), formula[3]
    return kind, tuple([instance(part, values) for part in formula[1]])


def _filled(term: Term, values: Mapping[str, Term]) -> Term:
    if type(term) is not tuple:
        return values.get(term, term)
    return (term[0], *[_filled(each, values) for each in term[1:]]) if len(term) > 1 else term


class Writer:
    """Turns tuples back into expressions, and names their symbols and variables as it is told."""

    def __init__(
        self, symbol: Callable[[Symbol], str], variable: Callable[[Any], str] = str
    ) -> None:
        self._symbol, self._variable = symbol, variable

    def term(self, term: Term, is_predicate: bool = False) -> Expression:
        if type(term) is not tuple:
            return logic.VariableExpression(self._variable(term))
        arguments = [self.term(each) for each in term[1:]]
        if term[0] == EQUALS:
            return logic.EqualityExpression(*arguments)
        name = logic.VariableExpression(self._symbol(Symbol(term[0], len(arguments), is_predicate)))
        return name(*arguments) if arguments else name

    def formula(self, formula: Formula) -> Expression:
        kind = formula[0]
        if kind == ATOM:
            return self.term((formula[1], *formula[2]), is_predicate=True)
        if kind == NOT:
            return -self.formula(formula[1])
        if kind >= ALL:
            binder = logic.AllExpression if kind == ALL else logic.ExistsExpression
            return binder(list(formula[1]), self.formula(formula[2]))
        parts = [self.formula(part) for part in formula[1]]
        if kind in (AND, OR):
            return (logic.conjunction if kind == AND else logic.disjunction)(parts)
        return (logic.ImpExpression if kind == IMP else logic.IffExpression)(*parts)
