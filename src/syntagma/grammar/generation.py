"""Generating sentences, all of them or at random."""

from __future__ import annotations

import math
import random
import sys
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import TYPE_CHECKING, Any

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.core.streams import Unlistable
from syntagma.featstruct import FeatStruct
from syntagma.grammar.rule_graphs import MOTHER, RuleGraphs, as_structure
from syntagma.grammar.symbols import FeatStructNonterminal, Nonterminal, backbone

if TYPE_CHECKING:
    from syntagma.grammar.cfg import CFG

LARGEST_SAMPLE = 10_000  # Rules in one random tree. A tree that grows past it is drawn again.
MOST_SENTENCES = 10_000_000  # In one list.
MOST_FAILURES = 200_000  # Steps in a row that give no sentence.
_MOST_KNOWN = 10_000  # Lists of choices that are kept for use again.


# A rule that is being expanded: its symbols, its dot, its graph, its level, and the frame above.
_Frame = tuple[tuple[int, ...], int, Any, int, "_Frame | None"]
_Words = tuple[Any, "_Words"] | None  # Last word first.
_Choice = tuple[int, Any]  # A rule's index, and its graph.


def generate(
    grammar: CFG,
    start: Any = None,
    depth: int | None = None,
    n: int | None = None,
    *,
    seed: int | None = None,
) -> Iterator[list[Any]]:
    """Yield up to `n` sentences, one for each tree of at most `depth` levels, its words included.

    With no `depth`, a recursive grammar gives its lowest trees first, without end. With a `seed`,
    sentences are drawn at random, by the rules' weights if there are any. Features must unify.

    >>> from syntagma.grammar import CFG
    >>> list(generate(CFG.fromstring("S -> 'a' S | 'b'"), n=3))
    [['b'], ['a', 'b'], ['a', 'a', 'b']]
    """
    if n is not None and n < 0:
        raise ArgumentError(f"n is {n}, but it cannot be negative")
    generator = _Generator(grammar, start)
    endless = seed is not None or (depth is None and generator.is_recursive())
    if seed is not None:
        sentences = generator.at_random(depth or sys.maxsize, random.Random(seed))
    elif endless:
        sentences = generator.by_height()
    else:
        sentences = generator.within(sys.maxsize if depth is None else depth, exactly=False)
    if n is None and endless:
        error = LimitError(
            "these sentences may never end", fix="Pass n or depth, or loop and break"
        )
        return Unlistable(sentences, error)
    if n is None and generator.has_too_many(depth or sys.maxsize):
        cause = f"there are over {MOST_SENTENCES:,} sentences"
        return Unlistable(sentences, LimitError(cause, fix="Pass n, or loop over them"))
    return islice(sentences, n)


class _Generator:
    def __init__(self, grammar: CFG, start: Any) -> None:
        has_features = isinstance(grammar.start(), FeatStruct)
        if isinstance(start, str):
            start = FeatStructNonterminal(start) if has_features else Nonterminal(start)
        start = grammar.start() if start is None else start
        analysis = self._analysis = grammar.analysis
        number = analysis.number(backbone(start))
        if number is None:
            raise ArgumentError(f"the grammar has no category {start!r}")
        self._number = number
        self._weights = grammar.weights() or [1.0] * len(analysis.rules)
        self._slack = 1 if analysis.nullable else 0  # An empty rule has no level of words.
        self._graphs = RuleGraphs.of(grammar).graphs if has_features else None
        self._top: Any = None
        if has_features:
            codec = RuleGraphs.of(grammar).codec.fork()
            self._unifier = codec.unifier()
            self._top = codec.encode({1: as_structure(start)})
        self._failures = 0
        self._was_cut = False

    def is_recursive(self) -> bool:
        return self._analysis.is_recursive(self._number)

    def _choices(self, symbol: int, wanted: bytes, room: int) -> list[_Choice]:
        """Return the rules that can expand a symbol within `room` levels."""
        choices, rules, heights = [], self._analysis.rules, self._analysis.heights
        for index in self._analysis.by_lhs[symbol]:
            below = [heights.get(s, math.inf) + 1 if s >= 0 else 1 for s in rules[index][1]]
            needs = max(below, default=0)  # The levels below the rule's own node.
            if needs == math.inf or not self._weights[index]:
                continue
            graph = self._graphs and self._unifier.unify(self._graphs[index], MOTHER, wanted, True)
            if self._graphs and not graph:
                continue
            if 1 + max(0, needs - self._slack) > room:
                self._was_cut = True
                continue
            choices.append((index, graph))
        return choices

    def _search(
        self, depth: int, pick: Callable[[list[_Choice]], list[_Choice]] | None = None
    ) -> Iterator[tuple[list[Any], int]]:
        """Yield each sentence with the height of its tree, trying the rules that `pick` gives."""
        rules, names, has_features = self._analysis.rules, self._analysis.symbols, self._graphs
        known: dict[tuple[int, bytes, int], list[_Choice]] = {}
        stack: list[tuple[_Frame, _Words, int]] = [
            (((self._number,), 0, self._top, 0, None), None, 0)
        ]
        while stack:
            (symbols, dot, graph, level, parent), words, height = stack.pop()
            while True:  # As far as the next choice.
                self._failures += 1
                if dot < len(symbols) and symbols[dot] < 0:
                    if level >= depth:
                        self._was_cut = True
                        break
                    words, height = (names[symbols[dot]], words), max(height, level + 1)
                    dot += 1
                elif dot < len(symbols):
                    wanted = self._unifier.extract(graph, dot + 1) if has_features else b""
                    if (key := (symbols[dot], wanted, depth - level)) not in known:
                        known = known if len(known) < _MOST_KNOWN else {}
                        known[key] = self._choices(*key)
                    above, height = (symbols, dot, graph, level, parent), max(height, level + 1)
                    for index, own in reversed(pick(known[key]) if pick else known[key]):
                        stack.append(((rules[index][1], 0, own, level + 1, above), words, height))
                    break
                elif parent:
                    mother = has_features and self._unifier.extract(graph, MOTHER)
                    symbols, dot, graph, level, parent = parent
                    dot += 1
                    if mother and not (graph := self._unifier.unify(graph, dot, mother, False)):
                        break
                else:
                    self._failures, sentence = 0, []
                    while words:
                        word, words = words
                        sentence.append(word)
                    yield sentence[::-1], height
                    break
            if self._failures > MOST_FAILURES:
                cause = f"no sentence came in {MOST_FAILURES:,} steps"
                raise LimitError(cause, fix="Pass a depth, or check the features and the weights")

    def within(self, depth: int, exactly: bool) -> Iterator[list[Any]]:
        return (words for words, height in self._search(depth) if not exactly or height == depth)

    def has_too_many(self, depth: int) -> bool:
        """Count the trees a level at a time. Features could rule out any number of them."""
        counts = [0] * len(self._analysis.categories)
        for _ in range(0 if self._graphs else depth - 1):
            lower, counts = counts, [0] * len(counts)
            for lhs, rhs in self._analysis.rules:
                ways = math.prod(lower[symbol] for symbol in rhs if symbol >= 0)
                counts[lhs] = min(counts[lhs] + ways, MOST_SENTENCES + 1)
            if counts == lower or counts[self._number] > MOST_SENTENCES:
                break
        return counts[self._number] > MOST_SENTENCES

    def by_height(self) -> Iterator[list[Any]]:
        for depth in count(1):
            self._was_cut = False
            yield from self.within(depth, exactly=True)
            if not self._was_cut:  # Features can make a recursive grammar finite.
                return

    def at_random(self, depth: int, rng: random.Random) -> Iterator[list[Any]]:
        budget = 0

        def pick(choices: list[_Choice]) -> list[_Choice]:
            nonlocal budget
            budget -= 1
            weights = [self._weights[index] for index, _ in choices]
            return rng.choices(choices, weights) if choices and budget >= 0 else []

        while self._number in self._analysis.heights:
            budget = LARGEST_SAMPLE
            yield from (words for words, _ in self._search(depth, pick))
