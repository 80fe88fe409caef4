"""States that a later event ends: what is sold is not owned, and what is mended is not broken."""

from collections.abc import Iterator

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Atom, Kind, Ref
from syntagma.understand.facts import Fact, Facts

_LASTING = en.COLOURS | {"have", "own", *en.UNDOING.values()}


def has_lapsed(state: Fact, facts: Facts) -> bool:
    atom = state.atom
    if atom.key not in _LASTING or not any(isinstance(each, Atom) for each in state.basis):
        return False  # What is only supposed has no place in the order of the text.
    ref, since = state.args[0], atom.word.index
    if atom.kind is Kind.VERB:
        owners, things = (
            [fact.args[1] for fact in facts.fillers(ref, role)] for role in ("agent", "patient")
        )
        return any(_is_parted(owner, thing, since, facts) for owner in owners for thing in things)
    if atom.key in en.COLOURS:  # "He painted the red door green."
        colours = [fact.atom.word for fact in facts.about(ref) if fact.atom.key in en.COLOURS]
        return any(word.index > since and word.role == "xcomp" for word in colours)
    verbs = _later(ref, "patient", since, facts)
    return any(en.UNDOING.get(verb.atom.key) == atom.key for verb in verbs)


def is_part_of(part: Ref, whole: Ref) -> bool:
    """`Two` or `an apple` may be among `five apples`."""
    is_alike = part.word.upos == "NUM" or not set(part.nouns).isdisjoint(whole.nouns)
    return part is whole or (whole.plural and is_alike)


def _is_parted(owner: Ref, thing: Ref, since: int, facts: Facts) -> bool:
    """Some of several things may go under other words, so those are looked for from the owner."""
    ref, role = (owner, "agent") if thing.plural else (thing, "patient")
    events = (f.args[0] for f in _later(ref, role, since, facts) if f.atom.key in en.PARTING)
    return any(
        any(agent.args[1] is owner for agent in facts.fillers(event, "agent"))
        and any(is_part_of(gone.args[1], thing) for gone in facts.fillers(event, "patient"))
        for event in events
    )


def _later(ref: Ref, role: str, since: int, facts: Facts) -> Iterator[Fact]:
    """Yield the verbs after a word in whose events something has a role."""
    for part in facts.about(ref):
        if part.atom.key == role and part.args[0].word.index > since:
            yield from (fact for fact in facts.about(part.args[0]) if fact.atom.kind is Kind.VERB)
