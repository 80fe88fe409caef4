"""The features in which the candidate trees of one sentence differ.

A part is a node with its parent and its children. Candidates share most of theirs, so each distinct
part is described once. A feature is a template's number and the values of its attributes.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.parse.treebank._kernels.histories import Key, Node, Table, mixed

WIDTH = cython.declare(cython.const[cython.int], 6)  # Of a feature, and of a template.
TAG = cython.declare(cython.const[cython.int], 0)  # What a template applies to.
PHRASE = cython.declare(cython.const[cython.int], 1)
CHILD = cython.declare(cython.const[cython.int], 2)
LEAST_SENTENCES = cython.declare(cython.const[cython.int], 4)

# In the order of `features.ATTRIBUTES`.
Attributes = cython.struct(
    nothing=cython.int, label=cython.int, parent=cython.int, head=cython.int,
    tag=cython.int, kind=cython.int, before=cython.int, first=cython.int,
    last=cython.int, after=cython.int, tag_before=cython.int, first_tag=cython.int,
    last_tag=cython.int, tag_after=cython.int, length=cython.int, words_left=cython.int,
    head_child=cython.int, child=cython.int, previous=cython.int, earlier=cython.int,
    next=cython.int, side=cython.int, child_head=cython.int, child_tag=cython.int,
    child_length=cython.int, distance=cython.int, child_before=cython.int, child_first=cython.int,
    previous_tag=cython.int, earlier_tag=cython.int, child_object=cython.int, parallel=cython.int,
)  # fmt: skip


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _key(feature: cython.p_const_int) -> Key:
    key: Key = 0
    for i in range(WIDTH):
        key = mixed(key, feature[i])
    return key


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _rounded(length: cython.int) -> cython.int:
    if length < 14:
        return length if length < 6 else 6 if length < 9 else 9
    return 14 if length < 28 else 28


def _array(numbers: Ints) -> Any:
    return np.frombuffer(numbers.to_bytes(), np.int32)


@cython.final
@cython.cclass
class Index:
    """Numbers for features. One gets a number once the `sketch` has it in enough sentences."""

    table: Table
    features: Ints
    sketch: cython.ushort[::1]  # By hash: a count in 3 bits, and the sentence that last raised it.

    def __init__(self, features: cython.const[cython.int][:, ::1], room: int = 0) -> None:
        self.table, self.features = Table(), Ints()
        self.sketch = np.zeros(1 << room.bit_length(), np.uint16)
        for i in range(features.shape[0]):
            self.add(cython.address(features[i, 0]))

    @cython.cfunc
    def add(self, feature: cython.p_const_int) -> cython.int:
        self.table.make_room()
        at = self.features.add(WIDTH)
        for i in range(WIDTH):
            self.features.data[at + i] = feature[i]
        self.table.place(_key(feature)).count = at // WIDTH + 1
        return at // WIDTH

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def cell(self, key: Key) -> cython.p_ushort:
        return cython.address(self.sketch[(key >> 20) & (self.sketch.shape[0] - 1)])

    def listed(self) -> Any:
        return _array(self.features).reshape(-1, WIDTH)


@cython.final
@cython.cclass
class Contrast:
    """Each word is the numbers of its lower case, of its lemma as a verb, and of its class."""

    index: Index
    templates: cython.const[cython.int][:, ::1]  # What each applies to, and its attributes.
    words: cython.const[cython.int][:, ::1]
    verbs: cython.const[cython.int][::1]
    nodes: cython.pointer[Node]
    analysed: cython.int[:, ::1]
    tags: cython.int[::1]  # Of the candidate in hand, by position from -1.
    values: Attributes
    found: Ints
    sentence: cython.int

    def __init__(self, index: Index, templates: Any, verbs: Any, words: Any, analysed: Any) -> None:
        self.index, self.templates, self.verbs, self.words = index, templates, verbs, words
        self.analysed, self.found = analysed, Ints()
        self.nodes = cython.cast(cython.pointer[Node], cython.address(self.analysed[0, 0]))
        self.tags = np.zeros(len(words) + 2, np.int32)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def kind(self, position: cython.int) -> cython.int:
        return self.words[position, 2] if 0 <= position < self.words.shape[0] else -1

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def head(self, node: cython.pointer[Node]) -> cython.int:
        return self.words[node.phrase.head, self.verbs[node.phrase.tag] & 1]

    @cython.cfunc
    def emit(self, scope: cython.int) -> cython.int:
        feature = cython.declare(cython.int[6])
        values = cython.cast(cython.p_int, cython.address(self.values))
        for number in range(self.templates.shape[0]):
            if self.templates[number, 0] != scope:
                continue
            feature[0] = number
            for i in range(1, WIDTH):
                feature[i] = values[self.templates[number, i]]
            key = _key(feature)
            cell = self.index.cell(key)
            if self.sentence > 0:
                if cell[0] >> 3 != self.sentence:
                    cell[0] = self.sentence << 3 | min((cell[0] & 7) + 1, 7)
                continue
            known: cython.int = self.index.table.find(key).count - 1
            if known < 0 and cell[0] & 7 >= LEAST_SENTENCES:
                known = self.index.add(feature)
            if known >= 0:
                at = self.found.add(1)
                self.found.data[at] = known
        return 0

    @cython.cfunc
    def describe(self, row: cython.int) -> cython.int:
        node, v = self.nodes + row, cython.address(self.values)
        v.label, v.parent = node.phrase.label, self.above(node)
        v.head, v.tag, v.kind = self.head(node), node.phrase.tag, self.kind(node.phrase.head)
        v.before, v.first = self.kind(node.start - 1), self.kind(node.start)
        v.last, v.after = self.kind(node.end - 1), self.kind(node.end)
        v.tag_before, v.first_tag = self.tags[node.start], self.tags[node.start + 1]
        v.last_tag, v.tag_after = self.tags[node.end], self.tags[node.end + 1]
        v.length, v.words_left = (
            _rounded(node.end - node.start),
            min(self.words.shape[0] - node.end, 2),
        )
        if node.head_child < 0:
            return self.emit(TAG)
        v.head_child = self.nodes[node.head_child].phrase.label
        self.emit(PHRASE)
        at = row + 1
        v.previous = v.earlier = v.previous_tag = v.earlier_tag = -1
        last_shape: cython.int = -1
        before_shape: cython.int = -1
        while at < node.after:
            child = self.nodes + at
            v.child = child.phrase.label
            v.next = self.nodes[child.after].phrase.label if child.after < node.after else -1
            v.side = (at > node.head_child) - (at < node.head_child)
            v.child_head, v.child_tag = self.head(child), child.phrase.tag
            v.child_length = _rounded(child.end - child.start)
            v.distance = _rounded(abs(child.phrase.head - node.phrase.head))
            v.child_before, v.child_first = self.kind(child.start - 1), self.kind(child.start)
            v.child_object = self.head(self.nodes + self.last_child(at))
            v.parallel = (v.child == v.earlier) + (
                v.child == v.earlier and child.phrase.shape == before_shape
            )
            self.emit(CHILD)
            v.earlier, v.previous, v.earlier_tag, v.previous_tag = (
                v.previous,
                v.child,
                v.previous_tag,
                v.child_tag,
            )
            before_shape, last_shape, at = last_shape, child.phrase.shape, child.after
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def above(self, node: cython.pointer[Node]) -> cython.int:
        return self.nodes[node.parent].phrase.label if node.parent >= 0 else -1

    @cython.cfunc
    @cython.exceptval(check=False)
    def last_child(self, row: cython.int) -> cython.int:
        last = row + (self.nodes[row].head_child >= 0)
        while self.nodes[last].after < self.nodes[row].after:
            last = self.nodes[last].after
        return last

    @cython.cfunc
    @cython.exceptval(check=False)
    def identity(self, row: cython.int) -> Key:
        """Hash all that `describe` reads."""
        node = self.nodes + row
        key = mixed(mixed(mixed(0, node.phrase.label), self.above(node)), node.start)
        key = mixed(mixed(key, self.tags[node.start]), self.tags[node.start + 1])
        key = mixed(mixed(key, self.tags[node.end]), self.tags[node.end + 1])
        at = row + 1
        while at < node.after:
            own = self.nodes[at].phrase
            key = mixed(mixed(mixed(mixed(key, own.label), own.shape), own.head), own.tag)
            key = mixed(mixed(key, self.nodes[at].end), self.head(self.nodes + self.last_child(at)))
            at = self.nodes[at].after
        return key

    @cython.cfunc
    @cython.exceptval(check=False)
    def read_tags(self, root: cython.int) -> cython.void:
        self.tags[0] = self.tags[self.words.shape[0] + 1] = -1
        for row in range(root + 1, self.nodes[root].after):
            if self.nodes[row].after == row + 1:
                self.tags[self.nodes[row].end] = self.above(self.nodes + row)

    def run(self, sentence: cython.int = -1) -> tuple[Any, Any, Any, Any]:
        """Return each use of a part as a candidate and that part, and the parts' features.

        These are one array, and the size of each part. Given its number, a sentence is only noted
        in the index's sketch.
        """
        self.sentence = sentence % 8191 + 1 if sentence >= 0 else 0
        parts, uses, sizes = Table(), Ints(), Ints()
        keys: cython.ulonglong[::1] = np.zeros(self.analysed.shape[0], np.uint64)
        candidates: cython.int = 0
        row: cython.int
        for row in range(self.analysed.shape[0]):
            if self.nodes[row].parent < 0:
                candidates += 1
                self.read_tags(row)
            if self.nodes[row].after > row + 1:
                keys[row] = self.identity(row)
                parts.make_room()
                parts.place(keys[row]).count += 1
        candidate: cython.int = -1
        for row in range(self.analysed.shape[0]):
            if self.nodes[row].parent < 0:
                candidate += 1
                self.read_tags(row)
            part = parts.find(keys[row])
            if not keys[row] or part.count == candidates:
                continue
            if not part.kinds:
                before = self.found.size
                self.describe(row)
                part.kinds = sizes.add(1) + 1
                sizes.data[part.kinds - 1] = self.found.size - before
            at = uses.add(2)
            uses.data[at], uses.data[at + 1] = candidate, part.kinds - 1
        pairs = _array(uses)
        return pairs[::2], pairs[1::2], _array(self.found), _array(sizes)
