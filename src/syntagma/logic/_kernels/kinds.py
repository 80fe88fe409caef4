"""The types of terms, found by unification."""

from typing import Any

import cython
from cython.cimports.syntagma.logic._kernels.nodes import APPLY, BOX, LAMBDA, NAME, Node, sort_of

from syntagma.core.errors import LimitError
from syntagma.logic import boxes, terms, types
from syntagma.logic._kernels import nodes

MOST_TYPING = 1_000_000  # Visits to parts of types, and 100 more for each symbol of the terms.

_EQUAL = cython.declare(object, terms.EqualityExpression)
_IOTA = cython.declare(object, terms.IotaExpression)
_PROPOSITION = cython.declare(object, boxes.Proposition)
_ANTECEDENTS = cython.declare(object, boxes.PossibleAntecedents)
_DEEPEST = cython.declare(cython.int, nodes.DEEPEST)


@cython.final
@cython.cclass
class Inference:
    """The types of some terms, and of the names in them.

    Until it is `closed`, a type is a kind: the letter of a basic type, the pair of a function's,
    or a list, which is empty while the type is unknown and then holds what it was found to be.
    """

    given: dict[str, Any]
    applied: set[str]
    scope: dict[str, Any]
    uses: list[Any]  # Each name and its kind, from left to right.
    kinds: list[Any]  # Of the terms.
    work: cython.longlong

    def __init__(self, roots: list[Any], given: dict[str, Any]) -> None:
        self.given, self.applied, self.scope, self.uses = given, set(), {}, []
        self.work = MOST_TYPING
        root: Node
        for root in roots:
            self.applied.update(nodes.names_in(root, True))
            self.work += 100 * root.size
        self.kinds = [self.infer(root) for root in roots]
        for name, kind in self.uses:
            kind = _found(kind)
            if type(kind) is list and not sort_of(name):
                kind.append("e")

    def of_terms(self) -> list[Any]:
        return [self.closed(kind) for kind in self.kinds]

    def of_names(self) -> dict[str, Any]:
        """Return the type that each name has where it last stands."""
        return {name: self.closed(kind) for name, kind in dict(self.uses).items()}

    def of_uses(self) -> list[Any]:
        return [self.closed(kind) for _, kind in self.uses]

    @cython.cfunc
    def infer(self, term: Node) -> object:
        if term.kind == NAME:
            return self.name(term)
        if term.bound:
            return self.binding(term)
        kinds = [self.infer(part) for part in term.parts]
        if term.kind == APPLY:
            return self.result(term, kinds)
        is_list = isinstance(term, _ANTECEDENTS)
        are_alike = is_list or isinstance(term, _EQUAL)
        for index in range(isinstance(term, _PROPOSITION), len(kinds)):
            self.expect(term.parts[index], kinds[index], kinds[0] if are_alike else "t")
        return "e" if is_list else "t"

    @cython.cfunc
    def name(self, term: Node) -> object:
        kind = self.scope.get(term.name)
        if kind is None:
            kind = self.scope[term.name] = self.new(term.name)
        if term._declared is not None:
            self.expect(term, kind, self.opened(term._declared, 0))
        self.uses.append((term.name, kind))
        return kind

    @cython.cfunc
    def new(self, name: str) -> object:
        if name in self.given:
            return self.opened(self.given[name], 0)
        sort = sort_of(name)
        if sort in (1, 2) and name not in self.applied:
            return "e" if sort == 1 else "v"
        return "t" if name in ("True", "False") else []

    @cython.cfunc
    def binding(self, term: Node) -> object:
        outer = [self.scope.get(name) for name in term.bound]
        variables = [self.new(name) for name in term.bound]
        for index in range(len(variables)):
            self.scope[term.bound[index]] = variables[index]
        kinds = [self.infer(part) for part in term.parts]
        if term.kind != BOX:  # Referents may be used after their box.
            for index in range(len(outer)):
                self.scope[term.bound[index]] = outer[index]
        if term.kind == LAMBDA:
            kind = kinds[0]
            for variable in reversed(variables):
                kind = variable, kind
            return kind
        for index in range(len(kinds)):
            self.expect(term.parts[index], kinds[index], "t")
        return variables[0] if isinstance(term, _IOTA) else "t"

    @cython.cfunc
    def result(self, term: Node, kinds: list[Any]) -> object:
        kind = kinds[0]
        for index in range(1, len(kinds)):
            result: list[Any] = []
            if not self.unify(kind, (kinds[index], result), 0):
                function = term.parts[0]
                clash = types.InconsistentTypeHierarchyException
                raise (clash if function.name else types.TypeException)(
                    f"in {term}, {function} is of type {self.closed(kinds[0])}, "
                    f"and cannot take {term.parts[index]} of type {self.closed(kinds[index])}"
                )
            kind = result
        return kind

    @cython.cfunc
    def expect(self, term: Node, kind: object, wanted: object) -> cython.void:
        if not self.unify(kind, wanted, 0):
            head: Node = term.parts[0] if term.kind == APPLY else term
            is_open = head.kind == NAME and sort_of(head.name) not in (1, 2)
            clash = types.InconsistentTypeHierarchyException
            raise (clash if is_open else types.IllegalTypeException)(
                f"{term} is of type {self.closed(kind)}, where {self.closed(wanted)} is needed"
            )

    @cython.cfunc
    def unify(self, one: Any, other: Any, depth: cython.int) -> cython.bint:
        self.visit(depth)
        one, other = _found(one), _found(other)
        if one is other:
            return True
        if type(other) is list:
            one, other = other, one
        if type(one) is list:
            if self.occurs(one, other, depth):
                return False
            cython.cast(list, one).append(other)
            return True
        if type(one) is tuple and type(other) is tuple:
            depth += 1
            return self.unify(one[0], other[0], depth) and self.unify(one[1], other[1], depth)
        # An event can stand wherever an individual can.
        return one == other or (one in ("e", "v") and other in ("e", "v"))

    @cython.cfunc
    def occurs(self, unknown: object, kind: Any, depth: cython.int) -> cython.bint:
        self.visit(depth)
        kind = _found(kind)
        if type(kind) is not tuple:
            return kind is unknown
        return self.occurs(unknown, kind[0], depth + 1) or self.occurs(unknown, kind[1], depth + 1)

    @cython.cfunc
    def opened(self, given: Any, depth: cython.int) -> object:
        self.visit(depth)
        if isinstance(given, types.ComplexType):
            return self.opened(given.first, depth + 1), self.opened(given.second, depth + 1)
        return [] if given == types.ANY_TYPE else str(given)

    @cython.cfunc
    def closed(self, kind: object) -> object:
        return types.of_letters(self.letters(kind, 0))

    @cython.cfunc
    def letters(self, kind: Any, depth: cython.int) -> object:
        self.visit(depth)
        kind = _found(kind)
        if type(kind) is tuple:
            return self.letters(kind[0], depth + 1), self.letters(kind[1], depth + 1)
        return "?" if type(kind) is list else kind

    @cython.cfunc
    def visit(self, depth: cython.int) -> cython.void:
        """A type can double with each name, as in `Q(P,P) & R(Q,Q)`."""
        self.work -= 1
        if depth > _DEEPEST or self.work < 0:
            raise LimitError("a type is too large or too deeply nested to work out")


@cython.cfunc
def _found(kind: Any) -> object:
    while type(kind) is list and cython.cast(list, kind):
        kind = cython.cast(list, kind)[0]
    return kind
