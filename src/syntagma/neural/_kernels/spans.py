"""From the encoder's vectors and a dependency tree to constituents.

Only the spans that nearly agree with the dependency tree are scored: a few for each word. A
span's hidden layer is a sum of the vectors of its first, last and head words, and of table rows.
No span begins or ends with a stop, a comma or a quote, so those attach as high as they can.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import expf
from cython.cimports.syntagma.core._kernels.floats import add_scaled, argmax, dot
from cython.cimports.syntagma.decode._kernels.trees import best_nesting

FEATURES = 19
KINDS = ("nsubj csubj expl", "aux cop", "case", "mark", "cc conj", "obj iobj xcomp ccomp")
PUNCTUATION = 1 << len(KINDS)  # Each kind of relation has a bit, and this one comes after them.

_FEATURES = cython.declare(cython.int, FEATURES)
_PUNCTUATION = cython.declare(cython.int, PUNCTUATION)
_SLACK = cython.declare(cython.int, 2)  # How many arcs a span may disagree with.
_LEAST_ODDS = cython.declare(cython.float, -2.5)
_WIDEST = cython.declare(cython.int, 12)


@cython.final
@cython.cclass
class Candidates:
    """Walks the candidate spans of sentences of up to 256 words, describing each by table rows."""

    heads: cython.const[cython.int][::1]
    tags: cython.const[cython.int][::1]
    relations: cython.const[cython.int][::1]
    kinds: cython.const[cython.int][::1]
    are_brackets: cython.const[cython.uchar][::1]  # By tag.
    stride: cython.int  # The rows that each feature has. The first stands for no value.
    offset: cython.int
    size: cython.int
    parents: cython.int[256]
    depths: cython.int[256]
    counts: cython.int[256]  # Of dependents. Here and below, punctuation is left out.
    eldest: cython.int[256]
    younger: cython.int[256]
    is_word: cython.bint[256]
    is_edge: cython.bint[256]  # Whether a span can begin or end with it.
    core: cython.int[2]  # The first and the last such word.
    first: cython.int
    last: cython.int
    head: cython.int
    tops: cython.int  # Words in the span whose heads are outside it.
    leaks: cython.int  # Words outside the span whose heads are in it.
    rows: cython.int[19]

    def __init__(self, columns: Sequence[Any], tables: Sequence[Any], stride: cython.int) -> None:
        self.heads, self.tags, self.relations = columns
        self.kinds, self.are_brackets = tables
        self.stride = stride

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(self, offset: cython.int, size: cython.int) -> cython.void:
        self.offset, self.size, self.first, self.last = offset, size, -1, size
        for word in range(size):
            self.parents[word] = max(self.heads[offset + word] - offset, -1)
            self.is_word[word] = self.kinds[self.relations[offset + word]] != _PUNCTUATION
            self.is_edge[word] = self.is_word[word] or self.are_brackets[self.tags[offset + word]]
            self.counts[word], self.eldest[word] = 0, -1
        self.core[0], self.core[1] = 0, size - 1
        while self.core[0] < self.core[1] and not self.is_edge[self.core[0]]:
            self.core[0] += 1
        while self.core[0] < self.core[1] and not self.is_edge[self.core[1]]:
            self.core[1] -= 1
        self.is_edge[self.core[0]] = True
        for word in range(size - 1, -1, -1):
            above = self.parents[word]
            if above >= 0 and self.is_word[word]:
                self.counts[above] += 1
                self.younger[word], self.eldest[above] = self.eldest[above], word
            self.depths[word] = 0 if self.is_word[word] else size
            while above >= 0:
                self.depths[word] += 1
                above = self.parents[above]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self) -> cython.bint:
        while True:
            self.last += 1
            if self.last >= self.size:
                self.first += 1
                if self.first == self.size:
                    return False
                self.last = self.head = self.first
                self.tops = self.leaks = 0
            self.take_last()
            if not self.is_edge[self.first]:
                self.last = self.size
            elif self.is_edge[self.last] and self.describe_arcs():
                self.describe_words()
                return True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_whole(self) -> cython.bint:
        return self.first == self.core[0] and self.last == self.core[1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_last(self) -> cython.void:
        word = self.last
        if self.depths[word] < self.depths[self.head]:
            self.head = word
        if self.is_word[word]:
            inside: cython.bint = self.first <= self.parents[word] < word
            self.tops += not inside
            self.leaks -= inside
        self.leaks += self.counts[word]
        child = self.eldest[word]
        while 0 <= child < word:
            if child >= self.first:
                self.tops -= 1
                self.leaks -= 1
            child = self.younger[child]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe_arcs(self) -> cython.bint:
        """Note which of the head's dependents the span takes, and say if it is a candidate."""
        if self.tops > _SLACK + 1 and not self.is_whole():
            return False
        near = cython.declare(cython.int[4], [-1, -1, -1, -1])  # Either side of both its edges.
        taken: cython.int = 0
        left: cython.int = 0
        stray = self.leaks
        child = self.eldest[self.head]
        while child >= 0:
            kind = self.kinds[self.relations[self.offset + child]]
            if self.first <= child <= self.last:
                taken |= kind
            else:
                left |= kind
                stray -= 1
            if child < self.first:
                near[0] = child
            elif child < self.head:
                near[1] = child if near[1] < 0 else near[1]
            elif child <= self.last:
                near[2] = child
            elif near[3] < 0:
                near[3] = child
            child = self.younger[child]
        if max(self.tops, 1) - 1 + stray > _SLACK and not self.is_whole():
            return False
        for side in range(4):
            self.rows[side], self.rows[4 + side] = self.relation(near[side]), self.tag(near[side])
        self.rows[8], self.rows[9] = taken, left
        self.rows[10] = min(self.tops, _SLACK + 1) * (_SLACK + 1) + min(stray, _SLACK)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe_words(self) -> cython.void:
        self.rows[11] = min(self.last - self.first, _WIDEST)
        self.rows[12], self.rows[13] = self.tag(self.first - 1), self.tag(self.first)
        self.rows[14], self.rows[15] = self.tag(self.last), self.tag(self.last + 1)
        self.rows[16], self.rows[17] = self.tag(self.head), self.tag(self.parents[self.head])
        self.rows[18] = self.relation(self.head)
        for feature in range(_FEATURES):
            self.rows[feature] += feature * self.stride

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def tag(self, word: cython.int) -> cython.int:
        return self.tags[self.offset + word] + 1 if 0 <= word < self.size else 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def relation(self, word: cython.int) -> cython.int:
        return self.relations[self.offset + word] + 1 if word >= 0 else 0

    def listed(self, start: cython.int, stop: cython.int) -> Any:
        """Return a row for each candidate: its first, last and head words, then its table rows."""
        table = np.empty(((stop - start + 1) * (stop - start) // 2, 3 + _FEATURES), np.int32)
        rows: cython.int[:, ::1] = table
        count: cython.int = 0
        self.begin(start, stop - start)
        while self.advance():
            rows[count, 0], rows[count, 1], rows[count, 2] = self.first, self.last, self.head
            for feature in range(_FEATURES):
                rows[count, 3 + feature] = self.rows[feature]
            count += 1
        return table[:count].copy()


@cython.final
@cython.cclass
class Bracketer:
    """Scores the candidates of a batch, and writes each word's part of the best brackets."""

    candidates: Candidates
    phrases: list[str]  # Each kind's opening brackets; then its outermost; then its others.
    closers: list[str]
    table: cython.const[cython.float][:, ::1]
    weights: cython.const[cython.float][:, ::1]  # A row for being a phrase, then one for each kind.
    bias: cython.const[cython.float][::1]
    vectors: cython.const[cython.float][:, ::1]
    hidden: cython.float[::1]
    scores: cython.float[::1]
    gains: cython.float[:, ::1]
    labels: cython.int[:, ::1]
    groups: cython.int[:, ::1]  # A group has the spans with the same head word and label.
    shares: cython.float[:, ::1]  # Each group's total probability, and its highest.
    spans: cython.int[:, ::1]

    def __init__(
        self, candidates: Candidates, arrays: Mapping[str, Any], phrases: Any, closers: Any
    ) -> None:
        self.candidates, self.phrases, self.closers = candidates, phrases, closers
        self.table, self.weights, self.bias = arrays["table"], arrays["weights"], arrays["bias"]
        self.hidden = np.empty(self.table.shape[1], np.float32)
        self.scores = np.empty(self.bias.shape[0] - 1, np.float32)

    def read(
        self,
        windows: cython.const[cython.int][:, ::1],
        starts: cython.const[cython.int][::1],
        vectors: cython.const[cython.float][:, ::1],
        bits: list[str],
    ) -> None:
        """Read the sentences that a `Reader` has just read in `windows`."""
        longest = windows[0, 1] - windows[0, 0]
        self.vectors = vectors
        self.gains = np.empty((longest, longest), np.float32)
        self.labels = np.empty((longest, longest), np.int32)
        self.groups = np.empty((longest, longest), np.int32)
        self.shares = np.empty((longest * self.scores.shape[0], 2), np.float32)
        self.spans = np.empty((3 * vectors.shape[0], 3), np.int32)
        row: cython.int = 0
        count: cython.int = 0
        start: cython.int
        stop: cython.int
        with cython.nogil:
            for i in range(windows.shape[0]):
                start = windows[i, 0]
                for stop in range(start + 1, windows[i, 3] + 1):
                    if stop == windows[i, 3] or starts[stop]:
                        self.score(row + start - windows[i, 0], start, stop - start)
                        count = self.choose(count, start, stop - start)
                        start = stop
                row += windows[i, 1] - windows[i, 0]
        for i in range(count - 1, -1, -1):
            first, last, label = self.spans[i, 0], self.spans[i, 1] - 1, self.spans[i, 2]
            bits[first] = self.phrases[label] + bits[first]
            bits[last] += self.closers[label]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, row: cython.int, start: cython.int, size: cython.int) -> cython.void:
        """Set the probability and the label of each span that has a chance."""
        width = self.table.shape[1]
        hidden = cython.address(self.hidden[0])
        for i in range(size):
            for j in range(i, size):
                self.gains[i, j] = 0
        for group in range(size * self.scores.shape[0]):
            self.shares[group, 0] = self.shares[group, 1] = 0
        self.candidates.begin(start, size)
        while self.candidates.advance():
            i, j = self.candidates.first, self.candidates.last
            first, last = (
                cython.address(self.vectors[row + i, 0]),
                cython.address(self.vectors[row + j, width]),
            )
            head = cython.address(self.vectors[row + self.candidates.head, 2 * width])
            for unit in range(width):
                hidden[unit] = first[unit] + last[unit] + head[unit]
            for feature in range(_FEATURES):
                add_scaled(
                    hidden, cython.address(self.table[self.candidates.rows[feature], 0]), 1, width
                )
            for unit in range(width):
                hidden[unit] = max(hidden[unit], cython.cast(cython.float, 0))
            odds = self.bias[0] + dot(hidden, cython.address(self.weights[0, 0]), width)
            whole: cython.bint = self.candidates.is_whole()
            if odds > _LEAST_ODDS or whole:
                self.gains[i, j] = 1 if whole else 1 / (1 + expf(-odds))
                for label in range(self.scores.shape[0]):
                    weights = cython.address(self.weights[1 + label, 0])
                    self.scores[label] = self.bias[1 + label] + dot(hidden, weights, width)
                self.labels[i, j] = argmax(cython.address(self.scores[0]), self.scores.shape[0])
                group = self.candidates.head * self.scores.shape[0] + self.labels[i, j]
                self.groups[i, j] = group
                self.shares[group, 0] += self.gains[i, j]
                self.shares[group, 1] = max(self.shares[group, 1], self.gains[i, j])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def weigh(self, size: cython.int) -> cython.void:
        """Make each probability a gain, which is positive if the span is likelier than not.

        A verb surely heads a VP even if no one extent is likely, so a group's best span is given
        its rivals' share too.
        """
        for i in range(size):
            for j in range(i, size):
                if self.gains[i, j] > 0:
                    share = cython.address(self.shares[self.groups[i, j], 0])
                    if self.gains[i, j] == share[1] and share[1] <= 0.5:
                        self.gains[i, j] = (share[0] - 0.5) / 100
                    else:
                        self.gains[i, j] -= 0.5

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def choose(self, count: cython.int, start: cython.int, size: cython.int) -> cython.int:
        """Add a sentence's spans to the `count` that there are, and return the new count."""
        self.weigh(size)
        end = count + 1 + best_nesting(self.gains[:size, :size], self.spans[count + 1 :])
        for i in range(count + 1, end):
            self.spans[i, 2] = self.labels[self.spans[i, 0], self.spans[i, 1] - 1]
            self.spans[i, 0] += start
            self.spans[i, 1] += start
        # The outermost bracket of all takes in the punctuation at the sentence's ends.
        self.spans[count, 0], self.spans[count, 1] = start, start + size
        self.spans[count, 2] = self.spans[count + 1, 2] + self.scores.shape[0]
        self.spans[count + 1, 2] += 2 * self.scores.shape[0]
        return end
