"""What a term stands for: its value in a model, and the type of that value."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.syntagma.logic._kernels.nodes import APPLY, BOX, LAMBDA, NAME, Node, sort_of

from syntagma.core.errors import LimitError, SyntagmaError
from syntagma.logic import boxes, terms, types
from syntagma.logic._kernels import nodes

MOST_VISITS = 200_000_000  # To parts of the formula, in one evaluation.
MOST_STEPS = 100_000
MOST_TYPING = 1_000_000  # Visits to parts of types, and 100 more for each symbol of the terms.

_APPLY = cython.declare(object, terms.ApplicationExpression)
_NOT = cython.declare(object, terms.NegatedExpression)
_AND = cython.declare(object, terms.AndExpression)
_OR = cython.declare(object, terms.OrExpression)
_IF = cython.declare(object, terms.ImpExpression)
_IFF = cython.declare(object, terms.IffExpression)
_EQUAL = cython.declare(object, terms.EqualityExpression)
_ALL = cython.declare(object, terms.AllExpression)
_EXISTS = cython.declare(object, terms.ExistsExpression)
_LAMBDA = cython.declare(object, terms.LambdaExpression)
_IOTA = cython.declare(object, terms.IotaExpression)
_PROPOSITION = cython.declare(object, boxes.Proposition)
_ANTECEDENTS = cython.declare(object, boxes.PossibleAntecedents)
_MISSING = cython.declare(object, object())
_DEEPEST = cython.declare(cython.int, nodes.DEEPEST)


class Undefined(SyntagmaError, LookupError):
    """A term has no value in a model."""


@cython.final
@cython.cclass
class Evaluation:
    """A `log` receives each formula's depth, the formula, its variables' values and its truth."""

    individuals: Any
    known_domain: list[Any] | None
    valuation: Any
    values = cython.declare(dict, visibility="readonly")  # Of the variables.
    log: list[Any] | None
    plans: dict[int, Any]
    visits: cython.longlong
    depth: cython.int

    def __init__(
        self,
        individuals: Callable[[], list[Any]],
        valuation: Any,
        values: dict[str, Any],
        log: list[Any] | None,
    ) -> None:
        self.individuals, self.valuation = individuals, valuation
        self.values, self.log, self.plans = values, log, {}

    @cython.cfunc
    def domain(self) -> list[Any]:
        """Only a binder needs it, so an atom takes no longer in a large model."""
        if self.known_domain is None:
            self.known_domain = self.individuals()
        return self.known_domain

    @cython.ccall
    def value(self, term: Node) -> object:
        self.visits += 1
        if self.visits & 0xFFFF == 0:
            PyErr_CheckSignals()
            if self.visits > MOST_VISITS:
                raise LimitError(f"the truth is unknown after {MOST_VISITS:,} steps")
        if self.log is None:
            return self.computed(term)
        self.depth += 1
        result = self.computed(term)
        self.depth -= 1
        if isinstance(result, bool) or not self.depth:
            if len(self.log) == MOST_STEPS:
                raise LimitError(f"there are over {MOST_STEPS:,} steps", fix="Use a smaller model")
            values = {name: self.values.get(name, _MISSING) for name in sorted(term.unbound())}
            shown = {name: value for name, value in values.items() if value is not _MISSING}
            self.log.append((self.depth, term, shown, result))
        return result

    @cython.ccall
    def holds(self, term: Node) -> cython.bint:
        result = self.value(term)
        if result is not True and result is not False:
            raise Undefined(f"{term} is neither true nor false, so it cannot be a formula")
        return result is True

    @cython.cfunc
    def named(self, name: str) -> object:
        result = self.values.get(name, _MISSING)
        if result is _MISSING:
            result = self.valuation.get(name, _MISSING)
        if result is not _MISSING:
            return result
        if name in ("True", "False"):
            return name == "True"
        raise Undefined(f"{name} has no value", fix="Put it in the valuation or the assignment")

    @cython.cfunc
    def computed(self, term: Node) -> object:
        parts: tuple[Any, ...] = term.parts
        if term.kind == NAME:
            return self.named(term.name)
        kind: object = type(term)
        if kind is _APPLY:
            return self.applied(term, parts)
        if kind is _AND or kind is _OR:
            decisive: cython.bint = kind is _OR
            for part in parts:
                if self.holds(part) == decisive:
                    return decisive
            return not decisive
        if kind is _NOT:
            return not self.holds(parts[0])
        if kind is _IF:
            return not self.holds(parts[0]) or self.holds(parts[1])
        if kind is _IFF:
            return self.holds(parts[0]) == self.holds(parts[1])
        if kind is _EQUAL:
            return bool(self.value(parts[0]) == self.value(parts[1]))
        names: tuple[str, ...] = term.bound
        if not names:
            raise Undefined(f"{term} has no value")
        outer = [self.values.get(name, _MISSING) for name in names]
        result = self.bound(term, kind, names, parts[0])
        for index in range(len(names)):
            self.values[names[index]] = outer[index]
        return result

    @cython.cfunc
    def applied(self, term: Any, parts: tuple[Any, ...]) -> object:
        function = self.value(parts[0])
        arguments: tuple[Any, ...]
        if len(parts) == 2:
            arguments = (self.value(parts[1]),)
        elif len(parts) == 3:
            arguments = (self.value(parts[1]), self.value(parts[2]))
        else:
            arguments = tuple([self.value(part) for part in parts[1:]])
        try:
            if isinstance(function, dict):
                if arguments in function:
                    return function[arguments]
                return _in_turn(function, arguments)
            if isinstance(function, (set, frozenset)):
                if arguments in function:
                    return True
                if self.fits(function, len(arguments)):
                    return False
        except (KeyError, TypeError):
            pass
        raise Undefined(f"{term} has no value, since {parts[0]} does not take such arguments")

    @cython.cfunc
    def fits(self, relation: Any, arity: cython.Py_ssize_t) -> cython.bint:
        key = id(relation)
        if key not in self.plans:
            self.plans[key] = len(next(iter(relation))) if relation else -1
        known: cython.Py_ssize_t = self.plans[key]
        return known == -1 or known == arity

    @cython.cfunc
    def bound(self, term: Any, kind: object, names: tuple[str, ...], body: Any) -> object:
        if kind is _LAMBDA:
            return self.function(names, body)
        if kind is not _ALL and kind is not _EXISTS:
            found = [x for x, truth in self.function(names[:1], term.term).items() if truth is True]
            if len(found) != 1:
                raise Undefined(f"{term} describes {len(found)} individuals, not one")
            return found[0]
        wanted: cython.bint = kind is _EXISTS  # A witness, or else a counterexample.
        if len(names) > 1:
            if id(term) not in self.plans:
                self.plans[id(term)] = _plan(names, body, wanted)
            return self.search(names, self.plans[id(term)]) == wanted
        for individual in self.domain():
            self.values[names[0]] = individual
            if self.holds(body) == wanted:
                return wanted
        return not wanted

    @cython.cfunc
    def function(self, names: tuple[str, ...], body: Any) -> dict[Any, Any]:
        result = {}
        for individual in self.domain():
            self.values[names[0]] = individual
            inner = self.value(body) if len(names) == 1 else self.function(names[1:], body)
            result[individual] = inner
        return result

    @cython.cfunc
    def search(self, names: tuple[str, ...], plan: list[Any]) -> cython.bint:
        """Look for values that pass all the tests, by conflict-directed backjumping."""
        domain = self.domain()
        tried, blamed = [0], [set()]  # type: ignore[var-annotated]
        while len(tried) <= len(names):
            level = len(tried) - 1
            position: cython.Py_ssize_t = tried[level]
            if position == len(domain):
                culprits = blamed[level] - {level}
                if not culprits:
                    return False
                level = max(culprits)
                del tried[level + 1 :], blamed[level + 1 :]
                blamed[level].update(culprits)
                continue
            self.values[names[level]] = domain[position]
            tried[level] = position + 1
            for test, wanted, levels in plan[level]:
                if self.holds(test) != wanted:
                    blamed[level].update(levels)
                    break
            else:
                tried.append(0)
                blamed.append(set())
        return True


def _in_turn(function: object, arguments: tuple[Any, ...]) -> object:
    """Apply a function that takes one argument at a time, as the value of an abstraction does."""
    for argument in arguments:
        if not isinstance(function, dict):
            raise KeyError(argument)
        function = function[argument]
    return function


def _plan(names: tuple[str, ...], body: Any, wanted: bool) -> list[Any]:
    """Split what a witness must pass into tests, each listed under the last variable it needs."""
    places = {name: level for level, name in enumerate(names)}
    plan: list[Any] = [[] for _ in names]
    pending = [(body, wanted)]
    while pending:
        test, wanted = pending.pop()
        if type(test) is (_AND if wanted else _OR):
            pending += [(part, wanted) for part in reversed(test.parts)]
        elif type(test) is _IF and not wanted:
            pending += [(test.parts[1], False), (test.parts[0], True)]
        else:
            levels = [places[name] for name in test.unbound() if name in places]
            plan[max(levels, default=0)].append((test, wanted, levels))
    return plan


@cython.final
@cython.cclass
class Inference:
    """Finds the types of terms by unification.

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
