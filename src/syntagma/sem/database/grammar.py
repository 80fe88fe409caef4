"""The grammar of phrases. `questions` adds that of whole questions.

Nom, Head and NP mean `Things`, as does Name, a stored value. Adj, Sup, PP, Prop (what follows
"with"), Comp (what follows "is"), VP and Gap (a clause that lacks its object) mean a `Predicate`.
Attr means a `Field`, and Bound and Time mean `Bounds`.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from syntagma.sem.database.chart import Grammar, Scored
from syntagma.sem.database.english import PLACES
from syntagma.sem.database.meaning import Compare, Either, Is, Linked, Not, Things
from syntagma.sem.database.measures import (
    Amount,
    Bounds,
    Field,
    Operand,
    Scale,
    aged,
    bounded,
    extreme,
    graded,
    oftenest,
    ranked,
    sharing,
    spelled,
    timed,
    verb_bounded,
    verb_extreme,
    verb_timed,
    happened,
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
    is_plain,
    meeting,
    negated,
    path_to,
    related,
    then,
)
from syntagma.sem.database.schema import Column

GRAMMAR = Grammar()
rule, simple = GRAMMAR.rule, GRAMMAR.simple


def _than(more: bool, other: Operand) -> Bounds:
    return ((">" if more else "<", other),)


def _count(things: Things, verb: Verb = HAVE) -> Field:
    return Field(things, "COUNT", verb=verb)


# Amounts and bounds
simple("Amount -> Number", Amount)
simple("Amount -> Number Unit", Amount)
simple("Amount -> Sign Number", lambda unit, value: Amount(value, unit))
simple("Operand -> Amount | Period | NP | Value | that of NP")
simple("Bound -> Operator Operand", lambda operator, other: ((operator, other),))
simple("Bound -> More than Operand", _than)
simple("Bound -> Amount", lambda amount: (("=", amount),), 0.1)
simple("Bound -> Amount OrMore", lambda amount, operator: ((operator, amount),))
simple("Bound -> between Amount to Amount", lambda low, high: ((">=", low), ("<=", high)))
simple("Bound -> Bound and Bound", lambda first, second: first + second, 0.1)
simple("Time -> During Period", lambda operator, period: ((operator, period),))
simple("Time -> between Period to Period", lambda first, last: ((">=", first), ("<=", last)))
simple("Time -> in Period OrMore", lambda period, operator: ((operator, period),))
simple("Time -> Time and Time", lambda one, two: None if one[0][0] == "=" else one + two)


@rule("Operand -> the? Aggregate")
def _average(function: str) -> Scored[None]:
    return [(None, 0)] if function == "AVG" else []


# Fields
@rule("Attr -> Aggregate of? the? Attr", 0.1)
def _aggregate(function: str, field: Field) -> Scored[Field]:
    if isinstance(field.source, Column) and field.source.type == "number" and not field.function:
        yield replace(field, function=function), 0


@rule("Attr -> Noun Attr", 0.1)
def _qualified(things: Things, field: Field) -> Scored[Field]:
    if isinstance(field.source, Column) and field.source.kind is things.kind:
        yield from [] if things.conditions else [(field, 0)]


simple("Attr -> count Attr", lambda field: field if field.plural and not field.function else None)
simple("Attr -> count distinct? Nom", _count, 0.1)


# Nouns
simple("Nom -> Noun")
simple("Nom -> distinct Nom")
simple("Noun -> Noun or Noun", lambda one, other: one if one == other else None, -1)


@rule("Noun -> Attr", 0.3)
def _values_as_things(field: Field) -> Scored[Things]:
    column = field.source
    if isinstance(column, Column) and not (field.function or column.is_reference):
        if column not in column.kind.label:
            yield (
                Things(column.values.end, plural=field.plural),
                column.type not in ("text", "year"),
            )


@rule("Nom -> Adj Nom")
def _adjective(test: Predicate, things: Things) -> Scored[Things]:
    return test(things)


@rule("Nom -> Name Nom", 0.5)
def _compound(name: Things, things: Things) -> Scored[Things]:
    return related(LIGHT, name)(things)


@rule("Nom -> Period Nom", 0.5)
def _dated(period: Operand, things: Things) -> Scored[Things]:
    return timed((("=", period),))(things)


@rule("Nom -> Noun Noun", 1)
def _owned(owner: Things, things: Things) -> Scored[Things]:
    return [] if owner.plural or owner.kind.owner else related(LIGHT, owner)(things)


@rule("Nom -> Nom Modifier", reach=0.04)  # So the nearest noun that fits takes a modifier.
def _modified(things: Things, test: Predicate) -> Scored[Things]:
    return test(things)


@rule("Nom -> Nom or Nom | Nom and Nom", 0.5)
@rule("NP -> both? NP or NP | NP comma NP", 0.05)
def _union(first: Things, second: Things) -> Scored[Things]:
    if first.kind is second.kind and is_plain(first) and is_plain(second):
        are_alike = bool(first.conditions) == bool(second.conditions)
        if are_alike and not {first.quantifier, second.quantifier} & {"each", "no"}:
            conditions = (Either((first.conditions, second.conditions)),)
            match first.conditions, second.conditions:
                case (Is(column, (_, *_) as some),), (Is(other, (_, *_) as more),) if (
                    column is other
                ):
                    conditions = (Is(column, some + more),)  # type: ignore[assignment]
            named = first.quantifier == second.quantifier == "name"
            parts = (first, *second.parts) if second.parts else ()
            yield Things(first.kind, conditions, quantifier="name" if named else "", parts=parts), 0


@rule("NP -> both? NP and NP", 0.05)
def _conjunction(first: Things, second: Things) -> Scored[Things]:
    for things, cost in _union(first, second) if not first.parts else ():
        yield replace(things, parts=(first, *(second.parts or [second])), plural=True), cost


# Names
@rule("Name -> Noun Name")
def _apposition(noun: Things, name: Things) -> Scored[Things]:
    if noun.kind is name.kind:
        conditions = tuple(dict.fromkeys(noun.conditions + name.conditions))
        yield replace(name, conditions=conditions, role=noun.role), -0.6


@rule("Name -> Noun of Name")
def _apposition_with_of(noun: Things, name: Things) -> Scored[Things]:
    """ "The city of Washington" is Washington, but "the capital of Washington" is not."""
    is_place = not noun.plural and not set(PLACES).isdisjoint(noun.kind.words)
    for found, cost in _apposition(noun, name) if not noun.role else ():
        yield found, cost + 1.5 * (not is_place)


@rule("Prop -> Noun be NP | Noun Operator NP")
def _whose_is(noun: Things, *rest: Any) -> Scored[Predicate]:
    if rest[:-1] in ((), ("=",)) and noun.kind is rest[-1].kind:
        yield related(HAVE, replace(noun.where(*rest[-1].conditions), parts=())), -0.2


rule("Name -> Name Noun | Name as its? Noun")(lambda name, noun: _apposition(noun, name))


@rule("Name -> Name comma? Name", 0.3)
def _full_name(first: Things, second: Things) -> Scored[Things]:
    """A first name and a last, or "Paris, Texas"."""
    if first.kind is not second.kind:
        yield from related(LIGHT, second)(first) if not first.kind.owner else ()
    elif len(first.kind.label) > 1:
        match first.conditions, second.conditions:
            case (Is(one),), (Is(other),) if (one, other) == first.kind.label:
                yield first.where(*second.conditions), -0.3


@rule("Name -> Noun number? Number", 0.5)
def _numbered(noun: Things, number: float) -> Scored[Things]:
    kind = noun.kind
    own = (c for c in kind.columns if not c.is_reference and c.type == "number")
    for column in (c for c in own if c.is_key or c.is_identifier or kind.owner):
        if not noun.plural:
            yield replace(noun.where(Is(column, (number,))), quantifier="name"), 0


@rule("Noun -> Class", 0.3)
def _class(name: Things) -> Scored[Things]:
    """A value used as a noun: "engineers" are the employees with that title."""
    if owner := name.kind.owner:
        yield (
            Things(owner.kind, (Linked(path_to((owner.values,), name.conditions)),), plural=True),
            0,
        )


# Superlatives
simple("Sup -> Superlative", graded)
simple("Sup -> Most Scale", lambda most, s: graded(Scale(s.column, s.rising == most)))
simple("Sup -> Extreme Verb", lambda top, verb: verb_extreme(verb, top, "number"), 0.1)
simple("Sup -> Most Verb", lambda most, verb: oftenest(verb, most), 0.3)
simple("Phrase -> Verb the? Most often?", oftenest, 0.3)
simple("Sup -> Rank Sup", lambda rank, test: then(test, ranked(rank)))
simple("Comparative -> More Scale", lambda more, s: Scale(s.column, s.rising == more))
simple("Open -> Nom")
rule("Open -> Sup Nom | Sup of the? Nom | Sup of all Nom")(_adjective)


@rule("Open -> Extreme Nom by the? Attr | Extreme Nom in Attr")
def _by(highest: bool, things: Things, field: Field) -> Scored[Things]:
    return extreme(field, highest)(things)


@rule("Open -> Number Open")
def _several(count: float, things: Things) -> Scored[Things]:
    if isinstance(count, int) and count > 0 and not things.count:
        yield replace(things, count=count), 0


@rule("Open -> Top Number Open")
def _top(_: bool, count: float, things: Things) -> Scored[Things]:
    return _several(count, things)


@rule("Open -> Top Number Nom by the? Attr")
def _top_by(highest: bool, count: float, things: Things, field: Field) -> Scored[Things]:
    return [(t, c) for found, c in _by(highest, things, field) for t, _ in _several(count, found)]


@rule("Head -> Open")
def close(things: Things) -> Scored[Things]:
    """Rank the things, now that all is known of them. A bare "3 cities" does not say which."""
    best, groups = things.best, things.groups
    if best is None:
        yield from [] if things.count else [(things, 0)]
    elif not (things.count and best.rank > 1):
        is_single = best.rank == 1 and not things.count
        if not groups or (len(groups) == 1 and groups[0].step.up and is_single):
            yield things.closed(), 0


# Noun phrases
simple("NP -> the? Head | the? Name")
simple("NP -> a Head | a Name", lambda things: replace(things, quantifier="some"))
simple("NP -> all Head", lambda things: replace(things, quantifier="all"))
simple("NP -> each Head | each of the Head", lambda things: replace(things, quantifier="each"))
simple("NP -> each Head", lambda things: replace(things, quantifier="all"), 0.5)
simple("NP -> no Head", lambda things: replace(things, quantifier="no"))
simple("NP -> all Number Nom", lambda _, things: replace(things, quantifier="all"), 1)
simple("NP -> Anyone")
rule("NP -> the? Name PP", 1.5)(_modified)


@rule("NP -> NP s Open")
def _possessed(owner: Things, things: Things) -> Scored[Things]:
    for found, cost in related(LIGHT, owner)(things):
        yield from ((closed, cost) for closed, _ in close(found))


@rule("NP -> NP comma? except NP")
def _except(things: Things, others: Things) -> Scored[Things]:
    if things.kind is others.kind and things.plural and is_plain(others):
        yield things.where(Not(others.conditions)), 0.2


# What things have
simple("Field -> a? Attr | the Attr | its Attr")
simple("Prop -> Field of? Bound | Field be Bound | Field Time | Field be Time", bounded)
simple("Prop -> Field of? Period | Field be Period", lambda f, p: bounded(f, (("=", p),)))
simple("Prop -> Field be not Bound", lambda field, bounds: negated(bounded(field, bounds)))
simple("Prop -> a? Bound in? Attr", lambda bounds, field: bounded(field, bounds))
simple("Prop -> a? More Attr than Operand", lambda more, f, other: bounded(f, _than(more, other)))
simple("Prop -> the? Extreme Attr", lambda highest, field: extreme(field, highest))
simple("Prop -> Field be the? Extreme", extreme)
simple("Prop -> the? Rank Extreme Attr", lambda n, top, f: then(extreme(f, top), ranked(n)))
simple("Prop -> the? same Noun as NP", sharing)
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


for _verb, _result in [("", "Prop"), ("Verb", "Phrase")]:
    for _shape, _build in [
        ("Bound other? Nom", lambda v, bounds, things: bounded(_count(things, v), bounds)),
        ("the? Most other? Nom", lambda v, most, things: extreme(_count(things, v), most)),
        ("the? Extreme count Nom", lambda v, most, things: extreme(_count(things, v), most)),
        ("More Nom than Operand", lambda v, up, t, x: bounded(_count(t, v), _than(up, x))),
    ]:
        simple(f"{_result} -> {_verb} {_shape}", _build if _verb else partial(_build, HAVE))


# Verbs
@rule("Verb -> Verb Prep")
def _particle(verb: Verb, preposition: Verb) -> Scored[Verb]:
    if preposition.is_light:
        yield replace(verb, toward=preposition.toward, away=preposition.away), 0


simple("Verb -> Verb with", None, 0.1)
simple("Verb -> Verb by", Verb.flipped)
simple("Prep -> located Prep")
simple("Prep -> by", lambda: LIGHT)
simple("Phrase -> Verb NP", related)
simple("Phrase -> Verb as a? Name", related)
simple("Phrase -> Verb Bound | Verb Time", verb_bounded)
simple("Phrase -> Verb During NP", lambda v, op, t: verb_timed(v, op, t) if op != "=" else None)
simple("Phrase -> Verb the? Extreme", lambda verb, most: verb_extreme(verb, most, "number"))
simple("Phrase -> Verb the? Last", lambda verb, last: verb_extreme(verb, last, "date"))
simple("Phrase -> Verb", happened, 0.3)
simple("Phrase -> Verb the? same Noun as NP", lambda _, noun, other: sharing(noun, other), 0.2)
simple("Phrase -> Matching Text", lambda shape, text: spelled(None, shape.format(text)), 1)
simple("Naming -> named NP", identical)
simple("Phrase -> Phrase PP", then, 0.3)

simple("PP -> Prep NP", related)
simple("PP -> Prep the? same Noun as NP", lambda _, noun, other: sharing(noun, other))
simple("PP -> in Bound other? Nom", lambda bounds, things: bounded(_count(things), bounds), 0.1)
simple("PP -> in the Most Nom", lambda most, things: extreme(_count(things), most))
simple("PP -> with Prop")
simple("PP -> without Prop", negated)
simple("PP -> outside of? NP", lambda things: negated(related(LIGHT, things)))
simple("PP -> Time", timed, 0.3)
simple("PP -> per Nom | by Noun", lambda t: related(LIGHT, replace(t, quantifier="each")), 0.1)

simple(
    "Quality -> Comparative than Operand", lambda s, x: bounded(Field(s.column), _than(s.rising, x))
)
simple("Quality -> Bound Scale", lambda bounds, scale: bounded(Field(scale.column), bounds))
simple("Quality -> aged? Bound", aged, 0.3)
simple("Quality -> Adj", None, 0.1)
simple("Comp -> PP | Naming | Quality | Phrase | the? Sup one?")
simple("Comp -> the? Sup one? PP", lambda best, test: then(test, best))
simple("Comp -> NP", identical, 0.1)
simple("Comp -> not Comp", negated)

simple("VP -> be Comp | have Phrase | do? have Prop")
simple("VP -> do? Phrase", lambda test: None if form_of(test) == "ing" else test)
simple("VP -> do not Phrase | have not be? Phrase | not Phrase", negated)
simple("VP -> do not have Prop", negated)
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

simple(
    "Modifier -> PP | Naming | comma? that VP | that? Gap | whose Prop | where the? Prop | having Prop"
)
simple("Modifier -> Phrase", lambda test: None if form_of(test) == "present" else test, 0.1)
simple("Modifier -> Quality", None, 0.1)
simple("Modifier -> not Phrase | not PP", negated, 0.1)
simple("Modifier -> Prep that Stranded", lambda _, test: test)


@rule("Modifier -> whose Nom VP")
def _whose(things: Things, test: Predicate) -> Scored[Predicate]:
    for found, cost in test(things):
        yield from ((related(HAVE, closed), cost + 0.1) for closed, _ in close(found))


for _each in ("VP", "Comp", "Prop", "Modifier", "Phrase", "Adj"):
    simple(f"{_each} -> both? {_each} and {_each}", both, 0.1)
    simple(f"{_each} -> both? {_each} or {_each}", either, 0.1)
    simple(f"{_each} -> neither {_each} nor {_each}", lambda a, b: negated(either(a, b)), 0.1)
