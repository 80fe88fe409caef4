"""How alike two rankings are."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping

from syntagma.core.errors import ArgumentError
from syntagma.metrics._kernels.tables import numbered, rank_moments, tied_ranks

Ranks = Mapping[Hashable, float] | Iterable[tuple[Hashable, float]]


def ranks_from_sequence(seq: Iterable[Hashable]) -> Iterator[tuple[Hashable, int]]:
    return numbered(seq)


def ranks_from_scores(
    scores: Iterable[tuple[Hashable, float]], rank_gap: float = 1e-15
) -> Iterator[tuple[Hashable, int]]:
    """Rank (item, score) pairs that are in order already. Scores within `rank_gap` are tied."""
    return tied_ranks(scores, rank_gap)


def spearman_correlation(ranks1: Ranks, ranks2: Ranks) -> float:
    """Return Spearman's rho over the items that both rank. Tied items share their mean rank.

    >>> spearman_correlation(ranks_from_sequence("abcd"), ranks_from_sequence("abdc"))
    0.8
    """
    together, spread = rank_moments(dict(ranks1), dict(ranks2))
    if not spread:
        raise ArgumentError("each ranking must put two of the items that they share in an order")
    return together / math.sqrt(spread)
