"""From the network's scores to sentence starts, tags, trees and entities."""

from collections.abc import Mapping, Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import expf
from cython.cimports.syntagma.core._kernels.floats import argmax, dot
from cython.cimports.syntagma.decode._kernels.sequences import Trellis
from cython.cimports.syntagma.decode._kernels.trees import best_tree

from syntagma.doc import words as bits

# The rows of the integers that a `Reader` fills. TAG numbers the combination of the last three.
ROWS = START, HEAD, RELATION, ENTITY, TAG, UPOS, XPOS, FEATS = range(8)

JOINED = cython.declare(cython.uchar, bits.JOINED)
NEGLIGIBLE = cython.declare(cython.float, -12)  # A log-probability too small to add to a sum.


@cython.final
@cython.cclass
class Tables:
    """A model's decoding tables. `neural.decoding` builds them, and checks every index."""

    start_column: cython.Py_ssize_t
    tag_columns: cython.Py_ssize_t[3]
    tag_counts: cython.Py_ssize_t[3]
    tags: cython.const[cython.int][:, ::1]  # Each tag's UPOS, XPOS and features, sorted.
    first_tags: cython.const[cython.int][::1]  # Where each UPOS begins in `tags`.
    entity_column: cython.Py_ssize_t
    entity_steps: cython.const[cython.float][:, ::1]
    entity_tags: cython.const[cython.int][::1]
    root_column: cython.Py_ssize_t
    reach_columns: cython.Py_ssize_t[2]  # Distance scores: as the dependent, and as the head.
    buckets: cython.const[cython.int][::1]  # By signed distance, which is 0 in the middle.
    relation_weights: cython.const[cython.float][:, ::1]  # The root's relation is not among them.
    relation_bias: cython.const[cython.float][::1]
    relation_reach: cython.const[cython.float][:, ::1]
    linking_relation: cython.int

    def __init__(self, columns: Mapping[str, Any], **tables: Any) -> None:
        self.start_column = columns["start"].start
        self.tag_columns = [columns[name].start for name in ("upos", "xpos", "feats")]
        self.tag_counts = [len(columns[name]) for name in ("upos", "xpos", "feats")]
        self.entity_column = columns["entity"].start
        self.root_column = columns["root"].start
        self.reach_columns = [columns["dependent_reach"].start, columns["head_reach"].start]
        self.tags, self.first_tags = tables["tags"], tables["first_tags"]
        self.entity_steps, self.entity_tags = tables["entity_steps"], tables["entity_tags"]
        self.buckets = tables["buckets"]
        self.relation_weights = tables["relation_weights"]
        self.relation_bias = tables["relation_bias"]
        self.relation_reach = tables["relation_reach"]
        self.linking_relation = tables["linking_relation"]


@cython.final
@cython.cclass
class Reader:
    """Fills the columns of a run of words from the network's outputs for one batch."""

    tables: Tables
    trellis: Trellis
    marks: cython.const[cython.uchar][::1]
    starts: cython.int[::1]
    tags: cython.int[:, ::1]
    heads: cython.int[::1]
    relations: cython.int[::1]
    entities: cython.int[::1]
    confidences: cython.float[:, ::1]  # A row for tags, and one for heads.
    scores: cython.const[cython.float][:, ::1]
    queries: cython.const[cython.float][:, ::1]
    keys: cython.const[cython.float][:, ::1]
    parts: cython.const[cython.float][:, ::1]
    arcs: cython.float[:, ::1]
    totals: cython.float[::1]
    units: cython.int[::1]
    find_starts: cython.bint
    find_tags: cython.bint
    find_trees: cython.bint
    find_entities: cython.bint

    def __init__(
        self,
        tables: Tables,
        marks: cython.const[cython.uchar][::1],
        integers: cython.int[:, ::1],
        confidences: cython.float[:, ::1],
        wanted: Sequence[bool],
    ) -> None:
        self.tables, self.marks, self.confidences = tables, marks, confidences
        self.trellis = Trellis(tables.entity_steps)
        self.starts, self.heads, self.relations = integers[0], integers[1], integers[2]
        self.entities, self.tags = integers[3], integers[4:]
        self.find_starts, self.find_tags, self.find_trees, self.find_entities = wanted

    def read(self, windows: cython.int[:, ::1], outputs: Sequence[Any]) -> None:
        """Read `windows`, longest first. Each row is a start, an end, and its passage's end.

        If more of its passage follows, a sentence that starts in a window's second half is left
        for a later window, which will see more of it. The fourth column says how far it was read.
        """
        self.scores, self.queries, self.keys, self.parts = outputs
        longest = windows[0, 1] - windows[0, 0]
        weights = self.tables.relation_weights
        self.arcs = np.empty((longest, longest), np.float32)
        self.totals = np.empty(weights.shape[0] + weights.shape[1], np.float32)
        self.units = np.empty(weights.shape[0], np.int32)
        row: cython.Py_ssize_t = 0
        with cython.nogil:
            for i in range(windows.shape[0]):
                size = windows[i, 1] - windows[i, 0]
                windows[i, 3] = self.read_window(
                    row, windows[i, 0], size, windows[i, 1] < windows[i, 2]
                )
                row += size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def read_window(
        self, row: cython.Py_ssize_t, first: cython.int, size: cython.int, more: cython.bint
    ) -> cython.int:
        begin: cython.int = 0
        for i in range(1, size if self.find_starts else 0):
            no_and_yes = cython.address(self.scores[row + i, self.tables.start_column])
            if no_and_yes[1] > no_and_yes[0] and not self.marks[first + i] & JOINED:
                self.read_sentence(row + begin, first + begin, i - begin)
                self.starts[first + i] = 1
                begin = i
        if more and 2 * begin >= size:
            return first + begin
        self.read_sentence(row + begin, first + begin, size - begin)
        return first + size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def read_sentence(
        self, row: cython.Py_ssize_t, first: cython.Py_ssize_t, size: cython.Py_ssize_t
    ) -> cython.int:
        if self.find_tags:
            for i in range(size):
                self.read_tag(first + i, cython.address(self.scores[row + i, 0]))
        if self.find_trees:
            self.score_arcs(row, size)
            self.read_tree(row, first, size)
        if self.find_entities:
            column, count = self.tables.entity_column, self.tables.entity_tags.shape[0]
            scores = self.scores[row : row + size, column : column + count]
            self.trellis.fill(scores)
            self.trellis.finish(self.trellis.states, cython.address(self.entities[first]))
            for word in range(first, first + size):
                self.entities[word] = self.tables.entity_tags[self.entities[word]]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read_tag(self, word: cython.Py_ssize_t, scores: cython.p_const_float) -> cython.void:
        """Choose the best UPOS, XPOS and features among the combinations seen in training."""
        upos = scores + self.tables.tag_columns[0]
        xpos = scores + self.tables.tag_columns[1]
        feats = scores + self.tables.tag_columns[2]
        count = self.tables.tag_counts[0]
        likeliest = upos[argmax(upos, count)]
        best: cython.int = 0
        top: cython.float = -1e30
        for code in range(count):
            if 2 * (upos[code] - likeliest) < NEGLIGIBLE:
                continue
            for tag in range(self.tables.first_tags[code], self.tables.first_tags[code + 1]):
                score = (
                    upos[code] + xpos[self.tables.tags[tag, 1]] + feats[self.tables.tags[tag, 2]]
                )
                if score > top:
                    best, top = tag, score
        self.tags[0, word] = best
        for part in range(3):
            self.tags[1 + part, word] = self.tables.tags[best, part]
        self.confidences[0, word] = _probability(upos, count, self.tables.tags[best, 0])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def bucket(self, distance: cython.Py_ssize_t) -> cython.int:
        return self.tables.buckets[(self.tables.buckets.shape[0] >> 1) + distance]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score_arcs(self, row: cython.Py_ssize_t, size: cython.Py_ssize_t) -> cython.void:
        as_dependent, as_head = self.tables.reach_columns[0], self.tables.reach_columns[1]
        for i in range(size):
            query = cython.address(self.queries[row + i, 0])
            for j in range(size):
                bucket = self.bucket(j - i)
                self.arcs[i, j] = (
                    dot(query, cython.address(self.keys[row + j, 0]), self.keys.shape[1])
                    + self.scores[row + i, as_dependent + bucket]
                    + self.scores[row + j, as_head + bucket]
                )
            self.arcs[i, i] = self.scores[row + i, self.tables.root_column]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def read_tree(
        self, row: cython.Py_ssize_t, first: cython.Py_ssize_t, size: cython.Py_ssize_t
    ) -> cython.int:
        best_tree(self.arcs[:size, :size], self.heads[first : first + size])
        for i in range(size):
            word, head = first + i, self.heads[first + i]
            chosen = i if head < 0 else head
            self.confidences[1, word] = _probability(cython.address(self.arcs[i, 0]), size, chosen)
            if head >= 0:
                self.heads[word] = first + head
                self.relations[word] = self.best_relation(row + i, row + head)
            elif self.starts[first]:
                self.relations[word] = self.tables.relation_bias.shape[0]
            else:  # The sentence began in an earlier window, so no model chose this arc.
                root = first - 1
                while self.heads[root] >= 0:
                    root = self.heads[root]
                self.heads[word], self.relations[word] = root, self.tables.linking_relation
                self.confidences[1, word] = 0
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best_relation(self, dependent: cython.Py_ssize_t, head: cython.Py_ssize_t) -> cython.int:
        width, count = self.tables.relation_weights.shape[0], self.tables.relation_weights.shape[1]
        totals, hidden = cython.address(self.totals[0]), cython.address(self.totals[count])
        reach = cython.address(self.tables.relation_reach[self.bucket(head - dependent), 0])
        own, other = (
            cython.address(self.parts[dependent, 0]),
            cython.address(self.parts[head, width]),
        )
        active: cython.Py_ssize_t = 0
        for unit in range(width):  # Lists the active units without a branch to mispredict.
            hidden[unit] = own[unit] + other[unit] + reach[unit]
            self.units[active] = unit
            active += hidden[unit] > 0
        for label in range(count):
            totals[label] = self.tables.relation_bias[label]
        for i in range(active):
            weights = cython.address(self.tables.relation_weights[self.units[i], 0])
            value = hidden[self.units[i]]
            for label in range(count):
                totals[label] += value * weights[label]
        return argmax(totals, count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _probability(
    scores: cython.p_const_float, count: cython.Py_ssize_t, chosen: cython.Py_ssize_t
) -> cython.float:
    total: cython.float = 0
    for i in range(count):
        if scores[i] - scores[chosen] > NEGLIGIBLE:
            total += expf(scores[i] - scores[chosen])
    return 1 / total
