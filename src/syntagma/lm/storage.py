"""A table as plain arrays, exact or quantised, and back."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from syntagma.core.arrays import Numbers, narrow
from syntagma.core.errors import ArgumentError
from syntagma.lm.compaction import quantised, renormalise, restored
from syntagma.lm.table import Table
from syntagma.lm.trie import END_MARK, START_MARK, UNKNOWN, Trie

_VALUES = ("probabilities", "backoffs")


def to_arrays(table: Table, bits: int | None) -> dict[str, Numbers]:
    trie = table.trie
    if bits is None:
        values = {name: getattr(table, name) for name in _VALUES}
        return {"words": trie.words, "starts": trie.starts, **values}
    if bits not in range(4, 17):
        raise ArgumentError(f"bits is {bits!r}", fix="Give from 4 to 16, or None to be exact")
    arrays = {"words": narrow(trie.words), "sizes": narrow(np.diff(trie.starts))}
    for name in _VALUES:
        parts = [quantised(getattr(table, name)[a:b], bits) for a, b in pairwise(trie.bounds)]
        codes, scales = zip(*parts, strict=True)
        arrays |= {name: np.concatenate(codes), f"{name}.scales": np.array(scales)}
    return arrays


def from_arrays(
    arrays: Mapping[str, Numbers],
    names: Sequence[str],
    bounds: list[int],
    characters: bool,
    normalised: bool,
) -> Table:
    """Rebuild a table, and raise `ValueError` for any index that a kernel could not trust."""
    ids = {str.__str__(name): code for code, name in enumerate(names)}
    if not (len(ids) == len(names) > UNKNOWN and list(names[:2]) == [START_MARK, END_MARK]):
        raise ValueError("its vocabulary is not whole")
    if bounds[:2] != [0, len(ids)] or not all(
        type(b) is int and a < b for a, b in pairwise(bounds)
    ):
        raise ValueError("its sizes do not fit")
    compact = "sizes" in arrays
    starts = np.append([len(ids)], arrays["sizes"]).cumsum() if compact else arrays["starts"]
    starts, words = column(starts, np.int32, bounds[-2] + 1), arrays["words"]
    if starts[bounds[:-1]].tolist() != bounds[1:] or (starts[1:] < starts[:-1]).any():
        raise ValueError("its contexts do not fit")
    words = column(words, np.int32, bounds[-1])
    Trie.check(words, starts, len(ids))
    values = []
    for name, size in zip(_VALUES, (bounds[-1], bounds[-2]), strict=True):
        found: Any = arrays[name]
        if compact:
            spans = zip(pairwise(bounds), arrays[f"{name}.scales"], strict=True)
            found = np.concatenate([restored(found[a:b], scale) for (a, b), scale in spans])
        values.append(column(found, np.float64, size))
        if not 0 <= found.min(initial=0) <= found.max(initial=0) < np.inf:
            raise ValueError(f"its {name} are out of range")
    table = Table(ids, Trie(words, starts, bounds), values[0], values[1], characters)
    if compact and normalised:
        renormalise(table)
    return table


def column(array: Numbers, kind: type, size: int) -> Numbers:
    if array.shape != (size,):
        raise ValueError("an array has the wrong size")
    return np.require(array, kind, ["C", "A"])
