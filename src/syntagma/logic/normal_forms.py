"""Negation, prenex, Skolem and conjunctive normal forms, and clauses."""

from collections.abc import Iterable, Iterator
from itertools import chain, product, repeat
from math import prod
from typing import NamedTuple

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.logic._kernels import nodes
from syntagma.logic._kernels.nodes import Unquantifier
from syntagma.logic.terms import (
    FALSE,
    TRUE,
    AllExpression,
    AndExpression,
    ExistsExpression,
    Expression,
    Formulas,
    IffExpression,
    NegatedExpression,
    OrExpression,
    QuantifiedExpression,
    as_formula,
    atom,
    conjunction,
    joined,
    listed,
)

MOST_CLAUSES = 100_000
_MOST_DISTRIBUTED = 32  # Past this many clauses from one disjunction, its parts get names.
_CONSTANTS = frozenset([TRUE.name, FALSE.name])
_SKOLEM, _NLTK_SKOLEM = ("sk", "sk"), ("z", "F")  # How Skolem constants and functions start.
_Row = tuple[Expression, ...]  # The literals of a clause.


class Literal(NamedTuple):
    positive: bool
    atom: Expression

    def __str__(self) -> str:
        return str(self.atom if self.positive else -self.atom)


class Clause(NamedTuple):
    """A disjunction, true for all values of its `variables`. `source` numbers its formula."""

    literals: tuple[Literal, ...]
    variables: frozenset[str]
    source: int

    def __str__(self) -> str:
        return f"{{{', '.join(map(str, self.literals))}}}"


def nnf(formula: Expression | str) -> Expression:
    """Return an equivalent with no `->` or `<->`, and with `-` only before atoms.

    >>> print(nnf("-all x.(dog(x) -> bark(x))"))
    exists x.(dog(x) & -bark(x))
    """
    if (term := as_formula(formula)).kind == nodes.LAMBDA:
        raise ArgumentError("expected a formula, but got a function", fix="Give it its arguments")
    return _pushed(term, True, {})


def _pushed(term: Expression, sign: bool, done: dict[tuple[int, bool], Expression]) -> Expression:
    """`done` keeps nested biconditionals, which need each part twice, from taking long."""
    if term.kind == nodes.APPLY:
        return term if sign else NegatedExpression(term)
    parts = term.parts
    if term.kind == nodes.CHAIN:
        junction = AndExpression if isinstance(term, AndExpression) == sign else OrExpression
        return junction(*[_pushed(part, sign, done) for part in parts])
    if isinstance(term, QuantifiedExpression):
        binder = AllExpression if isinstance(term, AllExpression) == sign else ExistsExpression
        return nodes.build(binder, term.kind, term.bound, (_pushed(parts[0], sign, done),))  # type: ignore[no-any-return]
    if isinstance(term, NegatedExpression):
        return _pushed(parts[0], not sign, done)
    if term.kind == nodes.IMPLY:
        either = OrExpression if sign else AndExpression
        return either(_pushed(parts[0], not sign, done), _pushed(parts[1], sign, done))
    if isinstance(term, IffExpression):
        if (key := (id(term), sign)) not in done:
            forwards = _pushed(parts[0], False, done) | _pushed(parts[1], sign, done)
            backwards = _pushed(parts[0], True, done) | _pushed(parts[1], not sign, done)
            done[key] = forwards & backwards
        return done[key]
    if term.name in _CONSTANTS:
        return TRUE if (term == TRUE) == sign else FALSE
    return term if sign else -term


def prenex(formula: Expression | str) -> Expression:
    """Return an equivalent with all its quantifiers at the front.

    >>> print(prenex("all x.P(x) -> exists x.Q(x)"))
    exists x z1.(-P(x) | Q(z1))
    """
    return _prefixed(nnf(formula), None)


def _prefixed(term: Expression, skolem: tuple[str, str] | None) -> Expression:
    remover = Unquantifier([term], skolem)
    result: Expression = remover.matrix(term)
    for binder, names in reversed(remover.prefix):
        result = binder(names, result)
    return result


def skolem_form(formula: Expression | str) -> Expression:
    """Return a universal formula that has a model just when `formula` has.

    >>> print(skolem_form("all x.exists y.love(x,y)"))
    all x.love(x,sk1(x))
    """
    return _prefixed(nnf(formula), _SKOLEM)


def cnf(formula: Expression | str) -> Expression:
    """Return an equivalent in prenex form whose matrix is a conjunction of disjunctions.

    >>> print(cnf("P | (Q & R)"))
    ((P | Q) & (P | R))
    """
    return _distributed(prenex(formula))


def _distributed(term: Expression) -> Expression:
    if isinstance(term, QuantifiedExpression):
        return term.rebuilt(_distributed(term.body))
    rows = [joined(OrExpression, row or [FALSE]) for row in _Clauses().of(term)]
    return joined(AndExpression, rows or [TRUE])


def skolemize(expression: Expression | str) -> Expression:
    """Return NLTK's Skolem form: in CNF, with free variables for the universal ones.

    >>> print(skolemize("all x.exists y.love(x,y)"))
    love(x,F1(x))
    """
    term = nnf(expression)
    return _distributed(Unquantifier([term], _NLTK_SKOLEM).matrix(term))


class _Clauses:
    """Distributes `|` over `&`. Given `names`, it names a part in place of copying it often."""

    def __init__(self, names: Iterator[str] | None = None, variables: Iterable[str] = ()) -> None:
        self._names, self._variables = names, frozenset(variables)
        self._definitions: list[_Row] = []

    def of(self, matrix: Expression) -> list[_Row]:
        found: dict[frozenset[Expression], _Row] = {}
        for row in [*self._rows(matrix), *self._definitions]:
            literals = frozenset(row)
            denied = [each.parts[0] for each in row if isinstance(each, NegatedExpression)]
            if literals.isdisjoint(denied):  # No P | -P.
                found[literals] = row if len(literals) == len(row) else tuple(dict.fromkeys(row))
        return list(found.values())

    def _rows(self, term: Expression) -> list[_Row]:
        if term.kind != nodes.CHAIN:
            return [(term,)] if term.name not in _CONSTANTS else [] if term == TRUE else [()]
        if isinstance(term, AndExpression):
            return [row for rows in map(self._rows, term.parts) for row in rows]
        if not [x for x in term.parts if x.kind == nodes.CHAIN or x.name in _CONSTANTS]:
            return [term.parts]
        parts = [*map(self._rows, term.parts)]
        size = prod(map(len, parts))
        if self._names and size > max(_MOST_DISTRIBUTED, sum(map(len, parts))):
            parts = [*map(self._named, term.parts, parts)]
        elif not self._names and size > MOST_CLAUSES:
            cause = f"the conjunctive normal form has over {MOST_CLAUSES:,} clauses"
            raise LimitError(cause, fix="Use `clauses`, which names subformulas")
        return [tuple(chain.from_iterable(rows)) for rows in product(*parts)]

    def _named(self, term: Expression, rows: list[_Row]) -> list[_Row]:
        if len(rows) == 1 or self._names is None:
            return rows
        name = atom(next(self._names), *sorted(term.unbound() & self._variables))
        self._definitions += [(-name, *row) for row in rows]
        return [(name,)]


def _literal(term: Expression) -> Literal:
    return Literal(False, term.term) if isinstance(term, NegatedExpression) else Literal(True, term)


def _defined(term: Expression, scope: frozenset[str], names: Iterator[str], out: list[Expression],
             depth: int = 0) -> Expression:  # fmt: skip
    """Name each biconditional that is within two others, since each doubles what it holds."""
    if term.kind in (nodes.NAME, nodes.APPLY):
        return term
    is_iff = isinstance(term, IffExpression)
    is_named = is_iff and depth == 2
    inner = scope.union(term.bound) if term.bound else scope
    depth = 1 if is_named else depth + is_iff
    term = term.rebuilt(*[_defined(part, inner, names, out, depth) for part in term.parts])
    if not is_named:
        return term
    variables = sorted(term.unbound() & scope)
    out.append(AllExpression(variables, (name := atom(next(names), *variables)) < term))
    return name


def clauses(formulas: Formulas) -> list[Clause]:
    """Return clauses that have a model just when the formulas have. Their number stays small.

    >>> print(*clauses(["all x.(dog(x) -> exists y.own(y,x))", "dog(a)"]))
    {-dog(x), own(sk1(x),x)} {dog(a)}
    """
    given = [*map(as_formula, listed(formulas))]
    remover = Unquantifier(given, _SKOLEM)
    names = map(remover.fresh.numbered, repeat("def"))
    found = []
    for source, formula in enumerate(given):
        definitions: list[Expression] = []
        formula = _defined(formula, frozenset(), names, definitions)
        matrix = remover.matrix(nnf(conjunction([formula, *definitions])))
        variables = frozenset([name for _, bound in remover.prefix for name in bound])
        for row in _Clauses(names, variables).of(matrix):
            used = frozenset[str]().union(*map(Expression.unbound, row))
            literals = [*map(_literal, row)]
            found.append(Clause(tuple(literals), used & variables, source))
    return found
