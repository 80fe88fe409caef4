"""How strongly words attract one another. Each measure takes numbers, or arrays of them."""

from collections.abc import Callable
from functools import wraps
from itertools import combinations
from typing import Any, ClassVar

import numpy as np

from syntagma.core.errors import ArgumentError, choices

_ALIASES = {"t": "student_t", "chi2": "chi_sq", "g2": "likelihood_ratio", "ll": "likelihood_ratio"}
MEASURES = ("likelihood_ratio", "pmi", "student_t", "chi_sq", "dice", "jaccard", "raw_freq")


def _measure(formula: Callable[..., Any]) -> Any:
    @wraps(formula)
    def measure(cls: type, *marginals: Any) -> Any:
        with np.errstate(divide="ignore", invalid="ignore"):
            score = formula(cls, *(np.asarray(each, float) for each in marginals))
        return score if np.ndim(score) else float(score)

    return classmethod(measure)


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
    def _cells(cls, marginals: tuple[Any, ...]) -> Any:
        """Return the contingency table. Axis `i` is 1 where position `i` has the n-gram's word."""
        groups = [[marginals[0]], *marginals[1:-1], [marginals[-1]]]
        shape = np.broadcast_shapes(*{np.shape(group[0]) for group in groups})
        cells: Any = np.empty((2,) * cls.size + shape)
        for size, counts in zip(range(cls.size, -1, -1), groups, strict=True):
            for held, count in zip(cls.parts(size), counts, strict=True):
                cells[tuple([int(i in held) for i in range(cls.size)])] = count
        for axis in range(cls.size):
            before = (slice(None),) * axis
            cells[*before, 0] -= cells[*before, 1]
        # A word's count includes the ends of the text, where it starts no n-gram.
        return np.maximum(cells, 0, out=cells)

    @classmethod
    def _observed_and_expected(cls, marginals: tuple[Any, ...]) -> tuple[Any, Any]:
        """Return two tables with a row for each cell."""
        cells, axes = cls._cells(marginals), tuple(range(cls.size))
        expected = total = cells.sum(axes)
        for axis in axes:
            expected = expected * (cells.sum(axes[:axis] + axes[axis + 1 :], keepdims=True) / total)
        shape = 2**cls.size, *np.shape(total)
        return cells.reshape(shape), expected.reshape(shape)

    @classmethod
    def _by_chance(cls, marginals: tuple[Any, ...]) -> Any:
        return np.prod(marginals[-2], axis=0) / marginals[-1] ** (cls.size - 1)

    @_measure
    def raw_freq(cls, *marginals: Any) -> Any:
        return marginals[0] / marginals[-1]

    @_measure
    def pmi(cls, *marginals: Any) -> Any:
        """Pointwise mutual information, in bits."""
        return np.log2(marginals[0] / cls._by_chance(marginals))

    @_measure
    def mi_like(cls, *marginals: Any) -> Any:
        return marginals[0] ** 3 / np.prod(marginals[-2], axis=0)

    @_measure
    def student_t(cls, *marginals: Any) -> Any:
        return (marginals[0] - cls._by_chance(marginals)) / np.sqrt(marginals[0])

    @_measure
    def poisson_stirling(cls, *marginals: Any) -> Any:
        return marginals[0] * (np.log2(marginals[0] / cls._by_chance(marginals)) - 1)

    @_measure
    def chi_sq(cls, *marginals: Any) -> Any:
        seen, expected = cls._observed_and_expected(marginals)
        return ((seen - expected) ** 2 / (expected + (expected == 0))).sum(0)

    @_measure
    def likelihood_ratio(cls, *marginals: Any) -> Any:
        """Dunning's G²."""
        seen, expected = cls._observed_and_expected(marginals)
        return 2 * (seen * np.log((seen + (seen == 0)) / (expected + (expected == 0)))).sum(0)

    @_measure
    def dice(cls, *marginals: Any) -> Any:
        return cls.size * marginals[0] / np.sum(marginals[-2], axis=0)

    @_measure
    def jaccard(cls, *marginals: Any) -> Any:
        cells = cls._cells(marginals)
        return marginals[0] / cells.reshape(-1, *cells.shape[cls.size :])[1:].sum(0)


class BigramAssocMeasures(NgramAssocMeasures):
    """Each takes `n_xy, (n_x, n_y), total`.

    >>> round(BigramAssocMeasures.pmi(10, (1000, 100), 1_000_000), 4)
    6.6439
    """

    size = 2

    @_measure
    def phi_sq(cls, *marginals: Any) -> Any:
        return cls.chi_sq(*marginals) / marginals[-1]


class TrigramAssocMeasures(NgramAssocMeasures):
    """Each takes `n_xyz, (n_xy, n_xz, n_yz), (n_x, n_y, n_z), total`."""

    size = 3


class QuadgramAssocMeasures(NgramAssocMeasures):
    """Each takes `n_wxyz, (n_wxy, n_wxz, n_wyz, n_xyz), (n_wx, n_wy, n_wz, n_xz, n_yz, n_xy),
    (n_w, n_x, n_y, n_z), total`.
    """

    size = 4
