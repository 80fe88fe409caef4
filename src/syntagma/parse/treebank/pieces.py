"""Sentences too long for one chart: where to cut them, and how to join their forests."""

from collections.abc import Iterator, Sequence

import numpy as np

from syntagma.parse.packed import PART, Packed, rows


def cuts(words: Sequence[str], longest: int) -> Iterator[slice]:
    """Yield the whole sentence if it is short enough, or else pieces, ending at stops if it can."""
    start, size = 0, longest if len(words) <= longest else max(longest // 3, 1)
    while len(words) - start > size:
        ends = range(start + size, start + size // 3, -1)
        end = max(ends, key=lambda i: (words[i - 1] in ".!?;。।", words[i - 1] in ",:，"))
        yield slice(start, end)
        start = end
    yield slice(start, len(words))


def joined(pieces: Sequence[Packed], root: int) -> Packed:
    """Put forests side by side under the label `root`, which takes the place of their own roots."""
    nodes, edges, weights, roots = [], [], [], []
    size = length = weighted = 0
    for piece in pieces:
        assert piece.weights is not None
        own = piece.nodes + np.array([0, length, length, 0], np.int32)
        own[piece.root, 0] = PART
        links = piece.edges + np.array([size, size, size, size], np.int32)
        has_weight = piece.edges[:, 3] >= 0
        links[:, 3] = weighted + has_weight.cumsum() - 1
        nodes.append(own)
        edges.append(np.where(piece.edges < 0, -1, links))
        weights.append(piece.weights[piece.edges[has_weight, 3]])
        roots.append(size + piece.root)
        size, weighted = size + len(own), weighted + len(weights[-1])
        length = int(own[piece.root, 2])
    top = -1
    for number, each in enumerate(roots[::-1]):
        is_last = number == len(roots) - 1
        nodes.append(rows([root, 0, length, 0] if is_last else [PART, -1, -1, 0]))
        edges.append(rows([size + number, each, top, -1]))
        top = size + number
    return Packed(
        np.concatenate(nodes), np.concatenate(edges), top, pieces[0].labels, np.concatenate(weights)
    )
