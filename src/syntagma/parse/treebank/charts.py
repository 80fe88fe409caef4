"""What can be read off a pruned forest: its trees, and the posteriors of its constituents."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.rows import Rows
from syntagma.parse.forest import Forest, guarded
from syntagma.parse.packed import WORD, Packed
from syntagma.parse.treebank.api import ParsedTree, StatisticalParser, Tokens
from syntagma.parse.treebank.binary import Floats, Ints
from syntagma.tree import Tree

Pruned = tuple[Packed, list[str], bool]  # A forest, its words, and whether it is a fallback.

THRESHOLD = 1e-4

_BRACKET_COST = 0.42  # The posterior that makes a bracket worth giving: about half of the F1.
_LEAST_SHOWN = 0.01


class Chart(NamedTuple):
    """Each constituent that pruning leaves, narrow ones first. Labels index the parser's."""

    labels: Ints
    starts: Ints
    ends: Ints
    posteriors: Floats
    is_tag: NDArray[np.bool_]
    fallback: bool


class PruningParser(StatisticalParser):
    """A parser that can show the forest from which it chooses."""

    labels: list[str]  # The treebank's.

    @abstractmethod
    def _pruned(self, tokens: Tokens, threshold: float) -> Pruned: ...

    def forest(self, tokens: Tokens, threshold: float = THRESHOLD) -> Forest:
        """Return the parses, less the edges whose posterior by the PCFG is under `threshold`."""
        return Forest(*self._pruned(tokens, threshold)[:2])

    def chart(self, tokens: Tokens, threshold: float = THRESHOLD) -> Chart:
        """Return the constituents of `forest` and their posteriors, as arrays."""
        packed, words, fallback = self._pruned(tokens, threshold)
        return chart_of(Forest(packed, words), fallback)[0]

    def steps(self, tokens: Tokens) -> Rows[tuple[str, int, int, float, str]]:
        """Return the constituents that have a posterior of 1% or more, narrow ones first."""
        packed, words, fallback = self._pruned(tokens, THRESHOLD)
        chart = chart_of(Forest(packed, words), fallback)[0]
        rows = [
            (self.labels[label], start, end, posterior, " ".join(words[start:end]))
            for label, start, end, posterior in zip(*(c.tolist() for c in chart[:4]), strict=True)
            if posterior >= _LEAST_SHOWN
        ]
        return Rows(("Label", "Start", "End", "Posterior", "Words"), rows)


def _guarded(trees: Iterator[ParsedTree], forest: Forest) -> Iterator[ParsedTree]:
    return guarded(trees, forest.count(), "Call parse_one(tokens) or kbest(tokens, k)")


def trees_of(packed: Packed, words: list[str], fallback: bool) -> Iterator[ParsedTree]:
    """Return a forest's trees, the most probable first."""
    forest = Forest(packed, words)
    return _guarded((ParsedTree.of(tree, fallback=fallback) for tree in forest), forest)


def chart_of(forest: Forest, fallback: bool) -> tuple[Chart, NDArray[np.int64]]:
    """Sum a forest's posteriors over its annotations. Also return each node's row, or -1."""
    nodes, edges = forest.nodes, forest.edges
    shown = ((nodes[:, 0] >= 0) & (nodes[:, 1] < nodes[:, 2])).nonzero()[0]
    is_tag = np.zeros(len(nodes), bool)
    is_tag[edges[nodes[edges[:, 1], 0] == WORD, 0]] = True
    labels, starts, ends, _ = nodes[shown].T
    columns = ends - starts, starts, ~is_tag[shown], labels
    keys = np.ravel_multi_index(columns, [column.max(initial=0) + 1 for column in columns])
    _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
    posteriors = np.bincount(inverse, forest.uses()[0][shown] if len(shown) else []).astype(float)
    places = np.full(len(nodes), -1)
    places[shown] = inverse
    own = labels[firsts], starts[firsts], ends[firsts]
    return Chart(*own, posteriors, is_tag[shown][firsts], fallback), places


def by_constituents(packed: Packed, words: list[str], fallback: bool) -> Iterator[ParsedTree]:
    """Return a forest's trees by how many of their brackets are likely to be right (Goodman 1996).

    Each has its probability in the forest.
    """
    if not words:
        return trees_of(packed, words, fallback)
    forest = Forest(packed, words)
    nodes, edges, root = forest.nodes, forest.edges, len(forest.nodes) - 1
    chart, places = chart_of(forest, fallback)
    heads, tails = places[edges[:, 0]], places[edges[:, 1]]
    gains = np.append(np.minimum(chart.posteriors, 1) - _BRACKET_COST * ~chart.is_tag, [0])[heads]
    gains[(heads == tails) & (heads >= 0)] = -_BRACKET_COST  # The same bracket again.
    # With each node as its own label, a tree tells which edges it took.
    named, numbered = nodes.copy(), edges.copy()
    named[:, 0] = np.where(nodes[:, 0] == WORD, WORD, np.arange(len(nodes)))
    numbered[:, 3] = np.arange(len(edges))
    ranked = Forest(Packed(named, numbered, root, range(len(nodes)), gains), words)
    children = np.append(named[:, 0], [-1])[edges[:, 1:3]]

    def shown(trace: Tree) -> ParsedTree:
        taken = np.full((len(nodes), 2), -2)
        for node in trace.subtrees():
            own = [child.label() if isinstance(child, Tree) else WORD for child in node]
            taken[node.label()] = [*own, -1][:2]
        kept = edges[(taken[edges[:, 0]] == children).all(axis=1)]
        return next(trees_of(packed._replace(nodes=nodes, edges=kept, root=root), words, fallback))

    return _guarded(map(shown, ranked), forest)
