"""A forest's trees, best first, one at a time; and trees drawn at random.

This is algorithm 3 of Huang and Chiang (2005), with a stack for its recursion. Ties go to the
smaller tree and then to the earlier edge. So a tree comes after any that is inside it, and a forest
with cycles lists each of its infinitely many trees in finite time.
"""

from collections.abc import Callable, Sequence
from heapq import heapify, heappop, heappush
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY, exp, log

from syntagma.parse._kernels.graph import stretches
from syntagma.tree import ProbabilisticTree, Tree

LN_2 = cython.declare(cython.double, log(2))


@cython.final
@cython.cclass
class _Ranking:
    """One node's derivations, each a cost, a size, an edge and the ranks of its two tails."""

    found: list[tuple[Any, ...]]
    candidates: list[tuple[Any, ...]]
    exhausted: cython.bint


@cython.final
@cython.cclass
class Derivations:
    nodes: cython.const[cython.int][:, ::1]
    edges: cython.const[cython.int][:, ::1]
    firsts: cython.const[cython.int][::1]
    weights: cython.const[cython.double][::1]
    costs: cython.double[::1]  # Of each node's best derivation: minus its log weight,
    sizes: cython.double[::1]  # its number of edges,
    best: cython.int[::1]  # and its edge.
    rankings: list[_Ranking | None]
    labels: Sequence[Any]
    tokens: Sequence[Any]
    weighted: cython.bint

    def __init__(
        self, graph: Any, labels: Sequence[Any], tokens: Sequence[Any], weighted: bool
    ) -> None:
        self.nodes, self.edges, self.firsts = graph.nodes, graph.edges, graph.firsts
        self.weights = graph.weights
        self.labels, self.tokens, self.weighted = labels, tokens, weighted
        size = self.nodes.shape[0]
        self.costs, self.sizes = np.full((2, size), np.inf)
        self.best = np.full(size, -1, np.int32)
        self.rankings = [None] * size
        start: cython.int
        stop: cython.int
        for start, stop, cyclic in stretches(size, graph.cycles):
            while self.relax(start, stop) and cyclic:
                pass

    @cython.cfunc
    def relax(self, start: cython.int, stop: cython.int) -> cython.bint:
        changed: cython.bint = False
        for node in range(start, stop):
            if self.firsts[node] == self.firsts[node + 1]:
                self.costs[node] = self.sizes[node] = 0
            for edge in range(self.firsts[node], self.firsts[node + 1]):
                cost: cython.double = -self.weights[edge]
                size: cython.double = 1
                for side in range(1, 3):
                    if self.edges[edge, side] >= 0:
                        cost += self.costs[self.edges[edge, side]]
                        size += self.sizes[self.edges[edge, side]]
                if cost < self.costs[node] or (
                    cost == self.costs[node] and size < self.sizes[node]
                ):
                    self.costs[node], self.sizes[node], self.best[node] = cost, size, edge
                    changed = True
        return changed

    @cython.cfunc
    def candidate(
        self, edge: cython.int, left: cython.Py_ssize_t, right: cython.Py_ssize_t
    ) -> tuple[Any, ...]:
        cost: cython.double = -self.weights[edge]
        size: cython.double = 1
        for side in range(1, 3):
            tail = self.edges[edge, side]
            rank = left if side == 1 else right
            if rank:
                derivation = self.ranking(tail).found[rank]
                cost, size = cost + derivation[0], size + derivation[1]
            elif tail >= 0:
                cost, size = cost + self.costs[tail], size + self.sizes[tail]
        return cost, size, edge, left, right

    @cython.cfunc
    def ranking(self, node: cython.int) -> _Ranking:
        ranking: _Ranking = self.rankings[node]
        if ranking is None:
            ranking = self.rankings[node] = _Ranking()
            best = self.best[node]
            ranking.exhausted = best < 0
            ranking.found = [(self.costs[node], self.sizes[node], best, 0, 0)]
            ranking.candidates = []
            for edge in range(self.firsts[node], self.firsts[node + 1]):
                if edge != best:
                    ranking.candidates.append(self.candidate(edge, 0, 0))
            heapify(ranking.candidates)
        return ranking

    @cython.cfunc
    def reach(self, root: cython.int, wanted: cython.Py_ssize_t) -> cython.bint:
        """Find the root's derivation of rank `wanted`, and say whether there is one."""
        stack = [(root, wanted)]
        node: cython.int
        rank: cython.Py_ssize_t
        while stack:
            node, rank = stack[len(stack) - 1]
            ranking = self.ranking(node)
            if len(ranking.found) > rank or ranking.exhausted:
                stack.pop()
                continue
            last = ranking.found[len(ranking.found) - 1]
            edge: cython.int = last[2]
            left: cython.Py_ssize_t = last[3]
            right: cython.Py_ssize_t = last[4]
            # The left rank rises only while the right is 0, so no pair of ranks comes twice.
            first: cython.int = -1 if right else self.edges[edge, 1]
            second: cython.int = self.edges[edge, 2]
            if first >= 0 and self.is_unknown(first, left + 1):
                stack.append((first, left + 1))
            elif second >= 0 and self.is_unknown(second, right + 1):
                stack.append((second, right + 1))
            else:
                if first >= 0 and len(self.ranking(first).found) > left + 1:
                    heappush(ranking.candidates, self.candidate(edge, left + 1, right))
                if second >= 0 and len(self.ranking(second).found) > right + 1:
                    heappush(ranking.candidates, self.candidate(edge, left, right + 1))
                if ranking.candidates:
                    ranking.found.append(heappop(ranking.candidates))
                else:
                    ranking.exhausted = True
        return len(self.ranking(root).found) > wanted

    @cython.cfunc
    def is_unknown(self, node: cython.int, rank: cython.Py_ssize_t) -> cython.bint:
        ranking = self.ranking(node)
        return len(ranking.found) <= rank and not ranking.exhausted

    def tree(self, rank: cython.Py_ssize_t) -> Tree | None:
        """Return the tree of this rank, or None if there are not so many."""
        root = self.nodes.shape[0] - 1
        return self.build(rank, self.costs, None) if not rank or self.reach(root, rank) else None

    def sample(self, inside: cython.const[cython.double][::1], random: Callable[[], float]) -> Tree:
        return self.build(0, inside, random)

    @cython.cfunc
    def draw(
        self, node: cython.int, inside: cython.const[cython.double][::1], chance: cython.double
    ) -> cython.int:
        chosen: cython.int = self.best[node]
        for edge in range(self.firsts[node], self.firsts[node + 1]):
            score: cython.double = self.weights[edge]
            for side in range(1, 3):
                score += inside[self.edges[edge, side]] if self.edges[edge, side] >= 0 else 0
            if score > -INFINITY and chance >= 0:
                chosen = edge
                chance -= exp(score - inside[node])
        return chosen

    @cython.cfunc
    def build(
        self, rank: cython.Py_ssize_t, inside: cython.const[cython.double][::1], random: Any
    ) -> Any:
        kind: Any = ProbabilisticTree if self.weighted else Tree
        new = kind.__new__
        top = new(kind)
        top._logprob = 0.0
        trees = []  # Each with its parent, for the probabilities.
        stack = [(self.nodes.shape[0] - 1, rank, top)]
        node: cython.int
        while stack:
            node, rank, parent = stack.pop()
            if self.nodes[node, 0] == -1:
                cython.cast(list, parent).append(self.tokens[self.nodes[node, 1]])
                continue
            if self.nodes[node, 0] >= 0:
                tree = new(kind)
                tree._label = self.labels[self.nodes[node, 0]]
                cython.cast(list, parent).append(tree)
                if self.weighted:
                    tree._logprob = 0.0
                    trees.append((tree, parent))
                parent = tree
            edge: cython.int = (
                self.best[node] if random is None else self.draw(node, inside, random())
            )
            left: cython.Py_ssize_t = 0
            right: cython.Py_ssize_t = 0
            if rank:
                _, _, edge, left, right = self.ranking(node).found[rank]
            if self.weighted and self.weights[edge]:
                parent._logprob += self.weights[edge] / LN_2
            if self.edges[edge, 2] >= 0:
                stack.append((self.edges[edge, 2], right, parent))
            if self.edges[edge, 1] >= 0:
                stack.append((self.edges[edge, 1], left, parent))
        for tree, parent in reversed(trees):
            parent._logprob += tree._logprob
        if trees:  # The root may be a node that trees do not show, with a weight of its own.
            trees[0][0]._logprob = top._logprob
        return top.pop()
