"""How central each sentence is to its text."""

from dataclasses import replace

import numpy as np

from syntagma.core.arrays import Numbers, offsets_of
from syntagma.core.pagerank import Graph
from syntagma.vectors.sparse import SparseMatrix
from syntagma.vectors.svd import truncated_svd

DAMPING = 0.85
_FEW = 100  # Sentences, for which an edge between each two is quickest.
_MOST_TOPICS = 20


def shared_terms(terms: SparseMatrix) -> SparseMatrix:
    """Return rows whose products are the sentences' likeness. A term of one alone counts for none.

    Likeness is the cosine, but a short sentence counts as being of the usual length: otherwise
    "The whale!" would be the very heart of Moby Dick.
    """
    rows = terms.rows
    squares = np.bincount(rows, terms.data**2, len(terms))
    lengths = np.sqrt(squares.clip(np.median(squares[squares > 0]) if terms.nnz else 1))
    kept = np.bincount(terms.indices)[terms.indices] > 1
    starts = offsets_of(kept, np.int32)[terms.indptr]
    data = (terms.data / lengths[rows])[kept]
    return replace(terms, data=data, indices=terms.indices[kept], indptr=starts)


def textrank(terms: SparseMatrix) -> Numbers:
    """Return PageRank on the graph of the sentences' likeness (Mihalcea and Tarau 2004)."""
    shared = shared_terms(terms)
    if len(shared) > _FEW:
        return _by_way_of_terms(shared)
    likeness = shared @ shared.toarray().T
    np.fill_diagonal(likeness, 0)
    edges = likeness.nonzero()
    graph = Graph(len(shared), edges[0], edges[1], likeness[edges])
    return graph.pagerank(damping=DAMPING, tolerance=1e-4)


def _by_way_of_terms(shared: SparseMatrix) -> Numbers:
    """Return the same in linear time, by walking from a sentence to a term and on to a sentence.

    A step that comes straight back changes nothing, and is not counted.
    """
    (count, width), rows, columns = shared.shape, shared.rows, shared.indices + len(shared)
    onward = shared.data * shared.sum(0)[shared.indices]
    to_all = np.bincount(rows, onward, count)
    to_others = to_all - np.bincount(rows, shared.data**2, count)
    stopping, end = to_others * (1 - DAMPING) / DAMPING, count + width
    graph = Graph(
        end + 1,
        np.concatenate([rows, columns, np.arange(count)]),
        np.concatenate([columns, rows, np.full(count, end)]),
        np.concatenate([onward, shared.data, stopping]),
    )
    visits = graph.pagerank(np.arange(end + 1) < count, damping=1 - 1e-12, tolerance=1e-5)[:count]
    leaving = np.ones(count)
    np.divide(to_others + stopping, to_all + stopping, leaving, where=to_all > 0)
    return visits * leaving


def lsa(terms: SparseMatrix) -> Numbers:
    """Return each sentence's length among the main topics (Steinberger and Ježek 2004)."""
    shared = shared_terms(terms)
    if not shared.nnz:
        return np.ones(len(terms))
    topics = min(_MOST_TOPICS, max(1, round(len(terms) ** 0.5 / 2)))
    sentences, strengths, _ = truncated_svd(shared, topics)
    lengths: Numbers = np.linalg.norm(sentences * strengths, axis=1)
    return lengths
