"""A slot of a template, and the stretches of a text that could fill it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.doc import Doc
from syntagma.doc.matches import Match
from syntagma.extract.addresses import find_addresses
from syntagma.extract.dates import Reference, date_and_time, find_dates, normalize_date
from syntagma.extract.found import Found, read_at, tidied
from syntagma.extract.gazetteer import Gazetteer
from syntagma.extract.internet import find_emails, find_urls
from syntagma.extract.parses import Parse
from syntagma.extract.quantities import find_quantities
from syntagma.patterns import Pattern
from syntagma.patterns.syntax import Word

_FINDERS = {"address": find_addresses, "email": find_emails, "url": find_urls}
TYPES = ("text", "date", "time", "number", "quantity", "money", "percent", *_FINDERS)
_DENIAL = re.compile(r"(?i)(?:\bnot|\bnever|\binstead\s+of|\brather\s+than|\bexcept)\s+\Z")
_PREPOSITION = re.compile(r"(?i)\b(?:on|at|in|for|by)\s+\Z")


@dataclass(frozen=True)
class Slot:
    """A value of some `type`, or the words that match a `pattern`, or one within the other.

    `after` and `before` are patterns for the words beside it. The value of a dependency pattern
    is the phrase of its last word. `values` lists all that the slot may hold. `ask` is the question
    to put when the slot is empty.
    """

    pattern: str | None = None
    _: KW_ONLY
    type: str = "text"
    values: Sequence[str] = ()
    after: str | None = None
    before: str | None = None
    required: bool = True
    ask: str | None = None

    def __post_init__(self) -> None:
        if self.type not in TYPES:
            fix = choices(str(self.type), TYPES)
            raise ArgumentError(f"there is no type {self.type!r}", fix=fix)
        if not isinstance(self.required, bool):
            raise ArgumentTypeError(f"required is {self.required!r}", fix="Use true or false")
        if "pattern" not in self._patterns and self.type == "text" and not self.values:
            raise ArgumentError("a slot needs a pattern, a type or values", fix="Give it one")
        if self._listed and self.type != "text":
            raise ArgumentError(f"a {self.type} has no list of values", fix="Leave one of them out")

    @cached_property
    def _listed(self) -> Gazetteer | None:
        return Gazetteer(self.values) if self.values else None

    @cached_property
    def _patterns(self) -> dict[str, Pattern]:
        given = {"pattern": self.pattern, "after": self.after, "before": self.before}
        return {name: Pattern(text) for name, text in given.items() if text is not None}

    @property
    def has_cue(self) -> bool:
        return bool(self.after or self.before)

    def candidates(
        self, doc: Doc, reference: Reference, order: str | None, *, cued: bool = True
    ) -> list[Found]:
        """Return the longest stretches that fit and are not denied, in the order of the text."""
        found = list(self._matches(doc, reference, order))
        if self._listed:
            found = self._listed.find(doc.text, found if self.pattern else None)
        found.sort(key=lambda it: (it.start, -it.end))
        text, openings = doc.text, {each.start: each.start for each in found}
        if cued and self.after:
            cues = reversed(doc.match(self._patterns["after"]))
            openings = {_next_start(doc, cue): cue.start for cue in cues}
            found = [each for each in found if each.start in openings]
        if cued and self.before:
            firsts = (cue[0].index for cue in doc.match(self._patterns["before"]))
            ends = {doc[first - 1].end for first in firsts if first}
            found = [each for each in found if each.end in ends]
        kept: list[Found] = []
        reached = 0
        for each in found:
            if each.start >= reached:
                reached, opening = each.end, openings[each.start]
                if not _DENIAL.search(_PREPOSITION.sub("", text[max(0, opening - 30) : opening])):
                    kept.append(each)
        return kept

    def _matches(self, doc: Doc, reference: Reference, order: str | None) -> Iterator[Found]:
        if not self.pattern:
            yield from () if self._listed else self._typed(doc.text, 0, reference, order)
            return
        pattern = self._patterns["pattern"]
        parse = Parse(doc) if isinstance(pattern.root, Word) else None
        for match in doc.match(pattern):
            span = parse.span(*parse.phrase(match.words[-1].index)) if parse else match
            if self.type == "text":
                yield Found(span.text, " ".join(span.text.split()), span.start, span.end)
            else:
                yield from self._typed(span.text, span.start, reference, order)

    def _typed(
        self, text: str, offset: int, reference: Reference, order: str | None
    ) -> Iterator[Found]:
        if self.type in _FINDERS:
            found: list[Found] = _FINDERS[self.type](text)
        elif self.type in ("date", "time"):
            read = partial(normalize_date, reference=reference, order=order)
            dates = find_dates(text, reference=reference, order=order)
            found = [part for each in dates for part in _part(each, self.type, read)]
        else:
            dated = {i for each in find_dates(text) for i in range(each.start, each.end)}
            found = [
                each._replace(value=_amount(each.value, self.type))
                for each in find_quantities(text)
                if each.start not in dated and _amount(each.value, self.type) is not None
            ]
        return (each._replace(start=each.start + offset, end=each.end + offset) for each in found)


def _next_start(doc: Doc, cue: Match) -> int:
    following = cue[-1].index + 1
    return doc[following].start if following < len(doc) else -1


def _part(whole: Found, wanted: str, read: Callable[[str], str]) -> list[Found]:
    """Return the date or the time alone, of a value that may have both."""
    if not (words := date_and_time(tidied(whole.text))[wanted == "time"]):
        return []
    if whole.value and wanted == "time":
        return [whole._replace(value=whole.value.rpartition("T")[2])]
    if whole.value:  # "Tonight at 1 am" is tomorrow.
        return [whole._replace(value=whole.value.partition("T")[0])]
    alone = read_at(words, 0, len(words), read)
    return [whole._replace(value=alone.value, problem=alone.problem)]


def _amount(quantity: Any, wanted: str) -> Any:
    if quantity is None or wanted == "quantity":
        return quantity
    if wanted == "money" and quantity.unit == "pound":
        return replace(quantity, unit="GBP")
    if quantity.kind != wanted:
        return None
    return quantity.value if wanted == "number" and quantity.high is None else quantity
