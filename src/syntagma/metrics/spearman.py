"""How alike two rankings are."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import count
from operator import mul

from syntagma.core.errors import ArgumentError

Ranks = Mapping[Hashable, float] | Iterable[tuple[Hashable, float]]


def ranks_from_sequence(seq: Iterable[Hashable]) -> Iterator[tuple[Hashable, int]]:
    return zip(seq, count())


def ranks_from_scores(
    scores: Iterable[tuple[Hashable, float]], rank_gap: float = 1e-15
) -> Iterator[tuple[Hashable, int]]:
    """Rank (item, score) pairs that are in order already. Scores within `rank_gap` are tied."""
    rank, previous = 0, None
    for place, (item, score) in enumerate(scores):
        if previous is not None and abs(score - previous) > rank_gap:
            rank = place
        previous = score
        yield item, rank


def spearman_correlation(ranks1: Ranks, ranks2: Ranks) -> float:
    """Return Spearman's rho over the items that both rank. Tied items share their mean rank.

    >>> spearman_correlation(ranks_from_sequence("abcd"), ranks_from_sequence("abdc"))
    0.8
    """
    first, second = dict(ranks1), dict(ranks2)
    shared = [item for item in first if item in second]
    x, y = (_centred_ranks([*map(ranks.__getitem__, shared)]) for ranks in (first, second))
    if not (spread := sum(map(mul, x, x)) * sum(map(mul, y, y))):
        raise ArgumentError("each ranking must put two of the items that they share in an order")
    return float(sum(map(mul, x, y)) / math.sqrt(spread))


def _centred_ranks(values: list[float]) -> list[int]:
    """Return twice each mean rank's distance from the middle, which is a whole number."""
    ordered = sorted(values)
    lasts = dict(zip(ordered, count(1 - len(values))))
    firsts = dict(zip(reversed(ordered), count(len(values) - 1, -1)))
    return [firsts[value] + lasts[value] for value in values]
