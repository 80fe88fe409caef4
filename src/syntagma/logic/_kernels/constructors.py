"""Names, and the constructors of terms, as bases for the classes in `terms`.

They are compiled because a `__new__` in Python would take longer than building the node.
"""
# mypy: disable-error-code="attr-defined"

from collections.abc import Iterable
from typing import Any, Self

import cython
from cython.cimports.syntagma.logic._kernels.nodes import (
    APPLY,
    BOX,
    CHAIN,
    MERGE,
    NAME,
    PLAIN,
    Node,
    build,
    leaf,
    sort_of,
)

from syntagma.core.errors import ArgumentTypeError
from syntagma.logic._kernels import nodes


@cython.total_ordering
@cython.cclass
class Variable:
    """A name. One that starts with `?` is a variable of a feature structure."""

    name = cython.declare(str, visibility="readonly")

    def __init__(self, name: object) -> None:
        self.name = name_of(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variable) and self.name == cython.cast(Variable, other).name

    def __lt__(self, other: object) -> Any:
        if not isinstance(other, Variable):
            return NotImplemented
        return self.name < cython.cast(Variable, other).name

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name,), getattr(self, "__dict__", None)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Variable({self.name!r})"


@cython.ccall
def name_of(name: object) -> str:
    """Return the text of a name that is given as a string, a `Variable` or a term."""
    text: object = name
    if isinstance(name, Variable):
        text = cython.cast(Variable, name).name
    elif isinstance(name, Node) and cython.cast(Node, name).kind == NAME:
        text = cython.cast(Node, name).name
    if type(text) is str:
        return text
    if not isinstance(text, str):
        raise ArgumentTypeError(f"expected a name, but got {name!r}", fix="Pass one such as 'x'")
    return str.__str__(text)


@cython.cfunc
def _variable(name: object) -> Variable:
    """As `Variable(name)`, which is a call through Python."""
    variable: Variable = Variable.__new__(Variable)
    variable.name = name_of(name)
    return variable


def as_variables(names: Iterable[str]) -> list[Variable]:
    return [_variable(name) for name in names]


def variables(names: Iterable[str], are_constants: cython.bint) -> set[Variable]:
    """Return those of some names that are constants, or those that are not."""
    return {_variable(name) for name in names if (sort_of(name_of(name)) == 0) == are_constants}


class Named(nodes.Node):
    __slots__ = ()

    def __new__(cls, variable: Any) -> Self:
        return leaf(name_of(variable), None, cls)


class Applied(nodes.Node):
    __slots__ = ()

    def __new__(cls, function: Any, argument: Any, *more: Any) -> Self:
        parts: tuple[Any, ...] = (function, argument)
        return build(cls, APPLY, (), parts + more)


class Binding(nodes.Node):
    __slots__ = ()

    def __new__(cls, variable: Any, term: Any) -> Self:
        if isinstance(variable, (Variable, str)) or not isinstance(variable, Iterable):
            return build(cls, cls._kind, (name_of(variable),), (term,))
        names = tuple([name_of(each) for each in variable])
        return build(cls, cls._kind, names, (term,)) if names else term


class Unary(nodes.Node):
    __slots__ = ()

    def __new__(cls, term: Any) -> Self:
        return build(cls, PLAIN, (), (term,))


class Binary(nodes.Node):
    __slots__ = ()

    def __new__(cls, first: Any, second: Any, *more: Any) -> Self:
        kind: cython.int = cls._kind
        if more and kind not in (CHAIN, MERGE):
            raise ArgumentTypeError(f"{cls.symbol} takes two operands, not {len(more) + 2}")
        parts: tuple[Any, ...] = (first, second)
        return build(cls, kind, (), parts + more)


class Boxed(nodes.Node):
    __slots__ = ()

    def __new__(
        cls, refs: Iterable[Any] = (), conds: Iterable[Any] = (), consequent: Any = None
    ) -> Self:
        if isinstance(refs, (str, Node)) or isinstance(conds, (str, Node)):
            cause = "a box takes a list of referents and one of conditions"
            fix = "Write DRS(['x'], ['dog(x)']), or read text with DRS.fromstring"
            raise ArgumentTypeError(cause, fix=fix)
        names = {name_of(each): None for each in refs}
        parts = [each if isinstance(each, Node) else cls._as_term(each) for each in conds]
        box: Any = build(cls, BOX, tuple(names), tuple(parts))
        return box if consequent is None else box > consequent
