"""What the recursive descent and the shift-reduce parser share: a search that always ends.

Only empty rules and unary cycles can be used without limit. So each search has a budget for those,
and is run again with a larger one until it has found as many trees as the forest holds.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from typing import Any

from syntagma.core.errors import LimitError
from syntagma.parse.chart import LeftCornerChartParser
from syntagma.parse.forest import Forest, guarded
from syntagma.parse.packed import WORD
from syntagma.parse.steps import MOST_STEPS, StackStep, Steps
from syntagma.tree import Tree

# Told each action, with a function that gives the stack, and the number of tokens read.
Observer = Callable[[str, Callable[[], tuple[Any, ...]], int], None]


_PART = 10**9  # No symbol has this number.


class _Stopped(Exception):
    pass


class BacktrackingParser(LeftCornerChartParser):
    """`parse` lets the forest rule out dead ends. `steps` runs the same search unaided."""

    @abstractmethod
    def _search(
        self, tokens: list[Any], budget: int, forest: Forest | None, observe: Observer
    ) -> Iterator[Tree]:
        """Yield the trees that use exactly `budget` costly rules."""

    @cached_property
    def _rules(self) -> list[tuple[int, tuple[int, ...], int, str]]:
        """Each distinct rule that can give words: its left, its right, its cost, and its text."""
        analysis, productions = self._grammar.analysis, self._grammar.productions()
        cycle = {member: min(group) for group in analysis.cycles for member in group}
        distinct = {analysis.rules[index]: index for index in analysis.productive_rules}
        return [
            (
                lhs,
                rhs,
                not rhs or (len(rhs) == 1 and cycle.get(lhs, -1) == cycle.get(rhs[0])),
                repr(productions[index]),
            )
            for (lhs, rhs), index in distinct.items()
        ]

    def _numbered(self, forest: Forest) -> list[tuple[int, int, int]]:
        """Return the symbol and the span of each node of the forest."""
        words = self._grammar.analysis.words
        return [
            (
                words[forest.tokens[start]] if what == WORD else what if what >= 0 else _PART,
                start,
                end,
            )
            for what, start, end, _ in forest.nodes.tolist()
        ]

    def _parse(self, tokens: list[Any]) -> Iterator[Tree]:
        forest = self._forest(tokens)
        # Only the forest gives probabilities, and the best first. One tree needs no order.
        if self._grammar.weights() or forest.count() == 1:
            return iter(forest)
        return guarded(self._all(tokens, forest), forest.count())

    def _all(self, tokens: list[Any], forest: Forest) -> Iterator[Tree]:
        found = steps = 0

        def observe(*_: object) -> None:
            nonlocal steps
            steps += 1
            if steps > self.max_size // 10:
                cause = f"the search took over {self.max_size // 10:,} steps without a tree"
                raise LimitError(cause, fix="Use ChartParser, or raise max_size")

        for budget in count() if forest else ():
            for tree in self._search(tokens, budget, forest, observe):
                yield tree
                found, steps = found + 1, 0
                if found == forest.count():
                    return

    def _steps(self, tokens: list[Any]) -> Steps[Any]:
        """Search as far as the first tree. One that is too long ends in a step that says so."""
        steps: list[StackStep] = []
        limit = MOST_STEPS // (1 + len(tokens) // 20)

        def observe(action: str, stack: Callable[[], tuple[Any, ...]], position: int) -> None:
            steps.append(StackStep(action, stack(), tuple(tokens[position:])))
            if len(steps) >= limit:
                raise _Stopped

        costly = any(cost for _, _, cost, _ in self._rules)
        try:
            for budget in count() if self._forest(tokens) else range(1 + costly):
                if budget:
                    observe(f"start again, allowing {budget} empty or cyclic rules", tuple, 0)
                if next(self._search(tokens, budget, None, observe), None) is not None:
                    observe("accept", lambda: steps[-1].stack, len(tokens))
                    break
            else:
                observe("fail", tuple, 0)
        except _Stopped:
            steps.append(StackStep(f"stopped after {limit:,} steps", (), ()))
        return Steps(steps, len(tokens))
