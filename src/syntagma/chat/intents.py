"""One thing that a user may want: its slots, the checks on them, and what the bot says."""

import calendar
import re
from datetime import date
from typing import Any

from syntagma.chat.bots import check_table
from syntagma.core.errors import FormatError, SyntagmaError, choices
from syntagma.extract import Found, Template
from syntagma.patterns import Pattern

_LISTS = ("different", "future", "counts")
_SETTINGS = {"examples": list, "trigger": str, "slots": dict, "confirm": str, "done": str}
_SETTINGS |= {"defaults": dict, **dict.fromkeys(_LISTS, list)}
_PLACEHOLDER = re.compile(r"\{([\w-]+)\}")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Intent:
    def __init__(self, name: str, settings: Any, lists: dict[str, Any], source: str) -> None:
        place = f"{source}: intent {name}"
        own = check_table(settings, _SETTINGS, place, ["examples"])
        self.name, self.examples, self.defaults = name, own["examples"], own.get("defaults", {})
        self.confirm, self.done = own.get("confirm"), own.get("done")
        self.different, self.future, self.counts = (own.get(key, []) for key in _LISTS)
        try:
            self.trigger = Pattern(own["trigger"]) if "trigger" in own else None
            slots = {key: _with_list(slot, lists) for key, slot in own.get("slots", {}).items()}
            self.template = Template(slots) if slots else None
        except SyntagmaError as error:
            raise FormatError(str(error), at=place) from error
        self.slots = self.template.slots if self.template else {}
        said = _PLACEHOLDER.findall(f"{self.confirm} {self.done}")
        for slot in [*said, *self.defaults, *self.different, *self.future, *self.counts]:
            if slot not in self.slots:
                fix = choices(slot, self.slots) if self.slots else "Give the intent slots"
                raise FormatError(f"there is no slot {slot!r}", at=place, fix=fix)
            if slot in said and not (self.slots[slot].required or slot in self.defaults):
                fix = "Give it a value under defaults"
                raise FormatError(f"a reply has {{{slot}}}, which may be empty", at=place, fix=fix)
        if self.confirm and not self.slots:
            raise FormatError("there is nothing to confirm", at=place, fix="Give the intent slots")
        for slot, each in self.slots.items():
            if not isinstance(each.ask, str | None):
                raise FormatError(f"slot {slot}: ask is not a string", at=place)
            for key, kind in ("future", "date"), ("counts", "number"):
                if slot in own.get(key, []) and each.type != kind:
                    fix = f'Give it type = "{kind}"'
                    raise FormatError(f"{slot} is under {key}, but is no {kind}", at=place, fix=fix)
        try:
            self.summary(self.defaults)
        except ValueError as error:
            raise FormatError(f"a default is no date: {error}", at=place) from error

    def question(self, name: str) -> str:
        return self.slots[name].ask or f"What is the {spoken(name)}?"

    def filled(self, text: str, values: dict[str, Any]) -> str:
        return _PLACEHOLDER.sub(lambda name: self.shown(name[1], values[name[1]]), text)

    def summary(self, values: dict[str, Any]) -> str:
        return ", ".join(f"{spoken(name)} {self.shown(name, v)}" for name, v in values.items())

    def shown(self, name: str, value: Any) -> str:
        if self.slots[name].type == "date" and _DAY.fullmatch(str(value)):
            day = date.fromisoformat(str(value))
            return f"{day:%A} {day.day} {day:%B %Y}"
        return str(value)

    def checked(self, name: str, found: Found, today: date) -> Found:
        """Return a value as it is kept, or with what to tell the user as its `problem`."""
        value, problem = found.value, ""
        if self.slots[name].type == "date":
            if name in self.future and re.fullmatch(r"--\d\d-\d\d", value):
                value = _next_day(value, today)
            if not re.fullmatch(r"(?:\d{4}|-)-\d\d-\d\d", value):
                problem = "I need one exact day."
            elif name in self.future and value < str(today):
                problem = f"{self.shown(name, value)} is in the past."
        if name in self.counts and not (isinstance(value, int) and value > 0):
            problem = "I need a whole number, from 1 up."
        return found._replace(value=value, problem=problem)


def _with_list(slot: Any, lists: dict[str, Any]) -> Any:
    """A slot's `values` may name one of the dialogue's lists."""
    if not isinstance(slot, dict) or not isinstance(name := slot.get("values"), str):
        return slot
    if name not in lists:
        fix = choices(name, lists) if lists else "Put it under [lists]"
        raise FormatError(f"there is no list {name!r}", fix=fix)
    return {**slot, "values": lists[name]}


def _next_day(yearless: str, today: date) -> str:
    years = range(today.year, today.year + 9)
    days = (f"{y}{yearless[1:]}" for y in years if yearless != "--02-29" or calendar.isleap(y))
    return next(day for day in days if day >= str(today))


def spoken(name: str) -> str:
    return name.replace("_", " ")
