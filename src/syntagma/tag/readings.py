"""The taggings of a whole sentence that break the fewest constraints.

One pass from the left finds them, as in the Viterbi algorithm. A state holds which contexts were
met at the last few words, as bits, and the rules that still wait for words to their right.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syntagma.core.errors import LimitError
from syntagma.tag.constraint_rules import START, Constraint, Marks

MOST_STATES = 100_000  # At one word.

_Waiting = tuple[int, int]  # The words since a rule's target, and the bits of its open contexts.
_State = tuple[tuple[int, ...], tuple[_Waiting, ...]]


class Choice(NamedTuple):
    """A candidate of one word: the contexts that it meets and bars, and the rules against it."""

    met: int
    barred: int
    rules: list[int]


class Paths(NamedTuple):
    """For each word and state, the choices that lie on a best path, with their next states."""

    edges: list[dict[int, list[tuple[int, int]]]]
    number: int

    def listed(self) -> Iterator[list[int]]:
        """Yield the choices of each path, with earlier choices first."""
        path: list[int] = []
        stack = [(0, 0, 0)]
        while stack:
            depth, choice, state = stack.pop()
            path[depth:] = [choice]
            if depth == len(self.edges):
                yield path[1:]
            else:
                stack += [(depth + 1, *edge) for edge in reversed(self.edges[depth][state])]


class Checker:
    def __init__(self, rules: Sequence[Constraint]) -> None:
        self._rules = rules
        self._contexts = list(dict.fromkeys(c for rule in rules for c in rule.contexts))
        bits = {context: 1 << i for i, context in enumerate(self._contexts)}
        self._bits = [sum({bits[context] for context in rule.contexts}) for rule in rules]
        offsets = [0, *(context.offset for context in bits)]
        self._negated = sum(bit for c, bit in bits.items() if c.is_negated)
        self._scans = sum(bit for c, bit in bits.items() if c.scans)
        self._left = sum(bit for c, bit in bits.items() if c.offset <= 0)
        self._behind = [
            sum(bit for c, bit in bits.items() if c.offset == -k) for k in range(1 - min(offsets))
        ]
        self._kept = [sum(self._behind[k + 1 :]) for k in range(len(self._behind))]
        self._due = [
            sum(bit for c, bit in bits.items() if 0 < c.offset <= k)
            for k in range(max(offsets) + 1)
        ]

    def choice(self, marks: Marks, possible: Marks) -> Choice:
        """Describe a candidate with these marks, of a word whose entry has the `possible` ones."""
        met = sum(1 << i for i, c in enumerate(self._contexts) if c.marks & marks)
        barred = sum(1 << i for i, c in enumerate(self._contexts) if c.barrier & marks)
        against = [
            bits
            for rule, bits in zip(self._rules, self._bits, strict=True)
            if rule.target & possible and rule.selects != bool(rule.target & marks)
        ]
        return Choice(met, barred, against)

    def _after(self, state: _State, choice: Choice) -> tuple[_State, int]:
        """Return the next state, and the number of rules that are found to be broken."""
        recent, waiting = state
        recent = (choice.met | recent[0] & self._scans & ~choice.barred, *recent[:-1])
        true = sum(met & behind for met, behind in zip(recent, self._behind, strict=True))
        failed = ~(true ^ self._negated) & self._left
        still = [(0, bits & ~self._left) for bits in choice.rules if not bits & failed]
        for age, bits in waiting:
            age = min(age + 1, len(self._due) - 1)
            settled = bits & self._due[age] & (choice.met | choice.barred | ~self._scans)
            if not settled & ~(choice.met ^ self._negated):
                still.append((age, bits & ~settled))
        recent = tuple(met & kept for met, kept in zip(recent, self._kept, strict=True))
        broken = sum(not bits for _, bits in still)
        return (recent, tuple(sorted({each for each in still if each[1]}))), broken

    def paths(self, words: Sequence[Sequence[Choice]]) -> Paths:
        start = self.choice(frozenset([START]), frozenset()).met & self._kept[0]
        states: dict[_State, int] = {((start, *[0] * (len(self._kept) - 1)), ()): 0}
        layers = []
        for position, choices in enumerate(words, 1):
            following: dict[_State, int] = {}
            layer = []
            for state in states:
                moves = (self._after(state, choice) for choice in choices)
                layer.append([(following.setdefault(s, len(following)), n) for s, n in moves])
                if len(following) > MOST_STATES:
                    cause = f"the rules leave over {MOST_STATES:,} ways open at token {position}"
                    raise LimitError(cause, fix="Use nearer contexts, or fewer tags for a word")
            layers.append(layer)
            states = following
        costs = [sum(not bits & ~self._negated for _, bits in waiting) for _, waiting in states]
        counts = [1] * len(costs)
        edges = []
        for layer in reversed(layers):
            totals = [[costs[target] + broken for target, broken in moves] for moves in layer]
            costs = [*map(min, totals)]
            best = {
                state: [(k, move[0]) for k, move in enumerate(moves) if totals[state][k] == cost]
                for state, (moves, cost) in enumerate(zip(layer, costs, strict=True))
            }
            counts = [sum(counts[target] for _, target in moves) for moves in best.values()]
            edges.append(best)
        return Paths(edges[::-1], counts[0])
