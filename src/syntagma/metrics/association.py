"""How strongly words attract one another. Each measure takes numbers, or arrays of them."""

from collections.abc import Callable
from functools import reduce, wraps
from itertools import combinations, product
from operator import mul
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
    def _cells(cls, marginals: tuple[Any, ...]) -> dict[tuple[int, ...], Any]:
        """Return the contingency table, by the positions that have the n-gram's own word."""
        cells: dict[tuple[int, ...], Any] = {}
        groups = [[marginals[0]], *marginals[1:-1], [marginals[-1]]]
        for size, counts in zip(range(cls.size, -1, -1), groups, strict=True):
            for held, total in zip(combinations(range(cls.size), size), counts, strict=True):
                cells[held] = total - sum(n for more, n in cells.items() if set(more) > set(held))
        # A word's count includes the ends of the text, where it starts no n-gram.
        return {held: np.maximum(count, 0) for held, count in cells.items()}

    @classmethod
    def _observed_and_expected(cls, marginals: tuple[Any, ...]) -> list[tuple[Any, Any]]:
        cells = cls._cells(marginals)
        total = sum(cells.values())
        shares = {
            (i, has): sum(count for held, count in cells.items() if (i in held) == has) / total
            for i, has in product(range(cls.size), (True, False))
        }
        return [
            (count, reduce(mul, (shares[i, i in held] for i in range(cls.size)), total))
            for held, count in cells.items()
        ]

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
        pairs = cls._observed_and_expected(marginals)
        return sum(
            (seen - expected) ** 2 / (expected + (expected == 0)) for seen, expected in pairs
        )

    @_measure
    def likelihood_ratio(cls, *marginals: Any) -> Any:
        """Dunning's G²."""
        pairs = cls._observed_and_expected(marginals)
        return 2 * sum(
            seen * np.log((seen + (seen == 0)) / (expected + (expected == 0)))
            for seen, expected in pairs
        )

    @_measure
    def dice(cls, *marginals: Any) -> Any:
        return cls.size * marginals[0] / np.sum(marginals[-2], axis=0)

    @_measure
    def jaccard(cls, *marginals: Any) -> Any:
        return marginals[0] / sum(count for held, count in cls._cells(marginals).items() if held)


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
