"""Checks on arguments that many public calls share."""

import importlib.util
import sys
import warnings
from collections.abc import Iterable
from numbers import Integral

from syntagma.core._kernels.strings import exact
from syntagma.core.errors import ArgumentError, ArgumentTypeError, MissingExtraError


def check_text(text: object) -> str:
    """Return `text` as an exact `str`, which is what the kernels take."""
    if type(text) is str:
        return text
    if isinstance(text, str):
        return str.__str__(text)
    fix = "Decode it first" if isinstance(text, bytes) else "Pass one string"
    raise ArgumentTypeError(f"expected text, but got {type(text).__name__}", fix=fix)


def check_tokens(tokens: Iterable[str]) -> list[str]:
    """Return `tokens` as a list of exact strings. A lone string is refused, not spelled out."""
    if isinstance(tokens, (str, bytes)):
        raise ArgumentTypeError(
            "expected a list of tokens, but got one string", fix="Call word_tokenize on it first"
        )
    return exact(tokens, check_text)


def check_count(name: str, number: object, least: int = 1, most: int | None = None) -> int:
    if not isinstance(number, Integral) or int(number) < least or (most and int(number) > most):
        span = f"to {most:,}" if most else "up"
        cause = f"{name} is {number!r}, but must be a whole number from {least} {span}"
        raise ArgumentError(cause)
    return int(number)


def warn(warning: Warning | str) -> None:
    """Warn at the user's own line, so that Python shows it once there."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "syntagma":
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)


def require(extra: str, *modules: str) -> None:
    """Raise an error with the install command unless the `modules` of an extra are there."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingExtraError(
                f"this needs {module}, which is not installed",
                fix=f'In a copy of Syntagma\'s source, run `pip install ".[{extra}]"`',
            )
