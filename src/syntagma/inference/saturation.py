"""The given-clause loop: ordered resolution with selection, factoring and paramodulation.

These restrictions lose no refutation (Bachmair and Ganzinger), so a set of clauses from which
nothing new follows has a model.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any

from syntagma.inference.budget import Budget, GaveUp
from syntagma.inference.clauses import (
    DEEPEST_TERM,
    HEAVIEST,
    Clause,
    Literal,
    TooLarge,
    both_ways,
    places,
    replaced,
    without,
)
from syntagma.inference.formulas import EQUALS, Term
from syntagma.inference.unification import Bindings, greater, match, resolved, unify

_OLDEST_EVERY = 5  # The other turns go to the lightest clause.

_Inference = tuple[Iterable[Literal], str, tuple[Clause, ...], Bindings]


class Saturation:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.kept: list[Clause] = []
        self._seen: set[frozenset[Literal]] = set()
        self._waiting: set[Clause] = set()
        self._lightest: list[tuple[int, int, Clause]] = []
        self._oldest: deque[Clause] = deque()
        self._lost_a_clause = self._has_equality = False
        # Active clauses, by sign and predicate, by every feature, and by their rarest feature.
        self._eligible: dict[tuple[bool, str], list[tuple[Clause, int]]] = defaultdict(list)
        self._having: dict[Any, list[Clause]] = defaultdict(list)
        self._keyed: dict[Any, list[Clause]] = defaultdict(list)

    def refutation(self, clauses: list[Clause]) -> Clause | None:
        """Return the empty clause, or None if it cannot be derived."""
        self._has_equality = any((True, EQUALS) in clause.features for clause in clauses)
        for clause in clauses:
            self._offer(clause)
        for turn in count(1):
            if not self._waiting:
                break
            given = self._next(turn)
            if not given.literals:
                return given
            if self._is_subsumed(given):
                continue
            try:
                given = self._simplified(given)
                if not given.literals:
                    return given
                if given.is_tautology() or not self._activate(given):
                    continue
                for inference in self._inferences(given):
                    if new := self._conclusion(inference):
                        if not new.literals:
                            return new
                        self._offer(new)
            except (TooLarge, RecursionError):  # A unifier may be far deeper than any clause.
                self._lost_a_clause = True
        if self._lost_a_clause:
            raise GaveUp(f"a clause grew past {DEEPEST_TERM} levels or {HEAVIEST:,} symbols")
        return None

    def _conclusion(self, inference: _Inference) -> Clause | None:
        try:
            clause = Clause(*inference)
        except TooLarge:
            self._budget.spend(HEAVIEST)
            self._lost_a_clause = True
            return None
        self._budget.spend(8 + clause.weight)
        return clause

    def _offer(self, clause: Clause) -> None:
        literals = frozenset(clause.literals)
        if literals not in self._seen and not clause.is_tautology():
            self._seen.add(literals)
            self._waiting.add(clause)
            self._oldest.append(clause)
            heappush(self._lightest, (clause.weight, len(self._seen), clause))

    def _next(self, turn: int) -> Clause:
        while True:
            clause = heappop(self._lightest)[2] if turn % _OLDEST_EVERY else self._oldest.popleft()
            if clause in self._waiting:
                self._waiting.remove(clause)
                return clause

    def _within(self, features: Iterable[Any]) -> list[Clause]:
        found = [c for each in features for c in self._keyed.get(each, ()) if c.is_active]
        self._budget.spend(1 + len(found) // 8)
        return found

    def _is_subsumed(self, clause: Clause) -> bool:
        return any(other.subsumes(clause, self._budget) for other in self._within(clause.features))

    def _simplified(self, clause: Clause) -> Clause:
        """Cut out the literals that unit clauses deny, and rewrite by unit equations."""
        while inference := next(self._simplifications(clause), None):
            clause = Clause(*inference)
            self._budget.spend(8 + clause.weight)
        return clause

    def _simplifications(self, clause: Clause) -> Iterator[_Inference]:
        for i, (sign, atom) in enumerate(clause.literals):
            for unit, j in self._eligible.get((not sign, atom[0]), ()):
                if len(unit.literals) == 1 and unit.is_active:
                    self._budget.spend(1)
                    bindings: Bindings = {}
                    if match(unit.renamed[j][1], atom, bindings):
                        yield without(clause.literals, i), "resolve", (clause, unit), bindings
        for unit, _ in self._eligible.get((True, EQUALS), ()):
            if len(unit.literals) == 1 and unit.is_active:
                yield from self._rewritings(clause, unit)

    def _rewritings(self, clause: Clause, unit: Clause) -> Iterator[_Inference]:
        for _, left, right in both_ways(unit.renamed[0][1]):
            if type(left) is int or left[0] not in clause.features:
                continue
            self._budget.spend(clause.weight)
            for i, (sign, atom) in enumerate(clause.literals):
                for path, term in places(atom):
                    # A whole side of an equation is left to paramodulation, to stay complete.
                    is_side = sign and atom[0] == EQUALS and len(path) == 1
                    bindings: Bindings = {}
                    if is_side or not match(left, term, bindings):
                        continue
                    if greater(term, resolved(right, bindings)):
                        literals = list(clause.literals)
                        literals[i] = sign, replaced(atom, path, right)
                        yield literals, "paramodulate", (clause, unit), bindings

    def _activate(self, given: Clause) -> bool:
        if given.rule in ("resolve", "paramodulate") and self._is_subsumed(given):
            return False
        rarest = min(given.features, key=lambda each: (len(self._having[each]), str(each)))
        self._budget.spend(10 + given.weight + len(self._having[rarest]) // 8)
        for other in self._having[rarest]:
            if other.is_active and given.subsumes(other, self._budget):
                other.is_active = False
        given.activate(self._budget)
        self.kept.append(given)
        self._keyed[rarest].append(given)
        for feature in given.features:
            self._having[feature].append(given)
        for i in given.eligible:
            sign, atom = given.literals[i]
            self._eligible[sign, atom[0]].append((given, i))
        return True

    def _inferences(self, given: Clause) -> Iterator[_Inference]:
        literals = given.literals
        for i in given.eligible:
            sign, atom = literals[i]
            rest = without(literals, i)
            partners = self._eligible.get((not sign, atom[0]), ())
            self._budget.spend(len(partners) + len(rest))
            for other, j in partners:
                if other.is_active and (bindings := unify(atom, other.renamed[j][1])) is not None:
                    yield rest + without(other.renamed, j), "resolve", (given, other), bindings
            if sign and given.variables:
                for twin in (way for positive, each in rest if positive for way in both_ways(each)):
                    if (bindings := unify(atom, twin)) is not None:
                        yield rest, "factor", (given,), bindings
            if not sign and atom[0] == EQUALS and (bindings := unify(*atom[1:])) is not None:
                yield rest, "reflexivity", (given,), bindings
        if self._has_equality:
            yield from self._paramodulations(given)

    def _paramodulations(self, given: Clause) -> Iterator[_Inference]:
        for source, j in self._eligible.get((True, EQUALS), ()):
            if source.is_active:
                yield from self._replacements(given, source, j)
            if source is given:
                for target in self.kept[:-1]:
                    if target.is_active:
                        yield from self._replacements(target, given, j)

    def _replacements(self, target: Clause, source: Clause, j: int) -> Iterator[_Inference]:
        """Put one side of an equation for the other, but never a greater term for a smaller."""
        self._budget.spend(1)
        for _, left, right in both_ways(source.renamed[j][1]):
            if type(left) is tuple and left[0] not in target.features:
                continue
            self._budget.spend(target.weight)
            for i in target.eligible:
                sign, atom = target.literals[i]
                for path, term in places(atom):
                    bindings = unify(left, term)
                    if bindings is not None and not _rises(left, right, bindings):
                        literals = list(target.literals + without(source.renamed, j))
                        literals[i] = sign, replaced(atom, path, right)
                        yield literals, "paramodulate", (target, source), bindings


def _rises(left: Term, right: Term, bindings: Bindings) -> bool:
    _, left, right = Clause([(True, (EQUALS, left, right))], "", (), bindings).literals[0][1]
    return bool(left == right) or greater(right, left)
