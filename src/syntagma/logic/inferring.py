"""Finding the types of terms by unification."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from syntagma.core.errors import LimitError
from syntagma.logic import terms
from syntagma.logic._kernels import nodes
from syntagma.logic.boxes import PossibleAntecedents, Proposition
from syntagma.logic.terms import Expression
from syntagma.logic.types import (
    ANY_TYPE,
    ENTITY_TYPE,
    EVENT_TYPE,
    TRUTH_TYPE,
    ComplexType,
    IllegalTypeException,
    InconsistentTypeHierarchyException,
    Signature,
    Type,
    TypeException,
    read_type,
)

MOST_ARGUMENTS = 100
_INDIVIDUALS = (ENTITY_TYPE, EVENT_TYPE)  # An event can stand wherever an individual can.
_FORMULAS = (terms.BinaryExpression, terms.NegatedExpression, terms.QuantifiedExpression)


class _Unknown:
    """While they are inferred, types are these, basic types, and pairs for functions."""

    value: Any = None


def _found(kind: Any) -> Any:
    while isinstance(kind, _Unknown) and kind.value is not None:
        kind = kind.value
    return kind


def _opened(kind: Type) -> Any:
    if isinstance(kind, ComplexType):
        return _opened(kind.first), _opened(kind.second)
    return _Unknown() if kind == ANY_TYPE else kind


def _closed(kind: Any) -> Type:
    if isinstance(kind := _found(kind), tuple):
        return ComplexType(*map(_closed, kind))
    return ANY_TYPE if isinstance(kind, _Unknown) else kind


def _occurs(unknown: _Unknown, kind: Any) -> bool:
    if isinstance(kind := _found(kind), tuple):
        return _occurs(unknown, kind[0]) or _occurs(unknown, kind[1])
    return kind is unknown


def _unify(first: Any, second: Any) -> bool:
    if first is second or (first := _found(first)) is (second := _found(second)):
        return True
    if isinstance(second, _Unknown):
        first, second = second, first
    if isinstance(first, _Unknown):
        if type(second) is not tuple or not _occurs(first, second):
            first.value = second
        return first.value is not None
    if isinstance(first, tuple) and isinstance(second, tuple):
        return _unify(first[0], second[0]) and _unify(first[1], second[1])
    return bool(first == second or (first in _INDIVIDUALS and second in _INDIVIDUALS))


class _Inference:
    def __init__(self, roots: list[Expression], signature: Signature | None) -> None:
        self._given = {
            terms.name_of(name): kind if isinstance(kind, Type) else read_type(kind)
            for name, kind in (signature or {}).items()
        }
        self._applied = set[str]().union(*[nodes.names_in(root, True) for root in roots])
        self._scope: dict[str, Any] = {}
        self.uses: list[tuple[str, Any]] = []  # Each name, from left to right.
        self.types = [self._infer(root) for root in roots]
        for name, kind in self.uses:
            if isinstance(_found(kind), _Unknown) and not nodes.sort_of(name):
                _unify(kind, ENTITY_TYPE)

    def _new(self, name: str) -> Any:
        if name in self._given:
            return _opened(self._given[name])
        if nodes.sort_of(name) in (1, 2) and name not in self._applied:
            return _INDIVIDUALS[nodes.sort_of(name) - 1]
        return TRUTH_TYPE if name in ("True", "False") else _Unknown()

    def _name(self, term: Expression) -> Any:
        if (kind := self._scope.get(term.name)) is None:
            kind = self._scope[term.name] = self._new(term.name)
        if term._declared is not None:
            self._expect(term, kind, _opened(term._declared))
        self.uses.append((term.name, kind))
        return kind

    def _expect(self, term: Expression, kind: Any, wanted: Any) -> None:
        if kind is not wanted and not _unify(kind, wanted):
            head = term.parts[0] if term.kind == nodes.APPLY else term
            is_open = head.name and nodes.sort_of(head.name) not in (1, 2)
            error = InconsistentTypeHierarchyException if is_open else IllegalTypeException
            raise error(f"{term} is of type {_closed(kind)}, where {_closed(wanted)} is needed")

    def _infer(self, term: Expression) -> Any:
        if term.kind == nodes.NAME:
            return self._name(term)
        if term.bound:
            return self._binding(term)
        kinds = [*map(self._infer, term.parts)]
        if term.kind == nodes.APPLY:
            _check_arity(len(kinds) - 1)
            return self._result(term, kinds)
        is_equation = isinstance(term, terms.EqualityExpression)
        are_alike = is_equation or isinstance(term, PossibleAntecedents)
        for index in range(isinstance(term, Proposition), len(kinds)):
            self._expect(term.parts[index], kinds[index], kinds[0] if are_alike else TRUTH_TYPE)
        return ENTITY_TYPE if are_alike and not is_equation else TRUTH_TYPE

    def _binding(self, term: Expression) -> Any:
        outer = {name: self._scope.get(name) for name in term.bound}
        variables = [*map(self._new, term.bound)]
        self._scope.update(zip(term.bound, variables, strict=True))
        kinds = [*map(self._infer, term.parts)]
        if term.kind != nodes.BOX:  # Referents may be used after their box.
            self._scope.update(outer)
        if term.kind == nodes.LAMBDA:
            _check_arity(len(variables))
            return reduce(lambda result, each: (each, result), reversed(variables), kinds[0])
        for part, kind in zip(term.parts, kinds, strict=True):
            self._expect(part, kind, TRUTH_TYPE)
        return variables[0] if isinstance(term, terms.IotaExpression) else TRUTH_TYPE

    def _result(self, term: Expression, kinds: list[Any]) -> Any:
        function, result = term.parts[0], kinds[0]
        for argument, kind in zip(term.parts[1:], kinds[1:], strict=True):
            if type(result := _found(result)) is tuple:
                fits, result = _unify(result[0], kind), result[1]
            else:
                fits = _unify(result, (kind, result := _Unknown()))
            if not fits:
                error = InconsistentTypeHierarchyException if function.name else TypeException
                raise error(
                    f"in {term}, {function} is of type {_closed(kinds[0])}, "
                    f"and cannot take {argument} of type {_closed(kind)}"
                )
        return result


def _check_arity(count: int) -> None:
    if count > MOST_ARGUMENTS:
        raise LimitError(f"a function of over {MOST_ARGUMENTS} arguments is given no type")


def type_of(term: Expression) -> Type:
    return TRUTH_TYPE if isinstance(term, _FORMULAS) else _closed(_Inference([term], None).types[0])


def typecheck(
    expressions: Iterable[Expression | str], signature: Signature | None = None
) -> dict[str, Type]:
    """Return the type of each name. A free name must have one type in all the terms.

    >>> typecheck(["see(x,sam)", "-see(sam,y)"])["see"]
    <e,<e,t>>
    """
    uses = _Inference([*map(terms.as_expression, expressions)], signature).uses
    return {name: _closed(kind) for name, kind in dict(uses).items()}


def with_types(term: Expression, signature: Signature | None) -> Expression:
    """Return a term whose names know their types, so that each part has its `type`."""
    uses = iter(_Inference([term], signature).uses)

    def typed(part: Expression) -> Expression:
        if part.kind == nodes.NAME:
            return nodes.leaf(part.name, _closed(next(uses)[1]))  # type: ignore[no-any-return]
        return part.rebuilt(*map(typed, part.parts))

    return typed(term)
