"""A grammar of unary and binary rules in arrays, as the compiled chart takes it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import offsets_of
from syntagma.grammar.analysis import components
from syntagma.parse.packed import MAX_SIZE, PART, Packed, rows, too_large
from syntagma.parse.treebank._kernels.chart import Table

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

_MOST_SCORES = 1 << 28  # In one table.
_SMALLEST = 1e-250  # Below it, a sentence's score may have lost digits.


class Lexical(NamedTuple):
    """Word `i` may have the tags, with their probabilities, from `firsts[i]` to `firsts[i + 1]`."""

    firsts: Ints
    tags: Ints
    probabilities: Floats


def grouped(keys: NDArray[Any], size: int) -> tuple[Ints, Ints]:
    """Return where each key from 0 up to `size` begins in the sorted keys, and their order."""
    order = np.argsort(keys, kind="stable").astype(np.int32)
    return np.searchsorted(keys[order], np.arange(size + 1)).astype(np.int32), order


def children_first(rules: Ints, symbols: int) -> tuple[Ints, list[int]]:
    """Renumber the symbols so that a unary rule's child comes first, unless it is in a cycle.

    Return the rules, and each symbol's new number.
    """
    below: list[list[int]] = [[] for _ in range(symbols)]
    for parent, _, child in rules[rules[:, 1] < 0].tolist():
        below[parent].append(child)
    numbers = np.argsort([symbol for group in components(below) for symbol in group])
    return np.append(numbers, [-1]).astype(np.int32)[rules], numbers.tolist()


def has_cycle(rules: Ints) -> bool:
    return bool(((rules[:, 1] < 0) & (rules[:, 2] >= rules[:, 0])).any())


class BinaryGrammar:
    """A rule is a parent, a left child or -1, and a right child, numbered by `children_first`.

    `chains` gives the labels that trees show for each symbol: one, several, or none.
    """

    def __init__(
        self, rules: Ints, probabilities: Floats, start: int, chains: Sequence[Sequence[str]]
    ) -> None:
        self.rules, self.probabilities, self.start = rules, probabilities, start
        self.symbols = len(chains)
        numbers = np.append(rules + np.array([0, 1, 0]), [start])
        if numbers.min() < 0 or max(rules.max(initial=0), start) >= self.symbols:
            raise ValueError("a rule has a symbol that does not exist")
        if has_cycle(rules) or probabilities.shape != (len(rules),):
            raise ValueError("the rules are out of order")
        live = probabilities.nonzero()[0].astype(np.int32)
        firsts, order = grouped(rules[live, 2], self.symbols)
        rising = live[order]
        self.rising = firsts, np.column_stack([rules[rising, :2], rising]), probabilities[rising]
        firsts, order = grouped(rules[live, 0], self.symbols)
        self.falling = firsts, live[order]
        self.labels = sorted({label for chain in chains for label in chain})
        codes = {label: code for code, label in enumerate(self.labels)}
        shown = [[codes[label] for label in chain] or [PART] for chain in chains]
        self.shown = (
            offsets_of(map(len, shown), np.int32),
            np.array([code for chain in shown for code in chain], np.int32),
        )
        with np.errstate(divide="ignore"):
            self._weights = np.log(probabilities)
        self.longest = max(math.isqrt(2 * _MOST_SCORES // self.symbols) - 1, 1)  # In words.

    def table(self, lexical: Lexical, *, is_best: bool, barred: Any = None) -> Table | None:
        """Return a sentence's scores, or None if it has no parse or is past what they can hold."""
        if not 0 < len(lexical.firsts) - 1 <= self.longest:
            return None
        table = Table(self, lexical, is_best, barred)
        return table if _SMALLEST < table.total() < 1 / _SMALLEST else None

    def packed(self, table: Table, lexical: Lexical, threshold: float) -> Packed:
        found = table.forest(threshold, MAX_SIZE)
        if found is None:
            raise too_large(MAX_SIZE, "forest", "Raise the threshold")
        weights = np.concatenate([self._weights, np.log(lexical.probabilities)])
        return Packed(rows(found[0]), rows(found[1]), len(lexical.firsts) - 1, self.labels, weights)
