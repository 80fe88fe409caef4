"""How strongly words attract one another. Each measure takes numbers, or arrays of them."""

from array import array
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import accumulate, chain, combinations, pairwise
from operator import itemgetter, length_hint
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.metrics._kernels.association import Formula, score_all

_ALIASES = {"t": "student_t", "chi2": "chi_sq", "g2": "likelihood_ratio", "ll": "likelihood_ratio"}
MEASURES = ("likelihood_ratio", "pmi", "student_t", "chi_sq", "dice", "jaccard", "raw_freq")
_NUMBERS = frozenset([int, float])
_GROUP_SIZES = {2: [2], 3: [3, 3], 4: [4, 6, 4]}
_FORMULAS: dict[Any, Formula] = {}  # Of each measure that is compiled.


def _measure(formula: Formula, doc: str | None = None) -> Any:
    def measure(cls: "type[NgramAssocMeasures]", *marginals: Any) -> Any:
        counts = cls._flattened(marginals)
        if all(map(_NUMBERS.__contains__, map(type, counts))):
            row = array("d", counts)
            score_all(formula, _masks(cls.size), row)
            return row[0]
        table = _stacked(counts)
        score_all(formula, _masks(cls.size), table.reshape(-1))
        return table[0].copy() if table.ndim > 1 else table.item(0)

    measure.__name__ = measure.__qualname__ = formula.name.lower()
    measure.__doc__, _FORMULAS[measure] = doc, formula
    return classmethod(measure)


def _stacked(counts: list[Any]) -> Numbers:
    try:
        table = np.empty((len(counts), *np.broadcast(*counts).shape))
        for i, count in enumerate(counts):
            np.copyto(table[i, ...], count)
    except (TypeError, ValueError) as error:
        raise ArgumentError("the counts must be numbers, or arrays of one shape") from error
    return table


def parts_of(size: int, length: int) -> list[tuple[int, ...]]:
    """Return the positions of each part of an n-gram that has a length, in the arguments' order."""
    if (size, length) == (4, 2):  # NLTK's order.
        return [(0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (1, 2)]
    return list(combinations(range(size), length))


@cache
def _masks(size: int) -> bytes:
    """Return the part that each count is of, with a bit for each of its words."""
    parts = (part for length in range(size, -1, -1) for part in parts_of(size, length))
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
    def _flattened(cls, marginals: tuple[Any, ...]) -> list[Any]:
        groups = marginals[1:-1]
        if [*map(length_hint, groups)] != _GROUP_SIZES[cls.size]:
            sizes = "".join(f"a tuple of {size} counts, " for size in _GROUP_SIZES[cls.size])
            raise ArgumentTypeError(f"a measure takes the n-gram's count, {sizes}and the total")
        return [marginals[0], *chain(*groups), marginals[-1]]

    raw_freq = _measure(Formula.RAW_FREQ)
    pmi = _measure(Formula.PMI, "Pointwise mutual information, in bits.")
    mi_like = _measure(Formula.MI_LIKE)
    student_t = _measure(Formula.STUDENT_T)
    poisson_stirling = _measure(Formula.POISSON_STIRLING)
    chi_sq = _measure(Formula.CHI_SQ)
    likelihood_ratio = _measure(Formula.LIKELIHOOD_RATIO, "Dunning's G².")
    dice = _measure(Formula.DICE)
    jaccard = _measure(Formula.JACCARD)


class BigramAssocMeasures(NgramAssocMeasures):
    """Each takes `n_xy, (n_x, n_y), total`.

    >>> round(BigramAssocMeasures.pmi(10, (1000, 100), 1_000_000), 4)
    6.6439
    """

    size = 2

    phi_sq = _measure(Formula.PHI_SQ)


class TrigramAssocMeasures(NgramAssocMeasures):
    """Each takes `n_xyz, (n_xy, n_xz, n_yz), (n_x, n_y, n_z), total`."""

    size = 3


class QuadgramAssocMeasures(NgramAssocMeasures):
    """Each takes `n_wxyz, (n_wxy, n_wxz, n_wyz, n_xyz), (n_wx, n_wy, n_wz, n_xz, n_yz, n_xy),
    (n_w, n_x, n_y, n_z), total`.
    """

    size = 4


class ContingencyMeasures:
    """Has each of some measures, but to take the cells of a contingency table.

    Bit `i` of a cell's place is set if word `i` is absent, so the n-gram's count comes first.

    >>> round(ContingencyMeasures(BigramAssocMeasures).dice(8, 2, 12, 978), 4)
    0.5333
    """

    def __init__(self, measures: NgramAssocMeasures | type[NgramAssocMeasures]) -> None:
        for name in dir(measures):
            if not name.startswith("_") and name not in ("named", "size"):
                setattr(self, name, partial(_of_cells, getattr(measures, name), measures.size))

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Callable[..., Any]: ...


def _of_cells(measure: Callable[..., Any], size: int, *cells: Any) -> Any:
    if len(cells) != 1 << size:
        raise ArgumentTypeError(f"expected {1 << size} cells, but got {len(cells)}")
    groups = [[sum(cells_of(cells)) for cells_of in group] for group in _cell_groups(size)]
    return measure(cells[0], *groups, sum(cells))


@cache
def _cell_groups(size: int) -> list[list[Any]]:
    """Return what picks the cells that have each part of an n-gram, grouped as the marginals."""
    parts = [itemgetter(*(i for i in range(1 << size) if not i & part)) for part in _masks(size)]
    return [parts[start:stop] for start, stop in _group_ends(size)]


def _group_ends(size: int) -> Iterable[tuple[int, int]]:
    return pairwise(accumulate(_GROUP_SIZES[size], initial=1))


def score_table(measure: Callable[..., Any], size: int, table: Numbers) -> Numbers:
    """Score each column of a table, which has a row for each count in order, and is used up."""
    formula = _FORMULAS.get(getattr(measure, "__func__", None))
    if formula is not None and measure.__self__.size == size:  # type: ignore[attr-defined]
        score_all(formula, _masks(size), table.reshape(-1))
        return table[0]  # type: ignore[no-any-return]
    # A user's own measure takes plain numbers.
    ends = _group_ends(size)
    groups = (zip(*table[start:stop].astype(int).tolist(), strict=True) for start, stop in ends)
    wholes = (int(count) if count.is_integer() else count for count in table[0].tolist())
    return np.fromiter(map(measure, wholes, *groups, map(int, table[-1])), float)
