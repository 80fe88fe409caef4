"""Templates whose slots are filled from text."""

import tomllib
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, FormatError, SyntagmaError, choices
from syntagma.core.reading import read_text, source_name
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.extract.dates import Reference, settings
from syntagma.extract.found import Found
from syntagma.extract.parses import Text, analysed, columns_of
from syntagma.extract.slots import Slot
from syntagma.patterns import Pattern

_SETTINGS = [field.name for field in fields(Slot)]
Candidates = dict[str, list[Found]]


class Template:
    """Named slots. Each is a `Slot`, its settings as a mapping, or just its pattern.

    >>> trip = Template({"to": Slot('[entity="LOC"]+', after="to"), "day": Slot(type="date")})
    >>> form = trip.fill("Book a flight to New Delhi")
    >>> dict(form), form.missing
    ({'to': 'New Delhi'}, ['day'])
    """

    def __init__(
        self, slots: Mapping[str, Slot | Mapping[str, Any] | str], *, trigger: str | None = None
    ) -> None:
        if not isinstance(slots, Mapping) or not slots:
            fix = "Pass a mapping of names to slots, or read one with Template.fromstring"
            raise ArgumentError("a template needs slots", fix=fix)
        self.slots = {check_text(name): _slot(name, slot) for name, slot in slots.items()}
        self.trigger = None if trigger is None else Pattern(trigger)

    @classmethod
    def fromstring(cls, text: str, source: str = "<string>") -> Self:
        """Read TOML that has a table for each slot and, if wanted, a `trigger` above them."""
        try:
            entries = tomllib.loads(check_text(text).removeprefix("\ufeff"))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            fix = "Write each setting like pattern = '[upos=\"NOUN\"]', in single quotes"
            raise FormatError(f"this is not TOML: {error}", at=source, fix=fix) from None
        trigger = entries.pop("trigger", None)
        return cls(entries, trigger=trigger)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return cls.fromstring(read_text(path), source_name(path))

    def fill(self, text: Text, *, reference: Reference = None, order: str | None = None) -> "Form":
        """Fill one form from all of a text. `reference` and `order` are `normalize_date`'s."""
        return Form(self, {}, {}, settings(reference, order)).update(text, answering=False)

    def findall(
        self, text: Text, *, reference: Reference = None, order: str | None = None
    ) -> list["Form"]:
        """Fill a form for each sentence that has the trigger or, if there is none, any value."""
        span, dating = analysed(text), settings(reference, order)
        doc = Doc(columns_of(span))
        starts = [sentence.start for sentence in doc.sentences]
        groups: dict[int, Candidates] = {}
        for match in doc.match(self.trigger) if self.trigger else ():
            if span.start <= match.start < span.end:
                groups[bisect_right(starts, match.start)] = {}
        for name, found in self._candidates(span, dating).items():
            for each in found:
                if (number := bisect_right(starts, each.start)) in groups or not self.trigger:
                    groups.setdefault(number, {}).setdefault(name, []).append(each)
        return [Form(self, *self._settled(groups[number]), dating) for number in sorted(groups)]

    def _candidates(self, text: Text, dating: Any, bare: str | None = None) -> Candidates:
        span = analysed(text)
        doc = Doc(columns_of(span))
        return {
            name: [
                each
                for each in slot.candidates(doc, *dating, cued=name != bare)
                if span.start <= each.start < span.end
            ]
            for name, slot in self.slots.items()
            if bare in (None, name)
        }

    def _settled(self, candidates: Candidates) -> tuple[dict[str, Found], dict[str, str]]:
        """What a slot with a cue has taken is not for a slot of the same type without one."""
        taken = {
            (self.slots[name].type, each.start)
            for name, found in candidates.items()
            for each in found
            if self.slots[name].has_cue
        }
        filled, problems = {}, {}
        for name, found in candidates.items():
            slot = self.slots[name]
            free = [each for each in found if slot.has_cue or (slot.type, each.start) not in taken]
            distinct = {_identity(each): each for each in reversed(free)}
            if len(distinct) > 1:
                rivals = [each.text for each in reversed(distinct.values())]
                problems[name] = f"it may be {' or '.join(rivals[:5])}"
            elif free and free[0].problem:
                problems[name] = free[0].problem
            elif free:
                filled[name] = free[0]
        return filled, problems

    def __repr__(self) -> str:
        return f"<Template of {', '.join(self.slots)}>"


def _identity(found: Found) -> str:
    return str(found.text if found.value is None else found.value).casefold()


def _slot(name: str, given: Slot | Mapping[str, Any] | str) -> Slot:
    try:
        if not isinstance(given, Mapping):
            return given if isinstance(given, Slot) else Slot(given)
        for key in given.keys() - _SETTINGS:
            raise ArgumentError(f"there is no setting {key!r}", fix=choices(key, _SETTINGS))
        return Slot(**given)
    except SyntagmaError as error:
        error.args = (f"slot {name}: {error}",)
        raise


class Form(Mapping[str, Any]):
    """The values of the slots that are filled.

    `found` has their words and offsets. A slot whose value is unclear stays empty, and
    `problems` says why.
    """

    def __init__(
        self, template: Template, found: dict[str, Found], problems: dict[str, str], dating: Any
    ) -> None:
        self.template, self.problems, self._dating = template, problems, dating
        self.found = {name: found[name] for name in template.slots if name in found}

    def __getitem__(self, name: str) -> Any:
        return self.found[name].value

    def __iter__(self) -> Iterator[str]:
        return iter(self.found)

    def __len__(self) -> int:
        return len(self.found)

    @property
    def missing(self) -> list[str]:
        """The required slots that are empty."""
        slots = self.template.slots
        return [name for name in slots if slots[name].required and name not in self.found]

    @property
    def complete(self) -> bool:
        return not self.missing

    @property
    def question(self) -> str | None:
        """What to ask next."""
        for name in self.missing:
            return self.template.slots[name].ask or f"What is the {name.replace('_', ' ')}?"
        return None

    def update(self, text: Text, *, answering: bool = True) -> "Form":
        """Return a form with what a further text adds or corrects.

        Unless `answering` is false, a bare value such as `Delhi` answers `question`.
        """
        template, span = self.template, analysed(text)
        candidates = template._candidates(span, self._dating)
        cued = any(found and template.slots[name].has_cue for name, found in candidates.items())
        for name in self.missing[:1] if answering and not cued else ():
            bare = template._candidates(span, self._dating, name)
            candidates |= bare
        filled, problems = template._settled(candidates)
        kept = {name: each for name, each in self.found.items() if name not in problems}
        unsolved = {name: why for name, why in self.problems.items() if name not in filled}
        return Form(template, kept | filled, unsolved | problems, self._dating)

    def rows(self) -> Rows[tuple[str, str, str]]:
        """Return each slot with its value, and its words or why it is empty."""
        notes = dict.fromkeys(self.missing, "missing") | self.problems
        notes |= {name: " ".join(each.text.split()) for name, each in self.found.items()}
        rows = (
            (name, str(self.get(name, "")), notes.get(name, "")) for name in self.template.slots
        )
        return Rows(["slot", "value", "source"], rows)

    def __repr__(self) -> str:
        return repr(self.rows())

    def _repr_html_(self) -> str:
        return self.rows()._repr_html_()
