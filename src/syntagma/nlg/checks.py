"""Checks on what users hand to the planners and the realiser."""

from collections.abc import Collection, Iterable, Mapping
from types import UnionType
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError, choices

DEEPEST = 100


def too_deep() -> LimitError:
    return LimitError(f"the input is nested more than {DEEPEST} deep", fix="Split it up")


def check_setting(name: str, value: object, valid: Collection[str]) -> None:
    if not isinstance(value, str) or value not in valid:
        raise ArgumentError(f"{value!r} is not a known {name}", fix=choices(str(value), valid))


def check_word(name: str, value: object) -> str:
    """Return text without the spaces around it."""
    if not isinstance(value, str):
        raise ArgumentTypeError(f"the {name} is {value!r}", fix="Give it as text")
    if not value.strip():
        raise ArgumentError(f"the {name} is empty", fix="Give a word")
    return value.strip()


def one_or_more(values: Any) -> Iterable[Any]:
    """Return a collection as it is, and anything else, such as text or a mapping, in a list."""
    is_several = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping)
    return values if is_several else [values]


def check_all(name: str, values: Any, kind: type | UnionType, wanted: str) -> list[Any]:
    """Return one value or several as a list, if each is of a kind."""
    found = [values] if isinstance(values, kind) else list(one_or_more(values))
    for each in found:
        if not isinstance(each, kind):
            cause = f"the {name} cannot hold a {type(each).__name__}"
            raise ArgumentTypeError(cause, fix=f"Give {wanted}")
    return found
