"""Inside and outside scores of Goodman's reduction, on a forest that a plain grammar has pruned.

A forest node has a general score, as the root of any fragment, and for each of its rules a block
of scores: one for each treebank subtree with that rule on top, as the inside of a fragment of it.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY, exp, log


@cython.final
@cython.cclass
class Scores:
    """Takes a `Reduction`, a forest as `graph.prune` leaves it, and each edge's block or -1.

    An edge with a tail and no weight links two labels of one symbol. One whose rule has no
    subtrees, or whose tail is a word, has its log weight in `plain`; any other has minus infinity.
    """

    first_subtrees: cython.const[cython.int][::1]
    children: cython.const[cython.int][:, ::1]  # The block and place of the left, then the right.
    weights: cython.const[cython.double][::1]
    factors: cython.const[cython.double][:, ::1]  # By symbol: for a fragment's edge, and inside.
    nodes: cython.const[cython.int][:, ::1]
    edges: cython.const[cython.int][:, ::1]
    firsts: cython.const[cython.int][::1]
    blocks: cython.const[cython.int][::1]
    plain: cython.const[cython.double][::1]
    owners: cython.int[::1]  # For each node, the one that has its scores: the last of its chain.
    offsets: cython.int[::1]  # For each edge, its block's place in `inside`.
    found: cython.int[:, ::1]  # By side and block: the same for the present tails, or 0.
    general: cython.double[::1]
    scales: cython.double[::1]  # The logarithm of what a node's scores must be multiplied by.
    inside: cython.double[::1]
    general_outside: cython.double[::1]
    outside: cython.double[::1]

    def __init__(self, reduction: Any, forest: Any, blocks: Any, plain: Any) -> None:
        self.first_subtrees, self.children, self.weights, self.factors = reduction
        self.nodes, self.edges, self.firsts = forest
        self.blocks, self.plain = blocks, plain
        size = self.nodes.shape[0]
        self.owners = np.arange(size, dtype=np.int32)
        self.offsets = np.zeros(self.edges.shape[0], np.int32)
        self.found = np.zeros((2, self.first_subtrees.shape[0]), np.int32)
        self.general, self.scales, self.general_outside = np.zeros((3, size))

    def allot(self, limit: cython.int) -> bool:
        """Make room for the blocks, unless they need more than `limit`."""
        used: cython.int = 1  # Place 0 holds the score of every subtree that a node lacks.
        for node in range(self.nodes.shape[0]):
            for edge in range(self.firsts[node], self.firsts[node + 1]):
                block = self.blocks[edge]
                if self.edges[edge, 3] < 0:
                    self.owners[node] = self.owners[self.edges[edge, 1]]
                elif block >= 0:
                    if not self.found[0, block]:
                        self.found[0, block] = used
                        used += self.first_subtrees[block + 1] - self.first_subtrees[block]
                    self.offsets[edge] = self.found[0, block]
                if used > limit:
                    return False
            self.mark(0, node, False)
        self.inside, self.outside = np.zeros((2, used))
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def mark(self, side: cython.int, node: cython.int, is_present: cython.bint) -> cython.void:
        if node >= 0:
            for edge in range(self.firsts[node], self.firsts[node + 1]):
                if self.blocks[edge] >= 0:
                    self.found[side, self.blocks[edge]] = self.offsets[edge] if is_present else 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def tail(self, edge: cython.int, side: cython.int) -> cython.int:
        """Return the node that has a tail's scores, or -1 for none and for a word."""
        node = self.edges[edge, 1 + side]
        return self.owners[node] if node >= 0 and self.nodes[node, 0] != -1 else -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def follow(self, edge: cython.int, is_outward: cython.bint) -> cython.double:
        """Add an edge's inside scores to its head, or pass outside ones down and return its use."""
        head, left, right = self.edges[edge, 0], self.tail(edge, 0), self.tail(edge, 1)
        scale: cython.double = -self.scales[head]
        ends = cython.declare(cython.double[2], [1, 1])  # Where a fragment ends at the tail,
        goes = cython.declare(cython.double[2], [0, 0])  # and where it goes on.
        whole: cython.double = 1
        for side in range(2):
            node = right if side else left
            if node >= 0:
                scale, whole = scale + self.scales[node], whole * self.general[node]
                ends[side] = self.factors[self.nodes[node, 3], 0] * self.general[node]
                goes[side] = self.factors[self.nodes[node, 3], 1]
                self.mark(side, node, True)
        use: cython.double = whole * exp(scale + self.plain[edge])
        if is_outward:
            use *= self.general_outside[head]
        else:
            self.general[head] += use
        left_use: cython.double = use
        right_use: cython.double = use
        total: cython.double = 0
        block = self.blocks[edge]
        i: cython.int
        j: cython.int
        if block >= 0:
            factor, first = exp(scale), self.first_subtrees[block]
            inside, outside = cython.address(self.inside[0]), cython.address(self.outside[0])
            lefts, rights = cython.address(self.found[0, 0]), cython.address(self.found[1, 0])
            children, own = cython.address(self.children[first, 0]), self.offsets[edge]
            weights = cython.address(self.weights[first])
            above = self.general_outside[head]
            for k in range(self.first_subtrees[block + 1] - first):
                i, j = lefts[children[4 * k]], rights[children[4 * k + 2]]
                i += children[4 * k + 1] & -cython.cast(cython.int, i > 0)
                j += children[4 * k + 3] & -cython.cast(cython.int, j > 0)
                a, b = ends[0] + goes[0] * inside[i], ends[1] + goes[1] * inside[j]
                if is_outward:
                    flow = factor * (outside[own + k] + above * weights[k])
                    outside[i] += flow * goes[0] * b
                    outside[j] += flow * goes[1] * a
                    left_use += flow * b * ends[0]
                    right_use += flow * a * ends[1]
                    use += flow * a * b
                else:
                    inside[own + k] += factor * a * b
                    total += factor * a * b * weights[k]
            self.general[head] += total
        if is_outward and left >= 0:
            self.general_outside[left] += left_use / self.general[left]
        if is_outward and right >= 0:
            self.general_outside[right] += right_use / self.general[right]
        self.mark(0, left, False)
        self.mark(1, right, False)
        return use

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rise(self, node: cython.int) -> cython.void:
        self.scales[node] = -INFINITY
        for edge in range(self.firsts[node], self.firsts[node + 1]):
            size: cython.double = 0
            for side in range(2):
                tail = self.tail(edge, side)
                size += self.scales[tail] + log(self.general[tail]) if tail >= 0 else 0
            self.scales[node] = max(self.scales[node], size)
        for edge in range(self.firsts[node], self.firsts[node + 1]):
            self.follow(edge, False)

    def solve(self) -> tuple[float, Any]:
        """Return the logarithm of the sentence's probability, and each edge's posterior."""
        result = np.ones(self.edges.shape[0])
        uses: cython.double[::1] = result
        node: cython.int
        for node in range(self.nodes.shape[0]):
            PyErr_CheckSignals()
            if self.owners[node] == node:
                with cython.nogil:
                    self.rise(node)
        root = self.nodes.shape[0] - 1
        self.general_outside[root] = 1 / self.general[root]
        for node in range(root, -1, -1):
            PyErr_CheckSignals()
            if self.owners[node] == node:
                with cython.nogil:
                    for edge in range(self.firsts[node], self.firsts[node + 1]):
                        uses[edge] = self.follow(edge, True)
        return self.scales[root] + log(self.general[root]), result
