"""The chart for feature grammars.

A state is all the rules that are still alive after one sequence of categories, each with what it
has unified so far. States are made as they are needed. One sequence leads to one state, so no tree
is found twice, even if two rules give it.
"""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals

from syntagma.core.errors import LimitError
from syntagma.grammar.rule_graphs import MOTHER
from syntagma.parse.packed import PART, too_large

LARGEST_CATEGORY = cython.declare(cython.int, 40_000)  # Bytes.


@cython.final
@cython.cclass
class State:
    number = cython.declare(cython.Py_ssize_t, visibility="readonly")
    items = cython.declare(tuple, visibility="readonly")  # Each a rule, its dot and its graph.
    by_symbol: dict[int, list[tuple[Any, ...]]]
    finished: list[int]  # Categories.
    moves: dict[int, Any]

    def __init__(self, number: int, items: tuple[Any, ...], rules: list[tuple[Any, ...]]) -> None:
        self.number, self.items, self.by_symbol, self.finished, self.moves = (
            number,
            items,
            {},
            [],
            {},
        )
        for item in items:
            rhs: tuple[int, ...] = rules[item[0]][1]
            if item[1] < len(rhs):
                self.by_symbol.setdefault(rhs[item[1]], []).append(item)

    def fresh(self, number: int) -> Any:
        """Return a state with the same items that has not yet been moved from."""
        other = State(number, (), [])
        other.items, other.by_symbol = self.items, self.by_symbol
        return other


@cython.final
@cython.cclass
class FeatureChart:
    """Categories are numbered as they are found. A word's number is its own, which is negative."""

    nodes = cython.declare(list, visibility="readonly")
    edges = cython.declare(list, visibility="readonly")
    graphs = cython.declare(list, visibility="readonly")  # Of each category.
    states = cython.declare(list, visibility="readonly")
    rules: list[tuple[Any, ...]]
    unifier: Any
    types: list[int]
    categories: dict[bytes, int]
    known_states: dict[tuple[Any, ...], State]
    numbers: dict[Any, int]
    waiting: list[dict[int, list[int]]]  # By position and symbol.
    found: list[dict[int, list[int]]]
    tokens: list[int]
    on_clash: Any

    def __init__(
        self, rules: list[tuple[Any, ...]], unifier: Any, tokens: list[int], on_clash: Any
    ) -> None:
        self.rules, self.unifier, self.tokens, self.on_clash = rules, unifier, tokens, on_clash
        self.nodes, self.edges, self.graphs, self.states, self.types = [], [], [], [], []
        self.categories, self.known_states, self.numbers = {}, {}, {}
        self.waiting = [{} for _ in range(len(tokens) + 1)]
        self.found = [{} for _ in range(len(tokens) + 1)]

    def run(
        self, starts: Sequence[State], empty_rules: Sequence[tuple[Any, ...]], limit: int
    ) -> None:
        """Fill the chart. `starts` has, for each position, the rules that may start there."""
        fresh: dict[int, State] = {}
        for state in starts:
            if id(state) not in fresh:
                fresh[id(state)] = state.fresh(len(self.states))
                self.states.append(fresh[id(state)])
        own = [fresh[id(state)] for state in starts]
        for i in range(len(self.tokens)):
            self.node(-1, i, i + 1)
        empties = self.state(tuple(empty_rules)).finished
        for i in range(len(self.tokens) + 1):
            for category in empties:
                self.edges += (self.node(category, i, i), -1, -1, -1)
        node: cython.Py_ssize_t = 0
        while 4 * node < len(self.nodes):
            PyErr_CheckSignals()
            if len(self.nodes) + len(self.edges) > 4 * limit:
                raise too_large(limit)
            what: cython.Py_ssize_t = self.nodes[4 * node]
            if what < -1:
                self.take_item(node, self.states[PART - what])
            else:
                self.take_constituent(node, own[self.nodes[4 * node + 1]])
            node += 1

    def constituents(self) -> list[tuple[int, int, int]]:
        """Return the kind, the start and the end of each."""
        return [(self.types[what], start, end) for what, start, end in self.numbers if what >= 0]

    def spanning(self, kind: int) -> list[Any]:
        """Return the node and the category of each constituent of a `kind` over all the tokens."""
        nodes = [
            node
            for node in self.found[0].get(kind, ())
            if self.nodes[4 * node + 2] == len(self.tokens)
        ]
        return [(node, self.nodes[4 * node]) for node in nodes]

    @cython.cfunc
    def take_item(self, item: cython.Py_ssize_t, state: State) -> None:
        start, end = self.nodes[4 * item + 1], self.nodes[4 * item + 2]
        for category in state.finished:
            self.edges += (self.node(category, start, end), item, -1, -1)
        waiting: dict[int, list[int]] = self.waiting[end]
        found: dict[int, list[int]] = self.found[end]
        for symbol in state.by_symbol:
            waiting.setdefault(symbol, []).append(item)
            for node in found.get(symbol, ()):
                self.combine(state, item, start, node, symbol)

    @cython.cfunc
    def take_constituent(self, node: cython.Py_ssize_t, opening: State) -> None:
        what, start = self.nodes[4 * node], self.nodes[4 * node + 1]
        symbol = self.tokens[start] if what == -1 else self.types[what]
        self.found[start].setdefault(symbol, []).append(node)
        item: cython.Py_ssize_t
        for item in self.waiting[start].get(symbol, ()):
            self.combine(
                self.states[PART - self.nodes[4 * item]],
                item,
                self.nodes[4 * item + 1],
                node,
                symbol,
            )
        if symbol in opening.by_symbol:
            self.combine(opening, -1, start, node, symbol)

    @cython.cfunc
    def combine(
        self, state: State, item: Any, start: Any, node: cython.Py_ssize_t, symbol: Any
    ) -> None:
        category = symbol if self.nodes[4 * node] == -1 else self.nodes[4 * node]
        target = state.moves.get(category)
        if target is None or self.on_clash is not None:
            target = state.moves[category] = self.move(state, symbol, category, start, node)
        if target is not False:
            self.edges += (self.node(target, start, self.nodes[4 * node + 2]), item, node, -1)

    @cython.cfunc
    def move(
        self, state: State, symbol: Any, category: Any, start: Any, node: cython.Py_ssize_t
    ) -> Any:
        """Return what an item is after it takes a category, or False if no rule can take it."""
        items = []
        for rule, dot, graph in state.by_symbol[symbol]:
            if category >= 0:
                graph = self.unifier.unify(graph, dot + 1, self.graphs[category], False)
            if graph is not None:
                items.append((rule, dot + 1, graph))
            elif self.on_clash is not None:
                self.on_clash(rule, dot, start, self.nodes[4 * node + 1], self.nodes[4 * node + 2])
        return PART - self.state(tuple(items)).number if items else False

    @cython.cfunc
    def state(self, items: tuple[Any, ...]) -> State:
        state: State | None = self.known_states.get(items)
        if state is None:
            state = self.known_states[items] = State(len(self.states), items, self.rules)
            self.states.append(state)
            for rule, dot, graph in items:
                if dot == len(self.rules[rule][1]):
                    category = self.category(
                        self.unifier.extract(graph, MOTHER), self.rules[rule][0]
                    )
                    if category not in state.finished:
                        state.finished.append(category)
        return state

    @cython.cfunc
    def category(self, graph: bytes, kind: Any) -> Any:
        number = self.categories.setdefault(graph, len(self.graphs))
        if number == len(self.graphs):
            if len(graph) > LARGEST_CATEGORY:
                fix = "Look for a rule that can build on its own result without reading a word"
                raise LimitError("a category has grown past 5,000 features", fix=fix)
            self.graphs.append(graph)
            self.types.append(kind)
        return number

    @cython.cfunc
    def node(self, what: Any, start: Any, end: Any) -> Any:
        number = self.numbers.setdefault((what, start, end), len(self.numbers))
        if 4 * number == len(self.nodes):
            self.nodes += (what, start, end, 0)
        return number
