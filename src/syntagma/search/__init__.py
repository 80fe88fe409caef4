"""Ranked search: BM25, latent semantic indexing, embeddings, links and dictionaries."""

from syntagma.metrics.ranking import (
    average_precision,
    mean_average_precision,
    mean_reciprocal_rank,
    ndcg,
    ranking_scores,
    reciprocal_rank,
)
from syntagma.search.dictionary import Dictionary
from syntagma.search.files import index_files
from syntagma.search.hits import Hit, Hits, Snippet
from syntagma.search.index import SearchIndex
from syntagma.search.links import pagerank

__all__ = [
    "Dictionary",
    "Hit",
    "Hits",
    "SearchIndex",
    "Snippet",
    "average_precision",
    "index_files",
    "mean_average_precision",
    "mean_reciprocal_rank",
    "ndcg",
    "pagerank",
    "ranking_scores",
    "reciprocal_rank",
]
