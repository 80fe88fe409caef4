"""Agreement between labellings, beyond what chance would give."""

from collections import Counter
from collections.abc import Hashable, Iterable

from syntagma.core.errors import ArgumentError
from syntagma.metrics.confusionmatrix import ConfusionMatrix
from syntagma.metrics.scores import paired


def kappa(
    first: Iterable[Hashable], second: Iterable[Hashable], *, weights: str | None = None
) -> float:
    """Return Cohen's kappa for two labellings of the same items.

    >>> round(kappa("NNNNNVVVVV", "NNNVVNVVVV"), 2)
    0.4
    """
    return ConfusionMatrix(first, second).kappa(weights)


def fleiss_kappa(labellings: Iterable[Iterable[Hashable]]) -> float:
    """Return Fleiss's kappa for two or more labellings, each of all the items."""
    raters = [list(labelling) for labelling in labellings]
    if len(raters) < 2:
        raise ArgumentError("agreement needs at least two labellings")
    for other in raters:
        paired(raters[0], other)
    items = [Counter(labels) for labels in zip(*raters, strict=True)]
    judgements = len(items) * len(raters)
    alike = sum(n * (n - 1) for item in items for n in item.values())
    totals = Counter(label for labels in raters for label in labels)
    chance = sum((n / judgements) ** 2 for n in totals.values())
    return (alike / judgements / (len(raters) - 1) - chance) / (1 - chance) if chance < 1 else 1.0
