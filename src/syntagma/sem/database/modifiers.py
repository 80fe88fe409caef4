"""The grammar of verb phrases, and of whatever else follows a noun."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from syntagma.sem.database.chart import Scored
from syntagma.sem.database.grammar import bound, close, count_of, is_number, rule, simple
from syntagma.sem.database.meaning import Compare, Either, Is, Not, Things
from syntagma.sem.database.measures import (
    Amount,
    Field,
    Scale,
    aged,
    bounded,
    extreme,
    happened,
    ranked,
    sharing,
    spelled,
    timed,
    verb_bounded,
    verb_extreme,
    verb_timed,
)
from syntagma.sem.database.relations import (
    HAVE,
    LIGHT,
    Predicate,
    Verb,
    both,
    either,
    form_of,
    identical,
    meeting,
    negated,
    related,
    then,
)
from syntagma.sem.database.schema import Column

# What things have
simple("Field -> a? Attr | the Attr | its Attr")
simple("Prop -> Field of? Bound | Field be Bound | Field Time | Field be Time", bounded)
simple("Prop -> Field of? Period | Field be Period", lambda f, p: bounded(f, (("=", p),)))
simple("Prop -> Field be? not Bound", lambda field, bounds: negated(bounded(field, bounds)))
simple("Prop -> a? Bound in? Attr", lambda bounds, field: bounded(field, bounds))
simple("Prop -> a? More Attr than Operand", lambda more, f, other: bounded(f, bound(more, other)))
simple("Prop -> the? Extreme Attr", lambda highest, field: extreme(field, highest))
simple("Prop -> Field be the? Extreme", extreme)
simple("Prop -> the? Rank Extreme Attr", lambda n, top, f: then(extreme(f, top), ranked(n)))
simple("Prop -> the? same Group as NP", sharing)
simple("Prop -> a Attr", lambda f: bounded(f, ((">", Amount(0)),)) if is_number(f) else None, 0.3)
simple("Prop -> name be NP | the? name Name", identical)
simple("Prop -> NP", lambda things: related(HAVE, things))
simple("Prop -> Prop Verb it", lambda test, verb: test if verb.pairs or verb.is_light else None)
simple("Prop -> Prop in it")


@rule("Prop -> the? Superlative Attr")
def _cheapest_price(scale: Scale, field: Field) -> Scored[Predicate]:
    return [(extreme(field, scale.rising), 0.1)] if field.source is scale.column else []


@rule("Prop -> Field Matching Text | Field that Matching Text")
def _matching(field: Field, shape: str, text: str) -> Scored[Predicate]:
    if isinstance(field.source, Column):
        yield spelled(field.source, shape.format(text)), 0


@rule("Prop -> no Attr", 0.2)
def _lacking(field: Field) -> Scored[Predicate]:
    if isinstance(column := field.source, Column) and not field.function:
        missing = (Not((Is(column, ()),)),)
        zero = (Either((missing, (Compare(column, "=", 0),))),)
        yield meeting(column.kind, zero if column.type == "number" else missing), 0


def _counting(shape: str, build: Callable[..., Predicate]) -> None:
    """An object that is counted may follow "have" or any other verb."""
    simple(f"Prop -> {shape}", partial(build, HAVE))
    simple(f"Phrase -> Verb {shape}", build)


_counting("Bound other? Nom", lambda verb, bounds, things: bounded(count_of(things, verb), bounds))
_counting("the? Most other? Nom", lambda verb, most, things: extreme(count_of(things, verb), most))
_counting("the? Extreme count Nom", lambda verb, top, things: extreme(count_of(things, verb), top))
_counting(
    "More Nom than Operand", lambda v, up, t, other: bounded(count_of(t, v), bound(up, other))
)


# Verbs
@rule("Phrase -> Verb Prop", 0.2)
def _measured(verb: Verb, test: Predicate) -> Scored[Predicate]:
    """The verb says no more than "have" does: "scored the most goals"."""
    field = test.arguments[0]
    if isinstance(field, Field) and isinstance(field.source, Column):
        yield from [(test, 0)] if verb.cues & set(field.source.words) else []


@rule("Phrase -> Verb NP and not Prep? NP")
@rule("PP -> Prep NP and not Prep? NP")
def _but_not(verb: Verb, things: Things, *rest: Any) -> Scored[Predicate]:
    if rest[:-1] in ((), (LIGHT,)):
        yield both(related(verb, things), negated(related(verb, rest[-1]))), 0.1


@rule("Verb -> Verb Prep")
def _particle(verb: Verb, preposition: Verb) -> Scored[Verb]:
    if preposition.is_light:
        yield replace(verb, toward=preposition.toward, away=preposition.away), 0


simple("Verb -> Verb with", None, 0.1)
simple("Verb -> Verb by", Verb.flipped)
simple("Verb -> Verb over", lambda verb: verb if verb.pairs else None)
simple("Prep -> located Prep")
simple("Prep -> by", lambda: LIGHT)
simple("Phrase -> Verb NP", related)
simple("Phrase -> Verb as a? Name", related)
simple("Phrase -> Verb Bound | Verb Time", verb_bounded)
simple("Phrase -> Verb During NP", lambda v, op, t: verb_timed(v, op, t) if op != "=" else None)
simple("Phrase -> Verb the? Extreme", lambda verb, most: verb_extreme(verb, most, "number"))
simple("Phrase -> Verb the? Last", lambda verb, last: verb_extreme(verb, last, "date"))
simple("Phrase -> Verb", happened, 0.3)
simple("Phrase -> Verb the? same Group as NP", lambda _, noun, other: sharing(noun, other), 0.2)
simple("Phrase -> Matching Text", lambda shape, text: spelled(None, shape.format(text)), 1)
simple("Naming -> named NP", identical)
simple("Phrase -> Phrase PP", then, 0.3)

simple("PP -> Prep NP", related)
simple("PP -> Prep the? same Group as NP", lambda _, noun, other: sharing(noun, other))
simple("PP -> in Bound other? Nom", lambda bounds, things: bounded(count_of(things), bounds), 0.1)
simple("PP -> in the Most Nom", lambda most, things: extreme(count_of(things), most))
simple("PP -> with Prop")
simple("PP -> without Prop", negated)
simple("PP -> outside of? NP", lambda things: negated(related(LIGHT, things)))
simple("PP -> Time", timed, 0.3)
simple("PP -> per Group | by Group | in each Group", lambda t: related(LIGHT, t), -0.1)
simple("PP -> per Nom", lambda t: related(LIGHT, replace(t, quantifier="each")), 0.1)

simple(
    "Quality -> Comparative than Operand", lambda s, x: bounded(Field(s.column), bound(s.rising, x))
)
simple("Quality -> Bound Scale", lambda bounds, scale: bounded(Field(scale.column), bounds))
simple("Quality -> aged? Bound", aged, 0.3)
simple("Quality -> Adj", None, 0.1)
simple("Comp -> PP | Naming | Quality | Phrase | the? Sup one?")
simple("Comp -> the? Sup one? PP", lambda best, test: then(test, best))
simple("Comp -> NP", identical, 0.1)
simple("Comp -> not Comp", negated)

simple("VP -> be Comp | have Phrase | do? have Prop | have have Prop")
simple("VP -> do? Phrase", lambda test: None if form_of(test) == "ing" else test)
simple("VP -> do not Phrase | have not be? Phrase | not Phrase", negated)
simple("VP -> do not have Prop | have not have Prop | not have Prop", negated)
simple("VP -> be there PP | be there Modifier | there be PP | do there PP")
simple("VP -> VP PP", then, 0.4)
simple("VP -> VP that VP", then, 1)

simple("Gap -> NP be? Verb | NP have Verb", lambda things, verb: related(verb.flipped(), things))
simple("Gap -> NP be Prep | NP Prep", lambda things, verb: related(verb.flipped(), things), 0.1)
simple("Gap -> NP have", lambda things: related(LIGHT, things))
simple("Gap -> NP do? not Verb | NP have not Verb", lambda t, v: negated(related(v.flipped(), t)))
simple("Gap -> Gap PP", then, 0.3)
simple("Stranded -> NP be? Verb", lambda things, verb: related(verb.flipped(), things))
simple("Stranded -> NP be? located?", lambda things: related(LIGHT, things), 0.2)

simple("Modifier -> PP | Naming | comma? that VP | that? Gap")
simple("Modifier -> whose Prop | where the? Prop | having Prop")
simple("Modifier -> Phrase", lambda test: None if form_of(test) == "present" else test, 0.1)
simple("Modifier -> Quality", None, 0.1)
simple("Modifier -> not Phrase | not PP", negated, 0.1)
simple("Modifier -> Prep that Stranded", lambda _, test: test)


@rule("Modifier -> whose Nom VP")
def _whose(things: Things, test: Predicate) -> Scored[Predicate]:
    for found, cost in test(things):
        yield from ((related(HAVE, closed), cost + 0.1) for closed, _ in close(found))


def _joining(join: Callable[..., Predicate], one: Predicate, other: Predicate) -> Predicate | None:
    """A run of one conjunction is bracketed in one way only."""
    joined = join(one, other)
    return None if one.function is joined.function else joined


def _column_of(test: Predicate) -> Column | None:
    """Return the column whose value an adjective gives or denies."""
    match test.arguments:
        case (_, (Is(column) | Not((Is(column),)),)):
            return column
    return None


@rule("Adj -> both? Adj and Adj", 0.1)
def _adjectives(one: Predicate, other: Predicate) -> Scored[Predicate]:
    """Nobody has two values of a column, so "male and female students" are those of either."""
    are_rivals = _column_of(one) is _column_of(other) is not None
    joined = _joining(either if are_rivals else both, one, other)
    return [(joined, 0)] if joined else []


for _each in ("VP", "Comp", "Prop", "Modifier", "Phrase"):
    simple(f"{_each} -> both? {_each} and {_each}", partial(_joining, both), 0.1)
for _each in ("VP", "Comp", "Prop", "Modifier", "Phrase", "Adj"):
    simple(f"{_each} -> both? {_each} or {_each}", partial(_joining, either), 0.1)
    simple(f"{_each} -> neither {_each} nor {_each}", lambda a, b: negated(either(a, b)), 0.1)
