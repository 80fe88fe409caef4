"""Agreement among coders, from a record of who gave which item which label."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import combinations
from statistics import fmean
from typing import Any

from syntagma.core.errors import ArgumentError
from syntagma.metrics.agreement import fleiss_kappa, kappa
from syntagma.metrics.distance import binary_distance


class AnnotationTask:
    """Takes (coder, item, label) triples. Only `alpha` lets a coder leave items out.

    >>> task = AnnotationTask([("a", 1, "N"), ("b", 1, "N"), ("a", 2, "V"), ("b", 2, "N"),
    ...                        ("a", 3, "V"), ("b", 3, "V")])
    >>> round(task.kappa(), 2), round(task.pi(), 2), round(task.alpha(), 2)
    (0.4, 0.33, 0.44)
    """  # fmt: skip

    def __init__(
        self,
        data: Iterable[tuple[Hashable, Hashable, Hashable]],
        distance: Callable[[Any, Any], float] = binary_distance,
    ) -> None:
        self.distance = distance
        self._labels: dict[Hashable, dict[Hashable, Hashable]] = defaultdict(dict)
        for coder, item, label in data:
            if self._labels[coder].setdefault(item, label) != label:
                raise ArgumentError(f"coder {coder!r} gives item {item!r} two labels")
        if len(self._labels) < 2:
            raise ArgumentError("agreement needs at least two coders")
        self._items = list(dict.fromkeys(item for own in self._labels.values() for item in own))

    def _labellings(self) -> list[list[Hashable]]:
        for coder, own in self._labels.items():
            for item in (item for item in self._items if item not in own):
                raise ArgumentError(f"coder {coder!r} has no label for {item!r}", fix="Use alpha")
        return [[own[item] for item in self._items] for own in self._labels.values()]

    def _over_pairs(self, measure: Callable[[list[Hashable], list[Hashable]], float]) -> float:
        return fmean(measure(*pair) for pair in combinations(self._labellings(), 2))

    def _summed(self, first: Mapping[Any, int], second: Mapping[Any, int]) -> float:
        return sum(m * n * self.distance(a, b) for a, m in first.items() for b, n in second.items())

    def avg_Ao(self) -> float:
        """Return the observed agreement, with no correction for chance."""
        return 1 - self._over_pairs(lambda a, b: fmean(map(self.distance, a, b)))

    def S(self) -> float:
        """Return Bennett's S, for which all labels are equally likely."""
        kinds = len({label for own in self._labellings() for label in own})
        return 1 - (1 - self.avg_Ao()) * kinds / (kinds - 1 or 1)

    def pi(self) -> float:
        """Return Scott's pi, which for more coders than two is Fleiss's kappa."""
        return fleiss_kappa(self._labellings())

    def kappa(self) -> float:
        """Return the mean of Cohen's kappa over the pairs of coders."""
        return self._over_pairs(kappa)

    def multi_kappa(self) -> float:
        """Return Davies and Fleiss's kappa."""
        by_chance = self._over_pairs(lambda a, b: self._summed(Counter(a), Counter(b)))
        return 1 - (1 - self.avg_Ao()) * len(self._items) ** 2 / (by_chance or 1)

    def alpha(self) -> float:
        """Return Krippendorff's alpha, over the items that have two labels or more."""
        units = (
            Counter(x[item] for x in self._labels.values() if item in x) for item in self._items
        )
        shared = [unit for unit in units if unit.total() > 1]
        if not shared:
            raise ArgumentError("no item has labels from two coders")
        totals = Counter(label for unit in shared for label in unit.elements())
        within = sum(self._summed(unit, unit) / (unit.total() - 1) for unit in shared)
        return 1 - within * (totals.total() - 1) / (self._summed(totals, totals) or 1)
