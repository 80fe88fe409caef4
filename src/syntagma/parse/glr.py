"""Generalised LR parsing, on a graph-structured stack.

A reduction walks back along the stack one edge at a time, and each (vertex, rule, dot) is walked
once for each position. That keeps the time cubic, and lets a walk go on along an edge that an empty
rule adds later, which is what Tomita's algorithm misses.
"""

from collections.abc import Callable
from typing import Any

from syntagma.parse.chart import compiled
from syntagma.parse.lr import TableParser
from syntagma.parse.packed import PART, Builder, Packed
from syntagma.parse.steps import ChartStep, Steps


class _Vertex:
    __slots__ = ("edges", "position", "state", "walks")

    def __init__(self, state: int, position: int) -> None:
        self.state, self.position = state, position
        self.edges: dict[_Vertex, int] = {}  # To the vertex below, by a node of the forest.
        self.walks: list[tuple[int, int, int]] = []


class GLRParser(TableParser):
    """Follows every action of each conflict, and so finds all the parses of any grammar.

    >>> from syntagma.grammar import CFG
    >>> GLRParser(CFG.fromstring("E -> E + E | E * E | id")).forest("id + id * id".split()).count()
    2
    """

    def _chart(self, tokens: list[Any], *, exhaustive: bool = False) -> Packed:
        return super()._chart(tokens, exhaustive=True) if exhaustive else self._run(tokens, None)

    def _steps(self, tokens: list[Any]) -> Steps[Any]:
        steps: list[ChartStep] = []

        def observe(rule: int | None, below: _Vertex, top: _Vertex) -> None:
            item = repr(tokens[below.position] if rule is None else self.table.productions[rule])
            name = f"{'shift' if rule is None else 'reduce'}, state {below.state} to {top.state}"
            steps.append(ChartStep(len(steps) + 1, name, below.position, top.position, item))

        self._run(tokens, observe)
        return Steps(steps, len(tokens), self.table.table())

    def _run(
        self, tokens: list[Any], observe: Callable[[int | None, _Vertex, _Vertex], None] | None
    ) -> Packed:
        table, automaton = self.table, compiled(self._grammar)[0]
        builder = Builder(len(tokens), self.max_size // 10)
        words = [self._grammar.analysis.words[token] for token in tokens]
        tops = {0: _Vertex(0, 0)}
        for position, word in enumerate([*words, ~table.end]):
            _Reducer(table, builder, tops, position, ~word, observe).run()
            shifted: dict[int, _Vertex] = {}
            for state, top in tops.items():
                if (target := table.moves[state].get(word)) is not None:
                    shifted.setdefault(target, _Vertex(target, position + 1)).edges[top] = position
                    if observe:
                        observe(None, top, shifted[target])
            tops = shifted
        root = builder.numbers.get((0, 0, len(tokens)))
        return builder.packed([] if root is None else [root], automaton.labels, automaton.weights)


class _Reducer:
    """Makes all the reductions at one position."""

    def __init__(
        self,
        table: Any,
        builder: Builder,
        tops: dict[int, _Vertex],
        position: int,
        lookahead: int,
        observe: Any,
    ) -> None:
        self._table, self._builder, self._tops, self._observe = table, builder, tops, observe
        self._position, self._lookahead = position, lookahead
        self._agenda: list[
            tuple[_Vertex, int, int, int]
        ] = []  # With the node of what is after the dot.
        self._walked: set[tuple[_Vertex, int, int]] = set()
        self._edges: set[tuple[int, ...]] = set()

    def run(self) -> None:
        for top in self._tops.values():
            self._begin(top)
        for vertex, rule, dot, rest in self._agenda:
            if not dot:
                self._finish(vertex, rule, rest)
                continue
            if vertex.position == self._position:
                vertex.walks.append((rule, dot, rest))
            for below, node in vertex.edges.items():
                self._step(below, node, rule, dot, rest)

    def _begin(self, top: _Vertex) -> None:
        for rule, bits in self._table.reductions[top.state].items():
            if rule and bits >> self._lookahead & 1:
                self._agenda.append((top, rule, len(self._table.rules[rule][1]), -1))

    def _derive(self, head: int, left: int, right: int, weight: int) -> None:
        if (edge := (head, left, right, weight)) not in self._edges:
            self._edges.add(edge)
            self._builder.edge(head, (left, right), weight)

    def _step(self, below: _Vertex, node: int, rule: int, dot: int, rest: int) -> None:
        span = (below.position, self._position)
        part = self._builder.node((rule, dot, *span), PART, *span)
        self._derive(part, node, rest, -1)
        if (below, rule, dot) not in self._walked:
            self._walked.add((below, rule, dot))
            self._agenda.append((below, rule, dot - 1, part))

    def _finish(self, below: _Vertex, rule: int, children: int) -> None:
        category, span = self._table.rules[rule][0], (below.position, self._position)
        node = self._builder.node((category, *span), category, *span)
        self._derive(node, children, -1, self._table.indexes[rule])
        state = self._table.moves[below.state][category]
        if state not in self._tops:
            self._tops[state] = _Vertex(state, self._position)
            self._begin(self._tops[state])
        top = self._tops[state]
        if self._observe:
            self._observe(rule, below, top)
        if below not in top.edges:
            top.edges[below] = node
            for walk in top.walks:
                self._step(below, node, *walk)
