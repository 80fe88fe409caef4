"""The lines of a tableau's branch, and the structure that its literals describe."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from syntagma.inference.budget import Budget, GaveUp
from syntagma.inference.clauses import HEAVIEST
from syntagma.inference.formulas import (
    ALL,
    AND,
    ATOM,
    EQUALS,
    EXISTS,
    IFF,
    IMP,
    NOT,
    OR,
    Formula,
    Term,
    predicates,
)
from syntagma.inference.structures import Row, Structure

MOST_GENERATIONS = 50
_SYMBOLS_PER_UNIT = 16  # Of work, which pays for hashing a term.

_RULES = {AND: "and", OR: "or", IMP: "implies", IFF: "iff", ALL: "all", EXISTS: "exists"}


@dataclass(eq=False, slots=True)
class Line:
    formula: Formula
    rule: str
    parents: tuple["Line", ...] = ()
    age: int = 0  # How many generations of new terms it rests on.
    values: tuple[Term, ...] = ()  # What its parent's variables became.
    uses: set[tuple[Term, ...]] = field(default_factory=set)  # Its children's, on this branch.
    predicates: set[str] | None = None  # Those of its formula, once they have been needed.


def signed(formula: Formula) -> tuple[Formula, bool]:
    return (formula[1], False) if formula[0] == NOT else (formula, True)


def rule_for(formula: Formula) -> str:
    inner, positive = signed(formula)
    return "not " * (not positive) + _RULES.get(inner[0], "not")


def alternatives(formula: Formula) -> list[list[Formula]]:
    """Return the branches that a connective makes, each as its new formulas."""
    inner, positive = signed(formula)
    kind, parts = inner
    if kind == NOT:
        return [[parts]]
    if kind in (AND, OR):
        parts = parts if positive else [(NOT, part) for part in parts]
        return [list(parts)] if (kind == AND) == positive else [[part] for part in parts]
    first, second = parts
    if kind == IMP:
        return [[(NOT, first)], [second]] if positive else [[first, (NOT, second)]]
    if positive:
        return [[first, second], [(NOT, first), (NOT, second)]]
    return [[first, (NOT, second)], [(NOT, first), second]]


class Candidate(Structure):
    """The structure with an individual for each class of equal terms, and only the stated facts.

    `clash` holds two literals that it cannot make true together, or one that denies `t = t`.
    `settled` holds lines that were found true, and whose predicates have gained no fact since.
    """

    def __init__(self, literals: list[Line], constants: list[Term], budget: Budget) -> None:
        super().__init__(0, {}, set(), budget)
        self._ages: dict[Term, int] = dict.fromkeys(constants, 0)
        self._sizes: dict[Term, int] = {}  # `f(x,x)` can double a term in each generation.
        self._equations: list[Line] = []
        for line in literals:
            atom, positive = signed(line.formula)
            for term in atom[2]:
                if term not in self._ages:
                    self._meet(term, line.age + 1)
            if positive and atom[1] == EQUALS:
                self._equations.append(line)
        if not self._ages:
            self._ages[(-1,)] = 0  # A domain is never empty.
        self._numbers = self._number_terms()
        budget.spend(len(self._numbers))
        self._stated: dict[Row, Line] = {}
        self._denied: dict[Row, Line] = {}
        self._watching: dict[str, list[Line]] = {}
        self.settled: set[Line] = set()
        self.clash: list[Line] = []
        self.length = 0  # How many literals it has read.
        self._read(literals)

    def follow(self, literals: list[Line]) -> bool:
        """Read the literals that a branch has gained. Refuse if they change the individuals."""
        for line in literals[self.length :]:
            atom, positive = signed(line.formula)
            if (positive and atom[1] == EQUALS) or not self._numbers.keys() >= {*atom[2]}:
                return False
        self._read(literals)
        return True

    def settle(self, line: Line) -> None:
        self.settled.add(line)
        if line.predicates is None:
            line.predicates = predicates(line.formula)
        for name in line.predicates:
            self._watching.setdefault(name, []).append(line)

    def _meet(self, term: Term, age: int) -> None:
        if age > MOST_GENERATIONS:
            raise GaveUp(f"a branch kept growing for {MOST_GENERATIONS} generations of terms")
        self._budget.spend(len(term))
        for each in term[1:]:
            if each not in self._ages:
                self._meet(each, age)
        self._ages[term] = age
        if len(term) > 1:
            self._sizes[term] = size = 1 + sum([self._sizes.get(each, 1) for each in term[1:]])
            if size > HEAVIEST:
                raise GaveUp(f"a term grew past {HEAVIEST:,} symbols")
            self._budget.spend(size // _SYMBOLS_PER_UNIT)

    def _number_terms(self) -> dict[Term, int]:
        classes = _congruence(self._ages, self._equations, self._budget)
        numbers: dict[Term, int] = {}
        by_class: dict[Term, int] = {}
        self.terms: list[Term] = []  # The oldest of each class.
        self.ages: list[int] = []
        for term, age in self._ages.items():
            numbers[term] = by_class.setdefault(classes.get(term, term), len(by_class))
            if len(by_class) > len(self.terms):
                self.terms.append(term)
                self.ages.append(age)
            self.values[term[0], *[numbers[each] for each in term[1:]]] = numbers[term]
        self.size = len(self.terms)
        return numbers

    def _read(self, literals: list[Line]) -> None:
        self._budget.spend(1 + len(literals) - self.length)
        for line in literals[self.length :]:
            atom, positive = signed(line.formula)
            row = (atom[1], *[self._numbers[term] for term in atom[2]])
            (self._stated if positive else self._denied).setdefault(row, line)
            if row[0] == EQUALS:
                if not positive and row[1] == row[2]:
                    self.clash = self.clash or [line]
            elif row in self._stated and row in self._denied:
                self.clash = self.clash or [self._stated[row], self._denied[row]]
            elif positive:
                self.facts.add(row)
                self.settled.difference_update(self._watching.pop(atom[1], ()))
        self.length = len(literals)

    def clash_and_its_equations(self) -> list[Line]:
        terms = [signed(line.formula)[0][2] for line in self.clash]
        pairs = terms if len(terms) == 1 else list(zip(*terms, strict=True))
        needed = self._equations
        for line in reversed(self._equations):
            fewer = [other for other in needed if other is not line]
            classes = _congruence(self._ages, fewer, self._budget)
            if all(classes.get(a, a) == classes.get(b, b) for a, b in pairs):
                needed = fewer
        return self.clash + needed

    def openings(self, formula: Formula, wanted: bool, bound: dict[str, int]) -> int:
        """Guess how many branches stay open if a formula is given the value that it now lacks."""
        kind = formula[0]
        if kind == NOT:
            return self.openings(formula[1], not wanted, bound)
        if kind == ATOM:
            return int(wanted and self.row(formula, bound) not in self._denied)
        if kind >= ALL:
            return 1 if (kind == ALL) == wanted else 2
        branches = alternatives(formula if wanted else (NOT, formula))
        total = 0
        for branch in branches:
            if len(branch) > 1:
                branch = [part for part in branch if not self.holds(part, bound)]
            total += min([self.openings(part, True, bound) for part in branch])
        return total


def _congruence(terms: Iterable[Term], equations: list[Line], budget: Budget) -> dict[Term, Term]:
    """Map terms to the leaders of their classes. Equal arguments give equal values."""
    leaders: dict[Term, Term] = {}

    def leader(term: Term) -> Term:
        while term in leaders:
            above = leaders[term]
            leaders[term] = leaders.get(above, above)
            term = above
        return term

    pairs = [line.formula[2] for line in equations]
    while pairs:
        budget.spend(len(pairs))
        for first, second in pairs:
            if (first := leader(first)) != (second := leader(second)):
                leaders[first] = second
        seen: dict[Term, Term] = {}
        pairs = []
        for term in terms:
            if len(term) > 1:
                budget.spend(len(term))
                twin = seen.setdefault((term[0], *map(leader, term[1:])), term)
                if leader(twin) != leader(term):
                    pairs.append((term, twin))
    return {term: leader(term) for term in list(leaders)}
