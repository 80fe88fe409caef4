"""A Click command from a function's signature, so that each option is written once.

Typer does this too, but it checks values with pydantic, whose import doubles the time to start.
"""

import inspect
from collections.abc import Callable
from enum import Enum
from types import UnionType
from typing import Any, get_args, get_origin

import click


class Option:
    """Goes in a parameter's `Annotated`. By default its flag is the parameter's name."""

    def __init__(
        self, *flags: str, min: float | None = None, max: float | None = None, **settings: Any
    ) -> None:
        self.flags, self.range, self.settings = flags, (min, max), settings


class Argument(Option):
    """The same, for a parameter that has no flag."""


def as_text(argument: str) -> str:
    """The `type` of words, as against paths: bytes that the locale cannot decode are UTF-8."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def command(function: Callable[..., None], kind: type[click.Command]) -> click.Command:
    parameters = [*map(_parameter, inspect.signature(function).parameters.values())]
    return kind(function.__name__, callback=function, params=parameters, help=function.__doc__)


def _parameter(own: inspect.Parameter) -> click.Parameter:
    kind, given = get_args(own.annotation)
    kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
    is_list = get_origin(kind) is list
    settings: dict[str, Any] = {"type": str if is_list else kind, "required": True}
    if own.default is not own.empty:
        settings["required"] = False
        settings |= {} if own.default is None else {"default": own.default}
    if is_list:
        settings["callback"] = lambda _, __, values: [*values] or None
    elif issubclass(kind, Enum):
        settings["type"] = click.Choice([each.value for each in kind], case_sensitive=False)
        settings["callback"] = lambda _, __, value: value and kind(value)
        settings |= {"default": own.default.value} if own.default else {}
    elif given.range != (None, None):
        settings["type"] = (click.IntRange if kind is int else click.FloatRange)(*given.range)
    settings |= given.settings
    if isinstance(given, Argument):
        return click.Argument([own.name], nargs=-1 if is_list else 1, **settings)
    name = own.name.replace("_", "-")
    flags = given.flags or [f"--{name}/--no-{name}" if own.default is True else f"--{name}"]
    settings |= {"is_flag": True} if kind is bool else {"multiple": is_list}
    return click.Option([own.name, *flags], show_default=True, **settings)
