"""A story from frames."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from syntagma.core.errors import ArgumentError
from syntagma.morphology.dates import MONTHS, WEEKDAYS
from syntagma.nlg.checks import check_setting, one_or_more
from syntagma.nlg.guessing import is_plural
from syntagma.nlg.microplanner import write
from syntagma.nlg.phrases import PP, Clause, Entity, Given
from syntagma.nlg.words import PREPOSITIONS, pronoun_in

_SLOTS = "actor action object setting preposition recipient time tense sentence background".split()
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


def _slots(frame: Any) -> dict[str, Any]:
    """Read a mapping, a tuple or an object. A slot that is blank is left out."""
    if type(frame) in (tuple, list):
        frame = dict(zip(_SLOTS, frame, strict=False))
    elif not isinstance(frame, Mapping):
        frame = {name: getattr(frame, name, None) for name in _SLOTS}
    for name in frame:
        check_setting("slot", name, _SLOTS)
    return {name: value for name, value in frame.items() if value and str(value).strip()}


def _place(setting: Any, preposition: str | None, thing: Callable[..., Given]) -> Given:
    words = str(setting).split()
    if not setting or (not preposition and words[0] in PREPOSITIONS | _PLACE_ADVERBS):
        return setting
    noun = setting if setting in _PLACE_ADVERBS else thing(setting, known=True)
    return PP(preposition or _USUAL_PREPOSITION.get(words[-1], "in"), noun)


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
        [frames] if hasattr(frames, "action") else one_or_more(frames), 1
    ):
        slot = _slots(frame).get
        actor, action, patient, time = map(slot, ("actor", "action", "object", "time"))
        if not action:
            raise ArgumentError("it has no action", at=f"frame {number}", fix="Give a verb")
        place = _place(slot("setting") or slot("background"), slot("preposition"), thing)
        tense, _, aspect = str(slot("tense", "past")).partition(" ")
        clauses.append(
            Clause(
                thing(actor) or (None if patient else "it"),
                action,
                thing(patient),
                [place, time and _when(str(time))],
                recipient=thing(slot("recipient")),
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
