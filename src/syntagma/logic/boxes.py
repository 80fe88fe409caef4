"""The terms of Discourse Representation Theory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Self

from syntagma.logic._kernels import constructors, nodes
from syntagma.logic.terms import (
    Expression,
    Variable,
    VariableExpression,
    as_expression,
    name_of,
)


class DrtExpression(Expression):
    """Reads the notation of DRT, in which `+` merges boxes."""

    __slots__ = ()
    _reads_drt = True


class DRS(constructors.Boxed, DrtExpression):
    """A box of referents and conditions. With a `consequent`, the result is a conditional.

    >>> print((DRS(["x"], ["owl(x)"]) + DRS(["x"], ["fox(x)"])).simplify().fol())
    exists x z1.(owl(x) & fox(z1))
    """

    __slots__ = ()
    _kind = nodes.BOX
    _as_term = staticmethod(as_expression)
    consequent = None

    @property
    def refs(self) -> list[Variable]:
        return constructors.as_variables(self.bound)

    @property
    def conds(self) -> list[Expression]:
        return list(self.parts)


class Proposition(DrtExpression):
    """`p:K` says that K is the content of p, which is said or believed. K is not asserted."""

    __slots__ = ()

    def __new__(cls, variable: Variable | str | Expression, drs: Expression | str) -> Self:
        parts = VariableExpression(name_of(variable)), as_expression(drs)
        return nodes.build(cls, nodes.PLAIN, (), parts)  # type: ignore[no-any-return]

    @property
    def variable(self) -> Variable:
        return Variable(self.parts[0])

    @property
    def drs(self) -> Expression:
        return self.parts[1]


class PossibleAntecedents(DrtExpression):
    """The `[x,y]` of `z = [x,y]`, which says that z is one of them."""

    __slots__ = ()

    def __new__(cls, candidates: Iterable[Expression | str]) -> Self:
        return nodes.build(cls, nodes.PLAIN, (), tuple(map(as_expression, candidates)))  # type: ignore[no-any-return]

    def __iter__(self) -> Iterator[Expression]:
        return iter(self.parts)

    def __len__(self) -> int:
        return len(self.parts)

    def __getitem__(self, index: int) -> Expression:
        return self.parts[index]
