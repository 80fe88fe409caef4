"""From boxes to first-order logic, and boxes without their equations."""

from collections.abc import Iterator
from functools import cached_property

from syntagma.core.errors import ArgumentError
from syntagma.logic import terms
from syntagma.logic._kernels import nodes
from syntagma.logic.boxes import DRS, PossibleAntecedents, Proposition
from syntagma.logic.terms import AllExpression, AndExpression, ExistsExpression, Expression, atom


def translated(term: Expression) -> Expression:
    """Translate a reduced term. What a proposition holds is true only in the worlds that fit it.

    >>> print(translated(DRS.fromstring("([p],[say(sam,p), p:([x],[dog(x)])])")))
    exists p.(say(sam,p) & all w1.(holds_in(p,w1) -> exists x.dog_in(x,w1)))
    """
    return _Translation(term).formula(term, None)


class _Translation:
    def __init__(self, root: Expression) -> None:
        self._root = root

    @cached_property
    def _worlds(self) -> Iterator[str]:
        return terms.fresh_names("w", nodes.all_names(self._root))

    def formula(self, term: Expression, world: str | None) -> Expression:
        if term.kind in (nodes.NAME, nodes.APPLY):
            return self._atom(term, world)
        if term.kind in (nodes.BOX, nodes.MERGE):
            return self._sequence(term, None, world)
        if term.kind == nodes.IMPLY:
            return self._sequence(term.parts[0], term.parts[1], world)
        if isinstance(term, Proposition):
            inner = next(self._worlds)
            fits = self._atom(atom("holds_in", term.parts[0], inner), world)
            return AllExpression(inner, fits > self.formula(term.drs, inner))
        if isinstance(term, terms.EqualityExpression):
            if isinstance(term.second, PossibleAntecedents):
                return terms.disjunction(term.rebuilt(term.first, x) for x in term.second)
            return term
        return term.rebuilt(*[self.formula(part, world) for part in term.parts])

    def _atom(self, term: Expression, world: str | None) -> Expression:
        if term.has_box:
            fix = "Name the box, as in say(x,p), p:([],[...])"
            raise ArgumentError(f"first-order logic has no box as an argument: {term}", fix=fix)
        if world is None or term in (terms.TRUE, terms.FALSE):
            return term
        predicate, *arguments = term.parts or [term]
        return atom(f"{predicate.name}_in", *arguments, world)

    def _sequence(self, term: Expression, then: Expression | None, world: str | None) -> Expression:
        """Translate a box or an unfinished merge, as a claim or as the condition of `then`."""
        rest = [] if then is None else [self.formula(then, world)]
        held: list[Expression] = []  # Conditions, last first, since the last referents.
        for part in reversed(term.parts if term.kind == nodes.MERGE else [term]):
            is_box = part.kind == nodes.BOX
            held += [self.formula(each, world) for each in (part.parts if is_box else [part])[::-1]]
            if is_box and part.bound:
                binder = ExistsExpression if then is None else AllExpression
                rest, held = [binder(part.bound, _joined(held, rest, then is None))], []
        return _joined(held, rest, then is None)


def _joined(held: list[Expression], rest: list[Expression], is_claim: bool) -> Expression:
    if is_claim:
        return terms.joined(AndExpression, held[::-1] + rest or [terms.TRUE])
    return terms.joined(AndExpression, held[::-1]) > rest[0] if held else rest[0]


def without_equalities(term: Expression) -> Expression:
    """Drop each referent that its own box equates with another name.

    >>> print(without_equalities(DRS.fromstring("([x,y],[man(x), (y = x), snore(y)])")))
    ([x],[man(x), snore(x)])
    """
    if not term.has_box:
        return term
    if isinstance(term, DRS):
        return _solved(term)[0]
    if term.kind == nodes.IMPLY and isinstance(term.parts[0], DRS):
        box, values = _solved(term.parts[0])
        return box > without_equalities(nodes.substitute(term.parts[1], values))
    if term.kind == nodes.MERGE:  # Later parts, as yet unknown, may use any referent.
        return term
    return term.rebuilt(*map(without_equalities, term.parts))


def _solved(box: DRS) -> tuple[DRS, dict[str, Expression]]:
    """Return a box without its equations, and what stands for each referent that it lost."""
    order = {name: number for number, name in enumerate(box.bound)}
    links: dict[str, str] = {}

    def root(name: str) -> str:
        while name in links:
            links[name] = name = links.get(links[name], links[name])
        return name

    kept = []
    for condition in box.parts:
        if isinstance(condition, terms.EqualityExpression) and condition.size == 3:
            names = (root(part.name) for part in condition.parts)
            older, newer = sorted(names, key=lambda name: order.get(name, -1))
            if older != newer and newer in order:
                links[newer] = older
            if older == newer or newer in order:
                continue
        kept.append(condition)
    values = {name: atom(root(name)) for name in list(links)}
    conditions = [without_equalities(nodes.substitute(each, values)) for each in kept]
    return DRS([name for name in box.bound if name not in links], conditions), values
