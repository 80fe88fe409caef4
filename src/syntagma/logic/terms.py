"""Terms. They are immutable, and equal if they differ only in the names of bound variables."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import count
from typing import Any, ClassVar

from syntagma.core.errors import LimitError

DEEPEST = 250
LARGEST = 1_000_000  # Symbols in one term.
MOST_REDUCTIONS = 100_000

_VARIABLE_NAME = re.compile(r"[A-Za-z]\d*|[?@].*")


@dataclass(frozen=True, order=True, slots=True)
class Variable:
    """A name. One that starts with `?` is a variable of a feature structure."""

    name: str

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Variable({self.name!r})"


class Expression:
    r"""A term or a formula.

    >>> read = Expression.fromstring
    >>> read(r"(\x.exists y.feed(x,y))(y)").simplify()
    <ExistsExpression exists z1.feed(y,z1)>
    >>> read("∀x.(dog(x) → bark(x))") == read("all y.(dog(y) -> bark(y))")
    True
    """

    parts: tuple[Expression, ...] = ()
    names: frozenset[Variable]  # All that no binder inside binds, constants too.
    _depth = _size = 1

    def _hold(self, *parts: Expression) -> None:
        first, last = parts[0], parts[-1]
        self.parts, self.names = parts, first.names | last.names
        self._depth = max(first._depth, last._depth) + 1
        self._size = 1 + first._size + (last._size if len(parts) > 1 else 0)
        if self._depth > DEEPEST or self._size > LARGEST:
            raise LimitError(
                f"a term is over {DEEPEST} levels deep, or has over {LARGEST:,} symbols"
            )

    @classmethod
    def fromstring(cls, text: str) -> Expression:
        """Read NLTK's notation, or the same with ∀ ∃ λ ¬ ∧ ∨ → ↔ ≠."""
        from syntagma.logic.reader import LogicParser

        return LogicParser().parse(text)

    def rebuilt(self, *parts: Expression) -> Expression:
        """Return the same kind of term with other parts."""
        make: Any = type(self)
        return make(*parts)  # type: ignore[no-any-return]

    def free(self) -> set[Variable]:
        """Return the free variables: the unbound names that are a letter and any digits."""
        return {name for name in self.names if _VARIABLE_NAME.fullmatch(name.name)}

    def constants(self) -> set[Variable]:
        """Return the other unbound names that stand as arguments."""
        return self._unbound(applied=False) - self.free()

    def predicates(self) -> set[Variable]:
        """Return the other unbound names that take arguments."""
        return self._unbound(applied=True) - self.free()

    def _unbound(self, applied: bool, is_function: bool = False) -> set[Variable]:
        if not self.parts:
            return set(self.names) if applied == is_function else set()
        applies = isinstance(self, ApplicationExpression)
        found = (part._unbound(applied, applies and not i) for i, part in enumerate(self.parts))
        return set[Variable]().union(*found) & self.names

    def substitute(self, values: Mapping[Variable, Expression]) -> Expression:
        """Replace free names, all at once. No free variable of a value gets captured."""
        if self.names.isdisjoint(values):
            return self
        return self.rebuilt(*[part.substitute(values) for part in self.parts])

    def replace(self, variable: Variable, expression: Expression) -> Expression:
        return self.substitute({variable: expression})

    def simplify(self) -> Expression:
        """Return the beta-normal form. Reducing leftmost first finds it whenever there is one."""
        return _Reduction().normal_form(self)

    def __call__(self, *arguments: Expression) -> Expression:
        return reduce(ApplicationExpression, arguments, self)

    def __neg__(self) -> Expression:
        return NegatedExpression(self)

    def __and__(self, other: Expression) -> Expression:
        return AndExpression(self, other)

    def __or__(self, other: Expression) -> Expression:
        return OrExpression(self, other)

    @cached_property
    def _key(self) -> tuple[object, ...]:
        """The term in prefix order, with each bound variable as the number of its binder."""
        key: list[object] = []
        stack: list[tuple[Expression, dict[Variable, int]]] = [(self, {})]
        while stack:
            term, bound = stack.pop()
            if isinstance(term, VariableExpression):
                key.append(bound.get(term.variable, term.variable.name))
                continue
            if isinstance(term, Binder):
                bound = {**bound, term.variable: len(key)}
            key.append(type(term))
            stack += [(part, bound) for part in reversed(term.parts)]
        return tuple(key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class VariableExpression(Expression):
    """A variable or a constant."""

    def __init__(self, variable: Variable) -> None:
        self.variable, self.names = variable, frozenset([variable])

    def substitute(self, values: Mapping[Variable, Expression]) -> Expression:
        return values.get(self.variable, self)

    def __str__(self) -> str:
        return self.variable.name


class ApplicationExpression(Expression):
    def __init__(self, function: Expression, argument: Expression) -> None:
        self.function, self.argument = function, argument
        self._hold(function, argument)

    def uncurry(self) -> tuple[Expression, list[Expression]]:
        """Return `f` and `[a, b]` for `f(a)(b)`."""
        function: Expression = self
        arguments = []
        while isinstance(function, ApplicationExpression):
            arguments.append(function.argument)
            function = function.function
        return function, arguments[::-1]

    def __str__(self) -> str:
        function, arguments = self.uncurry()
        bare = isinstance(function, VariableExpression | BinaryExpression)
        return f"{function if bare else f'({function})'}({','.join(map(str, arguments))})"


class Binder(Expression):
    symbol: ClassVar[str]

    def __init__(self, variable: Variable, term: Expression) -> None:
        self.variable, self.term = variable, term
        self._hold(term)
        self.names -= {variable}

    def rebuilt(self, *parts: Expression) -> Expression:
        return type(self)(self.variable, *parts)

    def substitute(self, values: Mapping[Variable, Expression]) -> Expression:
        inner = {name: value for name, value in values.items() if name in self.names}
        if not inner:
            return self
        variable = self.variable
        incoming = frozenset().union(*(value.names for value in inner.values()))
        if variable in incoming:
            variable = _fresh(variable, incoming | self.names)
            inner[self.variable] = VariableExpression(variable)
        return type(self)(variable, self.term.substitute(inner))

    def __str__(self) -> str:
        variables, term = [self.variable.name], self.term
        while type(term) is type(self) and isinstance(term, Binder):
            variables.append(term.variable.name)
            term = term.term
        return f"{self.symbol}{' '.join(variables)}.{self._body(term)}"

    def _body(self, term: Expression) -> str:
        return str(term)


def _fresh(like: Variable, taken: Collection[Variable]) -> Variable:
    """Return the first unused name of the same sort: a function, an event or an individual."""
    letter = "F" if like.name[0].isupper() else "e" if like.name[0] == "e" else "z"
    return next(name for n in count(1) if (name := Variable(f"{letter}{n}")) not in taken)


class LambdaExpression(Binder):
    symbol = "\\"

    def _body(self, term: Expression) -> str:
        return _tight(term)


def _tight(term: Expression) -> str:
    r"""Bracket `(f)(a)`, since `\x.(f)(a)` applies the whole abstraction to `a`."""
    applied = isinstance(term, ApplicationExpression)
    text = str(term)
    return f"({text})" if applied and text[0] == "(" else text


class ExistsExpression(Binder):
    symbol = "exists "


class AllExpression(Binder):
    symbol = "all "


class NegatedExpression(Expression):
    def __init__(self, term: Expression) -> None:
        self.term = term
        self._hold(term)

    def __str__(self) -> str:
        return f"-{_tight(self.term)}"


class BinaryExpression(Expression):
    symbol: ClassVar[str]

    def __init__(self, first: Expression, second: Expression) -> None:
        self.first, self.second = first, second
        self._hold(first, second)

    def __str__(self) -> str:
        first = str(self.first)
        if type(self.first) is type(self) and self.symbol in "&|":
            first = first[1:-1]
        elif _would_take_in(self.first, self.symbol):
            first = f"({first})"
        return f"({first} {self.symbol} {self.second})"


def _would_take_in(term: Expression, operator: str) -> bool:
    """Say whether an operator after a term could be read as part of the term's last binder."""
    while operator == "=" and isinstance(term, NegatedExpression | Binder):
        if isinstance(term, AllExpression | ExistsExpression):
            return True
        term = term.term
    return False


class AndExpression(BinaryExpression):
    symbol = "&"


class OrExpression(BinaryExpression):
    symbol = "|"


class ImpExpression(BinaryExpression):
    symbol = "->"


class IffExpression(BinaryExpression):
    symbol = "<->"


class EqualityExpression(BinaryExpression):
    symbol = "="


class _Reduction:
    def __init__(self) -> None:
        self._steps = 0

    def normal_form(self, term: Expression, depth: int = 0) -> Expression:
        arguments: list[Expression] = []
        while True:
            if isinstance(term, ApplicationExpression):
                arguments.append(term.argument)
                term = term.function
            elif arguments and isinstance(term, LambdaExpression):
                self._steps += 1
                if self._steps > MOST_REDUCTIONS or depth > DEEPEST:
                    raise LimitError(f"no normal form was reached in {self._steps - 1:,} steps")
                term = term.term.substitute({term.variable: arguments.pop()})
            else:
                break
        if term.parts:
            term = term.rebuilt(*[self.normal_form(part, depth + 1) for part in term.parts])
        while arguments:
            term = ApplicationExpression(term, self.normal_form(arguments.pop(), depth + 1))
        return term
