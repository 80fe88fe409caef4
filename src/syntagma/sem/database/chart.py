"""A bottom-up chart on which every phrase carries its meaning and a cost.

A rule's function yields what its parts can mean together, which is nothing if their types clash.
Words of a category in lower case must be there, but are not passed to it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple, TypeVar

from syntagma.core.errors import LimitError

# Readings kept for each category of a phrase, beside those that tie for first. A long phrase
# keeps fewer, since its readings differ mostly by attaching a modifier further off.
WIDEST_BEAM, NARROWEST_BEAM = 40, 3
MOST_WORK = 200_000  # Uses of a rule on one question.

T = TypeVar("T")
Scored = Iterable[tuple[T, float]]
Action = Callable[..., Scored[Any]]


class Word(NamedTuple):
    start: int
    end: int
    category: str
    meaning: Any
    cost: float


class Phrase(NamedTuple):
    meaning: Any
    cost: float
    words: tuple[Word, ...]


Cell = dict[str, list[Phrase]]


@dataclass(eq=False)
class Grammar:
    """Rules in a trie of their right-hand sides."""

    next: dict[str, "Grammar"] = field(default_factory=dict)
    rules: list[tuple[str, Action, float, float]] = field(default_factory=list)

    def add(self, rule: str, action: Action, cost: float = 0, reach: float = 0) -> None:
        """Add `A -> B c? | D`. `reach` is a further cost for each word before the last part."""
        category, _, sides = rule.partition(" -> ")
        for side in sides.split("|"):
            options = ([s[:-1], ""] if s.endswith("?") else [s] for s in side.split())
            for symbols in product(*options):
                node = self
                for symbol in filter(None, symbols):
                    node = node.next.setdefault(symbol, Grammar())
                node.rules.append((category, action, cost, reach))

    def rule(self, rule: str, cost: float = 0, reach: float = 0) -> Callable[[Action], Action]:
        def register(action: Action) -> Action:
            self.add(rule, action, cost, reach)
            return action

        return register

    def simple(self, rule: str, build: Callable[..., Any] | None = None, cost: float = 0) -> None:
        """Add a rule with one meaning, by default that of its one part, or none if that is None."""

        def action(*parts: Any) -> Scored[Any]:
            meaning = build(*parts) if build else parts[0]
            return () if meaning is None else ((meaning, 0),)

        self.add(rule, action, cost)


class Chart:
    def __init__(self, grammar: Grammar, words: Iterable[Word], length: int) -> None:
        self.grammar, self.work = grammar, 0
        self.cells: dict[tuple[int, int], Cell] = {}
        self.begun: dict[tuple[int, int], dict[Grammar, list[Phrase]]] = {}
        spans = defaultdict(list)
        for word in words:
            spans[word.start, word.end].append(word)
        for end in range(1, length + 1):
            for start in reversed(range(end)):
                self._fill(start, end, spans[start, end])

    def _fill(self, start: int, end: int, words: list[Word]) -> None:
        begun: dict[Grammar, list[Phrase]] = defaultdict(list)
        agenda = [(word.category, Phrase(word.meaning, word.cost, (word,))) for word in words]
        for middle in range(start + 1, end):
            if not (cell := self.cells[middle, end]):
                continue
            for node, lefts in self.begun[start, middle].items():
                for category in (each for each in cell if each in node.next):
                    after = node.next[category]
                    for left, right in product(lefts, cell[category]):
                        parts = _joined(left, category, right)
                        agenda += self._applied(after, parts, middle - start)
                        if after.next:
                            begun[after].append(parts)
        found: dict[str, dict[Any, Phrase]] = defaultdict(dict)
        for category, phrase in agenda:  # It grows as rules of one part apply.
            known = found[category].get(phrase.meaning)
            if known is None or phrase.cost < known.cost - 1e-9:
                found[category][phrase.meaning] = phrase
                if first := self.grammar.next.get(category):
                    agenda += self._applied(first, _joined(_NOTHING, category, phrase), 0)
        beam = max(min(WIDEST_BEAM, 1200 // (end - start) ** 2), NARROWEST_BEAM)
        cell = {category: _cheapest(phrases.values(), beam) for category, phrases in found.items()}
        for category, phrases in cell.items():
            if (first := self.grammar.next.get(category)) and first.next:
                begun[first] = [_joined(_NOTHING, category, phrase) for phrase in phrases]
        self.cells[start, end] = cell
        self.begun[start, end] = {node: _cheapest(each, beam) for node, each in begun.items()}

    def _applied(self, node: Grammar, parts: Phrase, width: int) -> Iterator[tuple[str, Phrase]]:
        self.work += 1
        if self.work > MOST_WORK:
            raise LimitError("the question has too many readings", fix="Ask it in fewer words")
        for category, action, cost, reach in node.rules:
            for meaning, more in action(*parts.meaning):
                total = parts.cost + cost + more + reach * width
                yield category, Phrase(meaning, total, parts.words)


_NOTHING = Phrase((), 0, ())


def _joined(left: Phrase, category: str, right: Phrase) -> Phrase:
    meanings = left.meaning if category.islower() else (*left.meaning, right.meaning)
    return Phrase(meanings, left.cost + right.cost, left.words + right.words)


def _cheapest(phrases: Iterable[Phrase], beam: int) -> list[Phrase]:
    ranked = sorted(phrases, key=lambda phrase: phrase.cost)
    if len(ranked) <= beam:
        return ranked
    return ranked[:beam] + [each for each in ranked[beam:] if each.cost < ranked[0].cost + 1e-9]
