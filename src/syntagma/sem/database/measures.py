"""Predicates that measure things: comparisons, superlatives and times."""

from dataclasses import dataclass, replace

from syntagma.sem.database.chart import Scored
from syntagma.sem.database.english import MONEY, SIGNS, TIMES, UNITS
from syntagma.sem.database.meaning import (
    Best,
    Compare,
    Conditions,
    Is,
    Like,
    Linked,
    Listing,
    Measure,
    Not,
    Tally,
    Things,
    Total,
)
from syntagma.sem.database.numbers import Period
from syntagma.sem.database.relations import (
    HAVE,
    Verb,
    is_plain,
    is_to_many,
    linked,
    path_to,
    predicate,
    same_event,
    ways,
)
from syntagma.sem.database.schema import Column, Kind, Route, reverse, routes

ORDERED = ("number", "date", "year")


@dataclass(frozen=True)
class Field:
    """A column, an aggregate of one, or the number of some things that a verb leads to."""

    source: Column | Things
    function: str = ""
    plural: bool = False
    verb: Verb = HAVE

    def __str__(self) -> str:
        return f"{self.function}({self.source})" if self.function else str(self.source)


@dataclass(frozen=True)
class Scale:
    column: Column
    rising: bool  # False if more of the adjective is less of the column: "cheap".

    def __str__(self) -> str:
        return f"{'high' if self.rising else 'low'} {self.column}"


@dataclass(frozen=True)
class Amount:
    value: float
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.value} {self.unit}".strip()


Operand = Amount | Period | Total | Listing | Things | Field | None  # None is "average".
Bounds = tuple[tuple[str, Operand], ...]  # Operators and their operands, which must all hold.


def measures(things: Things, field: Field) -> Scored[Measure]:
    """Yield the ways in which a field gives each of the things one value."""
    source, kind = field.source, things.kind
    if isinstance(source, Things):
        for route, cost in ways(things, field.verb, source) if is_plain(source) else ():
            if is_to_many(route):
                conditions = source.conditions[route == source.role :]
                yield Tally("COUNT", path_to(route, conditions)), cost
    elif source.kind is kind or kind.owner is source:
        if field.function in ("", "SUM"):
            yield source if source.kind is kind else kind.columns[0], bool(field.function)
    else:
        for route in routes(kind, source.kind):
            if is_to_many(route):
                if field.function:
                    yield Tally(field.function, path_to(route), source), 0.3 * len(route)
            elif not field.function and _lends(route, source):
                yield Tally("MAX", path_to(route), source), 0.5 * len(route)


def _lends(route: Route, column: Column) -> bool:
    """An employee has her department's location, but a city has not its state's area."""
    is_same = all(step.one_to_one and (step.up or not step.end.label) for step in route)
    return is_same or column.type == "text" or not route[0].start.label


def column_of(measure: Measure | None) -> Column | None:
    return measure.column if isinstance(measure, Tally) else measure


def _type(measure: Measure | None) -> str:
    return column.type if (column := column_of(measure)) else "number"


def _in_units(amount: Amount, column: Column | None) -> float | None:
    if not amount.unit:
        return amount.value
    words = column.words if column else ()
    dimension, size = UNITS[amount.unit]
    for word in words:
        if word in UNITS:
            fits = UNITS[word][0] == dimension
            return round(amount.value * size / UNITS[word][1], 9) if fits else None
    is_money = amount.unit in SIGNS.values() and amount.unit != "percent"
    implied = MONEY.split() if is_money else {"year": ["age", "experience"]}.get(amount.unit, [])
    return amount.value if set(words) & set(implied) else None


def _operands(
    kind: Kind, measure: Measure, operator: str, operand: Operand
) -> Scored[float | Period | Total | Measure]:
    column = column_of(measure)
    sort = _type(measure)
    match operand:
        case Amount() if sort == "number":
            if (value := _in_units(operand, column)) is not None:
                yield value, 0
        case Period(first) if sort == "date" or (sort == "year" and len(first) == 4):
            yield operand, 0
        case None if sort == "number":
            yield Total("AVG", Things(kind), measure), 0
        case Total(_, things, other) if is_plain(things):
            if _type(other) == sort and not operand.also:
                yield operand, 0.5 * (column_of(other) is not column)
        case Field(Column() as other) if other.kind is kind and other is not column:
            yield other, 0
        case Field(Things(role=route)) if route and isinstance(measure, Column):
            if route[0].start is route[-1].end is kind and not is_to_many(route):
                yield Tally("MAX", path_to(route), measure), 0
        case Listing(things, (other,)) if things.conditions and _type(other) == sort:
            yield from _values_of(things, other, operator)
        case Things() if operand.kind is kind:
            yield from _values_of(operand, measure, operator)


def _values_of(things: Things, measure: Measure, operator: str) -> Scored[Total]:
    """Two people of one name give two readings. "Than all of them" gives one."""
    if is_plain(things) and things.quantifier not in ("each", "no"):
        surpassed = "MAX" if ">" in operator else "MIN"
        every = things.quantifier == "all" or things.parts
        for function in [surpassed] if every and operator != "=" else ["MAX", "MIN"]:
            yield Total(function, things, measure), 0


def comparisons(kind: Kind, measure: Measure, bounds: Bounds) -> Scored[Conditions]:
    if not bounds:
        yield (), 0
        return
    (operator, operand), *rest = bounds
    for other, cost in _operands(kind, measure, operator, operand):
        for others, more in comparisons(kind, measure, tuple(rest)):
            yield (Compare(measure, operator, other), *others), cost + more


def _events(kind: Kind, field: Field) -> list[Route]:
    """Return the ways down to a column that tells of something that happened, such as a grade."""
    if isinstance(field.source, Things) or field.function or field.source.kind.label:
        return []
    return [route for route in routes(kind, field.source.kind) if is_to_many(route)]


@predicate
def bounded(things: Things, field: Field, bounds: Bounds) -> Scored[Things]:
    for measure, cost in measures(things, field):
        for conditions, more in comparisons(things.kind, measure, bounds):
            yield things.where(*conditions), cost + more
    for route in _events(things.kind, field):
        assert isinstance(field.source, Column)
        for conditions, cost in comparisons(field.source.kind, field.source, bounds):
            yield linked(things, path_to(route, conditions)), cost + 0.5 * len(route)


@predicate
def extreme(things: Things, field: Field, highest: bool) -> Scored[Things]:
    column = field.source
    if things.best or (isinstance(column, Column) and not is_gradable(column, highest)):
        return
    for measure, cost in measures(things, field):
        yield replace(things, best=Best(measure, highest)), cost
    if isinstance(column, Column) and not field.function and column.kind is not things.kind:
        # A country's "largest population" may be its cities' sum, or the largest of them.
        is_score = column.type != "number" or {"grade", "score", "mark", "rating"} & {*column.words}
        for function in ["MAX" if highest else "MIN", *["SUM"] * (not is_score)]:
            for measure, cost in measures(things, Field(column, function)):
                yield replace(things, best=Best(measure, highest)), cost + 1


def is_gradable(column: Column, highest: bool) -> bool:
    opposite = {"lowest", "minimum"} if highest else {"highest", "maximum"}
    return column.type in ORDERED and opposite.isdisjoint(column.words)


@predicate
def graded(things: Things, scale: Scale) -> Scored[Things]:
    for measure, cost in measures(things, Field(scale.column)) if not things.best else ():
        yield replace(things, best=Best(measure, scale.rising)), cost


@predicate
def ranked(things: Things, rank: int) -> Scored[Things]:
    if things.best:
        yield replace(things, best=replace(things.best, rank=rank)), 0


def verb_columns(kind: Kind, verb: Verb, types: tuple[str, ...]) -> Scored[Column]:
    """Yield the columns, of a kind or of its events, that a verb speaks of: "hired", "earns"."""
    events = [step.end for step in kind.steps if not step.up and not step.end.label]
    events += [step.end for e in events for step in e.steps if step.up and not step.end.label]
    for owner in dict.fromkeys([kind, *events]):
        for column in (c for c in owner.columns if c.type in types and not c.is_identifier):
            if verb.cues & set(column.words):
                yield column, 0.1 * (owner is not kind)
            elif column.type != "number" and verb.cues & set(owner.words) and is_main_time(column):
                yield column, 0.2 + 0.1 * (owner is not kind)


def _accrued(kind: Kind, column: Column) -> Field:
    """What someone spent is the sum over all their orders."""
    adds_up = column.kind is not kind and set(column.words) & {"goal", *MONEY.split()}
    return Field(column, "SUM" if adds_up and column.type == "number" else "")


def is_main_time(column: Column) -> bool:
    return set(column.words) <= {*TIMES, *column.kind.words, "release", "publication", "published"}


@predicate
def verb_bounded(things: Things, verb: Verb, bounds: Bounds) -> Scored[Things]:
    types = ("date", "year") if isinstance(bounds[0][1], Period) else ("number",)
    for column, cost in verb_columns(things.kind, verb, types):
        for found, more in bounded(_accrued(things.kind, column), bounds)(things):
            yield found, cost + more


@predicate
def verb_timed(things: Things, verb: Verb, operator: str, other: Things) -> Scored[Things]:
    for column, cost in verb_columns(things.kind, verb, ("date", "year")):
        for found, more in bounded(Field(column), ((operator, other),))(things):
            yield found, cost + more


@predicate
def verb_extreme(things: Things, verb: Verb, highest: bool, sort: str) -> Scored[Things]:
    types = ("number",) if sort == "number" else ("date", "year")
    for column, cost in verb_columns(things.kind, verb, types):
        for found, more in extreme(_accrued(things.kind, column), highest)(things):
            yield found, cost + more


@predicate
def oftenest(things: Things, verb: Verb, most: bool) -> Scored[Things]:
    """ "The most ordered" is by number of orders or, where they have one, by their quantity."""
    for step in things.kind.steps if not things.best else ():
        if not (step.up or step.end.label) and verb.cues & set(step.end.words):
            path = path_to((step,))
            sizes = [Tally("SUM", path, c) for c in step.end.columns if c.words == ("quantity",)]
            for tally in sizes or [Tally("COUNT", path)]:
                yield replace(things, best=Best(tally, most)), 0


@predicate
def happened(things: Things, verb: Verb) -> Scored[Things]:
    """The verb has no object: loans that "were returned", customers who "have ordered"."""
    for column in things.kind.columns:
        if column.type == "date" and verb.cues & set(column.words):
            yield things.where(Is(column, ())), 0.5
    for step in (each for each in things.kind.steps if not each.up):
        if verb.cues & {*step.end.words, *step.role} or (things.kind, step.end) in verb.pairs:
            yield things.where(Linked(path_to((step,)))), 0.5


@predicate
def timed(things: Things, bounds: Bounds) -> Scored[Things]:
    """A time with no verb is that of the event last spoken of, or else the things' own."""
    for column in (c for c in things.kind.columns if c.type in ("date", "year")):
        if not things.kind.is_person:
            for conditions, cost in comparisons(things.kind, column, bounds):
                yield things.where(*conditions), cost + 0.2 * (not is_main_time(column))
    below: list[Route] = [(step,) for step in things.kind.steps if not step.up]
    below += [
        (*r, step) for r in below for step in r[0].end.steps if step.up and not step.end.label
    ]
    for route in below:
        for column in (c for c in route[-1].end.columns if c.type in ("date", "year")):
            for conditions, cost in comparisons(column.kind, column, bounds):
                if found := same_event(things, path_to(route, conditions)):
                    yield found, cost + 0.2 * (not is_main_time(column)) - 0.8


@predicate
def aged(things: Things, bounds: Bounds) -> Scored[Things]:
    """A bound with no column is on the age, or on whatever has its unit: "under $20"."""
    amount = bounds[0][1]
    for column in things.kind.columns:
        if isinstance(amount, Amount) and (amount.unit or column.words == ("age",)):
            yield from bounded(Field(column), bounds)(things)


@predicate
def spelled(things: Things, column: Column | None, pattern: str) -> Scored[Things]:
    """With no column, it is the things' name that must match."""
    for each in [column] if column else things.kind.label[:1]:
        if each.kind is things.kind and each.type == "text":
            yield things.where(Like(each, pattern)), 0


@predicate
def sharing(things: Things, shared: Things, other: Things) -> Scored[Things]:
    """To have "the same department as Sam", and not be Sam."""
    if other.kind is things.kind and is_plain(other) and other.conditions:
        for route, cost in ways(things, HAVE, shared):
            back = path_to(reverse(route), other.conditions)
            yield things.where(Linked(path_to(route, (Linked(back),))), Not(other.conditions)), cost
