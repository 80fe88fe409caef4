"""A grammar's symbols as numbers, and what follows from its rules."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from syntagma.grammar.symbols import Nonterminal

NumberedRule = tuple[int, tuple[int, ...]]


class Analysis:
    """Categories are numbered from 0, which is the start, and words from -1 downwards."""

    def __init__(
        self, start: Nonterminal, rules: Iterable[tuple[Nonterminal, Sequence[Any]]]
    ) -> None:
        self.categories = [start]
        self.words: dict[Hashable, int] = {}
        self._numbers = {start.symbol(): 0}
        self.rules: list[NumberedRule] = [
            (self._number(lhs), tuple(map(self._number, rhs))) for lhs, rhs in rules
        ]
        self.by_lhs: list[list[int]] = [[] for _ in self.categories]
        for index, (lhs, _) in enumerate(self.rules):
            self.by_lhs[lhs].append(index)

    def _number(self, symbol: Any) -> int:
        if not isinstance(symbol, Nonterminal):
            return self.words.setdefault(symbol, ~len(self.words))
        number = self._numbers.setdefault(symbol._symbol, len(self.categories))
        if number == len(self.categories):
            self.categories.append(symbol)
        return number

    def number(self, category: Nonterminal) -> int | None:
        return self._numbers.get(category.symbol())

    @cached_property
    def symbols(self) -> list[Any]:
        """Each symbol, at its number as an index."""
        return [*self.categories, *reversed(self.words)]

    def _heights(self, rules: Sequence[NumberedRule]) -> dict[int, int]:
        """Return the height of the lowest tree that each category has by `rules`, if it has one."""
        users: list[list[int]] = [[] for _ in self.categories]
        missing = [0] * len(rules)
        for index, (_, rhs) in enumerate(rules):
            for symbol in rhs:
                if symbol >= 0:
                    users[symbol].append(index)
                    missing[index] += 1
        heights = {lhs: 1 for (lhs, _), count in zip(rules, missing, strict=True) if not count}
        queue = list(heights)
        for symbol in queue:
            for index in users[symbol]:
                missing[index] -= 1
                if not missing[index] and rules[index][0] not in heights:
                    heights[rules[index][0]] = heights[symbol] + 1
                    queue.append(rules[index][0])
        return heights

    @cached_property
    def heights(self) -> dict[int, int]:
        """For each productive category: the least number of levels of rules down to words."""
        return self._heights(self.rules)

    @cached_property
    def nullable(self) -> frozenset[int]:
        if all(rhs for _, rhs in self.rules):
            return frozenset()
        return frozenset(
            self._heights([rule for rule in self.rules if min(rule[1], default=0) >= 0])
        )

    @cached_property
    def productive_rules(self) -> list[int]:
        heights = self.heights
        if len(heights) == len(self.categories):
            return [*range(len(self.rules))]
        return [
            i for i, (_, rhs) in enumerate(self.rules) if all(s < 0 or s in heights for s in rhs)
        ]

    def reachable(self, rules: Iterable[int], start: int = 0) -> set[int]:
        """Return the categories that the `rules` of these indexes lead to."""
        allowed, found, queue = set(rules), {start}, [start]
        for category in queue:
            for index in allowed.intersection(self.by_lhs[category]):
                new = {symbol for symbol in self.rules[index][1] if symbol >= 0} - found
                found |= new
                queue += new
        return found

    def useful_rules(self, start: int = 0) -> list[int]:
        """Return the indexes of the rules that some sentence uses."""
        reachable = self.reachable(self.productive_rules, start)
        return [index for index in self.productive_rules if self.rules[index][0] in reachable]

    def alone(self, rhs: Sequence[int]) -> list[int]:
        """Return the categories that can be all that is left of `rhs`, once the rest is empty."""
        solid = [symbol for symbol in rhs if symbol not in self.nullable]
        return [symbol for symbol in (solid or rhs) if symbol >= 0] if len(solid) < 2 else []

    @cached_property
    def cycles(self) -> list[list[int]]:
        """The groups of categories that derive themselves and nothing else."""
        edges: list[list[int]] = [[] for _ in self.categories]
        for lhs, rhs in self.rules:
            edges[lhs] += self.alone(rhs)
        return loops(edges)

    def is_recursive(self, start: int = 0) -> bool:
        """Say whether a category has infinitely many trees."""
        edges: list[list[int]] = [[] for _ in self.categories]
        for index in self.useful_rules(start):
            edges[self.rules[index][0]] += [
                symbol for symbol in self.rules[index][1] if symbol >= 0
            ]
        return bool(loops(edges))


def components(edges: Sequence[Sequence[int]]) -> list[list[int]]:
    """Return the strongly connected components, each after all those that it leads to."""
    order, low, result = [-1] * len(edges), [0] * len(edges), []
    stack: list[int] = []
    for root in range(len(edges)):
        path = [(root, iter(edges[root]))] if order[root] < 0 else []
        while path:
            node, targets = path[-1]
            if order[node] < 0:
                order[node] = low[node] = len(stack)
                stack.append(node)
            for target in targets:
                if order[target] < 0:
                    path.append((target, iter(edges[target])))
                    break
                low[node] = min(low[node], low[target])
            else:
                path.pop()
                if low[node] == order[node]:
                    result.append(stack[order[node] :])
                    del stack[order[node] :]
                    for member in result[-1]:
                        low[member] = len(edges)
                if path:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
    return result


def loops(edges: Sequence[Sequence[int]]) -> list[list[int]]:
    return [group for group in components(edges) if len(group) > 1 or group[0] in edges[group[0]]]
