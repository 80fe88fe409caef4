"""Clauses as the resolution prover keeps them, and subsumption."""

from collections.abc import Iterable, Iterator
from typing import Any

from syntagma.inference.budget import Budget
from syntagma.inference.formulas import EQUALS, Term
from syntagma.inference.unification import Bindings, apart, greater, match

Literal = tuple[bool, Term]

DEEPEST_TERM = 120
HEAVIEST = 20_000  # Symbols in one clause.


class TooLarge(Exception):
    """A clause is past the limits. The search goes on without it, and so is not complete."""


class Clause:
    """The literals under the bindings, less repeats, with their variables numbered from 0.

    The variables of the second of its `parents` are negative in its `bindings`.
    """

    def __init__(
        self,
        literals: Iterable[Literal],
        rule: str,
        parents: tuple["Clause", ...] = (),
        bindings: Bindings | None = None,
        source: int = -1,
    ) -> None:
        self.rule, self.parents, self.bindings, self.source = rule, parents, bindings or {}, source
        self.weight, self.is_active = 0, False
        self.variables: dict[int, int] = {}
        self.features: set[Any] = set()  # A clause has all those of any clause that subsumes it.
        self.literals = tuple({(sign, self._built(atom, 0)): None for sign, atom in literals})
        self.features.update([(sign, atom[0]) for sign, atom in self.literals])
        self.eligible: list[int] = []
        self.renamed = self.literals

    def _built(self, term: Term, depth: int) -> Term:
        self.weight += 1
        while type(term) is int:
            if term not in self.bindings:
                return self.variables.setdefault(term, len(self.variables))
            term = self.bindings[term]
        if depth:
            self.features.add(term[0])
        if len(term) == 1:
            return term
        if depth > DEEPEST_TERM or self.weight > HEAVIEST:
            raise TooLarge
        return (term[0], *[self._built(each, depth + 1) for each in term[1:]])

    def is_tautology(self) -> bool:
        denied = {atom for sign, atom in self.literals if not sign}
        return any(
            sign and (atom in denied or (atom[0] == EQUALS and atom[1] == atom[2]))
            for sign, atom in self.literals
        )

    def activate(self, budget: Budget) -> None:
        """Pick the literals that inferences may use: the greatest, or else one negative one."""
        self.is_active = True
        if self.variables:
            self.renamed = tuple([(sign, apart(atom)) for sign, atom in self.literals])
        greatest: list[int] = []
        for i, (_, atom) in enumerate(self.literals):
            budget.spend(2 * len(greatest))
            if not any(_dominates(self.literals[j][1], atom) for j in greatest):
                greatest = [j for j in greatest if not _dominates(atom, self.literals[j][1])] + [i]
        negative = [i for i in greatest if not self.literals[i][0]]
        if not negative and len(greatest) > 1:
            negative = [i for i, (sign, _) in enumerate(self.literals) if not sign]
        self.eligible = negative[:1] or greatest

    def subsumes(self, other: "Clause", budget: Budget) -> bool:
        """Say whether one substitution turns each literal into a different one of the other's."""
        if len(self.literals) > len(other.literals) or not self.features <= other.features:
            return False
        stack: list[tuple[Bindings, tuple[int, ...]]] = [({}, ())]
        while stack:
            bindings, taken = stack.pop()
            if len(taken) == len(self.literals):
                return True
            sign, pattern = self.literals[len(taken)]
            budget.spend(1 + len(other.literals) // 2)
            for i, (other_sign, atom) in enumerate(other.literals):
                if sign == other_sign and atom[0] == pattern[0] and i not in taken:
                    for way in both_ways(atom):
                        if match(pattern, way, extended := dict(bindings)):
                            stack.append((extended, (*taken, i)))
        return False


def both_ways(atom: Term) -> tuple[Term, ...]:
    return (atom, (EQUALS, atom[2], atom[1])) if atom[0] == EQUALS else (atom,)


def _dominates(first: Term, second: Term) -> bool:
    """An equation is as great as its greater side."""
    ours, theirs = (atom[1:] if atom[0] == EQUALS else (atom,) for atom in (first, second))
    return any(all(greater(a, b) for b in theirs) for a in ours)


def places(term: Term, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], Term]]:
    """Yield what lies inside a term, but for variables, each with the way to it."""
    for i, each in enumerate(term[1:], 1):
        if type(each) is tuple:
            yield (*path, i), each
            yield from places(each, (*path, i))


def replaced(term: Term, path: tuple[int, ...], new: Term) -> Term:
    if not path:
        return new
    i = path[0]
    return (*term[:i], replaced(term[i], path[1:], new), *term[i + 1 :])


def without(literals: tuple[Literal, ...], index: int) -> tuple[Literal, ...]:
    return literals[:index] + literals[index + 1 :]
