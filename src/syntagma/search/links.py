"""How much each document is worth, whatever the query."""

from collections.abc import Iterable, Mapping
from typing import Any

from syntagma.core.errors import ArgumentTypeError
from syntagma.core.pagerank import Graph


def pagerank(
    links: Iterable[tuple[Any, Any]] | Mapping[Any, Iterable[Any]], *, damping: float = 0.85
) -> dict[Any, float]:
    """Return each id's PageRank, from pairs of ids or from the ids that each one links to.

    >>> ranks = pagerank({"A": ["B", "C"], "B": ["C"], "C": ["A"]})
    >>> {page: round(rank, 4) for page, rank in ranks.items()}
    {'A': 0.3878, 'B': 0.2148, 'C': 0.3974}
    """
    numbers: dict[Any, int] = {}
    try:
        if isinstance(links, Mapping):
            numbers = {page: number for number, page in enumerate(links)}
            lists = {page: [to] if isinstance(to, str | int) else to for page, to in links.items()}
            links = [(page, target) for page, targets in lists.items() for target in targets]
        ends = [numbers.setdefault(end, len(numbers)) for a, b in links for end in (a, b)]
    except (TypeError, ValueError):
        raise ArgumentTypeError("these are not links", fix="Pass (from, to) pairs of ids") from None
    ranks = Graph(len(numbers), ends[::2], ends[1::2]).pagerank(damping=damping)
    return dict(zip(numbers, ranks.tolist(), strict=True))
