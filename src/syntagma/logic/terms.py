"""Terms. They are immutable, and equal if they differ only in the names of bound variables."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from itertools import count
from types import NoneType
from typing import TYPE_CHECKING, Any, ClassVar, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.phrasing import shortened
from syntagma.logic._kernels import constructors, nodes
from syntagma.logic._kernels.constructors import Variable as Variable, name_of as name_of, variables
from syntagma.logic._kernels.nodes import build, leaf

if TYPE_CHECKING:
    from pathlib import Path

    from syntagma.core.rows import Rows
    from syntagma.logic.anaphora import Access
    from syntagma.logic.rewriting import ReductionStep
    from syntagma.logic.types import Signature, Type


def table(pairs: Any) -> dict[Any, Any]:
    """Return a mapping of names, or their pairs with values, as a dict."""
    try:
        return dict(pairs)
    except (TypeError, ValueError) as error:
        cause = f"expected names with their values, but got {shortened(repr(pairs), 60)}"
        raise ArgumentTypeError(cause, fix="Pass a dict, or a list of pairs") from error


@cache
def _module(name: str) -> Any:
    """Import a module that builds on this one."""
    return import_module(f"syntagma.logic.{name}")


class Expression(nodes.Node):
    r"""A term, a formula or a discourse representation structure.

    >>> read = Expression.fromstring
    >>> read(r"(\x.exists y.feed(x,y))(y)").simplify()
    <ExistsExpression exists z1.feed(y,z1)>
    >>> read("∀x.(dog(x) → bark(x))") == read("all y.(dog(y) -> bark(y))")
    True
    """

    __slots__ = ()
    _kind: ClassVar[int] = nodes.PLAIN
    _reads_drt: ClassVar[bool] = False
    parts: tuple[Expression, ...]  # All the operands of a chain; a function and its arguments.
    bound: tuple[str, ...]  # All the variables of `all x y z.`, or the referents of a box.
    name: str
    kind: int
    size: int
    has_box: bool
    _tail: int
    _declared: Any

    if TYPE_CHECKING:

        def unbound(self) -> frozenset[str]: ...
        def simplify(self) -> Expression: ...

    def __new__(cls, *arguments: object, **named: object) -> Self:
        cause = f"{cls.__name__} is only the base of the classes of terms"
        raise ArgumentTypeError(cause, fix=f"Read a text with {cls.__name__}.fromstring")

    @classmethod
    def fromstring(
        cls, s: str, type_check: bool = False, signature: Signature | None = None
    ) -> Expression:
        """Read NLTK's notation, or the same with ∀ ∃ λ ¬ ∧ ∨ → ↔ ≠."""
        term: Expression = _read(s if type(s) is str else check_text(s), cls._reads_drt)
        return typed(term, signature) if type_check or signature else term

    def rebuilt(self, *parts: Expression) -> Expression:
        """Return the same kind of term with other parts."""
        if len(parts) != len(self.parts):
            raise ArgumentError(f"the number of parts is {len(self.parts)}, not {len(parts)}")
        return build(type(self), self.kind, self.bound, parts) if parts else self

    def walk(self) -> Iterator[Expression]:
        """Yield the term and all within it, from left to right."""
        stack = [self]
        while stack:
            yield (term := stack.pop())
            stack += term.parts[::-1]

    def free(self) -> set[Variable]:
        """Return the free variables: the unbound names that are a letter and any digits."""
        return variables(self.unbound(), False)

    def variables(self) -> set[Variable]:
        """Return the free variables, and those of a feature grammar, such as `?x` and `@x`."""
        return self.free() | {Variable(name) for name in self.unbound() if name[:1] in "?@"}

    def constants(self) -> set[Variable]:
        """Return the unbound names, other than variables, that take no arguments."""
        return variables(nodes.names_in(self, False) & self.unbound(), True)

    def predicates(self) -> set[Variable]:
        """Return the unbound names, other than variables, that take arguments."""
        return variables(nodes.names_in(self, True) & self.unbound(), True)

    def substitute(self, values: Mapping[Any, Expression]) -> Expression:
        """Replace free names, all at once. No free variable of a value gets captured."""
        given = {name_of(name): as_expression(value) for name, value in table(values).items()}
        return nodes.substitute(self, given)  # type: ignore[no-any-return]

    def replace(
        self,
        variable: Variable | str,
        expression: Expression,
        replace_bound: bool = False,
        alpha_convert: bool = True,
    ) -> Expression:
        """Replace a free name and, with `replace_bound`, a bound one. Nothing is ever captured."""
        term = self
        if replace_bound:
            term = _rewriting.rebound(self, name_of(variable), as_expression(expression))
        return term.substitute({variable: expression})

    def substitute_bindings(self, bindings: Mapping[Variable, Any]) -> Expression:
        """Replace the `variables` that have bindings, and reduce."""
        values = {name: bindings[name] for name in self.variables() if name in bindings}
        return self.substitute(values).simplify()

    def normalize(self) -> Expression:
        """Rename the individual variables to z1, z2 and so on, and the events to e01, e02."""
        return _rewriting.normalized(self)

    def steps(self) -> Rows[ReductionStep]:
        """Return what `simplify` does, one substitution or merge at a time."""
        return _rewriting.reduction_steps(self)

    @property
    def type(self) -> Type:
        """The type, such as `<e,t>`, with `?` for what the term leaves open."""
        return _module("inferring").type_of(self)  # type: ignore[no-any-return]

    def typecheck(self, signature: Signature | None = None) -> dict[str, Type]:
        """Return the type of each name, or raise a `TypeException`."""
        return _module("inferring").typecheck([self], signature)  # type: ignore[no-any-return]

    def findtype(self, variable: Variable | str) -> Type:
        return self.typecheck().get(name_of(variable), _module("types").ANY_TYPE)

    def equiv(self, other: Expression | str, prover: Any = None) -> bool:
        """Say whether two formulas are logically equivalent. If that is not found out, raise."""
        return _rewriting.equivalent(self, as_expression(other), prover)

    def fol(self) -> Expression:
        """Return the formula of first-order logic that says what the boxes in a term say."""
        return _module("translation").translated(self.simplify()) if self.has_box else self

    def get_refs(self, recursive: bool = False) -> list[Variable]:
        """Return the referents of the outermost box or, if `recursive`, of every box."""
        boxes = [term for term in self.walk() if term.kind == nodes.BOX] if recursive else [self]
        return [Variable(name) for box in boxes for name in nodes.exported(box)]

    def accessible(self) -> Rows[Access]:
        """Return each condition with the referents that it can see."""
        return _module("anaphora").accessible(self)  # type: ignore[no-any-return]

    def resolve_anaphora(self, *, lexicon: Mapping[str, str] | None = None) -> Expression:
        """Equate each pronoun with the accessible referents that agree with it."""
        return _module("anaphora").resolve_anaphora(self, lexicon=lexicon)  # type: ignore[no-any-return]

    def eliminate_equality(self) -> Expression:
        """Drop each referent that its box equates with another name, and use that name."""
        return _module("translation").without_equalities(self.simplify())  # type: ignore[no-any-return]

    def pretty_format(self) -> str:
        """Return the term with its boxes drawn in text."""
        return _module("pictures").text_picture(self)  # type: ignore[no-any-return]

    def pretty_print(self) -> None:
        print(self.pretty_format())

    def to_svg(self) -> str:
        return _module("pictures").svg_picture(self)  # type: ignore[no-any-return]

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self.has_box else None

    def draw(self) -> Path:
        """Open the picture or, where there is no screen, say where it was saved."""
        from syntagma.core.screen import show

        return show(self.to_svg(), "drs")

    def unicode(self) -> str:
        """Return the term written with ∀ ∃ λ ¬ ∧ ∨ → ↔."""
        return _writing.UNICODE.written(self)

    def __str__(self) -> str:
        return _written(self)  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as a flat list, since a deep term would exhaust the pickler's stack."""
        rows = [(type(t), t.name, t._declared, t.bound, len(t.parts)) for t in self.walk()]
        return _unpickled, (rows,)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __call__(self, *arguments: Expression | str) -> Expression:
        return ApplicationExpression(self, *map(as_expression, arguments)) if arguments else self

    applyto = __call__

    def negate(self) -> Expression:
        """Return the negation, or what a negation denies."""
        return self.parts[0] if isinstance(self, NegatedExpression) else -self

    def __neg__(self) -> Expression:
        return NegatedExpression(self)

    def __and__(self, other: Expression | str) -> Expression:
        return AndExpression(self, as_expression(other))

    def __or__(self, other: Expression | str) -> Expression:
        return OrExpression(self, as_expression(other))

    def __gt__(self, other: Expression | str) -> Expression:
        return ImpExpression(self, as_expression(other))

    def __lt__(self, other: Expression | str) -> Expression:
        return IffExpression(self, as_expression(other))

    def __add__(self, other: Expression | str) -> Expression:
        return DrtConcatenation(self, as_expression(other))


Formulas = Iterable[Expression | str] | Expression | str | None


def typed(term: Expression, signature: Signature | None) -> Expression:
    """Return the term with a type on each name, or raise a `TypeException`."""
    return _module("inferring").with_types(term, signature)  # type: ignore[no-any-return]


def _unpickled(rows: list[tuple[Any, ...]]) -> Expression:
    stack: list[Expression] = []
    for cls, name, declared, bound, arity in reversed(rows):
        parts = tuple(stack.pop() for _ in range(arity))
        stack.append(
            build(cls, cls._kind, bound, parts) if name is None else leaf(name, declared, cls)
        )
    return stack[0]


class VariableExpression(constructors.Named, Expression):
    """A variable or a constant. Its spelling chooses its class: `x1`, `e1`, `P1` or any other."""

    __slots__ = ()

    @property
    def variable(self) -> Variable:
        return Variable(self.name)


class ConstantExpression(VariableExpression):
    __slots__ = ()


class IndividualVariableExpression(VariableExpression):
    __slots__ = ()


class EventVariableExpression(IndividualVariableExpression):
    __slots__ = ()


class FunctionVariableExpression(VariableExpression):
    __slots__ = ()


nodes.NAME_CLASSES[:] = [
    ConstantExpression,
    IndividualVariableExpression,
    EventVariableExpression,
    FunctionVariableExpression,
]
TRUE, FALSE = VariableExpression("True"), VariableExpression("False")


class ApplicationExpression(constructors.Applied, Expression):
    """A function with arguments. `f(a,b)` and `f(a)(b)` are the same term."""

    __slots__ = ()
    _kind = nodes.APPLY

    @property
    def function(self) -> Expression:
        return self.parts[0](*self.parts[1:-1])

    @property
    def argument(self) -> Expression:
        return self.parts[-1]

    @property
    def pred(self) -> Expression:
        return self.parts[0]

    @property
    def args(self) -> list[Expression]:
        return list(self.parts[1:])

    def uncurry(self) -> tuple[Expression, list[Expression]]:
        """Return `f` and `[a, b]` for `f(a)(b)`."""
        return self.pred, self.args

    def is_atom(self) -> bool:
        return isinstance(self.pred, VariableExpression)


class Binder(constructors.Binding, Expression):
    """Binds one variable or several. With none, the result is `term` itself."""

    __slots__ = ()
    symbol: ClassVar[str]

    @property
    def variable(self) -> Variable:
        return Variable(self.bound[0])

    @property
    def term(self) -> Expression:
        """What the first variable is bound in."""
        return type(self)(self.bound[1:], self.body)

    @property
    def body(self) -> Expression:
        """What follows all the variables."""
        return self.parts[0]

    def alpha_convert(self, newvar: Variable | str) -> Expression:
        """Give the first variable another name."""
        new = VariableExpression(newvar)
        if new.name in self.unbound():
            raise ArgumentError(f"{new} is free in {self}", fix="Choose a name that is not")
        return type(self)(new.name, self.term.substitute({self.bound[0]: new}))


class LambdaExpression(Binder):
    __slots__ = ()
    _kind, symbol = nodes.LAMBDA, "\\"


class QuantifiedExpression(Binder):
    __slots__ = ()
    _kind = nodes.QUANTIFIER


class ExistsExpression(QuantifiedExpression):
    __slots__ = ()
    symbol = "exists "


class AllExpression(QuantifiedExpression):
    __slots__ = ()
    symbol = "all "


class IotaExpression(Binder):
    """The one individual of which the body is true."""

    __slots__ = ()
    _kind, symbol = nodes.QUANTIFIER, "iota "


class NegatedExpression(constructors.Unary, Expression):
    __slots__ = ()

    @property
    def term(self) -> Expression:
        return self.parts[0]


class BinaryExpression(constructors.Binary, Expression):
    """Two operands or, for `&`, `|` and `+`, any number."""

    __slots__ = ()
    symbol: ClassVar[str]

    @property
    def first(self) -> Expression:
        return joined(type(self), self.parts[: -self._tail])

    @property
    def second(self) -> Expression:
        return joined(type(self), self.parts[-self._tail :])


class BooleanExpression(BinaryExpression):
    __slots__ = ()


class AndExpression(BooleanExpression):
    __slots__ = ()
    _kind, symbol = nodes.CHAIN, "&"


class OrExpression(BooleanExpression):
    __slots__ = ()
    _kind, symbol = nodes.CHAIN, "|"


class ImpExpression(BooleanExpression):
    """A conditional. The referents of a box on its left are universal, and bind on its right."""

    __slots__ = ()
    _kind, symbol = nodes.IMPLY, "->"

    @property
    def consequent(self) -> Expression:
        return self.parts[1]

    @property
    def refs(self) -> list[Variable]:
        return self.first.get_refs()

    @property
    def conds(self) -> list[Expression]:
        return list(self.first.parts) if self.first.kind == nodes.BOX else [self.first]


class IffExpression(BooleanExpression):
    __slots__ = ()
    symbol = "<->"


class EqualityExpression(BinaryExpression):
    __slots__ = ()
    symbol = "="


class DrtConcatenation(BooleanExpression):
    """Boxes that `simplify` will merge. The referents of each bind in those after it."""

    __slots__ = ()
    _kind, symbol = nodes.MERGE, "+"


def joined(cls: type[BinaryExpression], operands: Iterable[Expression]) -> Expression:
    first, *others = operands
    return cls(first, *others) if others else first


def listed(formulas: Formulas) -> list[Expression | str]:
    """Return none, one or several formulas as a list. A set has the same order on every run."""
    if isinstance(formulas, (str, Expression)):
        return [formulas]
    if isinstance(formulas, (set, frozenset)):
        return sorted(formulas, key=str)
    if not isinstance(formulas, (list, Iterable, NoneType)):
        cause = f"expected a list of formulas, but got {type(formulas).__name__}"
        raise ArgumentTypeError(cause, fix="Pass strings, expressions or DRSs")
    return [] if formulas is None else [*formulas]


def conjunction(formulas: Formulas) -> Expression:
    """Join any number of formulas with `&`. None at all give `TRUE`."""
    return joined(AndExpression, [*map(as_expression, listed(formulas))] or [TRUE])


def disjunction(formulas: Formulas) -> Expression:
    """Join any number of formulas with `|`. None at all give `FALSE`."""
    return joined(OrExpression, [*map(as_expression, listed(formulas))] or [FALSE])


def atom(predicate: str | Expression, *arguments: str | Variable | Expression) -> Expression:
    """Apply a predicate. Each string is one name, whatever it holds.

    >>> print(atom("visit", "x", "New York"))
    visit(x,"New York")
    """
    parts = [x if isinstance(x, Expression) else leaf(name_of(x)) for x in (predicate, *arguments)]
    return ApplicationExpression(*parts) if arguments else parts[0]


def as_expression(term: Expression | Variable | str) -> Expression:
    """Return a term, reading it if it is text."""
    if isinstance(term, Expression):
        return term
    if isinstance(term, str):
        return Expression.fromstring(term)
    if isinstance(term, Variable):
        return VariableExpression(term)
    cause = f"expected a formula, but got {type(term).__name__}"
    raise ArgumentTypeError(cause, fix="Pass an Expression, or text such as 'dog(fido)'")


def as_formula(term: Expression | str) -> Expression:
    """Return a term, read if it is text, reduced, and with its boxes translated."""
    term = (term if isinstance(term, Expression) else as_expression(term)).simplify()
    return term.fol() if term.has_box else term


def fresh_names(prefix: str, taken: Container[str]) -> Iterator[str]:
    """Yield `prefix` with 1, 2 and so on, but for the names that are `taken`."""
    return (name for number in count(1) if (name := f"{prefix}{number}") not in taken)


# These build on the classes above, and are too hot to import at each call.
from syntagma.logic import rewriting as _rewriting  # noqa: E402
from syntagma.logic._kernels import reading as _reading, writing as _writing  # noqa: E402

_read, _written = _reading.read, _writing.ASCII.written  # type: ignore[has-type]
