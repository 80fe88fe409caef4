"""The head-driven model: its counts, its probabilities, and a forest weighted by it.

Trees come as rows of a label and a number of children, in preorder. Label 0 is a word. A phrase
is known to its parent by its label, its shape, its head word and that word's tag.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY, log
from cython.cimports.libc.stdlib import calloc, free, qsort
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.parse.treebank._kernels.histories import (
    Item,
    Key,
    Node,
    Pair,
    Phrase,
    Slot,
    mixed,
)

NODE_FIELDS = 9
ITEM_INTS = cython.declare(cython.const[cython.int], 14)
VERB = cython.declare(cython.const[cython.int], 1)  # Kinds of label.
CONJUNCTION = cython.declare(cython.const[cython.int], 2)
FLAT = cython.declare(cython.const[cython.int], 1)  # Shapes. That of a tag is 0.
HEAD_FIRST = cython.declare(cython.const[cython.int], 2)
HEAD_LATER = cython.declare(cython.const[cython.int], 3)
SHAPES = cython.declare(cython.const[cython.int], 4)
NOTHING = cython.declare(cython.const[cython.int], -1)  # Above the root, or past the last child.
CAUTION = cython.declare(cython.const[cython.double], 6)  # For each kind of event in a history.
MARGIN = cython.declare(cython.const[cython.double], 12)  # Of the beam, in natural logarithms.


@cython.final
@cython.cclass
class Table:
    """Two integers for each 64-bit key."""

    def __init__(self) -> None:
        self.slots = cython.cast(cython.pointer[Slot], calloc(256, cython.sizeof(Slot)))
        self.mask, self.shift, self.size = 255, 56, 0
        if not self.slots:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.slots)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, key: Key) -> cython.pointer[Slot]:
        """Return the key's slot, or else a free one, which holds zeros."""
        i: cython.size_t = key >> self.shift
        while self.slots[i].key and self.slots[i].key != key:
            i = (i + 1) & self.mask
        return self.slots + i

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def make_room(self) -> cython.int:
        """Make sure that a few more keys can be placed. Slots may move."""
        if 3 * cython.cast(cython.size_t, self.size) > 2 * self.mask:
            old, room = self.slots, self.mask + 1
            new = cython.cast(cython.pointer[Slot], calloc(2 * room, cython.sizeof(Slot)))
            if not new:
                with cython.gil:
                    raise MemoryError
            self.slots, self.mask, self.shift = new, 2 * room - 1, self.shift - 1
            for i in range(room):
                if old[i].key:
                    self.find(old[i].key)[0] = old[i]
            free(old)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def place(self, key: Key) -> cython.pointer[Slot]:
        slot = self.find(key)
        self.size += not slot.key
        slot.key = key
        return slot


def flattened(trees: list[Any], kind: Any, numbers: dict[Any, int]) -> Any:
    """Return the trees' rows. A label that has no number gets the last."""
    rows: Ints = Ints()
    other: cython.int = len(numbers) + 1
    stack = trees[::-1]
    while stack:
        node = stack.pop()
        at = rows.add(2)
        rows.data[at] = rows.data[at + 1] = 0
        if isinstance(node, kind):
            rows.data[at], rows.data[at + 1] = numbers.get(node._label, other), len(node)
            for i in range(len(node) - 1, -1, -1):
                stack.append(cython.cast(list, node)[i])
    return np.frombuffer(rows.to_bytes(), np.int32).reshape(-1, 2)


@cython.final
@cython.cclass
class Model:
    """A view of the counts, for the words of one sentence or of a whole treebank.

    Each word is the numbers of its spelling, its lower case and its lemma as a verb. `emissions`
    has P(word | tag) by position and label.
    """

    counts: Table
    ranks: cython.const[cython.int][:, ::1]
    kinds: cython.const[cython.int][::1]
    words: cython.const[cython.int][:, ::1]
    emissions: cython.const[cython.double][:, ::1]
    is_counting: cython.bint
    children: Ints
    uniform: cython.double

    def __init__(self, counts: Table, ranks: Any, kinds: Any, words: Any, emissions: Any) -> None:
        self.counts, self.ranks, self.kinds, self.words = counts, ranks, kinds, words
        self.emissions, self.children = emissions, Ints()
        self.uniform = 1.0 / len(kinds)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def push(self, phrase: Phrase) -> cython.int:
        at = self.children.add(4)
        cython.cast(cython.pointer[Phrase], self.children.data + at)[0] = phrase
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def build(self, label: cython.int, phrase: cython.pointer[Phrase]) -> cython.int:
        """Describe a phrase over the children that were pushed, and return which is its head."""
        children = cython.cast(cython.pointer[Phrase], self.children.data)
        ranks = cython.address(self.ranks[label, 0])
        best: cython.int = 0
        first: cython.int = 0
        shapes: cython.int = children[0].shape
        i: cython.int
        for i in range(1, self.children.size // 4):
            rank = ranks[children[i].label]
            if rank < ranks[children[best].label]:
                best = first = i
            elif rank == ranks[children[best].label] and rank & 1:
                best = i
            shapes |= children[i].shape
        if best > 1 and self.kinds[children[best - 1].label] & CONJUNCTION:
            best = first
        phrase.label, phrase.head, phrase.tag = label, children[best].head, children[best].tag
        phrase.shape = FLAT if not shapes else HEAD_LATER if best else HEAD_FIRST
        if self.children.size == 4 and not children[0].label:
            phrase.tag, phrase.shape = label, 0
            return -1
        return best

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def refined(self, lower: cython.double, history: Key, event: Key) -> cython.double:
        """Mix a history's own estimate with a `lower` one, by Witten and Bell's rule."""
        if self.is_counting:
            self.counts.make_room()
            seen = self.counts.place(mixed(history + 1, event))
            is_new: cython.bint = not seen.count
            seen.count += 1
            seen = self.counts.place(history)
            seen.count += 1
            seen.kinds += is_new
            return 1
        seen = self.counts.find(history)
        if not seen.count:
            return lower
        doubt, count = CAUTION * seen.kinds, self.counts.find(mixed(history + 1, event)).count
        return (count + doubt * lower) / (seen.count + doubt)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def lemma(self, phrase: Phrase) -> Key:
        return self.words[phrase.head, 2 if self.kinds[phrase.tag] & VERB else 1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(1)
    def expansion(self, above: cython.int, phrase: Phrase, middle: cython.int) -> cython.double:
        """Return the log probability of the children that were pushed, given the phrase."""
        children = cython.cast(cython.pointer[Phrase], self.children.data)
        size: cython.int = self.children.size // 4
        word, head = self.lemma(phrase), _name(children[middle])
        history = _joined(1, _name(phrase), phrase.tag)
        chance = self.refined(self.uniform / SHAPES, history, head)
        chance = self.refined(chance, mixed(history, above), head)
        total = log(self.refined(chance, _joined(history, above, word), head))
        step: cython.int
        for step in range(-1, 2, 2):
            side = _joined(2, step, phrase.label)
            last: Key = NOTHING
            before: Key = NOTHING
            i: cython.int = middle + step
            while True:
                is_child: cython.bint = 0 <= i < size
                event: Key = _name(children[i]) if is_child else NOTHING
                history = _joined(3, side, last)
                chance = self.refined(self.uniform / SHAPES, history, event)
                history = _joined(mixed(history, phrase.shape), head, phrase.tag)
                chance = self.refined(chance, history, event)
                chance = self.refined(chance, _joined(history, above, before), event)
                chance = self.refined(chance, mixed(history, word), event)
                if not is_child:
                    total += log(chance)
                    break
                total += log(chance * self.dependent(children[i], side, phrase.tag, word, last))
                before, last = last, children[i].label
                i += step
        return total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def tag_prior(self, phrase: Phrase) -> cython.double:
        return (
            self.refined(self.uniform, mixed(4, _name(phrase)), phrase.tag) if phrase.shape else 1
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dependent(self, child: Phrase, side: Key, tag: Key, word: Key, last: Key) -> cython.double:
        """Return the probability of a child's head tag and word."""
        chance = self.tag_prior(child)
        if child.shape:
            history = _joined(5, side, _name(child))
            chance = self.refined(chance, _joined(history, tag, last), child.tag)
            chance = self.refined(chance, mixed(history, word), child.tag)
        spelling = self.words[child.head, 0]
        emission = 1 if self.is_counting else self.emissions[child.head, child.tag]
        history = _joined(mixed(6, side), _name(child), child.tag)
        emission = self.refined(emission, _joined(history, tag, last), spelling)
        return chance * self.refined(emission, mixed(history, word), spelling)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(1)
    def opening(self, root: Phrase) -> cython.double:
        chance = self.refined(self.uniform / SHAPES, mixed(7, 0), _name(root))
        return log(chance * self.dependent(root, mixed(8, 0), 0, 0, 0))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def gather(self, nodes: cython.pointer[Node], row: cython.int) -> cython.int:
        self.children.size = 0
        child = row + 1
        while child < nodes[row].after:
            self.push(nodes[child].phrase)
            child = nodes[child].after
        return 0

    def analyse(self, rows: cython.const[cython.int][:, ::1], same_words: cython.bint) -> Any:
        """Return a `Node` for each row. With `same_words`, each tree starts at word 0."""
        result = np.empty((rows.shape[0] + 1, NODE_FIELDS), np.int32)
        view: cython.int[:, ::1] = result
        nodes = cython.cast(cython.pointer[Node], cython.address(view[0, 0]))
        position: cython.int = 0
        parent: cython.int = -1
        row: cython.int
        for row in range(rows.shape[0]):
            if parent < 0 and same_words:
                position = 0
            node = nodes + row
            node.parent, node.start, node.head_child = parent, position, -1
            node.end = rows[row, 1]  # Until it is finished, the children still to come.
            if node.end:
                parent = row
                continue
            node.phrase = Phrase(0, 0, position, 0)
            position += 1
            node.end, node.after = position, row + 1
            while parent >= 0 and nodes[parent].end == 1:
                node = nodes + parent
                node.end, node.after = position, row + 1
                self.gather(nodes, parent)
                middle = self.build(rows[parent, 0], cython.address(node.phrase))
                node.head_child = parent + 1 if middle >= 0 else -1
                for _ in range(middle):
                    node.head_child = nodes[node.head_child].after
                parent = node.parent
            if parent >= 0:
                nodes[parent].end -= 1
        return result[: rows.shape[0]]

    def score(self, analysed: cython.int[:, ::1], count: cython.bint) -> cython.double:
        """Return the trees' log probability, or `count` their events."""
        nodes = cython.cast(cython.pointer[Node], cython.address(analysed[0, 0]))
        total: cython.double = 0
        phrase = cython.declare(Phrase)
        self.is_counting = count
        row: cython.int
        for row in range(analysed.shape[0]):
            node = nodes + row
            if node.parent < 0:
                PyErr_CheckSignals()
                total += self.opening(node.phrase)
            if node.head_child >= 0:
                self.gather(nodes, row)
                middle = self.build(node.phrase.label, cython.address(phrase))
                above = nodes[node.parent].phrase.label if node.parent >= 0 else NOTHING
                total += self.expansion(above, phrase, middle)
        self.is_counting = False
        return total


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _name(phrase: Phrase) -> Key:
    return phrase.label * SHAPES + phrase.shape


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _joined(history: Key, first: Key, second: Key) -> Key:
    return mixed(mixed(history, first), second)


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
                new.key = _joined(new.key, 0, self.item(pair.right).key)
            weight: cython.double = 0
            if not new.is_run:
                self.gather(pair.left, pair.right)
                middle = self.model.build(label, cython.address(new.phrase))
                weight = self.model.expansion(above, new.phrase, middle) if middle >= 0 else 0
                weight += self.model.opening(new.phrase) if above == NOTHING else 0
                new.inside += weight
                emission = self.model.emissions[new.phrase.head, new.phrase.tag]
                new.merit = new.inside + log(self.model.tag_prior(new.phrase) * emission)
                new.key = _joined(mixed(1, _name(new.phrase)), new.phrase.head, new.phrase.tag)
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
