"""Beam search over the ways to translate a sentence phrase by phrase (Koehn, Och and Marcu)."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY
from cython.cimports.syntagma.core._kernels.ints import Ints

END = cython.declare(cython.int, 1)  # The end mark's number in every language model.
CACHE_BITS = cython.declare(cython.int, 13)
MIX = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
ONE = cython.declare(cython.ulonglong, 1)
SLACK = cython.declare(cython.double, 8)  # Bits by which context may better a phrase's estimate.

# `gap` is the first word not yet translated, and `mask` has a bit for it and each word after it.
Hypothesis = cython.struct(
    mask=cython.ulonglong,
    score=cython.double,
    outlook=cython.double,
    gap=cython.int,
    start=cython.int,
    end=cython.int,
    state=cython.int,
    node=cython.int,
)
Arc = cython.struct(
    score=cython.double,
    bits=cython.double,
    tail=cython.int,
    head=cython.int,
    option=cython.int,
    turn=cython.int,
    jump=cython.int,
    covered=cython.int,
)
Known = cython.struct(key=cython.ulonglong, bits=cython.double, state=cython.int)


@cython.final
@cython.cclass
class Search:
    """One sentence's search. The options for `size` words from `start` are a range, best first.

    `scores` has each option's estimate, and then its score, but for the language model and the
    jump, after each kind of turn: straight on, a swap, or any other.
    """

    ranges: cython.longlong[:, :, ::1]
    scores: cython.double[:, ::1]
    words: cython.int[:, ::1]  # Padded with -1.
    future: cython.double[:, ::1]
    advance: Any
    lm_weight: cython.double
    jump_weight: cython.double
    reach: cython.int
    length: cython.int
    beam: cython.int
    count: cython.int  # Of the hypotheses in the stack that is being filled.
    worst: cython.int
    nodes: cython.int
    stack: cython.pointer[Hypothesis]
    known: cython.pointer[Known]
    arcs: Ints

    def __init__(
        self, ranges: Any, scores: Any, words: Any, advance: Any, weights: Any, reach: int
    ) -> None:
        self.ranges, self.scores, self.words, self.advance = ranges, scores, words, advance
        self.lm_weight, self.jump_weight = weights
        self.reach, self.length, self.arcs = reach, len(ranges), Ints()
        self.future = np.zeros((self.length + 1, self.length + 1))
        for start in range(self.length - 1, -1, -1):
            for end in range(start + 1, self.length + 1):
                best: cython.double = -INFINITY
                for size in range(min(self.ranges.shape[1], end - start)):
                    if self.ranges[start, size, 0] < self.ranges[start, size, 1]:
                        estimate = self.scores[self.ranges[start, size, 0], 0]
                        best = max(best, estimate + self.future[start + size + 1, end])
                self.future[start, end] = best

    def run(self, state: int, beam: cython.int) -> bytes:
        """Return the arcs that entered a stack. Node 0 is the empty hypothesis, and 1 the end."""
        room: cython.uchar[::1] = np.zeros(
            (self.length + 1) * cython.cast(cython.size_t, beam) * cython.sizeof(Hypothesis),
            np.uint8,
        )
        cache: cython.uchar[::1] = np.zeros(cython.sizeof(Known) << CACHE_BITS, np.uint8)
        counts: cython.int[::1] = np.ones(self.length + 1, np.int32)
        stacks = cython.cast(cython.pointer[Hypothesis], cython.address(room[0]))
        self.known = cython.cast(cython.pointer[Known], cython.address(cache[0]))
        stacks[0].state, stacks[0].start, self.beam, self.nodes = state, -1, beam, 2
        covered: cython.int
        size: cython.int
        for covered in range(1, self.length + 1):
            self.stack, self.count = stacks + covered * beam, 0
            for size in range(min(self.ranges.shape[1], covered), 0, -1):
                for i in range(counts[covered - size]):
                    self.extend(stacks + (covered - size) * beam + i, size, covered)
            counts[covered] = self.count
            PyErr_CheckSignals()
        return self.arcs.to_bytes()

    @cython.cfunc
    @cython.exceptval(-1)
    def extend(
        self, old: cython.pointer[Hypothesis], size: cython.int, covered: cython.int
    ) -> cython.int:
        new = cython.declare(Hypothesis)
        arc = cython.declare(Arc)
        start: cython.int
        for start in range(old.gap, min(old.end + self.reach, self.length - size) + 1):
            if start > old.gap and start + size - old.gap > self.reach:
                break  # The gap would be out of reach.
            span = ((ONE << size) - 1) << (start - old.gap)
            if old.mask & span:
                continue
            new.mask, new.gap, new.start, new.end = old.mask | span, old.gap, start, start + size
            while new.mask & 1:
                new.mask, new.gap = new.mask >> 1, new.gap + 1
            arc.tail, arc.jump, arc.covered = old.node, abs(start - old.end), covered
            arc.turn = 0 if start == old.end else 1 if new.end == old.start else 2
            base, rest = old.score + self.jump_weight * arc.jump, self.rest(cython.address(new))
            for option in range(self.ranges[start, size - 1, 0], self.ranges[start, size - 1, 1]):
                floor = self.stack[self.worst].outlook if self.count == self.beam else -INFINITY
                if base + self.scores[option, 0] + rest + SLACK * self.lm_weight < floor:
                    break
                new.state, arc.bits, arc.option = old.state, 0, option
                for i in range(self.words.shape[1]):
                    if self.words[option, i] >= 0:
                        arc.bits += self.predict(cython.address(new), self.words[option, i])
                if covered == self.length:
                    arc.bits += self.predict(cython.address(new), END)
                arc.score = base + self.scores[option, 1 + arc.turn] + self.lm_weight * arc.bits
                new.score, new.outlook = arc.score, arc.score + rest
                if new.outlook > floor:
                    arc.head = self.keep(cython.address(new))
                    arc.head = 1 if covered == self.length else arc.head
                    at = self.arcs.add(cython.sizeof(Arc) // cython.sizeof(cython.int))
                    cython.cast(cython.pointer[Arc], self.arcs.data + at)[0] = arc
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def rest(self, new: cython.pointer[Hypothesis]) -> cython.double:
        """Estimate the score of the words that are left, and of the jump back to them."""
        total: cython.double = self.jump_weight * max(0, new.end - new.gap)
        mask, start = new.mask, new.gap
        end = start
        while mask:
            if mask & 1:
                total += self.future[start, end]
                start = end + 1
            mask, end = mask >> 1, end + 1
        return total + self.future[start, self.length]

    @cython.cfunc
    def predict(self, new: cython.pointer[Hypothesis], word: cython.int) -> cython.double:
        key = cython.cast(cython.ulonglong, new.state + 2) << 32 | word
        known = self.known + (key * MIX >> (64 - CACHE_BITS))
        if known.key != key:
            known.bits, known.state = self.advance(new.state, word)
            known.key = key
        new.state = known.state
        return known.bits

    @cython.cfunc
    @cython.exceptval(check=False)
    def keep(self, new: cython.pointer[Hypothesis]) -> cython.int:
        """Put a hypothesis in the stack, or merge it with one that has the same future."""
        stack = self.stack
        at: cython.int = 0
        while at < self.count and not (
            stack[at].state == new.state
            and stack[at].mask == new.mask
            and stack[at].gap == new.gap
            and stack[at].end == new.end
            and (stack[at].start == new.start or not new.mask)  # With no gap, there is no swap.
        ):
            at += 1
        if at < self.count:
            new.node = stack[at].node
            if new.score <= stack[at].score:
                return new.node
        else:
            new.node = self.nodes
            self.nodes += 1
            if self.count == self.beam:
                at = self.worst
            else:
                self.count += 1
        stack[at] = new[0]
        if self.count == self.beam:
            self.worst = 0
            for i in range(1, self.count):
                if stack[i].outlook < stack[self.worst].outlook:
                    self.worst = i
        return new.node
