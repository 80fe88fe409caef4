"""Story frames: who did what to what, and where."""

from collections.abc import Iterator
from typing import NamedTuple

from syntagma.understand.boxes import Kind, Ref
from syntagma.understand.facts import Facts
from syntagma.understand.vocabulary import PARTLY
from syntagma.understand.wording import circumstances, place_of


class Frame(NamedTuple):
    """One event that a text asserts. Things are names or bare nouns, and the action a base form."""

    actor: str | None
    action: str
    object: str | None = None
    setting: str | None = None
    preposition: str | None = None  # That of the setting.
    recipient: str | None = None
    time: str | None = None
    tense: str = "present"
    sentence: int = 0

    @property
    def background(self) -> str | None:
        """Another name for the setting."""
        return self.setting


def _called(ref: Ref, facts: Facts) -> str:
    names = (fact.atom for fact in facts.about(ref) if fact.atom.kind is Kind.NAME)
    if name := ref.name or next(names, None):
        return name.label.replace("_", " ")
    return "I" if ref.word.text == "I" else ref.word.lower


def frames_of(facts: Facts, past: set[Ref]) -> Iterator[Frame]:
    def filler(event: Ref, role: str) -> str | None:
        found = [_called(fact.args[1], facts) for fact in facts.fillers(event, role)]
        return " and ".join(dict.fromkeys(found)) or None

    verbs = [f for f in facts.own if f.atom.kind is Kind.VERB and not f.args[0].generation]
    for verb in sorted(verbs, key=lambda fact: fact.atom.word.index):
        event = verb.args[0]
        around = circumstances(event, facts)
        setting = preposition = None
        for place in [fact for fact in around if place_of(fact, facts)][:1]:
            setting = _called(place.args[1], facts) if place.args[1:] else place.atom.key
            preposition = place.atom.key.replace("_", " ") if place.args[1:] else None
        yield Frame(
            filler(event, "agent"),
            verb.atom.key.removeprefix(PARTLY).replace("_", " "),
            filler(event, "patient"),
            setting,
            preposition,
            filler(event, "recipient"),
            next((fact.atom.value for fact in around if fact.atom.kind is Kind.TIME), None),
            ("past" if event in past else "present")
            + " progressive" * verb.atom.key.startswith(PARTLY),
            verb.atom.word.sentence,
        )
