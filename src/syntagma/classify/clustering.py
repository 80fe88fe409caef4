"""Grouping documents by their words."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from syntagma.classify import kmeans
from syntagma.classify.examples import documents, joined
from syntagma.classify.textfeatures import UNSPACED
from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, LimitError, choices
from syntagma.core.rows import Rows
from syntagma.distance import Dendrogram, cluster
from syntagma.vectors import SparseMatrix, TfidfVectorizer, truncated_svd
from syntagma.vectors.terms import Document
from syntagma.vectors.words import unit

_METHODS = ("kmeans", "agglomerative")
_MOST_GUESSED = 15
_MOST_MERGED = 10_000  # Every pair has a distance.
_SAMPLE = 2000  # Documents, for the choice of k and of the first centres.


class Cluster(NamedTuple):
    terms: list[str]  # Those that most set it apart.
    members: list[int]  # The places of its documents, from the most typical on.
    example: str  # The most typical document.


@dataclass(frozen=True, repr=False)
class Clustering:
    """Clusters, from the largest on. `labels` has each document's, or -1 if it has no terms."""

    labels: list[int]
    clusters: list[Cluster]
    silhouette: float  # From -1 to 1.
    steps: Rows[Any]  # The passes of k-means, or the merges.
    dendrogram: Dendrogram | None

    def __len__(self) -> int:
        return len(self.clusters)

    def __iter__(self) -> Iterator[Cluster]:
        return iter(self.clusters)

    def __getitem__(self, number: int) -> Cluster:
        return self.clusters[number]

    def summary(self) -> Rows[tuple[int, int, str, str]]:
        rows = (
            (
                number,
                len(members),
                ", ".join(terms[:5]),
                textwrap.wrap(example.strip()[:200], 45)[0],
            )
            for number, (terms, members, example) in enumerate(self)
        )
        return Rows(["cluster", "size", "terms", "example"], rows)

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary().table().to_html()


def cluster_documents(
    texts: Iterable[Document],
    k: int | None = None,
    *,
    method: str = "kmeans",
    vectorizer: TfidfVectorizer | None = None,
    seed: int = 0,
) -> Clustering:
    """Group texts in `k` clusters by the cosines of their TF-IDF vectors. `k` is guessed if absent.

    >>> cluster_documents(["Cats purr", "Stocks fell", "Cats nap", "Stocks rose"], 2).labels
    [0, 1, 0, 1]
    """
    if method not in _METHODS:
        raise ArgumentError(f"there is no method {method!r}", fix=choices(str(method), _METHODS))
    check_count("seed", seed, 0)
    given = documents(texts)
    if method == "agglomerative" and len(given) > _MOST_MERGED:
        cause = f"{len(given):,} documents are over the limit of {_MOST_MERGED:,} for merging"
        raise LimitError(cause, fix='Use method="kmeans"')
    vectorizer = vectorizer or _vectorizer(given)
    every = vectorizer.fit_encode(given)
    places = np.flatnonzero(np.diff(every.indptr))
    rows = every[places].normalized()
    if k is not None and (not isinstance(k, Integral) or not 1 <= k <= len(rows)):
        cause = f"{len(rows):,} documents with terms cannot make {k!r} clusters"
        raise ArgumentError(cause, fix=f"Ask for 1 to {len(rows)}")
    columns, rng, dendrogram = rows.T, np.random.default_rng(seed), None
    most = k or min(_MOST_GUESSED, math.isqrt(len(rows)) + (len(rows) > 2))
    topics = _topics(rows, 2 * most, seed)
    k = k or _guess(topics, min(most, topics.shape[1]), rng)
    points = unit(topics[:, : 2 * k])
    if method == "kmeans":
        labels, history = kmeans.settle(rows, columns, _start(points, k, rng), k)
        steps: Rows[Any] = Rows(
            ["pass", "moved", "mean cosine"], ((i, *x) for i, x in enumerate(history, 1))
        )
    else:
        points = unit(points - points.mean(0))  # Or else outliers are the first to split off.
        distances = (1 - points @ points.T).clip(0)
        np.fill_diagonal(distances, 0)
        dendrogram = cluster(distances, places.tolist())
        labels, steps = np.array(dendrogram.assignments(k)), dendrogram.merges
    firsts = np.unique(labels, return_index=True)[1]
    labels = np.argsort(np.lexsort([firsts, -np.bincount(labels)]))[labels]
    totals = kmeans.sums(columns, labels, k)
    fits, clusters = rows @ totals.T, []
    for number, total in enumerate(totals):
        members = np.flatnonzero(labels == number)
        others = (totals.sum(0) - total) / max(len(rows) - len(members), 1)
        best = np.argsort(others - total / len(members), kind="stable")[:10]
        typical = places[members[np.argsort(-fits[members, number], kind="stable")]].tolist()
        terms = [vectorizer.terms_[column] for column in best if total[column]]
        clusters.append(Cluster(terms, typical, joined(given[typical[0]])))
    assigned = np.full(len(given), -1)
    assigned[places] = labels
    score = kmeans.silhouette(rows, columns, labels, k)
    return Clustering(assigned.tolist(), clusters, score, steps, dendrogram)


def _vectorizer(given: list[Document]) -> TfidfVectorizer:
    """Text that is written without spaces is cut into pairs of characters."""
    sample = "".join(joined(text)[:50] for text in given[:: len(given) // 100 + 1])
    if all(isinstance(x, str) for x in given) and 3 * len(UNSPACED.findall(sample)) > len(sample):
        return TfidfVectorizer(analyzer="char", ngram_range=(2, 2), sublinear_tf=True)
    return TfidfVectorizer(stop_words="english", sublinear_tf=True)


def _topics(rows: SparseMatrix, rank: int, seed: int) -> Numbers:
    """Two documents share too few terms to be compared well, so they are compared by LSA."""
    left, values, _ = truncated_svd(rows, rank, seed=seed)
    return left * values


def _start(points: Numbers, k: int, rng: np.random.Generator) -> Numbers:
    sample = points[rng.permutation(len(points))[: max(_SAMPLE, 20 * k)]]
    centres = unit(kmeans.sums(sample.T, kmeans.best_of(sample, k, 10, rng), k))
    return kmeans.settle(points, points.T, (points @ centres.T).argmax(1), k).labels


def _guess(topics: Numbers, most: int, rng: np.random.Generator) -> int:
    sample = topics[rng.permutation(len(topics))[:_SAMPLE]]

    def merit(k: int) -> float:
        points = unit(sample[:, : 2 * k])
        score = kmeans.silhouette(points, points.T, kmeans.best_of(points, k, 4, rng), k)
        return score * math.pow(k, 0.25)  # Silhouettes shrink as the dimensions grow.

    return max(range(min(2, most), most + 1), key=merit)
