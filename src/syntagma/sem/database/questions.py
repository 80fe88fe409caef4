"""The grammar of whole questions: which, how many, how much, when, where and whether."""

from collections.abc import Callable
from dataclasses import replace

from syntagma.sem.database import modifiers
from syntagma.sem.database.answer import QuestionError
from syntagma.sem.database.chart import Scored
from syntagma.sem.database.english import PLACES
from syntagma.sem.database.grammar import GRAMMAR, close, rule, simple
from syntagma.sem.database.meaning import (
    Best,
    Linked,
    Listing,
    Not,
    Query,
    Things,
    Whether,
)
from syntagma.sem.database.measures import (
    Field,
    Scale,
    is_main_time,
    measures,
    verb_columns,
)
from syntagma.sem.database.relations import (
    HAVE,
    Predicate,
    Verb,
    is_plain,
    negated,
    related,
)
from syntagma.sem.database.requests import (
    label_by,
    listing,
    names_of,
    narrowed,
    number_of,
    plus,
    values_of,
)
from syntagma.sem.database.schema import Column

__all__ = ["GRAMMAR", "modifiers"]  # Importing `modifiers` adds its rules.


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
                yield from plus(finish(closed), cost)

    @rule(f"Clause -> Prep {wh} do Stranded | Prep {wh} be Stranded")
    def fronted(_: Verb, things: Things, test: Predicate) -> Scored[Query]:
        return asked(things, test)

    @rule(f"Clause -> NP be? Verb {wh} | NP be Prep {wh}")
    def in_place(other: Things, verb: Verb, things: Things) -> Scored[Query]:
        return asked(things, related(verb.flipped(), other))


_wh_rules("Which", names_of)
_wh_rules("Many", number_of)


@rule("Clause -> which Noun s? Noun be NP")
def _whose_is(things: Things, noun: Things, name: Things) -> Scored[Query]:
    if noun.kind is name.kind:
        for found, cost in related(HAVE, noun.where(*name.conditions))(things):
            yield from plus(names_of(found), cost)


rule("Clause -> NP be the? Noun of which Noun")(
    lambda name, noun, things: _whose_is(things, noun, name)
)
rule("Clause -> which Noun be NP the Noun of | of which Noun be NP the Noun")(
    lambda things, name, noun: _whose_is(things, noun, name)
)
rule("Clause -> which Attr be NP | which Attr do NP have")(
    lambda f, things: values_of((f,), things)
)


@rule("Clause -> which Attr do NP have PP", 0.5)
def _value_in(field: Field, things: Things, test: Predicate) -> Scored[Query]:
    """As in "what grade did Sam get in Optics"."""
    for query, cost in values_of((field,), things):
        yield from plus(narrowed(query, test), cost)


@rule("Clause -> how Scale be NP")
def _how(scale: Scale, things: Things) -> Scored[Query]:
    is_size = scale.column.type == "number"  # "How old" is not answered by a date.
    return values_of((Field(scale.column),), things) if is_size else ()


@rule("Clause -> how_many Attr do NP have | how_many Attr be there? in? NP | how_many Attr in NP")
@rule("Clause -> how_much Attr do NP have | how_many Attr be located in NP")
def _quantity(field: Field, things: Things) -> Scored[Query]:
    if isinstance(field.source, Column) and field.source.type == "number" and not field.function:
        adds_up = things.quantifier != "each" and (things.plural or things.kind.owner)
        yield from values_of(
            (replace(field, function="SUM" if adds_up else "", plural=False),), things
        )


rule("Clause -> how_many Attr Verb NP")(
    lambda field, verb, things: _quantity(field, things) if verb.cues & {*PLACES} else ()
)


@rule("Clause -> how_many Attr do NP Verb | how_many Attr have NP Verb")
def _quantity_done(field: Field, things: Things, verb: Verb) -> Scored[Query]:
    is_cued = isinstance(field.source, Column) and verb.cues & set(field.source.words)
    return _quantity(field, things) if is_cued else ()


def _verb_values(things: Things, verb: Verb, types: tuple[str, ...]) -> Scored[Query]:
    for column, cost in verb_columns(things.kind, verb, types):
        yield from plus(values_of((Field(column),), things), cost)


@rule("Clause -> how_much do NP Verb | how_much be NP Verb | what do NP Verb")
def _how_much(things: Things, verb: Verb) -> Scored[Query]:
    for column, cost in verb_columns(things.kind, verb, ("number",)):
        field = Field(column, "" if column.kind is things.kind else "SUM")
        yield from plus(values_of((field,), things), cost)


rule("Clause -> how_much be NP")(lambda t: _how_much(t, Verb(frozenset(["price", "cost"]))))


@rule("Clause -> when be NP Verb | when do NP Verb")
def _when(things: Things, verb: Verb) -> Scored[Query]:
    return _verb_values(things, verb, ("date", "year"))


@rule("Clause -> in? which Attr be NP Verb | in? which Attr do NP Verb")
def _which_year(field: Field, things: Things, verb: Verb) -> Scored[Query]:
    for column, cost in verb_columns(things.kind, verb, ("date", "year")):
        yield from plus(values_of((field,), things), cost - 1) if column is field.source else ()


@rule("Clause -> when be NP")
def _when_is(things: Things) -> Scored[Query]:
    for column in things.kind.columns:
        if column.type in ("date", "year") and is_main_time(column):
            yield from listing(things, (column,))


@rule("Clause -> where be NP located? | where be NP from")
def _where(things: Things) -> Scored[Query]:
    """The narrowest place that a thing is in."""
    for rank, place in enumerate(PLACES):
        for column in things.kind.columns:
            if place in column.words and column not in things.kind.label:
                if _is_said(things, column):  # "Where is the highest point in Iowa?"
                    yield from names_of(things)
                    continue
                steps = [s for s in things.kind.steps if s.up and s.here == (column,)]
                shown = label_by((steps[0],)) if steps and column.type != "text" else (column,)
                yield from plus(listing(things, shown), 0.01 * rank)


def _is_said(things: Things, place: Column) -> bool:
    pools = (each.pool for each in things.conditions if isinstance(each, Best))
    links = (each for pool in pools for each in pool if isinstance(each, Linked))
    return any(each.path[0].step.here == (place,) for each in links)


rule("Clause -> where do NP Verb")(lambda t, verb: _where(t) if verb.cues & {*PLACES} else ())


# Questions that ask whether
@rule("Clause -> be NP Comp | do NP VP | have NP VP")
def _whether(things: Things, test: Predicate) -> Scored[Query]:
    if not is_plain(things) or things.quantifier == "no":
        return
    everyone = things.quantifier != "some"
    for found, cost in (negated(test) if everyone else test)(replace(things, role=())):
        if everyone:
            yield Whether(things, found), cost
            *known, failing = found.conditions
            if isinstance(failing, Not):  # These two disagree if a missing value would decide.
                doubtful = (*known, replace(failing, or_unknown=True))
                yield Whether(things, replace(found, conditions=doubtful)), cost
            if things.quantifier == "name" and not things.parts:  # Two of one name may disagree.
                yield from ((Whether(t), cost) for t, _ in negated(negated(test))(things))
        elif is_plain(found):
            yield Whether(found), cost


@rule("Clause -> be there NP | do there NP")
def _exists(things: Things) -> Scored[Query]:
    return [(Whether(things), 0)] if is_plain(things) and things.quantifier != "no" else []


@rule("Clause -> Clause comma? sorted the? Attr | Clause comma? sorted the? Attr comma? Order")
def _sorted(query: Query, field: Field, highest: bool = False) -> Scored[Query]:
    if isinstance(column := field.source, Column) and column.type == "text" and column.untidy:
        cause = f"the dates in {column} do not show whether the day or the month comes first"
        raise QuestionError(cause, fix="Store them like 2024-03-01")
    if isinstance(query, Listing):
        for measure, cost in measures(query.things, field):
            yield replace(query, order=(measure, highest)), cost


simple("Question -> please? Clause please?")
simple("Question -> please? ask Clause", cost=0.5)
