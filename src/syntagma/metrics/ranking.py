"""Scores for rankings, as trec_eval defines them.

A ranking lists ids, or hits, best first. What is `relevant` is some ids, or a grade for each.
"""

from collections.abc import Iterable, Mapping
from itertools import islice
from math import log2
from statistics import fmean
from typing import Any, NamedTuple

from syntagma.core.errors import ArgumentError, ArgumentTypeError

Relevant = Iterable[Any] | Mapping[Any, float]


class RankingScores(NamedTuple):
    ndcg: float
    map: float
    mrr: float


def _gains(ranking: Iterable[Any], relevant: Relevant, k: int | None) -> tuple[list[float], ...]:
    """Return the grade at each rank, and all grades. An id counts only where it first comes."""
    if isinstance(ranking, str | set | frozenset | Mapping) or isinstance(relevant, str):
        raise ArgumentTypeError("expected a list of ids, best first, and the ids that are relevant")
    if k is not None and k < 1:
        raise ArgumentError(f"k is {k}", fix="Pass 1 or more, or None for the whole ranking")
    graded = relevant if isinstance(relevant, Mapping) else dict.fromkeys(relevant, 1)
    grades = {name: grade for name, grade in graded.items() if grade > 0}
    ideal, ids = sorted(grades.values(), reverse=True), [getattr(x, "id", x) for x in ranking]
    if grades.keys().isdisjoint(ids) and not {*map(str, grades)}.isdisjoint(map(str, ids)):
        cause = "the ids are strings on one side and numbers on the other"
        raise ArgumentTypeError(cause, fix="Convert one side")
    return [grades.pop(name, 0) for name in islice(ids, k)], ideal


def _discounted(gains: Iterable[float]) -> float:
    return sum(gain / log2(rank) for rank, gain in enumerate(gains, 2))


def ndcg(ranking: Iterable[Any], relevant: Relevant, k: int | None = None) -> float:
    """Return the discounted gain of the first `k`, over that of the best possible ranking.

    >>> round(ndcg(["a", "b", "c"], {"b": 2, "c": 1}), 4)
    0.6697
    """
    gains, ideal = _gains(ranking, relevant, k)
    return _discounted(gains) / _discounted(ideal[:k]) if ideal else 0.0


def average_precision(ranking: Iterable[Any], relevant: Relevant, k: int | None = None) -> float:
    """Return the mean precision at each relevant id. One that is not in the first `k` adds 0.

    >>> average_precision(["a", "b"], ["b", "z"])
    0.25
    """
    gains, ideal = _gains(ranking, relevant, k)
    ranks = [rank for rank, gain in enumerate(gains, 1) if gain]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / max(len(ideal), 1)


def reciprocal_rank(ranking: Iterable[Any], relevant: Relevant, k: int | None = None) -> float:
    """Return one over the rank of the first relevant id, or 0 if it is not in the first `k`."""
    gains, _ = _gains(ranking, relevant, k)
    return next((1 / rank for rank, gain in enumerate(gains, 1) if gain), 0.0)


def _mean(score: Any, rankings: Any, relevant: Any, k: int | None) -> float:
    if isinstance(rankings, Mapping) != isinstance(relevant, Mapping):
        raise ArgumentTypeError(
            "expected two lists in the queries' order, or two mappings by query"
        )
    if isinstance(rankings, Mapping):
        if rankings and rankings.keys().isdisjoint(relevant):
            raise ArgumentError("no query has both a ranking and judgements")
        rankings, relevant = [rankings.get(query, ()) for query in relevant], relevant.values()
    rankings, relevant = list(rankings), list(relevant)
    if not relevant or len(rankings) != len(relevant):
        raise ArgumentError(
            f"there are {len(rankings)} rankings for {len(relevant)} judged queries"
        )
    return fmean(score(*pair, k) for pair in zip(rankings, relevant, strict=True))


def mean_average_precision(rankings: Any, relevant: Any, k: int | None = None) -> float:
    """Return MAP, from two lists in the queries' order, or from two mappings by query."""
    return _mean(average_precision, rankings, relevant, k)


def mean_reciprocal_rank(rankings: Any, relevant: Any, k: int | None = None) -> float:
    """Return MRR, from two lists in the queries' order, or from two mappings by query."""
    return _mean(reciprocal_rank, rankings, relevant, k)


def ranking_scores(rankings: Any, relevant: Any, k: int | None = 10) -> RankingScores:
    """Return nDCG at `k`, and MAP and MRR over the whole rankings. Unanswered queries score 0.

    >>> ranking_scores({"q1": ["a", "b"]}, {"q1": ["a"], "q2": ["b"]})
    RankingScores(ndcg=0.5, map=0.5, mrr=0.5)
    """
    both = [each if isinstance(each, Mapping) else list(each) for each in (rankings, relevant)]
    cuts = (ndcg, k), (average_precision, None), (reciprocal_rank, None)
    return RankingScores(*(_mean(score, both[0], both[1], cut) for score, cut in cuts))
