"""The value of a term in a model."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.syntagma.logic._kernels.nodes import NAME, Node

from syntagma.core.errors import LimitError, SyntagmaError
from syntagma.logic import terms

MOST_VISITS = 200_000_000  # To parts of the formula, in one evaluation.
MOST_STEPS = 100_000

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
_MISSING = cython.declare(object, object())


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
