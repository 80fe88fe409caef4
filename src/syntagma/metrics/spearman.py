"""How alike two rankings are."""

import statistics
from collections.abc import Hashable, Iterable, Iterator, Mapping

from syntagma.core.errors import ArgumentError

Ranks = Mapping[Hashable, float] | Iterable[tuple[Hashable, float]]


def ranks_from_sequence(seq: Iterable[Hashable]) -> Iterator[tuple[Hashable, int]]:
    return ((item, rank) for rank, item in enumerate(seq))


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
    columns = [_mean_ranks([ranks[item] for item in shared]) for ranks in (first, second)]
    if not all(len(set(column)) > 1 for column in columns):
        raise ArgumentError("each ranking must put two of the items that they share in an order")
    return statistics.correlation(*columns)


def _mean_ranks(values: list[float]) -> list[float]:
    places = list(enumerate(sorted(values)))
    firsts, lasts = ({value: place for place, value in each} for each in (places[::-1], places))
    return [(firsts[value] + lasts[value]) / 2 for value in values]
