"""The best score of each category over each span, for a grammar with no empty rules.

Starts are taken from right to left. So all that an item could be extended by is already known when
it is finished, and only the items of one start need to be kept.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY


@cython.final
@cython.cclass
class _Table:
    categories: cython.int
    length: cython.int
    tokens: cython.const[cython.int][::1]
    owners: cython.const[cython.int][::1]
    finals: cython.const[cython.int][::1]
    first_arcs: cython.const[cython.int][::1]
    arc_symbols: cython.const[cython.int][::1]
    arc_targets: cython.const[cython.int][::1]
    first_openings: cython.const[cython.int][::1]
    openings: cython.const[cython.int][::1]
    weights: cython.const[cython.double][::1]
    scores: cython.double[:, :, ::1]  # By start, category and end.
    rules: cython.int[:, :, ::1]
    reaches: cython.int[
        :, :, ::1
    ]  # By start and category: the least end, and one past the greatest.
    items: cython.double[:, ::1]  # By state and end, for the present start.
    active: cython.int[::1]  # The states that have items.
    limits: cython.int[::1]  # For each state, one past the greatest end of its items.
    queue: cython.int[::1]
    queued: cython.int[::1]
    actives: cython.int
    waiting: cython.int

    def __init__(self, automaton: Any, tokens: Any, scores: Any, rules: Any) -> None:
        self.categories, self.length, self.tokens = automaton.categories, len(tokens) - 1, tokens
        self.owners, self.finals, self.weights = (
            automaton.owners,
            automaton.finals,
            automaton.weights,
        )
        self.first_arcs, self.arc_symbols = automaton.first_arcs, automaton.arc_symbols
        self.arc_targets = automaton.arc_targets
        self.first_openings, self.openings = automaton.first_openings, automaton.openings
        self.scores, self.rules = scores, rules
        self.reaches = np.zeros((self.length + 1, self.categories, 2), np.int32)
        states = len(automaton.owners)
        self.items = np.empty((states, self.length + 1))
        self.active, self.limits = np.zeros((2, states), np.int32)
        self.queue, self.queued = np.zeros((2, self.categories), np.int32)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def row(self, state: cython.int, end: cython.int) -> cython.p_double:
        """Return a state's items, ready to be written up to `end`."""
        row = cython.address(self.items[state, 0])
        if not self.limits[state]:
            self.active[self.actives] = state
            self.actives += 1
            for position in range(self.length + 1):
                row[position] = -INFINITY
        self.limits[state] = max(self.limits[state], end)
        return row

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def finish(
        self, state: cython.int, start: cython.int, end: cython.int, score: cython.double
    ) -> cython.void:
        rule, category = self.finals[state], self.owners[state]
        if rule >= 0 and score + self.weights[rule] > self.scores[start, category, end]:
            self.scores[start, category, end] = score + self.weights[rule]
            self.rules[start, category, end] = rule
            if not self.reaches[start, category, 1]:
                self.reaches[start, category, 0] = end
            self.reaches[start, category, 1] = end + 1
            if not self.queued[category]:
                self.queued[category], self.queue[self.waiting] = 1, category
                self.waiting += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def open(
        self, symbol: cython.int, start: cython.int, end: cython.int, score: cython.double
    ) -> cython.void:
        for k in range(self.first_openings[symbol], self.first_openings[symbol + 1]):
            state = self.openings[k]
            if self.first_arcs[state] < self.first_arcs[state + 1]:
                self.row(state, end + 1)[end] = score
            self.finish(state, start, end, score)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def extend(self, state: cython.int, end: cython.int, score: cython.double) -> cython.void:
        for arc in range(self.first_arcs[state], self.first_arcs[state + 1]):
            symbol = self.arc_symbols[arc]
            if symbol == self.tokens[end]:
                row = self.row(self.arc_targets[arc], end + 2)
                row[end + 1] = max(row[end + 1], score)
            elif symbol < self.categories and self.reaches[end, symbol, 1]:
                row = self.row(self.arc_targets[arc], self.reaches[end, symbol, 1])
                following = cython.address(self.scores[end, symbol, 0])
                for far in range(self.reaches[end, symbol, 0], self.reaches[end, symbol, 1]):
                    row[far] = max(row[far], score + following[far])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fill(self, start: cython.int) -> cython.void:
        self.open(self.tokens[start], start, start + 1, 0)
        for end in range(start + 1, self.length + 1):
            for k in range(self.actives):
                state = self.active[k]
                if end < self.limits[state]:
                    self.finish(state, start, end, self.items[state, end])
            while self.waiting:  # Unary rules. A cycle cannot raise a score, so this ends.
                self.waiting -= 1
                category = self.queue[self.waiting]
                self.queued[category] = 0
                self.open(category, start, end, self.scores[start, category, end])
            for k in range(self.actives if end < self.length else 0):
                state = self.active[k]
                if end < self.limits[state] and self.items[state, end] > -INFINITY:
                    self.extend(state, end, self.items[state, end])
        for k in range(self.actives):
            self.limits[self.active[k]] = 0
        self.actives = 0


def best_scores(automaton: Any, tokens: list[int]) -> tuple[Any, Any]:
    """Return the best log score and its rule, by start, category and end."""
    shape = (len(tokens) + 1, automaton.categories, len(tokens) + 1)
    scores, rules = np.full(shape, -np.inf), np.empty(shape, np.int32)
    table = _Table(automaton, np.array([*tokens, -1], np.int32), scores, rules)
    start: cython.int
    for start in range(len(tokens) - 1, -1, -1):
        PyErr_CheckSignals()
        with cython.nogil:
            table.fill(start)
    return scores, rules


@cython.boundscheck(True)
def best_splits(
    scores: cython.const[cython.double][:, :, ::1],
    tokens: list[int],
    rhs: list[int],
    start: cython.int,
    end: cython.int,
) -> list[int]:
    """Return where each symbol of `rhs` starts, and `end`, in its best match of the span."""
    if len(rhs) == 1:
        return [start, end]
    width: cython.int = end - start + 1
    totals: cython.double[:, ::1] = np.full((len(rhs) + 1, width), -np.inf)
    origins: cython.int[:, ::1] = np.zeros((len(rhs) + 1, width), np.int32)
    totals[0, 0] = 0
    for dot in range(len(rhs)):
        symbol: cython.int = rhs[dot]
        for near in range(width - 1):
            for far in range(near + 1, width if totals[dot, near] > -INFINITY else 0):
                score: cython.double = -INFINITY
                if symbol < scores.shape[1]:
                    score = scores[start + near, symbol, start + far]
                elif far == near + 1 and tokens[start + near] == symbol:
                    score = 0
                if totals[dot, near] + score > totals[dot + 1, far]:
                    totals[dot + 1, far], origins[dot + 1, far] = totals[dot, near] + score, near
    splits = [end]
    position: cython.int = width - 1
    for dot in range(len(rhs), 0, -1):
        position = origins[dot, position]
        splits.append(start + position)
    return splits[::-1]
