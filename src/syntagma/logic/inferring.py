"""Finding the types of terms by unification."""

from functools import lru_cache, reduce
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
    BasicType,
    ComplexType,
    IllegalTypeException,
    InconsistentTypeHierarchyException,
    Signature,
    Type,
    TypeException,
    read_type,
)

MOST_ARGUMENTS = 100
_BASIC = {"e": ENTITY_TYPE, "v": EVENT_TYPE, "t": TRUTH_TYPE, "?": ANY_TYPE}
_INDIVIDUALS = ("e", "v")  # An event can stand wherever an individual can.
_FORMULAS = (terms.BinaryExpression, terms.NegatedExpression, terms.QuantifiedExpression)

# While types are inferred, a basic one is its letter and a function's is a pair. An unknown one is
# a list, which is empty until it holds the type that it was found to be.
_Kind = Any


def _found(kind: _Kind) -> _Kind:
    while type(kind) is list and kind:
        kind = kind[0]
    return kind


def _opened(kind: Type) -> _Kind:
    if isinstance(kind, ComplexType):
        return _opened(kind.first), _opened(kind.second)
    return [] if kind == ANY_TYPE else str(kind)


def _solved(kind: _Kind) -> _Kind:
    """Return a kind with `?` for each unknown, so that it can be a key."""
    while type(kind) is list:
        kind = kind[0] if kind else "?"
    return (_solved(kind[0]), _solved(kind[1])) if type(kind) is tuple else kind


@lru_cache(1 << 10)
def _type(solved: _Kind) -> Type:
    """Most names have one of a few types."""
    if type(solved) is tuple:
        return ComplexType(*map(_type, solved))
    return _BASIC.get(solved) or BasicType(solved)


def _closed(kind: _Kind) -> Type:
    return _type(_solved(kind))


def _occurs(unknown: _Kind, kind: _Kind) -> bool:
    if type(kind := _found(kind)) is tuple:
        return _occurs(unknown, kind[0]) or _occurs(unknown, kind[1])
    return kind is unknown


def _unify(first: _Kind, second: _Kind) -> bool:
    if (first := _found(first)) is (second := _found(second)):
        return True
    if type(second) is list:
        first, second = second, first
    if type(first) is list:
        if type(second) is not tuple or not _occurs(first, second):
            first.append(second)
        return bool(first)
    if type(first) is tuple and type(second) is tuple:
        return _unify(first[0], second[0]) and _unify(first[1], second[1])
    return bool(first == second or (first in _INDIVIDUALS and second in _INDIVIDUALS))


class _Inference:
    def __init__(self, roots: list[Expression], signature: Signature | None) -> None:
        self._given = {
            terms.name_of(name): kind if isinstance(kind, Type) else read_type(kind)
            for name, kind in terms.table(signature or ()).items()
        }
        self._applied = set[str]().union(*[nodes.names_in(root, True) for root in roots])
        self._scope: dict[str, _Kind] = {}
        self.uses: list[tuple[str, _Kind]] = []  # Each name, from left to right.
        self.types = [self._infer(root) for root in roots]
        for name, kind in self.uses:
            if type(kind) is list and not (kind := _found(kind)) and not nodes.sort_of(name):
                kind.append("e")

    def _new(self, name: str) -> _Kind:
        if name in self._given:
            return _opened(self._given[name])
        if name not in self._applied and (sort := nodes.sort_of(name)) in (1, 2):
            return _INDIVIDUALS[sort - 1]
        return "t" if name in ("True", "False") else []

    def _name(self, term: Expression) -> _Kind:
        if (kind := self._scope.get(term.name)) is None:
            kind = self._scope[term.name] = self._new(term.name)
        if term._declared is not None:
            self._expect(term, kind, _opened(term._declared))
        self.uses.append((term.name, kind))
        return kind

    def _expect(self, term: Expression, kind: _Kind, wanted: _Kind) -> None:
        if type(kind) is list and not kind and type(wanted) is str:  # As most are.
            kind.append(wanted)
        elif kind is not wanted and not _unify(kind, wanted):
            head = term.parts[0] if term.kind == nodes.APPLY else term
            is_open = head.name and nodes.sort_of(head.name) not in (1, 2)
            error = InconsistentTypeHierarchyException if is_open else IllegalTypeException
            raise error(f"{term} is of type {_closed(kind)}, where {_closed(wanted)} is needed")

    def _infer(self, term: Expression) -> _Kind:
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
            self._expect(term.parts[index], kinds[index], kinds[0] if are_alike else "t")
        return "e" if are_alike and not is_equation else "t"

    def _binding(self, term: Expression) -> _Kind:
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
            self._expect(part, kind, "t")
        return variables[0] if isinstance(term, terms.IotaExpression) else "t"

    def _result(self, term: Expression, kinds: list[_Kind]) -> _Kind:
        function, result = term.parts[0], kinds[0]
        for index in range(1, len(kinds)):
            kind, known = kinds[index], _found(result)
            if type(known) is tuple:
                fits, result = known[0] is kind or _unify(known[0], kind), known[1]
            elif fits := type(known) is list and (type(kind) is str or not _occurs(known, kind)):
                known.append((kind, result := []))
            if not fits:
                error = InconsistentTypeHierarchyException if function.name else TypeException
                raise error(
                    f"in {term}, {function} is of type {_closed(kinds[0])}, "
                    f"and cannot take {term.parts[index]} of type {_closed(kind)}"
                )
        return result


def _check_arity(count: int) -> None:
    if count > MOST_ARGUMENTS:
        raise LimitError(f"a function of over {MOST_ARGUMENTS} arguments is given no type")


def type_of(term: Expression) -> Type:
    return TRUTH_TYPE if isinstance(term, _FORMULAS) else _closed(_Inference([term], None).types[0])


def typecheck(expressions: terms.Formulas, signature: Signature | None = None) -> dict[str, Type]:
    """Return the type of each name. A free name must have one type in all the terms.

    >>> typecheck(["see(x,sam)", "-see(sam,y)"])["see"]
    <e,<e,t>>
    """
    uses = _Inference([*map(terms.as_expression, terms.listed(expressions))], signature).uses
    return {name: _closed(kind) for name, kind in dict(uses).items()}


def with_types(term: Expression, signature: Signature | None) -> Expression:
    """Return a term whose names know their types, so that each part has its `type`."""
    uses = iter(_Inference([term], signature).uses)

    def typed(part: Expression) -> Expression:
        if part.kind == nodes.NAME:
            return nodes.leaf(part.name, _closed(next(uses)[1]))  # type: ignore[no-any-return]
        return part.rebuilt(*map(typed, part.parts))

    return typed(term)
