"""Values that are not structures, some of which are computed once their variables are bound."""

from collections.abc import Mapping
from typing import Any, Final

from syntagma.logic.terms import Expression, Variable, VariableExpression

TYPE: Final = "*type*"  # The feature that holds `NP` in `NP[NUM=sg]`,
SLASH: Final = "*slash*"  # and the one that holds `NP` in `S/NP`.


def _item(value: object) -> str:
    return f"<{value}>" if isinstance(value, Expression) else str(value)


class FeatureValueTuple(tuple[Any, ...]):
    """A sequence, written `(a, b)`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"({', '.join(map(_item, self))})"


class FeatureValueSet(frozenset[Any]):
    """A set, written `{a, b}`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "{" + (", ".join(sorted(map(_item, self))) or "/") + "}"


class Concatenation(tuple[Any, ...]):
    """Sequences to be joined, written `(?a + ?b)`."""

    def __repr__(self) -> str:
        return f"({'+'.join(map(_item, self))})"


class Union(frozenset[Any]):
    """Sets to be joined, written `{?a + ?b}`."""

    def __repr__(self) -> str:
        return "{" + "+".join(sorted(map(_item, self))) + "}"


_COLLECTIONS: Final = (FeatureValueTuple, FeatureValueSet, Concatenation, Union)
_JOINED: Final[dict[type, type]] = {Concatenation: FeatureValueTuple, Union: FeatureValueSet}


def names_in(value: object) -> frozenset[str]:
    """Return the unbound names of the terms in a value."""
    if isinstance(value, _COLLECTIONS):
        return frozenset[str]().union(*map(names_in, value))
    return value.unbound() if isinstance(value, Expression) else frozenset()


def variables_in(value: object) -> set[Variable]:
    """Return the feature variables in a value."""
    if isinstance(value, Variable):
        return {value}
    if isinstance(value, Expression):
        return {Variable(name) for name in value.unbound() if name.startswith("?")}
    if isinstance(value, _COLLECTIONS):
        return set().union(*map(variables_in, value))
    return set()


def evaluated(value: Any, bindings: Mapping[Variable, Any]) -> Any:
    """Put bound variables' values in, then reduce terms and carry out the joins that can be."""
    if isinstance(value, Variable):
        return bindings.get(value, value)
    if isinstance(value, Expression):
        names = map(Variable, value.unbound())
        terms = {name: _as_term(bindings[name]) for name in names if name in bindings}
        return value.substitute(terms).simplify()
    if not isinstance(value, _COLLECTIONS):
        return value
    items = [evaluated(item, bindings) for item in value]
    result: Any = _JOINED.get(type(value))
    if result is None or any(isinstance(item, Variable) or type(item) in _JOINED for item in items):
        return type(value)(items)
    return result(part for item in items for part in (item if type(item) is result else [item]))


def _as_term(value: object) -> Expression:
    return value if isinstance(value, Expression) else VariableExpression(Variable(str(value)))
