"""The head-driven model: its counts and its probabilities.

Trees come as rows of a label and a number of children, in preorder. Label 0 is a word. A phrase
is known to its parent by its label, its shape, its head word and that word's tag.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import log
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.parse.treebank._kernels.histories import (
    NOTHING,
    SHAPES,
    Key,
    Node,
    Phrase,
    Slot,
    joined,
    mixed,
    name_of,
)

NODE_FIELDS = 9
VERB = cython.declare(cython.const[cython.int], 1)  # Kinds of label.
CONJUNCTION = cython.declare(cython.const[cython.int], 2)
FLAT = cython.declare(cython.const[cython.int], 1)  # Shapes. That of a tag is 0.
HEAD_FIRST = cython.declare(cython.const[cython.int], 2)
HEAD_LATER = cython.declare(cython.const[cython.int], 3)
CAUTION = cython.declare(cython.const[cython.double], 6)  # For each kind of event in a history.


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
        word, head = self.lemma(phrase), name_of(children[middle])
        history = joined(1, name_of(phrase), phrase.tag)
        chance = self.refined(self.uniform / SHAPES, history, head)
        chance = self.refined(chance, mixed(history, above), head)
        total = log(self.refined(chance, joined(history, above, word), head))
        step: cython.int
        for step in range(-1, 2, 2):
            side = joined(2, step, phrase.label)
            last: Key = NOTHING
            before: Key = NOTHING
            i: cython.int = middle + step
            while True:
                is_child: cython.bint = 0 <= i < size
                event: Key = name_of(children[i]) if is_child else NOTHING
                history = joined(3, side, last)
                chance = self.refined(self.uniform / SHAPES, history, event)
                history = joined(mixed(history, phrase.shape), head, phrase.tag)
                chance = self.refined(chance, history, event)
                chance = self.refined(chance, joined(history, above, before), event)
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
            self.refined(self.uniform, mixed(4, name_of(phrase)), phrase.tag) if phrase.shape else 1
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dependent(self, child: Phrase, side: Key, tag: Key, word: Key, last: Key) -> cython.double:
        """Return the probability of a child's head tag and word."""
        chance = self.tag_prior(child)
        if child.shape:
            history = joined(5, side, name_of(child))
            chance = self.refined(chance, joined(history, tag, last), child.tag)
            chance = self.refined(chance, mixed(history, word), child.tag)
        spelling = self.words[child.head, 0]
        emission = 1 if self.is_counting else self.emissions[child.head, child.tag]
        history = joined(mixed(6, side), name_of(child), child.tag)
        emission = self.refined(emission, joined(history, tag, last), spelling)
        return chance * self.refined(emission, mixed(history, word), spelling)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(1)
    def opening(self, root: Phrase) -> cython.double:
        chance = self.refined(self.uniform / SHAPES, mixed(7, 0), name_of(root))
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
