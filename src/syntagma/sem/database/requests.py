"""The grammar of requests for columns and totals. Value and Clause mean a `Query`."""

from dataclasses import replace
from itertools import product

from syntagma.sem.database.chart import Scored
from syntagma.sem.database.grammar import rule, simple
from syntagma.sem.database.meaning import (
    Best,
    Hop,
    Linked,
    Listing,
    Measure,
    Query,
    Tally,
    Things,
    Total,
)
from syntagma.sem.database.measures import (
    Field,
    Scale,
    column_of,
    is_gradable,
    measures,
)
from syntagma.sem.database.relations import (
    HAVE,
    Predicate,
    is_plain,
    is_to_many,
    path_to,
    ways,
)
from syntagma.sem.database.schema import Column, Kind, Route, reverse, routes

Shown = tuple[Field | Things | None, ...]  # None is the things' own name.


def _label(kind: Kind) -> tuple[Column, ...]:
    return kind.label or tuple(kind.columns)


def label_by(route: Route) -> tuple[Measure, ...]:
    if route[-1].end.owner and len(route) == 1:
        return route[0].here
    return tuple(Tally("MAX", path_to(route), column) for column in _label(route[-1].end))


def listing(things: Things, shown: tuple[Measure, ...]) -> Scored[Query]:
    order = None
    match things.conditions:
        case (Best(measure, highest, count), *_) if count > 1:
            order = measure, highest
    if things.quantifier == "each":
        shown = tuple(dict.fromkeys((*things.kind.label, *shown)))
    if things.groups:
        route = tuple(hop.step for hop in things.groups)
        if is_to_many(route):
            return
        names = label_by(route)
        shown, order = (*names, *shown), (names[0], False)
        things = replace(things.where(Linked(things.groups)), groups=())
    if things.quantifier != "no":
        yield Listing(things, shown, order), 0


def _total(function: str, things: Things, measure: Measure | None = None) -> Scored[Query]:
    if things.quantifier in ("no", "each") or things.singly:
        return
    if not things.groups:
        yield Total(function, things, measure), 0
    elif not isinstance(measure, Tally):
        route = reverse(tuple(hop.step for hop in things.groups))
        groups = Things(route[0].start, things.groups[-1].conditions)
        tally = Tally(function, path_to(route, things.conditions), measure)
        yield Listing(groups, (*_label(groups.kind), tally)), 0


def names_of(things: Things) -> Scored[Query]:
    return listing(things, _label(things.kind))


def number_of(things: Things) -> Scored[Query]:
    return _total("COUNT", things)


# Columns of things
simple("Shown -> Field", lambda field: (field,))
simple("Shown -> the? Noun | its Noun", lambda things: (things,), 0.6)
simple("Shown -> the? name | its name", lambda: (None,), -0.1)
simple("Shown -> Shown and Shown | Shown comma Shown", lambda a, b: a + b)


@rule("Field -> the? Extreme Attr", 0.2)
def _extreme_value(highest: bool, field: Field) -> Scored[Field]:
    if (
        isinstance(field.source, Column)
        and is_gradable(field.source, highest)
        and not field.function
    ):
        yield Field(field.source, "MAX" if highest else "MIN"), 0


@rule("Field -> the? Superlative Attr", 0.3)
def _superlative_value(scale: Scale, field: Field) -> Scored[Field]:
    return _extreme_value(scale.rising, field) if field.source is scale.column else ()


@rule("Shown -> the? Extreme and the? Extreme Attr")
def _both_extremes(first: bool, second: bool, field: Field) -> Scored[Shown]:
    pairs = product(_extreme_value(first, field), _extreme_value(second, field))
    return (((one, other), 0.2) for (one, _), (other, _) in pairs)


def columns_of(things: Things, shown: Shown) -> Scored[tuple[Measure, ...]]:
    if not shown:
        yield (), 0
        return
    options: list[tuple[tuple[Measure, ...], float]]
    match shown[0]:
        case Field() as field:
            options = [((measure,), cost) for measure, cost in measures(things, field)]
        case Things() as other:
            found = ways(things, HAVE, other) if len(other.conditions) == bool(other.role) else ()
            options = [(label_by(route), cost) for route, cost in found if not is_to_many(route)]
        case _:
            options = [(things.kind.label, 0)] if things.kind.label else []
    for first, cost in options:
        for rest, more in columns_of(things, shown[1:]):
            yield first + rest, cost + more


def _rows_below(things: Things, column: Column) -> Scored[Things]:
    """Go down to a column's rows. "The grades of students in Physics" are those in Physics."""
    for route in routes(column.kind, things.kind) if is_plain(things) else ():
        if not is_to_many(reverse(route)):
            continue
        rows, kept = Things(column.kind, plural=True), []
        for condition in things.conditions:
            match condition:
                case Linked((Hop(step, own), *rest)) if (
                    step.back,
                ) == route and not step.end.label:
                    rows = rows.where(*own, *([Linked(tuple(rest))] if rest else []))
                case _:
                    kept.append(condition)
        path = path_to(route, tuple(kept))
        found = (
            replace(rows, groups=path) if things.quantifier == "each" else rows.where(Linked(path))
        )
        yield found, 0.4 + 0.3 * len(route)


@rule("Value -> Shown in NP")
def values_of(shown: Shown, things: Things) -> Scored[Query]:
    match shown:
        case (Things() | Field(Things()),):
            return
        case (Field(Column() as column, function, plural),):
            if function:
                for measure, cost in measures(things, Field(column)):
                    if things.quantifier != "each":
                        yield from plus(_total(function, things, measure), cost)
                    else:  # "The total population of each state" is its own.
                        yield from plus(listing(things, (measure,)), cost)
            if (function or plural or not column.kind.label) and things.quantifier != "no":
                for rows, cost in _rows_below(things, column):
                    found = _total(function, rows, column) if function else listing(rows, (column,))
                    yield from plus(found, cost)
            if function:
                return
            if column.words[:1] in [("total",), ("average",)] and things.plural and not plural:
                return  # "The total amount of the orders" is a sum, whatever the column is called.
    if shown[1:] and all(isinstance(each, Field) and each.function for each in shown):
        for (one, cost), (rest, more) in product(
            *(values_of(s, things) for s in (shown[:1], shown[1:]))
        ):
            if isinstance(one, Total) and isinstance(rest, Total) and one.things == rest.things:
                yield replace(one, also=(rest, *rest.also)), (cost + more) / 2
    for columns, cost in columns_of(things, shown):
        yield from plus(listing(things, columns), cost)


def plus(found: Scored[Query], cost: float) -> Scored[Query]:
    return ((query, cost + more) for query, more in found)


rule("Value -> NP s Shown | the? Name Shown")(lambda things, shown: values_of(shown, things))
simple("Value -> Value in_all", lambda query: query if isinstance(query, Total) else None)


@rule("Value -> Value in_all")
def _summed(query: Query) -> Scored[Query]:
    match query:
        case Listing(things, (measure,)) if (c := column_of(measure)) and c.type == "number":
            yield from _total("SUM", things, measure)


@rule("Value -> Shown", 0.5)
def _of_everything(shown: Shown) -> Scored[Query]:
    match shown[-1]:
        case Field(Column() as column, function, plural) if function or plural or shown[1:]:
            yield from plus(values_of(shown, Things(column.kind)), column.kind.cost)


@rule("Value -> Value PP", 0.5)
def narrowed(query: Query, test: Predicate) -> Scored[Query]:
    for things, cost in test(query.things):
        if things.best:
            continue
        if isinstance(query, Total) and not query.also:
            yield from plus(_total(query.function, things, query.measure), cost)
        elif isinstance(query, Listing) and not any(isinstance(m, Tally) for m in query.measures):
            yield from plus(listing(things, query.measures), cost)


@rule("Value -> the? Top Number Attr | the? Extreme Number Attr")
def _top_values(highest: bool, count: float, field: Field) -> Scored[Query]:
    column = field.source
    if field.function or not isinstance(count, int) or count < 1:
        return
    if isinstance(column, Column) and is_gradable(column, highest):
        yield from listing(Things(column.kind, (Best(column, highest, count),)), (column,))


rule("Value -> the? Number Extreme Attr")(lambda count, top, field: _top_values(top, count, field))
rule("Value -> the? count Head | the? count the Head")(number_of)


@rule("Value -> the? Aggregate count Nom per Group | the? Aggregate count Nom in a Group")
def _mean_count(function: str, things: Things, groups: Things) -> Scored[Query]:
    groups = replace(groups, quantifier="")
    for measure, cost in measures(groups, Field(things, "COUNT")) if function == "AVG" else ():
        yield Total(function, groups, measure), cost


# Requests
simple("Clause -> lead? Value")
simple("lead -> ask | what be | which be | what_is | ask what be", lambda: True)


@rule("Clause -> lead? NP | who be NP", 0.1)
def _request(things: Things) -> Scored[Query]:
    if things.quantifier == "name" and not things.parts:
        return listing(things, tuple(things.kind.columns)) if not things.kind.owner else ()
    return names_of(things)


@rule("Clause -> lead? NP with Shown | lead? NP and Shown", 0.3)
def _alongside(things: Things, shown: Shown) -> Scored[Query]:
    for columns, cost in columns_of(things, (None, *shown)):
        yield from plus(listing(things, columns), cost)


rule("Clause -> lead? the? details in NP")(
    lambda things: listing(things, tuple(things.kind.columns))
)
rule("Clause -> count_verb NP")(number_of)
