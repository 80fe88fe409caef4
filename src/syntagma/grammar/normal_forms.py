"""Transformations that keep a grammar's language, and the probability of each sentence."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count, product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from syntagma.core.errors import GrammarError, LimitError
from syntagma.grammar.analysis import Analysis, components
from syntagma.grammar.symbols import Nonterminal, is_nonterminal, is_terminal

if TYPE_CHECKING:
    from syntagma.grammar.cfg import CFG

MOST_RULES = 2_000_000
_LARGEST_SYSTEM = 3000

Rule = tuple[Nonterminal, tuple[Any, ...]]


class Weighted(NamedTuple):
    """Rules and their weights. Without probabilities, the weights mean nothing."""

    start: Nonterminal
    rules: dict[Rule, float]
    probabilistic: bool

    @classmethod
    def of(cls, grammar: CFG) -> Weighted:
        productions, weights = grammar.productions(), grammar.weights()
        pairs = zip(productions, weights or [1.0] * len(productions), strict=True)
        empty = cls(grammar.start(), {}, weights is not None)
        return empty.with_rules((rule.lhs(), rule.rhs(), weight) for rule, weight in pairs)

    def with_rules(self, rules: Iterable[tuple[Nonterminal, Sequence[Any], float]]) -> Weighted:
        merged: dict[Rule, float] = {}
        for number, (lhs, rhs, weight) in enumerate(rules):
            if number == MOST_RULES:
                raise LimitError(f"the normal form would have over {MOST_RULES:,} rules")
            key = (lhs, tuple(rhs))
            merged[key] = merged.get(key, 0) + weight if self.probabilistic else 1
        return self._replace(rules=merged)

    def triples(self) -> list[tuple[Nonterminal, tuple[Any, ...], float]]:
        return [(lhs, rhs, weight) for (lhs, rhs), weight in self.rules.items()]


class _Names:
    """Makes categories whose names the grammar does not have, and that can be read back."""

    def __init__(self, grammar: Weighted) -> None:
        self._grammar = grammar
        self._counters: defaultdict[str, count[int]] = defaultdict(lambda: count(1))

    @cached_property
    def _taken(self) -> set[str]:
        used = (s for lhs, rhs in self._grammar.rules for s in (lhs, *rhs))
        return {str(s) for s in (self._grammar.start, *used) if isinstance(s, Nonterminal)}

    def new(self, stem: object) -> Nonterminal:
        numbered = (f"{stem}_{number}" for number in self._counters[str(stem)])
        name = next(name for name in numbered if name not in self._taken)
        self._taken.add(name)
        return Nonterminal(name)


def trimmed(grammar: Weighted) -> Weighted:
    rules, analysis = [*grammar.rules], Analysis(grammar.start, grammar.rules)
    useful = sorted(analysis.useful_rules(), key=lambda i: analysis.rules[i][0] != 0)
    if useful == [*range(len(rules))]:
        return grammar
    return grammar._replace(rules={rules[i]: grammar.rules[rules[i]] for i in useful})


def binarized(grammar: Weighted) -> Weighted:
    if all(len(rhs) <= 2 for _, rhs in grammar.rules):
        return grammar
    names = _Names(grammar)
    tails: dict[tuple[Any, Any], Nonterminal] = {}
    rules = []
    for lhs, rhs, weight in grammar.triples():
        symbols = list(rhs)
        while len(symbols) > 2:
            pair = (symbols[-2], symbols[-1])
            tails[pair] = tails.get(pair) or names.new(lhs)
            symbols[-2:] = [tails[pair]]
        rules.append((lhs, symbols, weight))
    return grammar.with_rules([*rules, *((name, pair, 1.0) for pair, name in tails.items())])


def with_words_alone(grammar: Weighted) -> Weighted:
    names = _Names(grammar)
    words = dict.fromkeys(
        s for _, rhs in grammar.rules if len(rhs) > 1 for s in rhs if is_terminal(s)
    )
    if not words:
        return grammar
    tags = {word: names.new(str(word).upper() if str(word).isalnum() else "T") for word in words}
    rules = [
        (lhs, [tags.get(symbol, symbol) for symbol in rhs] if len(rhs) > 1 else rhs, weight)
        for lhs, rhs, weight in grammar.triples()
    ]
    return grammar.with_rules([*rules, *((tag, [word], 1.0) for word, tag in tags.items())])


def without_empty_rules(grammar: Weighted) -> Weighted:
    """Let each category stand for its non-empty strings, with their probabilities scaled up."""
    if all(rhs for _, rhs in grammar.rules):
        return grammar
    analysis = Analysis(grammar.start, grammar.rules)
    nullable = {analysis.categories[number] for number in analysis.nullable}
    wordless = grammar.with_rules(r for r in grammar.triples() if nullable.issuperset(r[1]))
    empty = totals(wordless) if grammar.probabilistic else dict.fromkeys(nullable, 0.5)
    rules = []
    for lhs, rhs, weight in grammar.triples():
        for kept in product(*[(True, False) if s in nullable else (True,) for s in rhs]):
            pairs = list(zip(rhs, kept, strict=True))
            share = math.prod(1 - empty.get(s, 0) if keep else empty[s] for s, keep in pairs)
            if any(kept):
                scaled = max(0, weight * share) / max(1 - empty.get(lhs, 0), 1e-300)
                rules.append((lhs, [symbol for symbol, keep in pairs if keep], scaled))
    start = grammar.start
    if start in nullable:
        start = _Names(grammar).new(start)
        rules += (
            (start, [grammar.start], max(0, 1 - empty[grammar.start])),
            (start, [], empty[grammar.start]),
        )
    return trimmed(grammar._replace(start=start).with_rules(rules))


def without_unit_rules(grammar: Weighted) -> Weighted:
    if not any(len(rhs) == 1 and isinstance(rhs[0], Nonterminal) for _, rhs in grammar.rules):
        return grammar
    grammar = trimmed(grammar)
    analysis = Analysis(grammar.start, grammar.rules)
    units: list[dict[int, float]] = [{} for _ in analysis.categories]
    others: list[dict[tuple[Any, ...], float]] = [{} for _ in analysis.categories]
    for (lhs, numbers), (_, rhs, weight) in zip(analysis.rules, grammar.triples(), strict=True):
        if len(rhs) == 1 and is_nonterminal(rhs[0]):
            units[lhs][numbers[0]] = weight
        else:
            others[lhs][rhs] = weight
    size = 0
    for group in components([list(each) for each in units]):
        for member in group:
            for target in [target for target in units[member] if target not in group]:
                _add(others[member], others[target], units[member][target])
        # Going round a cycle any number of times is a geometric series of its matrix.
        if any(units[a].get(b) for a in group for b in group):
            around = np.array([[units[a].get(b, 0) for b in group] for a in group], float)
            paths = solved(around, np.eye(len(group))) if grammar.probabilistic else around + 1
            own = [others[member] for member in group]
            for member, row in zip(group, paths.tolist(), strict=True):
                others[member] = {}
                for rules, weight in zip(own, row, strict=True):
                    _add(others[member], rules, max(weight, 0))
        size += sum(len(others[member]) for member in group)
        if size > MOST_RULES:
            raise LimitError(f"the normal form would have over {MOST_RULES:,} rules")
    return grammar.with_rules(
        (lhs, rhs, weight)
        for lhs, rules in zip(analysis.categories, others, strict=True)
        for rhs, weight in rules.items()
    )


def _add(total: dict[Any, float], rules: dict[Any, float], factor: float) -> None:
    for rhs, weight in rules.items():
        total[rhs] = total.get(rhs, 0) + factor * weight


def endless_cycle() -> GrammarError:
    return GrammarError("a cycle has probability 1", fix="Lower the weight of a rule in it")


def solved(matrix: Any, constants: Any) -> Any:
    """Solve x = matrix x + constants."""
    try:
        return np.linalg.solve(np.eye(len(matrix)) - matrix, constants)
    except np.linalg.LinAlgError as error:
        raise endless_cycle() from error


def totals(grammar: Weighted) -> dict[Nonterminal, float]:
    """Return the sum of the weights of each category's trees, by Newton's method."""
    analysis = Analysis(grammar.start, grammar.rules)
    weights = list(grammar.rules.values())
    rules = [
        [(weights[i], [s for s in analysis.rules[i][1] if s >= 0]) for i in own]
        for own in analysis.by_lhs
    ]
    values = [0.0] * len(rules)
    for group in components([[s for _, rhs in own for s in rhs] for own in rules]):
        if len(group) > _LARGEST_SYSTEM:
            raise LimitError(f"over {_LARGEST_SYSTEM:,} categories depend on one another")
        places = {member: place for place, member in enumerate(group)}
        for _ in range(60):
            slopes, gaps = np.zeros((len(group),) * 2), [-values[member] for member in group]
            for row, member in enumerate(group):
                for weight, rhs in rules[member]:
                    factors = [values[symbol] for symbol in rhs]
                    gaps[row] += weight * math.prod(factors)
                    for i in (i for i, symbol in enumerate(rhs) if symbol in places):
                        slopes[row, places[rhs[i]]] += weight * math.prod(
                            factors[:i] + factors[i + 1 :]
                        )
            if all(
                abs(gap) <= 1e-15 * values[member] for gap, member in zip(gaps, group, strict=True)
            ):
                break
            for member, step in zip(group, solved(slopes, gaps).tolist(), strict=True):
                values[member] += step
    return dict(zip(analysis.categories, values, strict=True))


def greibach(grammar: Weighted) -> Weighted:
    """From Chomsky normal form, by the left-corner transform: `rest(A, B)` is an A after its B."""
    grammar = trimmed(grammar)
    names = _Names(grammar)
    by_lhs: defaultdict[Nonterminal, list[tuple[Any, float]]] = defaultdict(list)
    for lhs, rhs, weight in grammar.triples():
        by_lhs[lhs].append((rhs, weight))
    rests: defaultdict[tuple[Any, Any], Nonterminal] = defaultdict(lambda: names.new("R"))
    corners = {lhs: [lhs] for lhs in by_lhs}
    for found in corners.values():
        for corner in found:
            firsts = dict.fromkeys(rhs[0] for rhs, _ in by_lhs[corner] if len(rhs) == 2)
            found += [first for first in firsts if first not in found]

    def after(top: Nonterminal, corner: Nonterminal) -> list[list[Nonterminal]]:
        return [[rests[top, corner]], *([[]] if corner == top else [])]

    def openings(top: Nonterminal) -> list[tuple[list[Any], float]]:
        words = [(b, rhs[0], p) for b in corners[top] for rhs, p in by_lhs[b] if len(rhs) == 1]
        return [([word, *rest], p) for corner, word, p in words for rest in after(top, corner)]

    opening = {top: openings(top) for top in corners}

    def rules() -> Iterable[tuple[Nonterminal, list[Any], float]]:
        for rhs, p in [
            *opening.get(grammar.start, []),
            *((r, p) for r, p in by_lhs[grammar.start] if not r),
        ]:
            yield grammar.start, list(rhs), p
        for top, found in corners.items():
            for parent, rhs, p in ((d, r, p) for d in found for r, p in by_lhs[d] if len(r) == 2):
                for (first, q), rest in product(opening[rhs[1]], after(top, parent)):
                    yield rests[top, rhs[0]], [*first, *rest], p * q

    result = trimmed(grammar.with_rules(rules()))
    if not result.probabilistic:
        return result
    mass = totals(result) | {result.start: 1.0}  # The start is on no right, and needs no scaling.
    return result.with_rules(
        (lhs, rhs, weight * math.prod(mass[symbol] for symbol in rhs[1:]) / (mass[lhs] or 1))
        for lhs, rhs, weight in result.triples()
    )
