"""The built-in sets of features, and the steps that schemes such as IOB forbid."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.tag.trellis import FORBIDDEN

ATTRIBUTES = [
    *("bias", "word", "lower", "shape", "length"),
    *(f"suffix{size}" for size in range(1, 6)),
    *(f"prefix{size}" for size in range(1, 5)),
    "columns",
]
REACH = 2

# `lower-1` is of the token before, and `&` joins up to three. `#` is each further column in turn.
_SPELLING = "lower suffix1 suffix2 suffix3 suffix4 prefix2 prefix3"
_COLUMNS = "# #-1 #+1 #-1&# #&#+1 lower&#"
_WINDOW = f"{_COLUMNS} #-2 #+2 #-2&#-1 #+1&#+2 #-2&#-1&# #-1&#&#+1 #&#+1&#+2"
TEMPLATES = {
    "words": f"{_SPELLING} lower-1 lower+1 lower-2 lower+2 lower-1&lower lower&lower+1 "
    f"shape-1&shape&shape+1 {_COLUMNS} columns",
    "chunks": "bias lower shape suffix2 suffix3 lower-1 lower+1 lower-2 lower+2 lower-1&lower "
    f"lower&lower+1 {_WINDOW} lower-1&# lower+1&# lower&#-1 lower&#+1 lower-1&#-1 lower+1&#+1",
    "entities": f"bias {_SPELLING} shape word prefix4 lower-1 lower+1 lower-2 lower+2 "
    "lower-1&lower lower&lower+1 shape-1 shape+1 shape-1&shape shape&shape+1 "
    "shape-2&shape-1&shape shape&shape+1&shape+2 lower-1&shape shape&lower+1 "
    f"suffix3-1 suffix3+1 {_COLUMNS}",
    "characters": "bias lower lower-1 lower+1 lower-2 lower+2 lower-2&lower-1 lower-1&lower "
    "lower&lower+1 lower+1&lower+2 lower-1&lower+1 lower-1&lower&lower+1 shape "
    f"shape-1&shape&shape+1 shape-1&lower lower&shape+1 {_COLUMNS}",
}

_SCHEME = re.compile(r"O|([BIMELSU])(?:[-_](.+))?")


def compiled(name: str, columns: int) -> NDArray[np.int32]:
    """Return a set's templates for tokens with so many further `columns`."""
    rows = []
    for template in TEMPLATES[name].split():
        parts = re.findall(r"([\w#]+)([-+]\d)?", template)
        for column in range(columns if "#" in template else template != "columns" or columns > 1):
            numbers = {name: i for i, name in enumerate(ATTRIBUTES)} | {
                "#": len(ATTRIBUTES) + column
            }
            row = [n for name, offset in parts for n in (int(offset or 0), numbers[name])]
            rows.append(row + [0] * (6 - len(row)))
    return np.array(rows, np.int32)


def _places(labels: Sequence[Any]) -> list[tuple[str, str]] | None:
    """Return each tag's place in its span and the span's label, if the tags mark spans."""
    found = [_SCHEME.fullmatch(label) if isinstance(label, str) else None for label in labels]
    places = [(match[1] or "O", match[2] or "") for match in found if match]
    return places if len(places) == len(labels) else None


def marks_spans(labels: Sequence[Any]) -> bool:
    return _places(labels) is not None


def suited(labels: Sequence[Any], words: Sequence[str], columns: int) -> str:
    """Return the name of the set that suits some training data."""
    if not marks_spans(labels):
        return "words"
    if all(len(word) == 1 for word in words):
        return "characters"
    return "chunks" if columns else "entities"


def constraints(labels: Sequence[Any], seen: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Forbid the steps that break a scheme of IOB or BIES tags, unless such steps were `seen`."""
    steps = np.zeros(seen.shape, np.float32)
    if (places := _places(labels)) is None:
        return steps
    letters, names = map(np.array, zip(*places, ("O", ""), strict=True))
    is_open, goes_on = np.isin(letters, [*"BIM"])[:, None], np.isin(letters, [*"IMEL"])
    is_same = names[:, None] == names
    is_valid = np.where(goes_on, is_open & is_same, ~(is_open & np.isin(letters, [*"EL"]).any()))
    numbers = np.unique(letters, return_inverse=True)[1]
    kinds = 2 * (8 * numbers[:, None] + numbers) + is_same
    steps[~is_valid & ~np.isin(kinds, kinds[seen])] = FORBIDDEN
    return steps
