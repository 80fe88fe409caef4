"""The entries that the rules read: the shipped ones, a user's own, and their compiled form."""

import re
from collections.abc import Mapping
from functools import lru_cache
from numbers import Real
from pathlib import Path

import numpy as np

from syntagma.core import container
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.writing import StrPath
from syntagma.sentiment._kernels.opinions import Judge, Role, entry_keys

Entries = Mapping[str, tuple[int, float]]  # The role and the value.
Own = tuple[tuple[str, float], ...]

SHIPPED = Path(__file__).parents[1] / "models/en.sentiment"
STRONGEST = 4

_KIND = "sentiment lexicon"
_WORDS = r"#?[^\W_]+(?:(?:['’ -]|(?<=\d)[./](?=\d))[^\W_]+)*"
_READABLE = re.compile(rf"{_WORDS}|[^\w\s.!?@#']\S{{0,4}}")


def write(path: StrPath, entries: Entries) -> None:
    roles, values = zip(*entries.values(), strict=True) if entries else ((), ())
    arrays: container.Arrays = {
        "roles": np.array(roles, np.int8),
        "values": np.array(values, np.float64),
    }
    container.save(path, _KIND, 1, list(entries), arrays)


def read(path: StrPath) -> Entries:
    with container.load(path, _KIND, 1) as (texts, arrays):
        roles = [int(Role(role)) for role in arrays["roles"].tolist()]
        pairs = zip(roles, arrays["values"].tolist(), strict=True)
        return dict(zip(texts, pairs, strict=True))


def checked(lexicon: Mapping[str, float]) -> Own:
    """Return a user's entries, or say which one could never match or has a bad value."""
    if not isinstance(lexicon, Mapping):
        cause = f"expected a lexicon, but got {type(lexicon).__name__}"
        raise ArgumentTypeError(cause, fix="Pass a dictionary such as {'sick': 2.5}")
    own: list[tuple[str, float]] = []
    for entry, value in lexicon.items():
        at = f"entry {entry!r}"
        if not isinstance(entry, str) or not isinstance(value, float | Real):
            raise ArgumentTypeError("expected a string with a number", at=at)
        if not abs(value) <= STRONGEST:
            fix = f"Give one from -{STRONGEST} to {STRONGEST}"
            raise ArgumentError(f"the value is {value}", at=at, fix=fix)
        text = " ".join(entry.split())
        if not _READABLE.fullmatch(text) or not entry_keys(text):
            fix = "Give words without punctuation, one emoji, or an emoticon of up to five marks"
            raise ArgumentError("it would never match", at=at, fix=fix)
        own.append((text, float(value)))
    return tuple(own)


def as_entries(own: Own) -> Entries:
    return {text: (int(Role.OPINION if value else Role.PLAIN), value) for text, value in own}


def compiled(*layers: Entries) -> Judge:
    """An entry of a later layer replaces one that reads the same."""
    found: dict[int, tuple[int, float]] = {}
    starts: set[int] = set()
    pairs: list[int] = []
    for entries in layers:
        for text, meaning in entries.items():
            keys = entry_keys(text)
            starts.update(keys[1:-1])
            pairs += keys[1:2]
            found[keys[-1]] = meaning
    found |= dict.fromkeys(starts - found.keys(), (-1, 0.0))
    roles, values = zip(*found.values(), strict=True)
    return Judge(list(found), list(roles), list(values), pairs)


@lru_cache(8)
def judge(own: Own) -> Judge:
    return compiled(read(SHIPPED), as_entries(own))
