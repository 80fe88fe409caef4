"""How far a score can be trusted: cross-validation and the bootstrap."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
from numbers import Real
from statistics import fmean, stdev
from typing import Any, NamedTuple, TypeVar

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.metrics.scores import Score, paired

T = TypeVar("T")


class FoldScores(list[float]):
    """The score of each fold."""

    @property
    def mean(self) -> float:
        return fmean(self)

    @property
    def deviation(self) -> float:
        return stdev(self)

    def __repr__(self) -> str:
        return f"<{self.mean:.4f} ± {self.deviation:.4f} over {len(self)} folds>"


class Interval(NamedTuple):
    """A score, and the bounds within which it probably lies on other data of the same kind."""

    estimate: float
    low: float
    high: float


def split_folds(
    data: Iterable[T],
    folds: int = 5,
    *,
    stratify: Callable[[T], Hashable] | None = None,
    seed: int | None = 0,
) -> Iterator[tuple[list[T], list[T]]]:
    """Return training and test items for each fold, in their original order.

    Each item is tested once. `stratify` gives the class that the folds should share evenly. With
    no `seed` the folds are runs of neighbours, which suits sentences of the same documents.
    """
    if isinstance(data, str):
        raise ArgumentTypeError("expected items, but got one string")
    items = list(data)
    if not 2 <= folds <= len(items):
        raise ArgumentError(f"{len(items)} items do not make {folds} folds of at least one")
    rows = np.arange(len(items))
    order = (rows if seed is None else np.random.default_rng(seed).permutation(rows)).tolist()
    fold_of = np.empty(len(items), int)
    if stratify:
        classes: dict[Hashable, int] = {}
        order.sort(key=lambda row: classes.setdefault(stratify(items[row]), len(classes)))
    fold_of[order] = rows % folds if stratify else rows * folds // len(items)

    def split(fold: int) -> tuple[list[T], list[T]]:
        return [items[i] for i in rows[fold_of != fold]], [items[i] for i in rows[fold_of == fold]]

    return map(split, range(folds))


def cross_validate(
    train: Callable[[list[T]], Any],
    data: Iterable[T],
    folds: int = 5,
    *,
    score: Callable[[Any, list[T]], float] | None = None,
    stratify: Callable[[T], Hashable] | None = None,
    seed: int | None = 0,
) -> FoldScores:
    """Call `train` on all folds but one, and score its model on that one, for each fold.

    The default `score` is the model's own `accuracy(test)`.
    """
    scores = FoldScores()
    for training, test in split_folds(data, folds, stratify=stratify, seed=seed):
        model = train(training)
        if score is None and not hasattr(model, "accuracy"):
            cause = f"a {type(model).__name__} has no accuracy method"
            raise ArgumentError(cause, fix="Pass score=lambda model, test: ...")
        scores.append(float(score(model, test) if score else model.accuracy(test)))
    return scores


def bootstrap(
    results: Iterable[Any],
    statistic: Callable[[list[Any]], float] | None = None,
    *,
    baseline: Iterable[Any] | None = None,
    confidence: float = 0.95,
    samples: int = 2000,
    seed: int = 0,
) -> Interval:
    """Return a statistic of the results for some test items, with its percentile interval.

    By default that is the mean of numbers or truth values, or the F1 of the sum of some `Score`s.
    With the `baseline`'s results for the same items, it is the difference between the two.

    >>> bootstrap([True] * 80 + [False] * 20)
    Interval(estimate=0.8, low=0.72, high=0.88)
    """
    listed = list(results)
    systems = paired(listed, listed if baseline is None else baseline)[: 1 + (baseline is not None)]
    if not 0 < confidence < 1 or samples < 1:
        raise ArgumentError("confidence must be between 0 and 1, and samples at least 1")
    random, size = np.random.default_rng(seed), len(listed)
    if statistic:
        drawn = chain([range(size)], (x for y in _draws(random, size, samples) for x in y.tolist()))
        scores = np.array([[statistic([own[i] for i in x]) for own in systems] for x in drawn]).T
    else:
        tables = [*map(_as_table, systems)]
        sums = np.split(_drawn_sums(np.vstack(tables), random, samples), [len(tables[0])])
        scores = np.array([_of_sums(own, size) for own in sums[: len(tables)]])
    values = scores[0].astype(float) - scores[1:].sum(0)
    low, high = np.quantile(values[1:], [(1 - confidence) / 2, (1 + confidence) / 2]).tolist()
    return Interval(values.item(0), low, high)


def _draws(random: np.random.Generator, size: int, samples: int) -> Iterator[Numbers]:
    """Yield matrices with the drawn items of a sample in each row."""
    batch = max(1, 50_000 // size)
    for done in range(0, samples, batch):
        yield random.integers(0, size, (min(batch, samples - done), size))


def _as_table(results: list[Any]) -> Numbers:
    """Return a column for each item: a number, or the counts of a `Score`."""
    kinds = set(map(type, results))
    if kinds != {Score} and not all(issubclass(kind, Real | np.bool_) for kind in kinds):
        raise ArgumentTypeError("expected numbers or Scores", fix="Pass a statistic for others")
    return np.array(results, float).reshape(len(results), -1).T.copy()


def _of_sums(sums: Numbers, size: int) -> Any:
    return sums[0] / size if len(sums) == 1 else [Score(*own).f1 for own in sums.T.tolist()]


def _drawn_sums(table: Numbers, random: np.random.Generator, samples: int) -> Numbers:
    """Return the sum of the columns, and then that of each sample of them."""
    size, kinds = table.shape[1], Counter(zip(*table.tolist(), strict=True))
    if 16 * len(kinds) < size:  # Draw only how many there are of each kind.
        distinct, counts = zip(*sorted(kinds.items()), strict=True)
        drawn = [(random.multinomial(size, np.divide(counts, size), samples) @ distinct).T]
    else:
        drawn = [table.take(rows, 1).sum(2) for rows in _draws(random, size, samples)]
    return np.hstack([table.sum(1, keepdims=True), *drawn])
