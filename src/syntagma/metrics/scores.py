"""Precision, recall and F1, and a table of them."""

from collections.abc import Hashable, Iterable, Set
from operator import add
from typing import NamedTuple, Self

from syntagma.core.tables import Table


class Score(NamedTuple):
    """Counts of things that are right, predicted and in the gold data.

    >>> score = Score.of({1, 2, 3, 4}, {3, 4})
    >>> score.precision, score.recall, round(score.f1, 3)
    (1.0, 0.5, 0.667)
    """

    correct: int
    predicted: int
    gold: int

    @classmethod
    def of(cls, gold: Set[Hashable], predicted: Set[Hashable]) -> Self:
        return cls(len(gold & predicted), len(predicted), len(gold))

    @property
    def precision(self) -> float:
        return self.correct / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.correct / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.predicted + self.gold or 1)


class Scores(dict[str, Score]):
    """Scores by the name of the metric. It prints as a table of percentages."""

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        """Add up the counts of each metric."""
        sums = cls()
        for part in parts:
            for name, score in part.items():
                sums[name] = Score(*map(add, sums.get(name, (0, 0, 0)), score))
        return sums

    def _table(self) -> Table:
        rows = [
            (name, *(f"{100 * value:6.2f}" for value in (s.precision, s.recall, s.f1)))
            for name, s in self.items()
        ]
        return Table(("Metric", "Precision", "Recall", "F1"), rows)

    def __repr__(self) -> str:
        return str(self._table())

    def _repr_html_(self) -> str:
        return self._table().to_html()
