"""Exact decoders for the best sequence, path through a lattice, dependency tree and brackets."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.decode._kernels import eisner, sequences, trees
from syntagma.decode.chains import Chain

__all__ = ["Chain", "lattice_path", "nested_spans", "projective_tree", "spanning_tree", "viterbi"]

LONGEST_PROJECTIVE = 2_000  # Words. The time is cubic.


def viterbi(scores: ArrayLike, transitions: ArrayLike) -> NDArray[np.int32]:
    """Return the states, one for each row of `scores`, whose total score is highest.

    `Chain` explains `transitions`, and has the other decoders of sequences.

    >>> viterbi([[1, 0], [1, 0.5]], [[-9, 0, 0], [0, 0, 0], [0, 0, 0]]).tolist()
    [0, 1]
    """
    return Chain(transitions).best_path(scores)


def lattice_path(edges: Iterable[tuple[int, int, float]]) -> list[int]:
    """Return the nodes of the path from node 0 to the last whose total score is highest.

    An edge is a node, a later node and a score. Of equal paths, that with the longest last edge
    wins. If there is no path, the list is empty.

    >>> lattice_path([(0, 1, -1), (1, 3, -1), (0, 2, -0.5), (2, 3, -2)])
    [0, 1, 3]
    """
    listed = sorted(edges)
    for source, target, score in listed:
        if not (0 <= source < target and score < math.inf):
            cause = f"an edge goes from {source} to {target} with the score {score}"
            raise ArgumentError(cause, fix="Lead each edge to a later node, with a finite score")
    nodes = sorted({0, *(node for edge in listed for node in edge[:2])})
    ranks = {node: rank for rank, node in enumerate(nodes)}
    dense = [(ranks[source], ranks[target], float(score)) for source, target, score in listed]
    return [nodes[rank] for rank in sequences.lattice_path(dense, len(nodes) - 1)]


def spanning_tree(scores: ArrayLike) -> NDArray[np.int32]:
    """Return each word's head in the best tree with a single root, whose head is -1.

    `scores[i, j]` scores `j` as the head of `i`, and `scores[i, i]` scores `i` as the root.
    Arcs may cross.

    >>> spanning_tree([[0, 7, 1], [9, 3, 0], [0, 4, 0]]).tolist()
    [1, -1, 1]
    """
    return _tree(trees.spanning_tree, scores)


def projective_tree(scores: ArrayLike) -> NDArray[np.int32]:
    """As `spanning_tree`, but no arc crosses another or passes over the root.

    >>> projective_tree([[0, 1, 7], [0, 9, 0], [0, 4, 0]]).tolist()
    [1, -1, 1]
    """
    if max(np.shape(scores), default=0) > LONGEST_PROJECTIVE:
        raise LimitError(f"there are over {LONGEST_PROJECTIVE:,} words", fix="Split the sentence")
    return _tree(eisner.projective_tree, scores)


def nested_spans(scores: ArrayLike) -> list[tuple[int, int]]:
    """Return the start and the stop of the spans that do not cross and score most, parents first.

    `scores[i, j]` scores the words from `i` to `j`, both included. Only a positive score helps.

    >>> nested_spans([[0, 1, 5], [0, 0, 2], [0, 0, 3]])
    [(0, 3), (1, 3), (2, 3)]
    """
    table = _square(scores)
    spans = np.empty((2 * len(table), 2), np.int32)
    count = trees.nested_spans(table, spans) if len(table) else 0
    return [(start, stop) for start, stop in spans[:count].tolist()]


def _square(scores: ArrayLike) -> NDArray[np.float32]:
    table = np.asarray(scores, np.float32)
    if table.ndim != 2 or table.shape[0] != table.shape[1] or not np.isfinite(table).all():
        raise ArgumentError("scores must be a square matrix of finite numbers")
    return table


def _tree(decoder: Callable[[Any, Any], object], scores: ArrayLike) -> NDArray[np.int32]:
    table = _square(scores)
    heads = np.empty(len(table), np.int32)
    if len(table):
        decoder(table, heads)
    return heads
