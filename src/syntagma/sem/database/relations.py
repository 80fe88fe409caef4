"""Predicates, and those that relate one set of things to another."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Concatenate, Literal, ParamSpec

from syntagma.sem.database.chart import Scored
from syntagma.sem.database.meaning import (
    Best,
    Compare,
    Conditions,
    Either,
    Hop,
    Is,
    Linked,
    Not,
    Path,
    Tally,
    Things,
    Total,
)
from syntagma.sem.database.numbers import Period
from syntagma.sem.database.schema import Column, Kind, Route, reverse, routes

P = ParamSpec("P")


@dataclass(frozen=True)
class Predicate:
    """What a modifier means. It has no type until it is given the things that it narrows."""

    function: Callable[..., Scored[Things]]
    arguments: tuple[Any, ...]

    def __call__(self, things: Things) -> Scored[Things]:
        return self.function(things, *self.arguments)

    def __str__(self) -> str:
        return " ".join(map(str, self.arguments))


def predicate(
    function: Callable[Concatenate[Things, P], Scored[Things]],
) -> Callable[P, Predicate]:
    def make(*arguments: P.args, **_: P.kwargs) -> Predicate:
        return Predicate(function, arguments)

    return make


@dataclass(frozen=True)
class Verb:
    """A verb or a preposition. With no `cues` or `pairs`, it takes the shortest way there is."""

    cues: frozenset[str] = frozenset()  # Words of the schema, of which the way must pass one.
    doers: frozenset[str] = frozenset()  # The cues that name the subject...
    done: frozenset[str] = frozenset()  # ...and the object.
    pairs: frozenset[tuple[Kind, Kind]] = frozenset()
    toward: frozenset[str] = frozenset()  # "To" favours a destination...
    away: frozenset[str] = frozenset()  # ...and rules out an origin.
    passive: bool = False
    owning: bool = False
    form: Literal["", "present", "ing"] = ""  # A past form may be finite or not.

    @property
    def is_light(self) -> bool:
        return not (self.cues or self.pairs)

    def flipped(self) -> "Verb":
        return replace(self, passive=not self.passive, owning=False)

    def __str__(self) -> str:
        pairs = (f"{subject} -> {target}" for subject, target in self.pairs)
        return ", ".join(sorted([*self.cues, *pairs])) or "any link"


LIGHT, HAVE = Verb(), Verb(owning=True)


def form_of(test: Predicate) -> str:
    """Return the form of the verb with which a phrase starts."""
    first = test.arguments[0]
    if isinstance(first, Predicate):
        return form_of(first)
    verb = getattr(first, "verb", first)
    return verb.form if isinstance(verb, Verb) else ""


def ways(subject: Things, verb: Verb, target: Things) -> Scored[Route]:
    """Yield the routes that a verb can mean between two kinds."""
    if verb.is_light:
        if target.role and target.role[0].start is subject.kind:
            yield target.role, 0.2
            return
        if subject.role and subject.role[0].start is target.kind:
            yield reverse(subject.role), 0.2
            return
        if subject.kind is target.kind:
            return
    paired = not verb.pairs.isdisjoint([(subject.kind, target.kind), (target.kind, subject.kind)])
    for route in routes(subject.kind, target.kind):
        roles = {word for step in route for word in step.role}
        passed = roles.union(subject.kind.words, *(step.end.words for step in route))
        met = verb.cues & passed
        if not (met or paired or verb.is_light) or passed & verb.away:
            continue
        if subject.kind is target.kind and not _is_oriented(route, verb):
            continue
        # In "states that border the fewest states except Alaska", Alaska is no answer.
        misplaced = subject.kind is target.kind and _ends_in_exception(
            target.conditions, target.kind
        )
        unasked = sum(bool(s.role) and verb.cues.isdisjoint(s.role) for s in route)
        cost = 0.3 * len(route) + 0.1 * unasked - 0.7 * bool(met & verb.doers and met - verb.doers)
        yield route, cost - 0.5 * bool(passed & verb.toward) + 2 * misplaced


def _ends_in_exception(conditions: Conditions, kind: Kind) -> bool:
    match conditions[-1:]:
        case (Not((Is(column), *_)),):
            return column in kind.label
        case (Best(pool=pool),):
            return _ends_in_exception(pool, kind)
    return False


def _is_oriented(route: Route, verb: Verb) -> bool:
    """Tell who is who when a kind is related to itself."""
    if len(route) > 1:  # A junction has its subject first.
        order = route[0].end.columns.index
        return (order(route[0].there[0]) < order(route[1].here[0])) != verb.passive
    role, forward = set(route[0].role), route[0].up != verb.passive
    if role & verb.doers:
        return not forward
    return forward and bool(role & verb.cues)


def path_to(route: Route, conditions: Conditions = ()) -> Path:
    return (*map(Hop, route[:-1]), Hop(route[-1], conditions))


def is_to_many(route: Route) -> bool:
    return any(not step.up and not step.one_to_one for step in route)


def is_plain(things: Things) -> bool:
    return not (things.best or things.groups or things.count)


def _reached(route: Route, target: Things) -> Path:
    """Whoever is reached as a manager need not be checked for being one."""
    return path_to(route, target.conditions[route == target.role :])


@predicate
def related(things: Things, verb: Verb, target: Things) -> Scored[Things]:
    is_measure = target.kind.owner and target.kind.owner.type == "number" and not target.conditions
    if not is_plain(target) or (is_measure and target.quantifier != "each" and not verb.owning):
        return
    for route, cost in ways(things, verb, target):
        head, path, many = things, _reached(route, target), is_to_many(route)
        if things.role and route[-1].end is things.role[0].start and verb.is_light:
            head = replace(things, role=(), conditions=things.conditions[route != target.role :])
        match target.conditions:
            case _ if target.quantifier == "each":
                if not things.groups:
                    yield replace(head, groups=path), cost
            case _ if target.quantifier == "no":
                yield head.where(Not((Linked(path),))), cost
            case _ if target.quantifier == "all" and many and verb != LIGHT:
                everything = Total("COUNT", target)
                yield head.where(Compare(Tally("COUNT", path), "=", everything)), cost
            case _ if target.parts and many:
                yield head.where(*(Linked(_reached(route, p)) for p in target.parts)), cost
                if verb == LIGHT:  # "Rivers in Ohio and Iowa" may be in both, or in either.
                    yield linked(head, path), cost
            case (Best(Column() as column, highest, 1, 1, pool, ()),) if (
                verb.owning and many and not things.best
            ):  # "Which of them has the largest city" compares only their own cities.
                tally = Tally("MAX" if highest else "MIN", path_to(route, pool), column)
                yield replace(head, best=Best(tally, highest)), cost
            case _:
                if verb == LIGHT and things.plural and target.plural and not many:
                    head = replace(head, apart=route[0].here)
                event = same_event(head, path)
                yield event or head.where(Linked(path)), cost - 0.5 * bool(event)


def linked(things: Things, path: Path) -> Things:
    return same_event(things, path) or things.where(Linked(path))


def same_event(things: Things, path: Path) -> Things | None:
    """Add to the event last spoken of: who "bought a pen" "in May" did both in one order."""
    step, onward = path[0].step, path[1:]
    if step.up or step.end.label:
        return None
    added = (*path[0].conditions, *([Linked(onward)] if onward else []))

    def extended(old: Path) -> Path | None:
        if old[0].step != step or (onward and old[1:] and old[1].step == onward[0].step):
            return None
        return (Hop(step, old[0].conditions + added), *old[1:])

    match things.best:
        case Best(Tally() as tally) as best if new := extended(tally.path):
            return replace(things, best=replace(best, measure=replace(tally, path=new)))
    earlier = things.conditions[:-1]
    match things.conditions[-1:]:
        case (Linked(old),) if new := extended(old):
            return replace(things, conditions=(*earlier, Linked(new)))
        case (Compare(Tally() as tally, operator, other),) if new := extended(tally.path):
            compared = Compare(replace(tally, path=new), operator, other)
            return replace(things, conditions=(*earlier, compared))
    return None


@predicate
def identical(things: Things, other: Things) -> Scored[Things]:
    if not is_plain(other) or other.quantifier in ("each", "no"):
        return
    if other.kind is things.kind:
        yield things.where(*other.conditions), 0
    elif other.kind.owner and other.kind.owner.kind is things.kind and other.quantifier == "name":
        yield from related(LIGHT, other)(things)
    else:
        for step in things.kind.steps:
            if step.one_to_one and step.end is other.kind:
                yield things.where(Linked(path_to((step,), other.conditions))), 0.5


@predicate
def meeting(things: Things, kind: Kind, conditions: Conditions) -> Scored[Things]:
    if things.kind is kind:
        yield things.where(*conditions), 0


def _alone(things: Things, test: Predicate) -> Scored[Things]:
    """Apply a predicate to all things of a kind, to see what it adds."""
    start = things.conditions[:1] if things.role else ()
    return test(Things(things.kind, start, role=things.role))


@predicate
def negated(things: Things, test: Predicate) -> Scored[Things]:
    for found, cost in _alone(things, test):
        if not found.groups:
            yield things.where(Not(found.closed().conditions)), cost


@predicate
def either(things: Things, first: Predicate, second: Predicate) -> Scored[Things]:
    for (one, cost), (other, more) in product(_alone(things, first), list(_alone(things, second))):
        if not (one.groups or other.groups):
            options = one.closed().conditions, other.closed().conditions
            yield things.where(Either(options)), cost + more


def _are_rivals(one: Things, other: Things) -> bool:
    """No order is "in 2023 and in 2024", and whoever says so means something else."""
    match one.conditions[-1:] + other.conditions[-1:]:
        case Compare(first, "=", Period() as when), Compare(second, "=", Period() as also):
            return first == second and when != also
    return False


@predicate
def both(things: Things, first: Predicate, second: Predicate) -> Scored[Things]:
    for (one, cost), (other, more) in product(first(things), list(_alone(things, second))):
        if not (other.groups or (one.best and other.best) or _are_rivals(one, other)):
            yield replace(one.where(*other.conditions), best=one.best or other.best), cost + more


@predicate
def then(things: Things, first: Predicate, second: Predicate) -> Scored[Things]:
    return ((two, cost + more) for one, cost in first(things) for two, more in second(one))
