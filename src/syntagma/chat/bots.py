"""What all bots share."""

import tomllib
from collections.abc import Collection, Iterable, Mapping, Sized
from contextlib import suppress
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, FormatError, LimitError, choices
from syntagma.core.phrasing import shortened

LONGEST_TURN = 20_000  # Characters.


class Bot:
    """One side of one conversation. `finished` is true once the other has said goodbye."""

    greeting = ""
    finished = False

    def respond(self, text: str) -> str | None:
        raise NotImplementedError

    def converse(self, quit: str = "quit") -> None:
        """Talk at the keyboard, until `quit` or a goodbye."""
        self.finished = False
        if self.greeting:
            print(self.greeting)
        with suppress(EOFError):
            while not self.finished:
                if not (text := input("> ").strip()):
                    continue
                is_last = text.rstrip(".!").casefold() == quit.casefold()
                if reply := self.farewell(text) if is_last else self.respond(text):
                    print(reply)
                self.finished |= is_last

    def farewell(self, text: str) -> str | None:
        return "Goodbye."


def check_turn(text: str) -> str:
    if len(check_text(text)) > LONGEST_TURN:
        raise LimitError(f"a turn has at most {LONGEST_TURN:,} characters", fix="Say less at once")
    return " ".join(text.replace("’", "'").split())


def pairs_of(given: Any, what: str) -> list[Any]:
    """Return the items of a mapping, or pairs once each is known to be one."""
    if isinstance(given, Mapping):
        return [*given.items()]
    pairs = [*given] if isinstance(given, Iterable) else [given]
    for pair in pairs:
        if isinstance(pair, str) or not isinstance(pair, Sized) or len(pair) != 2:
            cause = f"{shortened(repr(pair), 60)} is not a pair"
            raise ArgumentError(cause, fix=f"Pass {what} pairs, or a dict")
    return pairs


def read_toml(text: str, source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(check_text(text).removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FormatError(f"this is not TOML: {error}", at=source) from None


_KINDS = {str: "a string", list: "a list of strings", dict: "a table", int: "a whole number"}


def check_table(
    table: Any, kinds: Mapping[str, type], place: str, needed: Collection[str] = ()
) -> dict[str, Any]:
    """Return a table of a script, once each setting is known and of its kind."""
    if not isinstance(table, dict):
        raise FormatError("this is not a table of settings", at=place)
    for key, value in table.items():
        if key not in kinds:
            raise FormatError(f"there is no setting {key!r}", at=place, fix=choices(key, kinds))
        is_mixed = isinstance(value, list) and not all(isinstance(each, str) for each in value)
        if is_mixed or not isinstance(value, kinds[key]):
            raise FormatError(f"{key} is not {_KINDS[kinds[key]]}", at=place)
    for key in needed:
        if not table.get(key):
            raise FormatError(f"the setting {key} is missing", at=place, fix="Add it")
    return table
