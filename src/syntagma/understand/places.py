"""Where things are, as a story moves them about."""

from dataclasses import replace

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Atom, Box, Kind, Ref
from syntagma.understand.facts import Basis, Fact, Facts
from syntagma.understand.wording import circumstances, place_of

_FROM_AFAR = (en.PUTTING - en.STAYING) | en.listed("throw send look see")
_AWAY = en.listed("from off out_of out away")


def placing(box: Box) -> Atom | None:
    """Return the condition of a box that says only where something is."""
    conds = [
        cond
        for cond in box.conds
        if not isinstance(cond, Atom) or cond.kind not in (Kind.TENSE, Kind.PRONOUN)
    ]
    goal = conds[0] if len(conds) == 1 else None
    return goal if isinstance(goal, Atom) and goal.kind is Kind.LINK and goal.key in en.AT else None


def presence(
    thing: Ref, goal: Atom, place: Ref | None, facts: Facts, *, past: bool
) -> Basis | None:
    """Return the evidence that a thing was last at a place, or in the `past` ever was."""
    visits = whereabouts(thing, facts)
    same = ("on", "onto", "upon") if goal.key == "on" else ("in", "at", "into", "inside")
    for visit, basis in reversed(visits):
        if visit.args[1:] == (place,) and visit.atom.key in (*same, "to"):
            last = visits[-1][0].atom
            stayed = visit.atom.word.sentence == last.word.sentence and last.kind is not Kind.ROLE
            return basis if past or stayed else None
    return None


def has_left(thing: Ref, place: Ref | None, facts: Facts) -> Basis | None:
    """Return the evidence that a thing last went to somewhere that is not within a place."""
    for visit, basis in whereabouts(thing, facts)[-1:]:
        if visit.atom.key in en.TOWARDS:
            around = [wider.args[-1] for wider, _ in whereabouts(visit.args[1], facts)]
            return None if place in around else basis
    return None


def _departs(role: Fact, verb: str, visited: set[Ref], facts: Facts) -> bool:
    """Say whether an event takes what has a role in it away from where it has been."""
    event, is_agent = role.args[0], role.atom.key == "agent"
    if is_agent and verb in ("leave", "exit"):
        return all(left.args[1] in visited for left in facts.fillers(event, "patient"))
    action, _, particle = verb.partition("_")
    if not (action in en.MOVING if is_agent else role.atom.key == "patient"):
        return False
    ways = [fact for fact in circumstances(event, facts) if fact.atom.key in _AWAY]
    is_stated = any(way.args[-1] in visited or way.atom.kind is Kind.ADVERB for way in ways)
    return is_stated or (is_agent and particle in _AWAY)


def whereabouts(ref: Ref, facts: Facts, *, carried: bool = True) -> list[tuple[Fact, Basis]]:
    """Return the places that something has been in, in the order of the text.

    Where it left for no stated place, the fact is its role in leaving.
    """
    found: list[tuple[int, Fact, Basis]] = []
    holder: Fact | None = None
    for fact in facts.about(ref):
        if fact.args[0] is ref and place_of(fact, facts) and fact.atom.key != "to":
            found.append((fact.atom.word.index, fact, fact.basis))
        if fact.atom.kind is not Kind.ROLE or fact.args[1] is not ref:
            continue
        event = fact.args[0]
        verb = next((f.atom.key for f in facts.about(event) if f.atom.kind is Kind.VERB), "")
        places = [f for f in circumstances(event, facts) if place_of(f, facts)]
        if verb == "bear":
            continue
        if not places and _departs(fact, verb, {place.args[-1] for _, place, _ in found}, facts):
            found.append((event.word.index, fact, fact.basis))
        if fact.atom.key == "patient" and verb in en.TAKING | en.RELEASING and carried:
            agent = next(iter(facts.fillers(event, "agent")), None)
            if agent and not places:
                before = [
                    p
                    for p in whereabouts(agent.args[1], facts, carried=False)
                    if p[0].atom.word.index < event.word.index
                ]
                found += [
                    (event.word.index, place, basis | fact.basis) for place, basis in before[-1:]
                ]
            holder = agent if verb in en.TAKING else None
        if fact.atom.key == "agent" and verb.partition("_")[0] in en.MOVING and not places:
            places = [
                f._replace(atom=replace(f.atom, key="in", kind=Kind.LINK))
                for f in facts.fillers(event, "patient")
                if verb in ("enter", "reach")
            ]
        is_elsewhere = fact.atom.key == "agent" and verb in _FROM_AFAR
        if fact.atom.key != "recipient" and not is_elsewhere:
            goes = verb.partition("_")[0] in en.MOVING | en.PUTTING
            found += [
                (p.atom.word.index, p, p.basis | fact.basis)
                for p in places[:1]
                if goes or p.atom.key not in en.TOWARDS
            ]
    if holder:
        since = [
            p
            for p in whereabouts(holder.args[1], facts, carried=False)
            if p[0].atom.word.index > holder.atom.word.index
        ]
        found += [(place.atom.word.index, place, basis | holder.basis) for place, basis in since]
    return [(fact, basis) for _, fact, basis in sorted(found, key=lambda each: each[0])]
