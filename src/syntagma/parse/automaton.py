"""A grammar as the automaton that the chart runs: a state for each prefix of a right-hand side."""

import math
from collections.abc import Collection, Sequence
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from syntagma.grammar import CFG
from syntagma.grammar.analysis import components

_LARGEST_FILTER = 1 << 28  # Bits. A grammar past it is parsed without the left-corner filter.


def _packed(rows: Sequence[Collection[int]]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Return where each row starts, and all the rows in one array."""
    firsts = np.array([0, *accumulate(map(len, rows))], np.int32)
    return firsts, np.array([*chain.from_iterable(rows)], np.int32)


class Automaton:
    """Categories keep their numbers, and words come after them.

    If `shared`, the rules of a category share the states of their common prefixes, which is much
    faster. If not, each state is one dotted rule, as in a textbook.
    """

    def __init__(self, grammar: CFG, shared: bool) -> None:
        analysis = grammar.analysis
        self.categories = categories = len(analysis.categories)
        self.symbols = [*analysis.categories, *analysis.words]
        self.labels = [category.symbol() for category in analysis.categories]
        self.words = {word: categories + ~number for word, number in analysis.words.items()}
        self.dotted: list[tuple[int, int]] = []  # For each state, a rule and its dot.
        arcs: list[dict[int, int]] = []
        starts: list[list[int]] = [[] for _ in range(categories)]
        finals: dict[int, int] = {}
        weights = grammar.weights()
        firsts: dict[tuple[int, tuple[int, ...]], int] = {}
        for index in analysis.productive_rules:
            lhs, rhs = analysis.rules[index]
            first = firsts.setdefault((lhs, rhs), index)
            if first != index:  # A repeated rule gives no new trees, but its weight counts.
                if weights:
                    weights[first] += weights[index]
                continue
            if not (shared and starts[lhs]):
                starts[lhs].append(len(arcs))
                arcs.append({})
                self.dotted.append((index, 0))
            state = starts[lhs][-1]
            for dot, symbol in enumerate(rhs, 1):
                state = arcs[state].setdefault(
                    symbol if symbol >= 0 else categories + ~symbol, len(arcs)
                )
                if state == len(arcs):
                    arcs.append({})
                    self.dotted.append((index, dot))
            finals[state] = index
        self.weights = (
            None
            if weights is None
            else np.array([math.log(min(w, 1)) if w else -math.inf for w in weights])
        )
        self.owners = np.array([analysis.rules[index][0] for index, _ in self.dotted], np.int32)
        self.finals = np.array([finals.get(state, -1) for state in range(len(arcs))], np.int32)
        self.first_arcs, self.arc_symbols = _packed(arcs)
        self.arc_targets = np.array([target for row in arcs for target in row.values()], np.int32)
        self.first_starts, self.starts = _packed(starts)
        openings: list[list[int]] = [[] for _ in self.symbols]
        for state in self.starts.tolist():
            for symbol, target in arcs[state].items():
                openings[symbol].append(target)
        self.first_openings, self.openings = _packed(openings)
        self.nullable = np.array([i in analysis.nullable for i in range(categories)], np.uint8)
        self.corners, self.beginners = self._filters(arcs, starts, analysis.nullable)

    def _filters(
        self, arcs: list[dict[int, int]], starts: list[list[int]], nullable: frozenset[int]
    ) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """Return, as bits, the categories that each can begin with, and that each symbol begins."""
        if self.categories * len(self.symbols) > _LARGEST_FILTER:
            return np.zeros((0, 0), np.uint64), np.zeros((0, 0), np.uint64)
        down: list[list[int]] = [[] for _ in range(self.categories)]
        up: list[list[int]] = [[] for _ in self.symbols]
        for category, own in enumerate(starts):
            states = list(own)
            for state in states:
                for symbol, target in arcs[state].items():
                    up[symbol].append(category)
                    if symbol < self.categories:
                        down[category].append(symbol)
                    if symbol in nullable:
                        states.append(target)
        groups = components(down)  # They are those of `up` too, in the opposite order.
        words = [[word] for word in range(self.categories, len(up))]
        return self._closure(down, groups), self._closure(up, groups[::-1] + words)

    def _closure(self, edges: list[list[int]], groups: list[list[int]]) -> NDArray[np.uint64]:
        reached = [0] * len(edges)
        for group in groups:
            bits = 0
            for member in group:
                bits |= 1 << member if member < self.categories else 0
                for target in edges[member]:
                    bits |= reached[target]
            for member in group:
                reached[member] = bits
        words = self.categories // 64 + 1
        packed = b"".join([bits.to_bytes(8 * words, "little") for bits in reached])
        return np.frombuffer(packed, "<u8").astype(np.uint64, copy=False).reshape(-1, words)
