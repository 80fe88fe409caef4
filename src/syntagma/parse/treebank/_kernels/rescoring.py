"""A forest, weighed anew by the head-driven model."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY, log
from cython.cimports.libc.stdlib import qsort
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.parse.treebank._kernels.histories import (
    NOTHING,
    Model,
    Phrase,
    joined,
    mixed,
    name_of,
)
from cython.cimports.syntagma.parse.treebank._kernels.rescoring import Item, Pair

ITEM_INTS = cython.declare(cython.const[cython.int], 14)
MARGIN = cython.declare(cython.const[cython.double], 12)  # Of the beam, in natural logarithms.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _better_pair(a: cython.p_const_void, b: cython.p_const_void) -> cython.int:
    x, y = cython.cast(cython.pointer[Pair], a), cython.cast(cython.pointer[Pair], b)
    if x.merit != y.merit:
        return -1 if x.merit > y.merit else 1
    return x.left - y.left if x.left != y.left else x.right - y.right


@cython.final
@cython.cclass
class Rescorer:
    """Splits each node of a forest by its parent's label and by its head, and keeps the best.

    This is cube pruning (Huang and Chiang 2007). The edges of the result have exact weights.
    """

    model: Model
    nodes: cython.const[cython.int][:, ::1]
    edges: cython.const[cython.int][:, ::1]
    firsts: cython.const[cython.int][::1]
    weights: cython.const[cython.double][::1]
    labels: cython.const[cython.int][::1]
    beam: cython.int
    uses: Ints  # For each node under each label: that label, the next use, and its items' bounds.
    first_uses: cython.int[::1]
    items: Ints
    pairs: Ints
    stack: Ints
    new_nodes: Ints
    new_edges: Ints
    new_weights: Ints

    def __init__(self, model: Model, graph: Any, labels: Any, beam: int) -> None:
        self.model, self.labels, self.beam = model, labels, beam
        self.nodes, self.edges, self.firsts = graph.nodes, graph.edges, graph.firsts
        self.weights = graph.weights
        self.first_uses = np.full(len(graph.nodes), -1, np.int32)
        self.uses, self.items, self.pairs, self.stack = Ints(), Ints(), Ints(), Ints()
        self.new_nodes, self.new_edges, self.new_weights = Ints(), Ints(), Ints()

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def item(self, index: cython.int) -> cython.pointer[Item]:
        return cython.cast(cython.pointer[Item], self.items.data) + index

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def use(self, node: cython.int, above: cython.int) -> cython.int:
        if self.nodes[node, 0] == -1:
            above = NOTHING
        at = self.first_uses[node]
        while at >= 0 and self.uses.data[at] != above:
            at = self.uses.data[at + 1]
        if at < 0:
            at = self.uses.add(4)
            self.uses.data[at], self.uses.data[at + 1] = above, self.first_uses[node]
            self.first_uses[node] = at
        return at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def inner(self, node: cython.int, above: cython.int) -> cython.int:
        return self.labels[self.nodes[node, 0]] if self.nodes[node, 0] >= 0 else above

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def pair_up(self, node: cython.int, label: cython.int) -> cython.int:
        """List the promising choices of an edge and its tails' items, best first."""
        self.pairs.size = 0
        floor: cython.double = -INFINITY
        for edge in range(self.firsts[node], self.firsts[node + 1]):
            at = self.use(self.edges[edge, 1], label)
            start, stop = self.uses.data[at + 2], self.uses.data[at + 3]
            first: cython.int = -1
            last: cython.int = 0
            if self.edges[edge, 2] >= 0:
                at = self.use(self.edges[edge, 2], label)
                first, last = self.uses.data[at + 2], self.uses.data[at + 3]
            for left in range(start, stop):
                for right in range(first, last):
                    merit = self.weights[edge] + self.item(left).merit
                    merit += self.item(right).merit if right >= 0 else 0
                    if merit < floor:
                        break
                    floor = max(floor, merit - MARGIN)
                    at = self.pairs.add(4)
                    cython.cast(cython.pointer[Pair], self.pairs.data + at)[0] = Pair(
                        merit, left, right
                    )
        pairs = cython.cast(cython.pointer[Pair], self.pairs.data)
        size: cython.int = self.pairs.size // 4
        qsort(pairs, size, cython.sizeof(Pair), _better_pair)
        size = min(size, self.beam)
        while size and pairs[size - 1].merit < floor:
            size -= 1
        return size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def gather(self, left: cython.int, right: cython.int) -> cython.int:
        """Give the model the phrases that two items stand for."""
        self.model.children.size = self.stack.size = 0
        while left >= 0:
            if right >= 0:
                at = self.stack.add(1)
                self.stack.data[at] = right
            item = self.item(left)
            if item.is_run:
                left, right = item.left, item.right
                continue
            self.model.push(item.phrase)
            left = right = -1
            if self.stack.size:
                self.stack.size -= 1
                left = self.stack.data[self.stack.size]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def keep(self, node: cython.int, new: Item, start: cython.int) -> cython.int:
        """Merge an item with those from `start` on, which stay sorted. Return its number."""
        at, stop = start, self.items.size // ITEM_INTS
        while at < stop and self.item(at).key != new.key:
            at += 1
        if at == stop:
            self.items.add(ITEM_INTS)
            new.number = self.new_nodes.add(4) // 4
            for column in range(4):
                self.new_nodes.data[4 * new.number + column] = self.nodes[node, column]
        else:
            new.number = self.item(at).number
            if new.merit <= self.item(at).merit:
                return new.number
        while at > start and self.item(at - 1).merit < new.merit:
            self.item(at)[0] = self.item(at - 1)[0]
            at -= 1
        self.item(at)[0] = new
        return new.number

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def link(
        self, head: cython.int, left: cython.int, right: cython.int, weight: cython.double
    ) -> cython.int:
        at = self.new_edges.add(4)
        edge = self.new_edges.data + at
        edge[0], edge[1], edge[3] = head, self.item(left).number, at // 4
        edge[2] = self.item(right).number if right >= 0 else -1
        at = self.new_weights.add(2)
        cython.cast(cython.p_double, self.new_weights.data + at)[0] = weight
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def fill(self, node: cython.int, above: cython.int) -> cython.int:
        """Add the items of a node under a label."""
        start: cython.int = self.items.size // ITEM_INTS
        label = self.inner(node, above)
        new = Item(0, 0, 0, Phrase(0, 0, self.nodes[node, 1], 0), -1, -1, 0, 0)
        if self.nodes[node, 0] == -1:
            new.key = mixed(0, new.phrase.head)
            return self.keep(node, new, start)
        new.is_run = self.nodes[node, 0] < 0
        for i in range(self.pair_up(node, label)):
            pair = cython.cast(cython.pointer[Pair], self.pairs.data)[i]
            new.left, new.right, new.merit = pair.left, pair.right, pair.merit
            new.inside, new.key = self.item(pair.left).inside, self.item(pair.left).key
            if pair.right >= 0:
                new.inside += self.item(pair.right).inside
                new.key = joined(new.key, 0, self.item(pair.right).key)
            weight: cython.double = 0
            if not new.is_run:
                self.gather(pair.left, pair.right)
                middle = self.model.build(label, cython.address(new.phrase))
                weight = self.model.expansion(above, new.phrase, middle) if middle >= 0 else 0
                weight += self.model.opening(new.phrase) if above == NOTHING else 0
                new.inside += weight
                emission = self.model.emissions[new.phrase.head, new.phrase.tag]
                new.merit = new.inside + log(self.model.tag_prior(new.phrase) * emission)
                new.key = joined(mixed(1, name_of(new.phrase)), new.phrase.head, new.phrase.tag)
            if node == self.nodes.shape[0] - 1:
                new.key = 0  # There is one root.
            self.link(self.keep(node, new, start), pair.left, pair.right, weight)
        return 0

    def run(self) -> tuple[bytes, bytes, int, Any]:
        """Return the new nodes, edges, root and log weights."""
        root: cython.int = self.nodes.shape[0] - 1
        node: cython.int
        with cython.nogil:
            self.use(root, NOTHING)
            for node in range(root, -1, -1):
                at = self.first_uses[node]
                while at >= 0:
                    label = self.inner(node, self.uses.data[at])
                    for edge in range(self.firsts[node], self.firsts[node + 1]):
                        for side in range(1, 3):
                            if self.edges[edge, side] >= 0:
                                self.use(self.edges[edge, side], label)
                    at = self.uses.data[at + 1]
            for node in range(root + 1):
                if not node & 1023:
                    with cython.gil:
                        PyErr_CheckSignals()
                at = self.first_uses[node]
                while at >= 0:
                    self.uses.data[at + 2] = self.items.size // ITEM_INTS
                    self.fill(node, self.uses.data[at])
                    self.uses.data[at + 3] = self.items.size // ITEM_INTS
                    at = self.uses.data[at + 1]
        weights = np.frombuffer(self.new_weights.to_bytes())
        last = self.new_nodes.size // 4 - 1
        return self.new_nodes.to_bytes(), self.new_edges.to_bytes(), last, weights
