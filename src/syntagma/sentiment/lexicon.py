"""The entries that the rules read: the shipped ones, a user's own, and their compiled form."""

import re
import zlib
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
_LARGEST = 1 << 28  # Bytes of entries, unpacked.
_WORDS = r"#?[^\W_]+(?:(?:['’ -]|(?<=\d)[./](?=\d))[^\W_]+)*"
_READABLE = re.compile(rf"{_WORDS}|[^\w\s.!?@#']\S{{0,4}}")


def write(path: StrPath, entries: Entries) -> None:
    roles, values = zip(*entries.values(), strict=True) if entries else ((), ())
    arrays: container.Arrays = {
        "texts": np.frombuffer(zlib.compress("\n".join(entries).encode(), 9), np.uint8),
        "roles": np.array(roles, np.int8),
        "values": np.rint(np.multiply(values, 1000)).astype(np.int16),
    }
    container.save(path, _KIND, 1, None, arrays)


def read(path: StrPath) -> Entries:
    with container.load(path, _KIND, 1) as (_, arrays):
        try:
            texts = zlib.decompressobj().decompress(arrays["texts"].data, _LARGEST).decode()
        except zlib.error as error:
            raise ValueError("its entries cannot be read") from error
        roles = arrays["roles"].tolist()
        if not {*roles} <= {*Role}:
            raise ValueError("its roles are unknown")
        pairs = zip(roles, (arrays["values"] / 1000).tolist(), strict=True)
        return dict(zip(texts.splitlines(), pairs, strict=True))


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


@lru_cache(8)
def judge(own: Own) -> Judge:
    return Judge([*read(SHIPPED).items(), *as_entries(own).items()])
