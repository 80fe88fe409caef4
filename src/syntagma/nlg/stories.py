"""A story from frames."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from syntagma.core.errors import ArgumentError
from syntagma.morphology.dates import MONTHS, WEEKDAYS
from syntagma.nlg.microplanner import write
from syntagma.nlg.phrases import PP, Clause, Entity, Given, Phrase
from syntagma.nlg.words import PREPOSITIONS, is_plural, pronoun_in

_PLACE_ADVERBS = frozenset("home here there away outside inside upstairs downstairs abroad".split())
_DETERMINED = re.compile(
    r"(?:an?|the|some|this|that|his|her|its|their|my|our|your|no|every) "
    r"|(?:some|no|every|any)(?:one|body|thing)$"
)


_USUAL_PREPOSITION = {
    **dict.fromkeys(
        "beach road street farm island hill mountain bridge floor table roof".split(), "on"
    ),
    **dict.fromkeys("school station market airport party office door zoo shop work".split(), "at"),
}


def _slot(frame: Any, name: str) -> Any:
    if type(frame) in (tuple, list):
        frame = dict(zip(("actor", "action", "object", "setting"), frame, strict=False))
    return frame.get(name) if isinstance(frame, Mapping) else getattr(frame, name, None)


def _when(time: str) -> str:
    lower = time.lower()
    if lower in WEEKDAYS or re.fullmatch(r"\d{4}-\d\d-\d\d", time):
        return f"on {time.title()}"
    if lower in MONTHS or re.fullmatch(r"\d{4}", time):
        return f"in {time.title()}"
    return f"at {time}" if re.fullmatch(r"\d\d?:\d\d|noon|midnight|night", lower) else time


def frame_clauses(frames: Iterable[Any], cast: Mapping[str, Entity] | None = None) -> list[Clause]:
    """Return a clause for each frame. The same noun stands for the same entity throughout."""
    entities = dict(cast or {})

    def thing(noun: Any, known: bool = False) -> Given:
        if not isinstance(noun, str) or not noun.strip():
            return noun
        if noun not in entities:
            if " and " in noun:
                return [thing(each, known) for each in noun.split(" and ")]
            if pronoun_in(noun) or _DETERMINED.match(noun):
                return noun
            is_name = not noun.split()[-1].islower()
            entities[noun] = (
                Entity(name=noun) if is_name else Entity(noun, plural=is_plural(noun), known=known)
            )
        return entities[noun]

    clauses = []
    for number, frame in enumerate(
        [frames] if isinstance(frames, Mapping) or hasattr(frames, "action") else frames, 1
    ):
        actor, action, patient = (_slot(frame, name) for name in ("actor", "action", "object"))
        if not action:
            raise ArgumentError("it has no action", at=f"frame {number}", fix="Give a verb")
        setting = _slot(frame, "setting") or _slot(frame, "background")
        preposition, time = _slot(frame, "preposition"), _slot(frame, "time")
        place: Phrase | str | None = setting
        if setting and (
            preposition or str(setting).split()[0] not in PREPOSITIONS | _PLACE_ADVERBS
        ):
            place = PP(
                preposition or _USUAL_PREPOSITION.get(str(setting).split()[-1], "in"),
                setting if setting in _PLACE_ADVERBS else thing(setting, known=True),
            )
        tense, _, aspect = (_slot(frame, "tense") or "past").partition(" ")
        clauses.append(
            Clause(
                thing(actor) or (None if patient else "it"),
                action,
                thing(patient),
                [place, time and _when(time)],
                recipient=thing(_slot(frame, "recipient")),
                tense=tense,
                aspect=aspect or "simple",
                voice="passive" if patient and not actor else "active",
            )
        )
    return clauses


def narrate(
    frames: Iterable[Any], *, cast: Mapping[str, Entity] | None = None, **settings: Any
) -> str:
    """Tell a story from frames: objects or mappings with an actor, action, object and setting.

    `cast` says more of some nouns or names. The settings are those of `Microplanner`.

    >>> narrate([{"actor": "girl", "action": "find", "object": "owl"},
    ...          {"actor": "owl", "action": "thank", "object": "girl"}])
    'A girl found an owl. It thanked her.'
    """
    return write(frame_clauses(frames, cast), **settings)
