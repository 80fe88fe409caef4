"""The grammar of whole questions. Value, Clause and Question mean a `Query`."""

from collections.abc import Callable
from dataclasses import replace

from syntagma.sem.database.chart import Scored
from syntagma.sem.database.english import PLACES
from syntagma.sem.database.grammar import GRAMMAR, close, rule, simple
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
    Whether,
)
from syntagma.sem.database.measures import (
    Field,
    Scale,
    column_of,
    is_gradable,
    is_main_time,
    measures,
    verb_columns,
)
from syntagma.sem.database.relations import (
    HAVE,
    LIGHT,
    Predicate,
    Verb,
    is_plain,
    is_to_many,
    negated,
    path_to,
    related,
    ways,
)
from syntagma.sem.database.schema import Column, Kind, Route, reverse, routes

__all__ = ["GRAMMAR"]

Shown = tuple[Field | Things | None, ...]  # None is the things' own name.


def _label(kind: Kind) -> tuple[Column, ...]:
    return kind.label or tuple(kind.columns)


def _label_by(route: Route) -> tuple[Measure, ...]:
    if route[-1].end.owner and len(route) == 1:
        return route[0].here
    return tuple(Tally("MAX", path_to(route), column) for column in _label(route[-1].end))


def _listing(things: Things, shown: tuple[Measure, ...]) -> Scored[Query]:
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
        names = _label_by(route)
        shown, order = (*names, *shown), (names[0], False)
        things = replace(things.where(Linked(things.groups)), groups=())
    if things.quantifier != "no":
        yield Listing(things, shown, order), 0


def _total(function: str, things: Things, measure: Measure | None = None) -> Scored[Query]:
    if things.quantifier in ("no", "each"):
        return
    if not things.groups:
        yield Total(function, things, measure), 0
    elif not isinstance(measure, Tally):
        route = reverse(tuple(hop.step for hop in things.groups))
        groups = Things(route[0].start, things.groups[-1].conditions)
        tally = Tally(function, path_to(route, things.conditions), measure)
        yield Listing(groups, (*_label(groups.kind), tally)), 0


def _named(things: Things) -> Scored[Query]:
    return _listing(things, _label(things.kind))


def _counted(things: Things) -> Scored[Query]:
    return _total("COUNT", things)


# Columns of things
simple("Shown -> Field", lambda field: (field,))
simple("Shown -> the? Noun | its Noun", lambda things: (things,), 0.6)
simple("Shown -> the? name | its name", lambda: (None,), -0.1)
simple("Shown -> Shown and Shown | Shown comma Shown", lambda a, b: a + b)


@rule("Field -> the? Extreme Attr", 0.2)
def _extreme_value(highest: bool, field: Field) -> Scored[Field]:
    if isinstance(field.source, Column) and is_gradable(field.source, highest):
        if not field.function:
            yield Field(field.source, "MAX" if highest else "MIN"), 0


@rule("Field -> the? Superlative Attr", 0.3)
def _superlative_value(scale: Scale, field: Field) -> Scored[Field]:
    return _extreme_value(scale.rising, field) if field.source is scale.column else ()


def _columns(things: Things, shown: Shown) -> Scored[tuple[Measure, ...]]:
    if not shown:
        yield (), 0
        return
    options: list[tuple[tuple[Measure, ...], float]]
    match shown[0]:
        case Field() as field:
            options = [((measure,), cost) for measure, cost in measures(things, field)]
        case Things() as other:
            found = ways(things, HAVE, other) if len(other.conditions) == bool(other.role) else ()
            options = [(_label_by(route), cost) for route, cost in found if not is_to_many(route)]
        case _:
            options = [(things.kind.label, 0)] if things.kind.label else []
    for first, cost in options:
        for rest, more in _columns(things, shown[1:]):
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
def _values(shown: Shown, things: Things) -> Scored[Query]:
    match shown:
        case (Things() | Field(Things()),):
            return
        case (Field(Column() as column, function, plural),):
            if function:
                for measure, cost in measures(things, Field(column)):
                    if things.quantifier != "each":
                        yield from _plus(_total(function, things, measure), cost)
            if (function or plural or not column.kind.label) and things.quantifier != "no":
                for rows, cost in _rows_below(things, column):
                    found = (
                        _total(function, rows, column) if function else _listing(rows, (column,))
                    )
                    yield from _plus(found, cost)
            if function:
                return
            if column.words[:1] in [("total",), ("average",)] and things.plural and not plural:
                return  # "The total amount of the orders" is a sum, whatever the column is called.
    for columns, cost in _columns(things, shown):
        yield from _plus(_listing(things, columns), cost)


def _plus(found: Scored[Query], cost: float) -> Scored[Query]:
    return ((query, cost + more) for query, more in found)


rule("Value -> NP s Shown | the? Name Shown")(lambda things, shown: _values(shown, things))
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
            yield from _plus(_values(shown, Things(column.kind)), column.kind.cost)


@rule("Value -> Value PP", 0.5)
def _narrowed(query: Query, test: Predicate) -> Scored[Query]:
    for things, cost in test(query.things):
        if things.best:
            continue
        if isinstance(query, Total):
            yield from _plus(_total(query.function, things, query.measure), cost)
        elif isinstance(query, Listing) and not any(isinstance(m, Tally) for m in query.measures):
            yield from _plus(_listing(things, query.measures), cost)


@rule("Value -> the? Top Number Attr | the? Extreme Number Attr")
def _top_values(highest: bool, count: float, field: Field) -> Scored[Query]:
    column = field.source
    if isinstance(column, Column) and is_gradable(column, highest) and not field.function:
        if isinstance(count, int) and count > 0:
            yield from _listing(Things(column.kind, (Best(column, highest, count),)), (column,))


rule("Value -> the? Number Extreme Attr")(lambda count, top, field: _top_values(top, count, field))
rule("Value -> the? count Head | the? count the Head")(_counted)

# Requests
simple("Clause -> lead? Value")
simple("lead -> ask | what be | which be | what_is | ask what be", lambda: True)


@rule("Clause -> lead? NP | who be NP", 0.1)
def _request(things: Things) -> Scored[Query]:
    if things.quantifier == "name" and not things.parts:
        return _listing(things, tuple(things.kind.columns)) if not things.kind.owner else ()
    return _named(things)


@rule("Clause -> lead? NP with Shown | lead? NP and Shown", 0.3)
def _alongside(things: Things, shown: Shown) -> Scored[Query]:
    for columns, cost in _columns(things, (None, *shown)):
        yield from _plus(_listing(things, columns), cost)


rule("Clause -> count_verb NP")(_counted)

# Questions that ask which, or how many
simple("Which -> which Open | which of the? Open | which one? of the? Open | Anything")
simple("Many -> how_many Nom | how_many of the? Nom")
rule("Which -> of the? Nom comma? which one?")(lambda things: [(things, 0)])
rule("Which -> which of NP", 0.2)(lambda things: [(replace(things, quantifier=""), 0)])


def _wh_rules(wh: str, finish: Callable[[Things], Scored[Query]]) -> None:
    @rule(f"Clause -> {wh} VP in_all? | {wh} do Gap | {wh} be Gap | {wh} have Gap")
    @rule(f"Clause -> {wh} be there in_all? | {wh} there in_all? | {wh} be? located")
    @rule(f"Clause -> {wh} be? in_all?", 1)
    def asked(things: Things, test: Predicate | None = None) -> Scored[Query]:
        for found, cost in test(things) if test else [(things, 0)]:
            for closed, _ in close(found):
                yield from _plus(finish(closed), cost)

    @rule(f"Clause -> Prep {wh} do Stranded | Prep {wh} be Stranded")
    def fronted(_: Verb, things: Things, test: Predicate) -> Scored[Query]:
        return asked(things, test)

    @rule(f"Clause -> NP be? Verb {wh} | NP be Prep {wh}")
    def in_place(other: Things, verb: Verb, things: Things) -> Scored[Query]:
        return asked(things, related(verb.flipped(), other))


_wh_rules("Which", _named)
_wh_rules("Many", _counted)


@rule("Clause -> which Noun s? Noun be NP")
def _whose_is(things: Things, noun: Things, name: Things) -> Scored[Query]:
    if noun.kind is name.kind:
        for found, cost in related(HAVE, noun.where(*name.conditions))(things):
            yield from _plus(_named(found), cost)


rule("Clause -> NP be the? Noun of which Noun")(
    lambda name, noun, things: _whose_is(things, noun, name)
)
rule("Clause -> which Attr be NP | which Attr do NP have")(lambda f, things: _values((f,), things))


@rule("Clause -> how Scale be NP")
def _how(scale: Scale, things: Things) -> Scored[Query]:
    is_size = scale.column.type == "number"  # "How old" is not answered by a date.
    return _values((Field(scale.column),), things) if is_size else ()


@rule("Clause -> how_many Attr do NP have | how_many Attr be there? in? NP | how_many Attr in NP")
@rule("Clause -> how_much Attr do NP have | how_many Attr be located in NP")
def _quantity(field: Field, things: Things) -> Scored[Query]:
    if isinstance(field.source, Column) and field.source.type == "number" and not field.function:
        adds_up = things.quantifier != "each" and (things.plural or things.kind.owner)
        yield from _values(
            (replace(field, function="SUM" if adds_up else "", plural=False),), things
        )


rule("Clause -> how_many Attr Verb NP")(
    lambda field, verb, things: _quantity(field, things) if verb.cues & {*PLACES} else ()
)


def _verb_values(things: Things, verb: Verb, types: tuple[str, ...]) -> Scored[Query]:
    for column, cost in verb_columns(things.kind, verb, types):
        yield from _plus(_values((Field(column),), things), cost)


@rule("Clause -> how_much do NP Verb | how_much be NP Verb | what do NP Verb")
def _how_much(things: Things, verb: Verb) -> Scored[Query]:
    for column, cost in verb_columns(things.kind, verb, ("number",)):
        field = Field(column, "" if column.kind is things.kind else "SUM")
        yield from _plus(_values((field,), things), cost)


rule("Clause -> how_much be NP")(lambda t: _how_much(t, Verb(frozenset(["price", "cost"]))))


@rule("Clause -> when be NP Verb | when do NP Verb")
def _when(things: Things, verb: Verb) -> Scored[Query]:
    return _verb_values(things, verb, ("date", "year"))


@rule("Clause -> in? which Attr be NP Verb | in? which Attr do NP Verb")
def _which_year(field: Field, things: Things, verb: Verb) -> Scored[Query]:
    for column, cost in verb_columns(things.kind, verb, ("date", "year")):
        yield from _plus(_values((field,), things), cost - 1) if column is field.source else ()


@rule("Clause -> when be NP")
def _when_is(things: Things) -> Scored[Query]:
    for column in things.kind.columns:
        if column.type in ("date", "year") and is_main_time(column):
            yield from _listing(things, (column,))


@rule("Clause -> where be NP located? | where be NP from")
def _where(things: Things) -> Scored[Query]:
    """The narrowest place that a thing is in."""
    for rank, place in enumerate(PLACES):
        for column in things.kind.columns:
            if place in column.words and column not in things.kind.label:
                if _is_said(things, column):  # "Where is the highest point in Iowa?"
                    yield from _named(things)
                    continue
                steps = [s for s in things.kind.steps if s.up and s.here == (column,)]
                shown = _label_by((steps[0],)) if steps and column.type != "text" else (column,)
                yield from _plus(_listing(things, shown), 0.01 * rank)


def _is_said(things: Things, place: Column) -> bool:
    pools = (each.pool for each in things.conditions if isinstance(each, Best))
    links = (each for pool in pools for each in pool if isinstance(each, Linked))
    return any(each.path[0].step.here == (place,) for each in links)


rule("Clause -> where do NP Verb")(lambda t, verb: _where(t) if "hometown" in verb.cues else ())


# Questions that ask whether
@rule("Clause -> be NP Comp | do NP VP | have NP VP")
def _whether(things: Things, test: Predicate) -> Scored[Query]:
    if not is_plain(things) or things.quantifier == "no":
        return
    everyone = things.quantifier != "some"
    for found, cost in (negated(test) if everyone else test)(replace(things, role=())):
        if everyone:
            yield Whether(things, found), cost
            if things.quantifier == "name" and not things.parts:  # Two of one name may disagree.
                yield from ((Whether(t), cost) for t, _ in negated(negated(test))(things))
        elif is_plain(found):
            yield Whether(found), cost


@rule("Clause -> be there NP | do there NP")
def _exists(things: Things) -> Scored[Query]:
    return [(Whether(things), 0)] if is_plain(things) and things.quantifier != "no" else []


@rule("Clause -> Clause comma? sorted the? Attr | Clause comma? sorted the? Attr comma? Order")
def _sorted(query: Query, field: Field, highest: bool = False) -> Scored[Query]:
    if isinstance(query, Listing):
        for measure, cost in measures(query.things, field):
            yield replace(query, order=(measure, highest)), cost


simple("Question -> please? Clause please?")
simple("Question -> please? ask Clause", cost=0.5)
