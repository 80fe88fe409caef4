"""Labels, tags and features as JSON data, from which they come back the same."""

import reprlib
from typing import Any

import numpy as np

from syntagma.core.errors import ArgumentTypeError


def to_json(value: Any) -> Any:
    """Return a value, or a list of them, in a form that `from_json` restores."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [*map(to_json, value)]
    if isinstance(value, frozenset):
        return {"set": sorted(map(to_json, value), key=repr)}
    fix = "Use strings, numbers, booleans, None or tuples of them"
    raise ArgumentTypeError(f"{reprlib.repr(value)} cannot be saved", fix=fix)


def from_json(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(from_json, value))
    return frozenset(map(from_json, value["set"])) if isinstance(value, dict) else value
