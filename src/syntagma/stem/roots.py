"""The dictionary of Indonesian roots, as it is stored."""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.writing import StrPath
from syntagma.stem import confixes
from syntagma.stem._kernels.affixes import Entry, Roots

SHIPPED = Path(__file__).parents[1] / "models" / "id.roots"
_KIND, _VERSION = "root dictionary", 1
_NAMES = [confixes.name(*confix) for confix in confixes.CONFIXES]


class Root(NamedTuple):
    cost: float
    takes: frozenset[int]  # Indexes of CONFIXES. The first is no affix at all.


class Dictionary(NamedTuple):
    entries: dict[str, Entry]
    roots: Roots  # The same, for the kernel.
    costs: NDArray[np.float32]  # Of each confix, for a root that is not known to take it.

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, _KIND, _VERSION) as (data, arrays):
            if data["confixes"] != _NAMES:
                raise ValueError("it has other confixes")
            takes = np.unpackbits(arrays["takes"], axis=1, count=len(_NAMES))
            kinds = list(map(Entry, arrays["rarity"].tolist(), map(bytes, takes)))
            entries = map(kinds.__getitem__, arrays["kinds"].tolist())
            roots = dict(zip(data["roots"].split(), entries, strict=True))
            roots |= {root: roots[root].spelled(stem) for root, stem in data["stems"].items()}
            return cls(roots, Roots(roots), arrays["costs"].astype(np.float32))


def save(path: StrPath, roots: Mapping[str, Root], stems: Mapping[str, str]) -> None:
    """Write a dictionary. A confix costs more, the fewer of the roots with affixes take it."""
    kinds = {root: number for number, root in enumerate(dict.fromkeys(roots.values()))}
    takes = np.zeros((len(kinds), len(_NAMES)), bool)
    for root, number in kinds.items():
        takes[number, list(root.takes)] = True
    numbers = np.array([kinds[root] for root in roots.values()], np.uint16)
    counts = takes[numbers].sum(axis=0)
    affixed = max(1, takes[numbers, 1:].any(axis=1).sum())
    possible = [confixes.is_grammatical(*confix) for confix in confixes.CONFIXES]
    costs = (
        np.where(possible, -np.log((counts + 1) / affixed), confixes.IMPOSSIBLE).round(2).clip(0)
    )
    arrays: container.Arrays = {
        "kinds": numbers,
        "rarity": np.array([root.cost for root in kinds], np.float32),
        "takes": np.packbits(takes, axis=1),
        "costs": costs.astype(np.float32),
    }
    data = {"roots": " ".join(roots), "stems": stems, "confixes": _NAMES}
    container.save(path, _KIND, _VERSION, data, arrays)


@cache
def shipped() -> Dictionary:
    return Dictionary.load(SHIPPED)


def with_roots(own: Collection[str], *, alone: bool) -> Dictionary:
    """Return a user's roots, `alone` or with ours. They count as common, and take any confix."""
    entries, _, costs = shipped()
    if not own and not alone:
        return shipped()
    entry = Entry(6, bytes(costs < confixes.IMPOSSIBLE))
    added = {root.replace(" ", ""): entry.spelled(root) for root in own}
    entries = added if alone else entries | added
    return Dictionary(entries, Roots(entries), costs)
