"""Text with slots."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, NotationError, Place, choices
from syntagma.morphology.inflection import inflect, possessive
from syntagma.nlg.articles import article
from syntagma.nlg.guessing import is_plural
from syntagma.nlg.orthography import capitalised
from syntagma.nlg.words import numeral

_PIECE = re.compile(r"\{\{|\}\}|\{([^{}:]*)(?::([^{}]*))?\}|[{}]")
_NUMBER_FORMAT = re.compile(r"\+?,?(?:\.\d{1,2})?[f%]?")
_FILTERS: dict[str, Callable[[str], str]] = {
    "a": lambda text: f"{article(text)} {text}",
    "plural": lambda text: inflect(text, "N+PL"),
    "possessive": lambda text: possessive(text, plural=is_plural(text)),
    "capital": capitalised,
}


class MissingSlotError(ArgumentError, KeyError):
    """A template has a slot for which there is no value."""

    __str__ = Exception.__str__  # KeyError would put it in quotes.


class _Slot(NamedTuple):
    name: str
    manner: str


class Template:
    """Text with `{slots}`. A slot's name is only a key, and its value is only ever text.

    >>> Template("{who} saw {what:a} and {n:count goose}.").fill(who="Kim", what="owl", n=3)
    'Kim saw an owl and three geese.'
    """

    def __init__(self, text: str) -> None:
        self.text = check_text(text)
        self._pieces: list[str | _Slot] = []
        end = 0
        for found in _PIECE.finditer(text):
            self._pieces += text[end : found.start()], self._read(found)
            end = found.end()
        self._pieces.append(text[end:])
        self.slots = tuple(dict.fromkeys(x.name for x in self._pieces if isinstance(x, _Slot)))

    def _read(self, found: re.Match[str]) -> str | _Slot:
        if found[0] in ("{{", "}}"):
            return found[0][0]
        at = Place("<template>", self.text, found.start(), len(found[0]))
        name, manner = (found[1] or "").strip(), (found[2] or "").strip()
        if not name:
            fix = "Write a slot as {name}, and a brace as {{ or }}"
            raise NotationError("this is not a slot", at=at, fix=fix)
        if not (
            manner in _FILTERS or manner.startswith("count ") or _NUMBER_FORMAT.fullmatch(manner)
        ):
            fix = choices(manner, [*_FILTERS, "count NOUN", "a number format such as ,.2f"])
            raise NotationError(f"{manner!r} is not a way to write a value", at=at, fix=fix)
        return _Slot(name, manner)

    def fill(self, values: Any = None, /, **more: object) -> str:
        """Fill the slots from keywords, a mapping, or a function that is asked for each slot."""
        if not (values is None or callable(values) or hasattr(values, "get")):
            fix = "Pass a mapping, a function or keywords"
            raise ArgumentError(f"a {type(values).__name__} does not name its values", fix=fix)
        pull = values if callable(values) else ({} if values is None else values).get
        known = {name: more[name] if name in more else pull(name) for name in self.slots}
        known = {name: _listed(value) for name, value in known.items()}
        if missing := [name for name, value in known.items() if _is_missing(value)]:
            given = [*more, *(values if isinstance(values, Mapping) else ())]
            near = choices(missing[0], [str(x) for x in given if x not in self.slots])
            slots = f"slot{'s' * (len(missing) > 1)} {', '.join(map(repr, missing))}"
            fix = near if near.endswith("?") else "Give a value that is not empty"
            raise MissingSlotError(f"the template has no value for the {slots}", fix=fix)
        return "".join(
            x if isinstance(x, str) else _written(known[x.name], x) for x in self._pieces
        )

    def __repr__(self) -> str:
        return f"Template({self.text!r})"


def _listed(value: object) -> object:
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return (
        list(value)
        if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
        else value
    )


def _is_missing(value: object) -> bool:
    if isinstance(value, list):
        return not value or any(map(_is_missing, value))
    if isinstance(value, str):
        return not value.strip()
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA is neither true nor false.
        return True


def _written(value: Any, slot: _Slot) -> str:
    if isinstance(value, list):
        *others, last = [_written(each, slot) for each in value]
        return f"{', '.join(others)} and {last}" if others else last
    if slot.manner in _FILTERS:
        return _FILTERS[slot.manner](str(value))
    if not slot.manner:
        return str(value)
    try:
        number = Decimal(str(value))
        if not number.is_finite() or abs(number.adjusted()) > 300:
            raise ArithmeticError
    except ArithmeticError:
        cause = f"the slot {slot.name!r} needs a number, but got {value!r}"
        raise ArgumentError(cause, fix="Give a number") from None
    if not slot.manner.startswith("count "):
        return format(number, slot.manner)
    noun = slot.manner.removeprefix("count ").strip()
    amount = numeral(number) if number else "no"
    return f"{amount} {noun if abs(number) == 1 else inflect(noun, 'N+PL')}"
