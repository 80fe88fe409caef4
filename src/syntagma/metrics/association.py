"""How strongly words attract one another. Each measure takes numbers, or arrays of them."""

from array import array
from collections.abc import Callable
from functools import cache
from itertools import chain, combinations
from operator import length_hint
from typing import Any, ClassVar

import numpy as np

from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.metrics._kernels.association import FORMULAS, score_all

_ALIASES = {"t": "student_t", "chi2": "chi_sq", "g2": "likelihood_ratio", "ll": "likelihood_ratio"}
MEASURES = ("likelihood_ratio", "pmi", "student_t", "chi_sq", "dice", "jaccard", "raw_freq")
_NUMBERS = frozenset([int, float])
_GROUP_SIZES = {2: [2], 3: [3, 3], 4: [4, 6, 4]}


def _measure(name: str, doc: str | None = None) -> Any:
    def measure(cls: "type[NgramAssocMeasures]", *marginals: Any) -> Any:
        counts = cls._flattened(marginals)
        if all(map(_NUMBERS.__contains__, map(type, counts))):
            row = array("d", counts)
            score_all(formula, cls.size, _parts(cls), row)
            return row[0]
        table = np.empty((len(counts), *np.broadcast(*counts).shape))
        for i, count in enumerate(counts):
            table[i] = count
        score_all(formula, cls.size, _parts(cls), table.reshape(-1))
        return table[0].copy() if table.ndim > 1 else table.item(0)

    formula = FORMULAS.index(name)
    measure.__name__, measure.__qualname__, measure.__doc__ = name, name, doc
    return classmethod(measure)


@cache
def _parts(measures: "type[NgramAssocMeasures]") -> bytes:
    """Return the part that each count is of, with a bit for each of its words."""
    parts = chain.from_iterable(map(measures.parts, range(measures.size, -1, -1)))
    return bytes(sum(1 << i for i in part) for part in parts)


class NgramAssocMeasures:
    """The arguments are the n-gram's count, the counts of its parts from the longest to the single
    words, and the number of words in all.
    """

    size: ClassVar[int]

    @classmethod
    def named(cls, name: str) -> Callable[..., Any]:
        key = name.lower().replace("-", "_").replace("log_likelihood", "ll")
        if _ALIASES.get(key, key) not in MEASURES:
            raise ArgumentError(f"there is no measure {name!r}", fix=choices(name, MEASURES))
        return getattr(cls, _ALIASES.get(key, key))  # type: ignore[no-any-return]

    @classmethod
    def parts(cls, size: int) -> list[tuple[int, ...]]:
        """Return the positions of each part that has `size` words, in the arguments' order."""
        if (cls.size, size) == (4, 2):  # NLTK's order.
            return [(0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (1, 2)]
        return list(combinations(range(cls.size), size))

    @classmethod
    def _flattened(cls, marginals: tuple[Any, ...]) -> list[Any]:
        groups = marginals[1:-1]
        if [*map(length_hint, groups)] != _GROUP_SIZES[cls.size]:
            sizes = "".join(f"a tuple of {size} counts, " for size in _GROUP_SIZES[cls.size])
            raise ArgumentTypeError(f"a measure takes the n-gram's count, {sizes}and the total")
        return [marginals[0], *chain(*groups), marginals[-1]]

    raw_freq = _measure("raw_freq")
    pmi = _measure("pmi", "Pointwise mutual information, in bits.")
    mi_like = _measure("mi_like")
    student_t = _measure("student_t")
    poisson_stirling = _measure("poisson_stirling")
    chi_sq = _measure("chi_sq")
    likelihood_ratio = _measure("likelihood_ratio", "Dunning's G².")
    dice = _measure("dice")
    jaccard = _measure("jaccard")


class BigramAssocMeasures(NgramAssocMeasures):
    """Each takes `n_xy, (n_x, n_y), total`.

    >>> round(BigramAssocMeasures.pmi(10, (1000, 100), 1_000_000), 4)
    6.6439
    """

    size = 2

    phi_sq = _measure("phi_sq")


class TrigramAssocMeasures(NgramAssocMeasures):
    """Each takes `n_xyz, (n_xy, n_xz, n_yz), (n_x, n_y, n_z), total`."""

    size = 3


class QuadgramAssocMeasures(NgramAssocMeasures):
    """Each takes `n_wxyz, (n_wxy, n_wxz, n_wyz, n_xyz), (n_wx, n_wy, n_wz, n_xz, n_yz, n_xy),
    (n_w, n_x, n_y, n_z), total`.
    """

    size = 4
