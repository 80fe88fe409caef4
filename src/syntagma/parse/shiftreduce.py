"""Shift-reduce parsing with backtracking."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from syntagma.parse.backtracking import BacktrackingParser, Observer
from syntagma.parse.forest import Forest
from syntagma.tree import Tree


class _Stack(NamedTuple):
    symbol: int
    start: int
    value: Any  # A tree or a token.
    below: "_Stack | None"


def _shown(stack: _Stack | None) -> tuple[Any, ...]:
    symbols = []
    while stack:
        symbols.append(str(stack.value.label()) if stack.symbol >= 0 else repr(stack.value))
        stack = stack.below
    return tuple(symbols[::-1])


class ShiftReduceParser(BacktrackingParser):
    """Reduces whenever it can and shifts when it cannot, and goes back on a choice that fails."""

    def _search(
        self, tokens: list[Any], budget: int, forest: Forest | None, observe: Observer
    ) -> Iterator[Tree]:
        analysis = self._grammar.analysis
        by_last = defaultdict(list)
        for rule in self._rules:
            by_last[rule[1][-1] if rule[1] else None].append(rule)
        spans = self._numbered(forest) if forest else []
        useful = set(spans)
        # Only a constituent that has a right sister in some tree can have anything put on it.
        followed = (
            {spans[c] for _, children, _ in forest.local_trees() for c in children[:-1]}
            if forest
            else set()
        )
        agenda: list[tuple[str, _Stack | None, int, int]] = [("start", None, 0, budget)]
        advanced = True
        while agenda:
            action, stack, position, credit = agenda.pop()
            observe(
                action if advanced else f"backtrack, {action}", partial(_shown, stack), position
            )
            if stack and (stack.symbol, stack.below, position, credit) == (0, None, len(tokens), 0):
                yield stack.value.copy(deep=True)
            can_grow = not forest or not stack or (stack.symbol, stack.start, position) in followed
            moves = []
            for lhs, rhs, cost, text in [
                *(by_last[stack.symbol] if stack else ()),
                *(by_last[None] if can_grow else ()),
            ]:
                children: list[Any] = []
                below, start = stack, position
                while below and len(children) < len(rhs) and below.symbol == rhs[~len(children)]:
                    children.append(below.value)
                    start, below = below.start, below.below
                if (
                    len(children) == len(rhs)
                    and cost <= credit
                    and (not forest or (lhs, start, position) in useful)
                ):
                    tree = Tree(analysis.symbols[lhs].symbol(), children[::-1])
                    moves.append(
                        (f"reduce {text}", _Stack(lhs, start, tree, below), position, credit - cost)
                    )
            if position < len(tokens) and can_grow:
                token = tokens[position]
                moves.append(
                    (
                        f"shift {token!r}",
                        _Stack(analysis.words[token], position, token, stack),
                        position + 1,
                        credit,
                    )
                )
            agenda += reversed(moves)
            advanced = bool(moves)
