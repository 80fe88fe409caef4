"""Deterministic LR parsing, in linear time."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from syntagma.core.errors import GrammarError
from syntagma.core.garbage import collector_paused
from syntagma.grammar import CFG
from syntagma.parse._kernels.lr import drive
from syntagma.parse.chart import LeftCornerChartParser
from syntagma.parse.lr_table import LRTable
from syntagma.parse.packed import MAX_SIZE, too_large
from syntagma.parse.steps import StackStep, Steps
from syntagma.tree import Tree


class TableParser(LeftCornerChartParser):
    """A parser that an LR `table` drives. `method` is lr0, slr or lalr."""

    def __init__(
        self, grammar: CFG, method: str = "lalr", trace: int = 0, *, max_size: int = MAX_SIZE
    ) -> None:
        super().__init__(grammar, trace, max_size=max_size)
        self.table = LRTable(grammar, method, max_size=max_size // 10)


class LRParser(TableParser):
    """Parses a grammar whose table has no conflicts.

    >>> print(LRParser(CFG.fromstring("S -> ( S ) | x")).parse_one(["x"]))
    (S x)
    """

    def __init__(
        self, grammar: CFG, method: str = "lalr", trace: int = 0, *, max_size: int = MAX_SIZE
    ) -> None:
        super().__init__(grammar, method, trace, max_size=max_size)
        table, analysis = self.table, grammar.analysis
        for conflict in islice(table.each_conflict(), 1):
            cause = f"the grammar is not {table.method.upper()}: {conflict!r}"
            raise GrammarError(
                cause, fix="Use GLRParser (--algorithm glr), which takes any grammar"
            )
        shape = (len(table.moves), table.end + 1 + len(analysis.categories))
        if shape[0] * shape[1] > max_size:
            raise too_large(max_size, "LR table")
        self._actions = np.zeros(shape, np.int32)
        for row, moves, reductions in zip(
            self._actions, table.moves, table.reductions, strict=True
        ):
            for rule, bits in reductions.items():
                packed = np.frombuffer(bits.to_bytes(table.end // 8 + 1, "little"), np.uint8)
                row[np.unpackbits(packed, bitorder="little").nonzero()] = ~rule
            row[[~s if s < 0 else table.end + 1 + s for s in moves]] = list(moves.values())
        self._rules = np.array(
            [(table.end + 1 + lhs, len(rhs)) for lhs, rhs in table.rules], np.int32
        )
        self._labels = [rule.lhs().symbol() for rule in table.productions]
        self._columns = {word: ~number for word, number in analysis.words.items()}

    def _drive(self, tokens: list[Any], record: list[Any] | None) -> Tree | None:
        columns = [*map(self._columns.__getitem__, tokens), self.table.end]
        with collector_paused():
            return drive(self._actions, self._rules, self._labels, tokens, columns, record)

    def _parse(self, tokens: list[Any]) -> Iterator[Tree]:
        if self._grammar.weights():  # Its trees carry probabilities, which the forest adds up.
            return super()._parse(tokens)
        tree = self._drive(tokens, None)
        return iter([] if tree is None else [tree])

    def _steps(self, tokens: list[Any]) -> Steps[Any]:
        record: list[tuple[int, int]] = []
        tree = self._drive(tokens, record)
        if len(record) * len(tokens) > self.max_size:
            raise too_large(self.max_size, "list of stacks")
        stack: tuple[Any, ...] = (0,)
        buffer = tuple(tokens)
        steps = [StackStep("start", stack, buffer)]
        for action, state in record:
            if action > 0:
                name, stack, buffer = f"shift {state}", (*stack, repr(buffer[0]), state), buffer[1:]
            else:
                rule = self.table.productions[~action]
                name, stack = (
                    f"reduce {rule!r}",
                    (*stack[: len(stack) - 2 * len(rule)], rule.lhs(), state),
                )
            steps.append(StackStep(name, stack, buffer))
        steps.append(StackStep("fail" if tree is None else "accept", stack, buffer))
        return Steps(steps, len(tokens), self.table.table())
