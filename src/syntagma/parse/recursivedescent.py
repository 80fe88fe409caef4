"""Recursive descent with backtracking."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from syntagma.parse.backtracking import BacktrackingParser, Observer
from syntagma.parse.forest import Forest
from syntagma.tree import Tree


class _Goals(NamedTuple):
    """The symbols that are still to be found, as a linked list."""

    symbol: int
    rest: "_Goals | None"
    size: int
    starts: int  # As bits: the positions from which they can match the rest of the tokens.


class RecursiveDescentParser(BacktrackingParser):
    """Expands the leftmost goal by each rule in turn. Left recursion is safe, since there can never
    be more goals than tokens left. In `steps`, the stack is the goals.
    """

    def _search(
        self, tokens: list[Any], budget: int, forest: Forest | None, observe: Observer
    ) -> Iterator[Tree]:
        analysis = self._grammar.analysis
        words = [analysis.words[token] for token in tokens]
        by_lhs = defaultdict(list)
        for rule in reversed(self._rules):
            by_lhs[rule[0]].append(rule)
        spans = defaultdict(list)
        for symbol, start, end in self._numbered(forest) if forest else ():
            spans[symbol].append((start, end))

        def push(symbol: int, rest: _Goals | None) -> _Goals:
            after = rest.starts if rest else 1 << len(tokens)
            starts = sum({1 << i for i, j in spans[symbol] if after >> j & 1}) if forest else -1
            return _Goals(symbol, rest, rest.size + 1 if rest else 1, starts)

        def shown(goals: _Goals | None) -> tuple[Any, ...]:
            symbols = []
            while goals:
                symbols.append(repr(analysis.symbols[goals.symbol]))
                goals = goals.rest
            return tuple(symbols)

        stack: list[tuple[str, _Goals | None, int, int, Any]] = [
            ("start", push(0, None), 0, budget, None)
        ]
        advanced = True
        while stack:
            action, goals, position, credit, used = stack.pop()
            observe(action if advanced else f"backtrack, {action}", partial(shown, goals), position)
            size = len(stack)
            if goals is None:
                if position == len(tokens) and not credit:
                    yield self._tree(used)
            elif goals.symbol >= 0:
                for lhs, rhs, cost, text in by_lhs[goals.symbol]:
                    new = goals.rest
                    for symbol in reversed(rhs):
                        new = push(symbol, new)
                    fits = new is None or (
                        new.size <= len(tokens) - position + credit - cost
                        and new.starts >> position & 1
                    )
                    if cost <= credit and fits:
                        stack.append(
                            (f"expand {text}", new, position, credit - cost, (lhs, rhs, used))
                        )
            elif words[position : position + 1] == [goals.symbol]:
                stack.append(
                    (f"match {tokens[position]!r}", goals.rest, position + 1, credit, used)
                )
            advanced = len(stack) > size

    def _tree(self, used: Any) -> Tree:
        """Build a tree from the rules of its leftmost derivation, the last first."""
        symbols = self._grammar.analysis.symbols
        built: list[Tree] = []
        while used:
            lhs, rhs, used = used
            built.append(
                Tree(symbols[lhs].symbol(), [built.pop() if s >= 0 else symbols[s] for s in rhs])
            )
        return built[0]
