"""The grammar of noun phrases, to which `modifiers`, `requests` and `questions` add their rules.

Nom, Head and NP mean `Things`, as does Name, a stored value. Adj, Sup, PP, Prop (what follows
"with"), Comp (what follows "is"), VP and Gap (a clause that lacks its object) mean a `Predicate`.
Attr means a `Field`, and Bound and Time mean `Bounds`.
"""

from dataclasses import replace
from typing import Any

from syntagma.sem.database.chart import Grammar, Scored
from syntagma.sem.database.english import PLACES
from syntagma.sem.database.meaning import Either, Is, Linked, Things
from syntagma.sem.database.measures import (
    Amount,
    Bounds,
    Field,
    Operand,
    Scale,
    extreme,
    graded,
    oftenest,
    ranked,
    timed,
    verb_extreme,
)
from syntagma.sem.database.relations import (
    HAVE,
    LIGHT,
    Predicate,
    Verb,
    both,
    identical,
    is_plain,
    negated,
    path_to,
    related,
    then,
)
from syntagma.sem.database.schema import Column

GRAMMAR = Grammar()
rule, simple = GRAMMAR.rule, GRAMMAR.simple


def bound(more: bool, other: Operand) -> Bounds:
    return ((">" if more else "<", other),)


def count_of(things: Things, verb: Verb = HAVE) -> Field:
    return Field(things, "COUNT", verb=verb)


def is_number(field: Field) -> bool:
    return isinstance(field.source, Column) and field.source.type == "number" and not field.function


def _between(low: Amount, high: Amount) -> Bounds | None:
    """The ends may come in either order, and "between 2 and 5 hours" has its unit once."""
    low = replace(low, unit=low.unit or high.unit)
    high = replace(high, unit=high.unit or low.unit)
    if low.unit == high.unit and low.value > high.value:
        low, high = high, low
    # In "between 2 and 5 million", the 2 may be millions too.
    is_unclear = 0 < low.value < 1000 and high.value >= 10**6 and high.value > 10**4 * low.value
    return None if is_unclear else ((">=", low), ("<=", high))


# Amounts and bounds
simple("Amount -> Number", Amount)
simple("Amount -> Number Unit", Amount)
simple("Amount -> Sign Number", lambda unit, value: Amount(value, unit))
simple("Operand -> Amount | Period | NP | Value | that of NP")
simple("Operand -> the? Attr | its Attr", lambda f: f if is_number(f) else None, -0.1)
simple("Operand -> its Noun", lambda things: Field(things) if things.role else None)
simple("Bound -> Operator Operand", lambda operator, other: ((operator, other),))
simple("Bound -> More than Operand", bound)
simple("Bound -> Amount", lambda amount: (("=", amount),), 0.1)
simple("Bound -> Amount OrMore", lambda amount, operator: ((operator, amount),))
simple("Bound -> between Amount to Amount", _between)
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
    if is_number(field):
        yield replace(field, function=function), 0


@rule("Attr -> Noun Attr", 0.1)
def _qualified(things: Things, field: Field) -> Scored[Field]:
    if isinstance(field.source, Column) and field.source.kind is things.kind:
        yield from [] if things.conditions else [(field, 0)]


simple("Attr -> count Attr", lambda f: Field(f.source) if f.plural and is_number(f) else None)
simple("Attr -> Aggregate Attr", lambda s, f: f if (s, f.function) == ("SUM", "COUNT") else None)
simple("Attr -> count distinct? Nom", count_of, 0.1)


# Nouns
simple("Nom -> Noun")
simple("Nom -> distinct Nom")
simple("Noun -> Noun or Noun", lambda one, other: one if one == other else None, -1)


@rule("Level -> Attr", 0.3)
def _values_as_things(field: Field) -> Scored[Things]:
    column = field.source
    if not isinstance(column, Column) or field.function:
        return
    if not column.is_reference and column not in column.kind.label:
        yield Things(column.values.end, plural=field.plural), 0


# "How many goals" does not count the distinct numbers of goals, unless it says so.
simple("Noun -> Level", lambda t: t if t.kind.owner.type in ("text", "year") else None)
simple("Nom -> distinct Level")
simple("Group -> Noun | Level", lambda t: None if t.plural else replace(t, quantifier="each"))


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


@rule("Nom -> Name or Name Nom | Name and Name Nom", 0.6)
def _compound_of_two(first: Things, second: Things, things: Things) -> Scored[Things]:
    """As in "shipped or pending orders"."""
    for names, _ in _union(first, second) if first.kind.owner else ():
        yield from related(LIGHT, names)(things)


@rule("NP -> neither NP nor NP", 0.05)
def _neither(first: Things, second: Things) -> Scored[Things]:
    return ((replace(things, quantifier="no"), cost) for things, cost in _union(first, second))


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
    for found, cost in _apposition(noun, name) if not (noun.role or noun.kind.is_person) else ():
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


@rule("Name -> Noun number? Number | Level Number", 0.5)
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
simple("NP -> each Head", lambda things: replace(things, quantifier="all", singly=True), 0.5)
simple("NP -> no other? Head", lambda things: replace(things, quantifier="no"))
simple("NP -> all Number Nom", lambda _, things: replace(things, quantifier="all"), 1)
simple("NP -> Anyone")
rule("NP -> the? Name PP", 1.5)(_modified)


@rule("NP -> NP s Open")
def _possessed(owner: Things, things: Things) -> Scored[Things]:
    for found, cost in related(LIGHT, owner)(things):
        yield from ((closed, cost) for closed, _ in close(found))


simple("Exception -> comma? except NP", lambda things: negated(identical(things)))
simple("Exception -> Exception and Exception", both)
simple("Modifier -> Exception")
simple("VP -> VP Exception", then, 0.4)
