"""Events as objects that change state."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from syntagma.core import screen
from syntagma.core.drawing import PALETTE, arrow, element, label, svg, text_width
from syntagma.core.errors import ArgumentError
from syntagma.featstruct import FeatStruct
from syntagma.sem.lexical.clauses import Parsed
from syntagma.sem.lexical.entries import words_in
from syntagma.sem.lexical.frames import CaseFrames, patterns_of

_CAUSERS = ("Agent", "Cause", "Instrument")
_SIZE, _ROW, _LEFT = 13, 112, 12


class Participant(NamedTuple):
    role: str
    name: str  # Its words, or its role if the event is only a verb's.
    type: str


class Transition(NamedTuple):
    """A participant's attribute changes. A state that is not known is `None`."""

    participant: str
    attribute: str
    before: str | None
    after: str | None


class EventStructure(NamedTuple):
    """`causer` is the participant that brings the `transitions` about, if another does."""

    name: str
    participants: tuple[Participant, ...]
    transitions: tuple[Transition, ...]
    causer: Participant | None
    classes: tuple[str, ...]  # What it inherits from.

    def apply(self, states: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
        """Return each participant's attributes after the event, given those before it."""
        result = {name: dict(attributes) for name, attributes in states.items()}
        for name, attribute, before, after in self.transitions:
            now = result.setdefault(name, {}).pop(attribute, before)
            if before is not None and now != before:
                raise ArgumentError(
                    f"{self.name} needs the {attribute} of {name} to be {before}, not {now}"
                )
            result[name] |= {} if after is None else {attribute: after}
        return result

    def to_featstruct(self) -> FeatStruct:
        """Return a structure in which a change shares its participant with the role."""
        roles = {
            each.role: FeatStruct(name=each.name, type=each.type) for each in self.participants
        }
        named = {each.name: roles[each.role] for each in self.participants}
        changes = [
            FeatStruct(of=named[name], attribute=attribute, before=before, after=after)
            for name, attribute, before, after in self.transitions
        ]
        cause = {"cause": roles[self.causer.role]} if self.causer else {}
        return FeatStruct({"event": self.name, **roles, "changes": changes, **cause})

    def to_svg(self) -> str:
        """Draw a box for each participant, with its states inside and its causer beside it."""
        titles = {each: each.name for each in self.participants}
        notes = {p: ": ".join(filter(None, [p.role * (p.role != p.name), p.type])) for p in titles}
        widths = {p: max(text_width(titles[p], 15), text_width(notes[p], 12)) + 28 for p in titles}
        states = [state or "?" for each in self.transitions for state in each[2:]]
        state = max((text_width(each, _SIZE) for each in states), default=0) + 24
        gap = max((text_width(each.attribute, 12) for each in self.transitions), default=0) + 34
        changed = [p for p in titles if any(t.participant == p.name for t in self.transitions)]
        inner = max([2 * state + gap + 28, *(widths[p] for p in changed)]) * bool(changed)
        left = _LEFT + (widths[self.causer] + 90 if self.causer else 0)
        shapes, y = [], 42.0

        def box(who: Participant, x: float, top: float, width: float, height: float) -> None:
            shapes.append(
                _box(x, top, width, height, PALETTE[1] if who == self.causer else PALETTE[0])
            )
            shapes.append(label(titles[who], x + width / 2, top + 22, 15, font_weight="600"))
            shapes.append(label(notes[who], x + width / 2, top + 39, 12, opacity="0.75"))

        if self.causer:
            box(self.causer, _LEFT, y + 26, widths[self.causer], 52)
            shapes.append(label("causes", left - 47, y + 45, 12, font_style="italic"))
        for who in changed:
            own = [each for each in self.transitions if each.participant == who.name]
            box(who, left, y, inner, _ROW - 48 + 40 * len(own))
            if self.causer:
                shapes.append(arrow((left - 90, 94), (left, y + 52), "currentColor"))
            for each in own:
                x = left + (inner - 2 * state - gap) / 2
                for place, text in (x, each.before), (x + state + gap, each.after):
                    shapes.append(_box(place, y + 58, state, 28, PALETTE[2], 14))
                    shapes.append(label(text or "?", place + state / 2, y + 76.5, _SIZE))
                shapes.append(arrow((x + state, y + 72), (x + state + gap, y + 72), "currentColor"))
                shapes.append(label(each.attribute, x + state + gap / 2 - 3, y + 65, 12))
                y += 40
            y += _ROW - 36
        x = float(_LEFT)
        for who in (rest := [p for p in titles if p not in changed and p != self.causer]):
            box(who, x, y, widths[who], 52)
            x += widths[who] + 12
        heading = " < ".join([self.name, *self.classes])
        width = max(x, left + inner + _LEFT, text_width(heading, 14) + 2 * _LEFT)
        shapes.append(label(heading, _LEFT, 24, 14, text_anchor="start"))
        return svg("".join(shapes), width, y + 64 * bool(rest), f"The event {self.name}")

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def draw(self) -> Path:
        """Open the picture or, with no screen, save it and say where."""
        return screen.show(self.to_svg(), "event")

    def __repr__(self) -> str:
        lines = [self.name]
        for role, name, kind in self.participants:
            lines.append(f"  {role}{f' = {name}' * (name != role)}{f' ({kind})' * bool(kind)}")
        causes = f"{self.causer.name} causes " if self.causer else ""
        for name, attribute, before, after in self.transitions:
            lines.append(f"  {causes}{attribute} of {name}: {before or '?'} -> {after or '?'}")
        return "\n".join(lines)


def _box(x: float, y: float, width: float, height: float, ink: str, radius: int = 6) -> str:
    place = {"x": x, "y": y, "width": width, "height": height}
    return element("rect", "", **place, rx=radius, fill=ink, fill_opacity="0.13", stroke=ink)


_shipped_frames = cache(CaseFrames)


def event_structure(
    event: Parsed, frames: CaseFrames | None = None, *, transitive: bool = False
) -> EventStructure:
    """Return the event of a sentence, which needs WordNet, or that of a bare verb.

    A bare verb has its fewest participants, unless it is to be `transitive`.

    >>> event_structure("wake up")
    wake up
      Patient (animate)
      consciousness of Patient: asleep -> awake
    """
    frames = _shipped_frames() if frames is None else frames
    if isinstance(event, str) and (names := frames.frames_of(event)):
        verb, frame, happens = " ".join(event.lower().split()), names[0], True
        fitting = [each for each in patterns_of(frames[frame]) if len(each) > 2 or not transitive]
        if not fitting:
            raise ArgumentError(f"{verb} has no transitive use")
        cast = {role: role for role in min(fitting, key=len) if role != "V"}
    else:
        roles = frames.assign(event)
        if roles.violations:
            raise ArgumentError(f"this is anomalous: {roles.violations[0]}")
        verb, frame, happens, cast = roles.verb, roles.frame, not roles.negated, dict(roles)
    entry = frames[frame]
    participants = tuple(
        Participant(role, name, " or ".join(words_in(entry.get(("restrictions", role)))))
        for role, name in cast.items()
    )

    def state(value: object) -> str | None:
        """A capital marks a role, whose filler is the state."""
        return (
            None
            if value is None
            else cast.get(text := str(value), None if text[0].isupper() else text)
        )

    transitions = tuple(
        Transition(cast[role], attribute, state(change.get("from")), state(change.get("to")))
        for role, changes in entry.get("changes", {}).items()
        if role in cast and happens
        for attribute, change in changes.items()
    )
    changed = {each.participant for each in transitions}
    causers = [
        p for role in _CAUSERS for p in participants if p.role == role and p.name not in changed
    ]
    classes = tuple(
        name for each in frames.ancestors(frame) if (name := each.replace("_", " ")) != verb
    )
    causer = causers[0] if causers and transitions else None
    return EventStructure("not " * (not happens) + verb, participants, transitions, causer, classes)
