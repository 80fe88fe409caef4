"""Parsing by probability."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from syntagma.grammar import PCFG
from syntagma.parse._kernels.viterbi import best_scores, best_splits
from syntagma.parse.chart import CKYParser, LeftCornerChartParser, compiled
from syntagma.parse.steps import ChartStep, Steps, triangle
from syntagma.tree import ProbabilisticTree, Tree
from syntagma.tree.probabilistic import written_probability


class InsideChartParser(LeftCornerChartParser):
    """Yields every parse with its probability, the most probable first."""

    _takes: ClassVar[type] = PCFG


class ViterbiParser(CKYParser):
    """Yields the one most probable parse. It keeps only best scores, and so needs little memory.

    >>> grammar = PCFG.fromstring("S -> 'a' S [0.000001] | 'b' [0.999999]")
    >>> round(ViterbiParser(grammar).parse_one(["a"] * 60 + ["b"]).logprob(), 3)
    -1195.894
    """

    _takes: ClassVar[type] = PCFG

    def _table(
        self, tokens: list[Any]
    ) -> tuple[list[int], NDArray[np.float64], NDArray[np.int32]] | None:
        """Return the tokens' numbers and the table, or None where the chart serves better."""
        automaton = compiled(self._grammar)[0]
        size = (len(tokens) + 1) ** 2 * automaton.categories
        if self._grammar.analysis.nullable or size > self.max_size:
            return None
        numbers = [automaton.words[token] for token in tokens]
        return numbers, *best_scores(automaton, numbers)

    def _parse(self, tokens: list[Any]) -> Iterator[Tree]:
        table = self._table(tokens)
        if table is None:
            return iter(self._forest(tokens).best())
        numbers, scores, rules = table
        if scores[0, 0, -1] == -math.inf:
            return iter([])
        automaton, analysis = compiled(self._grammar)[0], self._grammar.analysis
        top: list[Any] = []
        stack = [(0, 0, len(tokens), top)]
        while stack:
            symbol, start, end, parent = stack.pop()
            if symbol >= automaton.categories:
                parent.append(tokens[start])
                continue
            logprob = scores.item(start, symbol, end) / math.log(2)
            parent.append(ProbabilisticTree(automaton.labels[symbol], [], logprob=logprob))
            rhs = [
                s if s >= 0 else automaton.categories + ~s
                for s in analysis.rules[rules.item(start, symbol, end)][1]
            ]
            spans = pairwise(best_splits(scores, numbers, rhs, start, end))
            stack += reversed([(s, i, j, parent[-1]) for s, (i, j) in zip(rhs, spans, strict=True)])
        return iter(top)

    def _steps(self, tokens: list[Any]) -> Steps[Any]:
        """Give each cell's best rule and probability, from the narrow spans to the wide."""
        table = self._table(tokens)
        if table is None:
            return super()._steps(tokens)
        _, scores, rules = table
        productions = self._grammar.productions()
        found = sorted(
            np.argwhere(scores > -math.inf).tolist(), key=lambda c: (c[2] - c[0], c[0], -scores[*c])
        )
        steps, cells = [], []
        for number, (start, category, end) in enumerate(found, 1):
            rule = productions[rules[start, category, end]]
            probability = written_probability(scores[start, category, end] / math.log(2))
            steps.append(ChartStep(number, f"best, p={probability}", start, end, repr(rule)))
            cells.append((f"{rule.lhs()} {probability}", start, end))
        return Steps(steps, len(tokens), triangle(tokens, cells))
