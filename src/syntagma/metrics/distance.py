"""Distances between sequences and between sets."""

import math
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import DamerauLevenshtein, Jaro, JaroWinkler, Levenshtein

from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.core.rows import Rows
from syntagma.core.tables import Table, aligned
from syntagma.metrics._kernels.tables import edit_costs, shared_count

Items = Iterable[Hashable]

LARGEST_TABLE = 100_000_000  # Cells.

_unit_distance, _winkler = Levenshtein.distance, JaroWinkler.similarity


class Edit(NamedTuple):
    operation: str  # keep, substitute, delete, insert or transpose.
    source: Any  # What it takes of the first sequence,
    target: Any  # and what it gives of the second.
    cost: float


class Alignment(Rows[Edit]):
    """The cheapest edits from one sequence to another. `chart()` is the table behind them."""

    def __init__(
        self, first: Sequence[Any], second: Sequence[Any], substitution: float, transposing: bool
    ) -> None:
        self._first, self._second = first, second
        _, table = _costs(*numbered(first, second), substitution, transposing)
        self._costs = np.frombuffer(table).reshape(len(first) + 1, -1)
        edits, i, j = [], len(first), len(second)
        self.path = [(i, j)]
        while i or j:
            operation, above, left = self._step_to(i, j, substitution)
            cost = _plain(self._costs.item(i, j) - self._costs.item(above, left))
            edits.append(Edit(operation, first[above:i], second[left:j], cost))
            self.path.append((i := above, j := left))
        self.path.reverse()
        super().__init__(Edit._fields, reversed(edits))

    def _step_to(self, i: int, j: int, substitution: float) -> tuple[str, int, int]:
        first, second, costs = self._first, self._second, self._costs.item
        same = i and j and first[i - 1] == second[j - 1]
        for operation, above, left, cost in [
            ("keep", i - 1, j - 1, 0) if same else ("substitute", i - 1, j - 1, substitution),
            ("delete", i - 1, j, 1),
            ("insert", i, j - 1, 1),
        ]:
            if min(above, left) >= 0 and math.isclose(costs(above, left) + cost, costs(i, j)):
                return operation, above, left
        above = next(k for k in range(i - 2, -1, -1) if first[k] == second[j - 1])
        return (
            "transpose",
            above,
            next(k for k in range(j - 2, -1, -1) if second[k] == first[i - 1]),
        )

    @property
    def distance(self) -> float:
        return _plain(self._costs[-1, -1])

    def chart(self) -> Table:
        """Return the cost of each prefix against each other. The cheapest path is in brackets."""
        path, names = set(self.path), ["#", *map(str, self._first)]
        rows = [
            [names[i], *(f"[{x:g}]" if (i, j) in path else f"{x:g} " for j, x in enumerate(row))]
            for i, row in enumerate(self._costs.tolist())
        ]
        header = ["", "# ", *(f"{item} " for item in self._second)]
        return Table(header, rows, range(1, len(header)))

    def __str__(self) -> str:
        marks = ("" if edit.operation == "keep" else edit.operation[0] for edit in self)
        columns = [(_shown(e.source) or "*", _shown(e.target) or "*", next(marks)) for e in self]
        return "\n".join(aligned(columns))

    def table(self) -> Table:
        rows = [(e.operation, _shown(e.source), _shown(e.target), f"{e.cost:g}") for e in self]
        return Table(self.header, rows, [3])


def _shown(items: Any) -> str:
    return items if isinstance(items, str) else " ".join(map(str, items))


def edit_distance(
    s1: Items, s2: Items, substitution_cost: float = 1, transpositions: bool = False
) -> Any:
    """Return the least cost of turning one string, or list of tokens, into another.

    An insertion or a deletion costs 1, and so does swapping two neighbours with `transpositions`.

    >>> edit_distance("intention", "execution"), edit_distance("intention", "execution", 2)
    (5, 8)
    """
    if type(s1) is not str or type(s2) is not str:
        s1, s2 = numbered(s1, s2)
    if substitution_cost == 1:
        return DamerauLevenshtein.distance(s1, s2) if transpositions else _unit_distance(s1, s2)
    if isinstance(substitution_cost, int) and substitution_cost > 1 and not transpositions:
        return _unit_distance(s1, s2, weights=(1, 1, 2))  # Past 2, none is worth making.
    return _plain(_costs(s1, s2, substitution_cost, transpositions)[0])


def edit_alignment(
    s1: Items, s2: Items, substitution_cost: float = 1, transpositions: bool = False
) -> Alignment:
    """Return the edits behind `edit_distance`.

    >>> print(edit_alignment("rain", "shine"))
    r  a  i  n  *
    s  h  i  n  e
    s  s        i
    """
    first, second = (each if isinstance(each, str) else _listed(each) for each in (s1, s2))
    return Alignment(first, second, substitution_cost, transpositions)


def edit_distance_align(
    s1: Items, s2: Items, substitution_cost: float = 1
) -> list[tuple[int, int]]:
    """Return how much of each sequence has been used after each edit, as NLTK does."""
    return edit_alignment(s1, s2, substitution_cost).path


def _listed(items: Items) -> list[Hashable]:
    if not isinstance(items, Iterable):
        raise ArgumentTypeError(f"expected a string or a list, but got {items!r}")
    return list(items)


def numbered(first: Items, second: Items) -> tuple[list[int], list[int]]:
    """Return both sequences with a number for each distinct item."""
    if type(first) is str and type(second) is str:
        return [*map(ord, first)], [*map(ord, second)]
    numbers: dict[Hashable, int] = {}
    one, other = (
        [numbers.setdefault(x, len(numbers)) for x in _listed(s)] for s in (first, second)
    )
    return one, other


def _plain(cost: float) -> float:
    return int(cost) if cost == int(cost) else round(float(cost), 12)


def _costs(
    first: Any, second: Any, substitution: float, transposing: bool
) -> tuple[float, bytearray]:
    if not substitution >= 0:
        raise ArgumentError(f"a substitution cannot cost {substitution}")
    if len(first) * len(second) > LARGEST_TABLE:
        cause = f"the table would have over {LARGEST_TABLE:,} cells"
        raise LimitError(cause, fix="Compare lists of words, or smaller parts")
    return edit_costs(first, second, substitution, transposing)


def jaccard_distance(label1: Collection[Hashable], label2: Collection[Hashable]) -> float:
    """Return the share of all their items that two sets do not have in common.

    >>> jaccard_distance({"a", "b"}, {"b", "c", "d"}), jaccard_distance(set(), set())
    (0.75, 0.0)
    """
    shared, one, other = _overlap(label1, label2)
    return (one + other - 2 * shared) / (one + other - shared or 1)


def masi_distance(label1: Collection[Hashable], label2: Collection[Hashable]) -> float:
    """Return Passonneau's distance: Jaccard's, with less credit if neither set holds the other."""
    shared, one, other = _overlap(label1, label2)
    credit = 1 if shared == one == other else 2 / 3 if shared in (one, other) else 1 / 3
    return 1 - credit * (shared / (one + other - shared) if one or other else 1)


def _overlap(first: Collection[Hashable], second: Collection[Hashable]) -> tuple[int, int, int]:
    one = first if isinstance(first, (set, frozenset)) else set(first)
    other = second if isinstance(second, (set, frozenset)) else set(second)
    return shared_count(one, other), len(one), len(other)


def binary_distance(label1: object, label2: object) -> float:
    return 1.0 if label1 != label2 else 0.0


def interval_distance(label1: float, label2: float) -> float:
    gap = label1 - label2
    return gap * gap


jaro_similarity = Jaro.similarity


def jaro_winkler_similarity(
    s1: Sequence[Hashable], s2: Sequence[Hashable], p: float = 0.1
) -> float:
    """Return Jaro's similarity, with `p` more for each of up to four first letters in common.

    As in Winkler's paper, only a pair with a similarity above 0.7 gains.
    """
    if not 0 <= p <= 0.25:
        raise ArgumentError(f"p is {p}, but it must be from 0 to 0.25")
    return _winkler(s1, s2, prefix_weight=p)
