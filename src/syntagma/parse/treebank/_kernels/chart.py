"""CKY for the large, dense grammars that are learned: sums or maxima, and the forest worth keeping.

Scores are plain probabilities, in a row of starts for each end and symbol, so that one pass adds a
rule's share to every start. Each word's scores are scaled by a power of two against underflow.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import frexp, ldexp
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints


@cython.final
@cython.cclass
class Table:
    """One sentence's scores under a `BinaryGrammar`. If `is_best`, they are maxima, not sums.

    Token `i` may have the `tags`, with their `chances`, from `firsts[i]` to `firsts[i + 1]`.
    No node that trees show may have a span that `barred` marks, by end and start.
    """

    symbols: cython.int
    length: cython.int
    start: cython.int
    is_best: cython.bint
    rules: cython.const[cython.int][:, ::1]
    probabilities: cython.const[cython.double][::1]
    first_rising: cython.const[cython.int][::1]
    rising: cython.const[cython.int][:, ::1]
    rising_probabilities: cython.const[cython.double][::1]
    first_falling: cython.const[cython.int][::1]
    falling: cython.const[cython.int][::1]
    first_shown: cython.const[cython.int][::1]
    shown: cython.const[cython.int][::1]
    firsts: cython.const[cython.int][::1]
    tags: cython.const[cython.int][::1]
    chances: cython.const[cython.double][::1]
    barred: cython.const[cython.uchar][:, ::1]
    scores: cython.double[::1]  # The rows, in the order in which they were first needed.
    used: cython.int
    cells: cython.int[:, :, ::1]  # By end and symbol: its row, and the bounds of its starts.
    live: cython.int[:, ::1]  # By position: the rising rules whose left child can end there,
    first_live: cython.int[:, ::1]  # and where those of each right child begin.
    scales: cython.double[::1]  # By end.
    exponent = cython.declare(cython.long, visibility="readonly")  # Of all the scales together.
    flows: cython.double[::1]  # Beside `scores`: each entry's posterior, or its outside score.
    numbers: cython.int[::1]  # Beside `scores`: each entry's node in the forest, or 0.
    is_reached: cython.uchar[:, ::1]  # By end and start.
    nodes: Ints
    edges: Ints

    def __init__(self, grammar: Any, lexical: Any, is_best: bool, barred: Any = None) -> None:
        self.symbols, self.start, self.is_best = grammar.symbols, grammar.start, is_best
        self.rules, self.probabilities = grammar.rules, grammar.probabilities
        self.first_rising, self.rising, self.rising_probabilities = grammar.rising
        self.first_falling, self.falling = grammar.falling
        self.first_shown, self.shown = grammar.shown
        self.firsts, self.tags, self.chances = lexical
        self.length = self.firsts.shape[0] - 1
        size = self.length + 1
        self.barred = np.zeros((size, size), np.uint8) if barred is None else barred
        self.scores, self.used = np.empty(self.symbols * (size * self.length // 2) + size), size
        np.asarray(self.scores)[:size] = 0  # The row of every symbol that has none.
        self.cells, self.scales = np.zeros((size, self.symbols, 3), np.int32), np.ones(size)
        self.live = np.empty((size, self.rising.shape[0] + 1), np.int32)
        self.first_live = np.zeros((size, self.symbols + 1), np.int32)
        for end in range(1, size):
            PyErr_CheckSignals()
            with cython.nogil:
                self.select(end - 1)
                self.fill(end)
                self.rescale(end)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def row(self, end: cython.int, symbol: cython.int) -> cython.p_double:
        """Return a row, ready to be written."""
        if not self.cells[end, symbol, 0]:
            self.cells[end, symbol, 0] = self.used
            memset(cython.address(self.scores[self.used]), 0, end * cython.sizeof(cython.double))
            self.used += end
        return cython.address(self.scores[self.cells[end, symbol, 0]])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def at(self, symbol: cython.int, start: cython.int, end: cython.int) -> cython.int:
        return self.cells[end, symbol, 0] + start

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def select(self, middle: cython.int) -> cython.void:
        live = cython.address(self.live[middle, 0])
        count: cython.int = 0
        for symbol in range(self.symbols):
            for rule in range(self.first_rising[symbol], self.first_rising[symbol + 1]):
                left = self.rising[rule, 1]
                live[count] = rule
                count += (left < 0) | (self.cells[middle, max(left, 0), 2] > 0)
            self.first_live[middle, symbol + 1] = count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fill(self, end: cython.int) -> cython.void:
        for entry in range(self.firsts[end - 1], self.firsts[end]):
            self.row(end, self.tags[entry])[end - 1] += self.chances[entry]
        scores = cython.address(self.scores[0])
        for middle in range(end - 1, -1, -1):
            before = cython.address(self.cells[middle, 0, 0])
            live = cython.address(self.live[middle, 0])
            firsts = cython.address(self.first_live[middle, 0])
            for symbol in range(self.symbols):  # A unary rule's child comes before its parent.
                score = scores[self.at(symbol, middle, end)]
                if not score:
                    continue
                if self.barred[end, middle] and self.shown[self.first_shown[symbol]] >= 0:
                    scores[self.at(symbol, middle, end)] = 0
                    continue
                self.cells[end, symbol, 1] = middle
                self.cells[end, symbol, 2] = max(self.cells[end, symbol, 2], middle + 1)
                for k in range(firsts[symbol], firsts[symbol + 1]):
                    rule = live[k]
                    left = self.rising[rule, 1]
                    share = score * self.rising_probabilities[rule]
                    row = self.row(end, self.rising[rule, 0])
                    if left < 0:
                        row[middle] = (
                            max(row[middle], share) if self.is_best else row[middle] + share
                        )
                        continue
                    lefts = scores + before[3 * left]
                    if self.is_best:
                        for start in range(before[3 * left + 1], before[3 * left + 2]):
                            row[start] = max(row[start], share * lefts[start])
                    else:
                        for start in range(before[3 * left + 1], before[3 * left + 2]):
                            row[start] += share * lefts[start]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rescale(self, end: cython.int) -> cython.void:
        """Bring the best score of the widest span that ends here near to 1."""
        widest: cython.int = end
        best: cython.double = 1
        first: cython.int = self.used
        for symbol in range(self.symbols):
            if self.cells[end, symbol, 2]:
                start = self.cells[end, symbol, 1]
                score = self.scores[self.at(symbol, start, end)]
                if start < widest or (start == widest and score > best):
                    widest, best = start, score
                first = min(first, self.cells[end, symbol, 0])
        exponent: cython.int = 0
        frexp(best, cython.address(exponent))
        scale = self.scales[end] = ldexp(1, -exponent)
        self.exponent += exponent
        for place in range(first, self.used):
            self.scores[place] *= scale

    def total(self) -> float:
        """Return the sentence's score, less the factor of 2 to the power `exponent`."""
        return self.scores[self.at(self.start, 0, self.length)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def write(
        self, to: Ints, a: cython.int, b: cython.int, c: cython.int, d: cython.int
    ) -> cython.int:
        place = to.add(4)
        to.data[place], to.data[place + 1], to.data[place + 2], to.data[place + 3] = a, b, c, d
        return place // 4

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def reach(
        self, symbol: cython.int, start: cython.int, end: cython.int, flow: cython.double
    ) -> cython.int:
        """Return an entry's node: the top of a chain, if its symbol stands for several labels."""
        place = self.at(symbol, start, end)
        if not self.numbers[place]:
            self.numbers[place], self.is_reached[end, start] = self.nodes.size // 4, 1
            for link in range(self.first_shown[symbol], self.first_shown[symbol + 1]):
                node = self.write(self.nodes, self.shown[link], start, end, symbol)
                if node > self.numbers[place]:
                    self.write(self.edges, node - 1, node, -1, -1)
        self.flows[place] = (
            max(self.flows[place], flow) if self.is_best else self.flows[place] + flow
        )
        return self.numbers[place]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def expand(
        self, symbol: cython.int, start: cython.int, end: cython.int, least: cython.double
    ) -> cython.int:
        """Keep a node's edges that have a flow of `least` or more, or else its best."""
        place = self.at(symbol, start, end)
        head = self.numbers[place] + self.first_shown[symbol + 1] - self.first_shown[symbol] - 1
        unit = self.flows[place] / self.scores[place]
        size = self.edges.size
        best: cython.double = 0
        score: cython.double
        middle: cython.int
        for entry in range(self.firsts[start], self.firsts[start + 1] if end == start + 1 else 0):
            score = self.chances[entry] * self.scales[end] if self.tags[entry] == symbol else 0
            best = max(best, score)
            if score and score * unit >= least:
                self.write(self.edges, head, start, -1, self.rules.shape[0] + entry)
        for k in range(self.first_falling[symbol], self.first_falling[symbol + 1]):
            rule = self.falling[k]
            left, right = self.rules[rule, 1], self.rules[rule, 2]
            low: cython.int = max(self.cells[end, right, 1], start + (left >= 0))
            for middle in range(low, self.cells[end, right, 2] if left >= 0 else start + 1):
                score = self.scores[self.at(right, middle, end)] * self.probabilities[rule]
                score *= self.scores[self.at(left, start, middle)] if left >= 0 else 1
                best = max(best, score)
                if score and score * unit >= least:
                    last = self.reach(right, middle, end, score * unit)
                    if left < 0:
                        self.write(self.edges, head, last, -1, rule)
                    else:
                        first = self.reach(left, start, middle, score * unit)
                        self.write(self.edges, head, first, last, rule)
        if self.edges.size == size and best * unit < least:
            return self.expand(symbol, start, end, best * unit)
        return 0

    def forest(self, least: cython.double, limit: cython.int) -> tuple[bytes, bytes] | None:
        """Return nodes and edges, the root just after the words, or None if there are too many.

        An edge's flow is its posterior or, with maxima, its best tree's share of the best of all.
        Its weight's index is a rule's or, past those, a tag's.
        """
        self.flows, self.numbers = np.zeros(self.used), np.zeros(self.used, np.int32)
        self.is_reached = np.zeros((self.length + 1, self.length + 1), np.uint8)
        self.nodes, self.edges = Ints(), Ints()
        for start in range(self.length):
            self.write(self.nodes, -1, start, start + 1, 0)
        self.reach(self.start, 0, self.length, 1)
        for end in range(self.length, 0, -1):
            PyErr_CheckSignals()
            with cython.nogil:
                for start in range(end):
                    for symbol in range(self.symbols * self.is_reached[end, start] - 1, -1, -1):
                        if self.numbers[self.at(symbol, start, end)]:
                            self.expand(symbol, start, end, least)
                    if (self.nodes.size + self.edges.size) // 4 > limit:
                        with cython.gil:
                            return None
        return self.nodes.to_bytes(), self.edges.to_bytes()

    def count(self, uses: cython.double[::1], tag_uses: cython.double[::1]) -> None:
        """Add to `uses` each rule's expected count, by outside scores, and set each tag's."""
        self.flows = np.zeros(self.used)
        self.flows[self.at(self.start, 0, self.length)] = 1 / self.total()
        for end in range(self.length, 0, -1):
            PyErr_CheckSignals()
            with cython.nogil:
                for middle in range(end):
                    for symbol in range(self.symbols - 1, -1, -1):
                        self.pass_down(symbol, middle, end, cython.address(uses[0]))
                for entry in range(self.firsts[end - 1], self.firsts[end]):
                    outside = self.flows[self.at(self.tags[entry], end - 1, end)]
                    tag_uses[entry] = outside * self.chances[entry] * self.scales[end]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def pass_down(
        self, symbol: cython.int, middle: cython.int, end: cython.int, uses: cython.p_double
    ) -> cython.void:
        """Do backwards what `fill` does with one entry."""
        place = self.at(symbol, middle, end)
        score = self.scores[place]
        if not score:
            self.flows[place] = 0
            return
        for k in range(self.first_live[middle, symbol], self.first_live[middle, symbol + 1]):
            rule = self.live[middle, k]
            left, probability = self.rising[rule, 1], self.rising_probabilities[rule]
            outsides = cython.address(self.flows[self.at(self.rising[rule, 0], 0, end)])
            total: cython.double = outsides[middle] if left < 0 else 0
            if left >= 0:
                lefts = cython.address(self.scores[self.at(left, 0, middle)])
                passed = cython.address(self.flows[self.at(left, 0, middle)])
                for start in range(self.cells[middle, left, 1], self.cells[middle, left, 2]):
                    total += outsides[start] * lefts[start]
                    passed[start] += outsides[start] * (probability * score)
            self.flows[place] += probability * total
            uses[self.rising[rule, 2]] += probability * total * score
