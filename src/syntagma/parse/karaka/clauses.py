"""Which finite verb each group belongs with, and how the clauses hang together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from syntagma.parse.karaka.groups import Unit
from syntagma.parse.karaka.solver import Clause


@dataclass(eq=False)
class _Open:
    conjunction: Unit | None = None
    verb: int | None = None
    groups: list[int] = field(default_factory=list)
    is_relative: bool = False
    outer: "_Open | None" = None  # The clause that it interrupts.

    @property
    def is_subordinate(self) -> bool:
        marked = self.conjunction is not None and "subordinating" in self.conjunction.features
        return marked or self.is_relative


def clauses(units: Sequence[Unit]) -> tuple[list[Clause], list[Unit]]:
    """Return the clauses, the main one first, and the units.

    Among those, the verb of each other clause has become a `clause`, with its conjunction as its
    vibhakti, so that the verb above can demand it.
    """
    found = _cut(units)
    whole = [each for each in found if each.verb is not None]
    if not whole:
        return [], list(units)
    main = next((each for each in whole if not each.is_subordinate), whole[0])
    marked, before = list(units), None
    for each in found:
        if each.verb is None:
            (before or main).groups += each.groups
            continue
        if each is not main:
            is_early = each.verb < (main.verb or 0)
            above = each.outer if each.outer in whole else main if is_early else before or main
            (above or main).groups.append(each.verb)
            marked[each.verb] = _as_clause(units[each.verb], each)
        before = before if each.outer else each
    whole.sort(key=lambda each: each is not main)
    return [Clause(each.verb or 0, sorted(each.groups)) for each in whole], marked


def _as_clause(verb: Unit, clause: _Open) -> Unit:
    added = {"relative"} if clause.is_relative else set()
    if clause.conjunction:
        verb = verb._replace(vibhakti=clause.conjunction.vibhakti)
        added |= clause.conjunction.features
    verbs = tuple(each._replace(features=each.features | added) for each in verb.verbs)
    return verb._replace(kind="clause", features=verb.features | added, verbs=verbs)


def _cut(units: Sequence[Unit]) -> list[_Open]:
    found = [current := _Open()]
    for i, unit in enumerate(units):
        if unit.kind == "punctuation":
            continue
        is_relative = "relative" in unit.features and _verb_follows(units, i)
        is_conjunction = unit.kind == "conjunction"
        if current.verb is not None and current.outer:
            current = current.outer
        if current.verb is not None and (is_conjunction or _verb_follows(units, i)):
            found.append(current := _Open())
        elif current.groups and is_relative and not current.is_relative:
            found.append(current := _Open(outer=current))
        current.is_relative |= is_relative
        if is_conjunction:
            current.conjunction = current.conjunction if current.is_subordinate else unit
        elif unit.is_finite:
            current.verb = i
        else:
            current.groups.append(i)
    return found


def _verb_follows(units: Sequence[Unit], start: int) -> bool:
    """Say whether a finite verb comes before the next conjunction."""
    stops = (unit for unit in units[start:] if unit.is_finite or unit.kind == "conjunction")
    return next((unit.is_finite for unit in stops), False)
