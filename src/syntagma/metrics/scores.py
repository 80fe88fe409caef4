"""Precision, recall and F1, and a table of them."""

from collections.abc import Hashable, Iterable, Set
from operator import add, eq
from typing import Any, NamedTuple, Self

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.tables import Table
from syntagma.metrics._kernels.tables import shared_count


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
        return cls(shared_count(gold, predicted), len(predicted), len(gold))

    @property
    def precision(self) -> float:
        return self.correct / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.correct / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.predicted + self.gold or 1)

    def f_measure(self, alpha: float = 0.5) -> float:
        """Return the harmonic mean of precision, whose weight is `alpha`, and recall."""
        if not 0 <= alpha <= 1:
            raise ArgumentError(f"alpha is {alpha}", fix="Give a weight from 0 to 1")
        return self.correct / (alpha * self.predicted + (1 - alpha) * self.gold or 1)


class Average(NamedTuple):
    precision: float
    recall: float
    f1: float


class Scores(dict[Any, Score]):
    """Scores by the name of a metric or a label. It prints as a table of percentages."""

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        """Add up the counts of each metric."""
        sums = cls()
        for part in parts:
            for name, score in part.items():
                sums[name] = Score(*map(add, sums.get(name, (0, 0, 0)), score))
        return sums

    def micro(self) -> Score:
        """Add up all the counts, so that each item weighs the same."""
        return Score(*map(sum, zip((0, 0, 0), *self.values(), strict=True)))

    def macro(self) -> Average:
        """Average the labels' scores, so that each label weighs the same."""
        return self._average([1] * len(self))

    def weighted(self) -> Average:
        """Average the labels' scores, each by its count in the gold data."""
        return self._average([score.gold for score in self.values()])

    def _average(self, weights: list[int]) -> Average:
        pairs, total = list(zip(self.values(), weights, strict=True)), sum(weights) or 1
        sums = (sum(getattr(s, name) * weight for s, weight in pairs) for name in Average._fields)
        return Average(*(value / total for value in sums))

    def table(self) -> Table:
        rows = [
            (str(name), *(f"{100 * value:6.2f}" for value in (s.precision, s.recall, s.f1)))
            for name, s in self.items()
        ]
        return Table(("Metric", "Precision", "Recall", "F1"), rows)

    def __repr__(self) -> str:
        return str(self.table())

    def _repr_html_(self) -> str:
        return self.table().to_html()


def paired(reference: Iterable[Any], test: Iterable[Any]) -> tuple[list[Any], list[Any]]:
    """Return both as lists, which must be as long as each other and not empty."""
    gold, guessed = (
        each.tolist() if hasattr(each, "tolist") else list(each) for each in (reference, test)
    )
    if len(gold) != len(guessed):
        cause = f"the reference has {len(gold):,} items, and the test has {len(guessed):,}"
        raise ArgumentError(cause, fix="Give one of each for every item")
    if not gold:
        raise ArgumentError("there is nothing to score")
    return gold, guessed


def accuracy(reference: Iterable[Any], test: Iterable[Any]) -> float:
    """Return the share of places at which two lists agree.

    >>> accuracy("NNNNNVVVVV", "NNNVVNVVVV")
    0.7
    """
    gold, guessed = paired(reference, test)
    return sum(map(eq, gold, guessed)) / len(gold)


def _shared(reference: Set[Hashable], test: Set[Hashable]) -> int:
    if not (isinstance(reference, (set, Set)) and isinstance(test, (set, Set))):
        fix = "For two lists of labels, use ConfusionMatrix(reference, test).scores()"
        raise ArgumentTypeError("expected two sets of items", fix=fix)
    return shared_count(reference, test)


def precision(reference: Set[Hashable], test: Set[Hashable]) -> float | None:
    """Return the share of `test` that is in `reference`, or `None` if `test` is empty."""
    shared = _shared(reference, test)
    return shared / len(test) if test else None


def recall(reference: Set[Hashable], test: Set[Hashable]) -> float | None:
    """Return the share of `reference` that is in `test`, or `None` if `reference` is empty."""
    shared = _shared(reference, test)
    return shared / len(reference) if reference else None


def f_measure(reference: Set[Hashable], test: Set[Hashable], alpha: float = 0.5) -> float | None:
    """Return the harmonic mean of precision and recall, or `None` if either set is empty."""
    score = Score(_shared(reference, test), len(test), len(reference))
    return score.f_measure(alpha) if reference and test else None
