"""The search for a closed tableau, with Smullyan's rules and ground terms.

Two things keep it short. A formula is expanded only if it is false in the structure that the
branch's literals describe, so a branch on which none is false is open, and has a model. And when a
branch closes without using the last split, that split is dropped, with its other branches.
"""

from dataclasses import dataclass, field
from itertools import count, filterfalse

from syntagma.inference.branches import Candidate, Line, alternatives, rule_for, signed
from syntagma.inference.budget import Budget
from syntagma.inference.formulas import (
    ALL,
    AND,
    ATOM,
    EQUALS,
    FALSITY,
    IFF,
    NOT,
    OR,
    Formula,
    Term,
    has_quantifier,
    instance,
    quantified,
)
from syntagma.inference.problem import Problem

CLOSED, BY_EQUALITY, _BOUND = "closed", "closed by equality", "small domain"
_LINES_PER_UNIT = 32  # Of work, which pays for passing over settled lines.
_PATIENCE = 2
_YOUNG = 2  # An instance may only seem to close a branch, so old ones must wait their turn.


@dataclass(slots=True)
class Node:
    """A run of lines, and the branches below it."""

    lines: list[Line]
    children: list["Node"] = field(default_factory=list)


@dataclass(slots=True)
class _Split:
    source: Line
    branches: list[list[Formula]]
    start: int  # The number of lines above it.
    closed: list[Node] = field(default_factory=list)
    needs: set[Line] = field(default_factory=set)  # The lines above it that those rest on.


class Search:
    """With a `size`, it looks only for models of at most that many individuals."""

    def __init__(self, problem: Problem, budget: Budget, size: int = 0) -> None:
        self._budget = budget
        self._lines: list[Line] = []
        self._first: dict[Formula, Line] = {}
        self._literals: list[Line] = []
        self._waiting: list[Line] = []  # Quantifiers, and connectives that split the branch.
        self._splits: list[_Split] = []
        self._sorted = 0  # How many lines have been looked at.
        self._new_constants = zip(count())  # A constant of ours has a number for its name.
        self._constants: list[Term] = [(name,) for name, *rest in problem.symbols if not any(rest)]
        self.inputs = [Line(each, problem.rule(i)) for i, each in enumerate(problem.formulas)]
        self._lines += self.inputs
        if size:
            everyone = [next(self._new_constants) for _ in range(size)]
            variable = next(name for n in count() if (name := f"x{n or ''}") not in problem.names)
            is_one = (OR, tuple((ATOM, EQUALS, (variable, each)) for each in everyone))
            self._lines.append(Line(quantified(ALL, (variable,), is_one), _BOUND))
            self._constants[:0] = everyone
        self._candidate: Candidate | None = None  # For the first literals of the branch.
        self.model: Candidate | None = None

    def run(self) -> Node:
        """Return a closed tableau or, having set `model`, one with an open branch.

        If the budget runs out, another call goes on from there.
        """
        while True:
            closure = self._expand_in_line()
            if closure is None:
                if not (self._candidate and self._candidate.follow(self._literals)):
                    self._candidate = Candidate(self._literals, self._constants, self._budget)
                candidate = self._candidate
                if candidate.clash:
                    closure = Line(FALSITY, BY_EQUALITY, (*candidate.clash_and_its_equations(),))
                elif choice := self._choose(candidate):
                    self._expand(*choice)
                    continue
                else:
                    self.model = candidate
                    return self._so_far()
            if closed := self._back_up(closure):
                return closed

    def _expand_in_line(self) -> Line | None:
        """Apply the rules that leave no choice. Return the line that closes the branch, if any."""
        lines, first = self._lines, self._first
        while self._sorted < len(lines):
            self._budget.spend(3)
            line = lines[self._sorted]
            self._sorted += 1
            formula = line.formula
            if first.setdefault(formula, line) is not line:
                continue
            inner, positive = signed(formula)
            if opposite := first.get((NOT, formula)) or (not positive and first.get(inner)):
                return Line(FALSITY, CLOSED, (opposite, line))
            kind = inner[0]
            if kind == ATOM:
                self._literals.append(line)
            elif kind >= IFF or len(branches := alternatives(formula)) > 1:
                self._waiting.append(line)
            elif not branches:
                return Line(FALSITY, CLOSED, (line,))
            else:
                rule = rule_for(formula)
                lines += [Line(part, rule, (line,), line.age) for part in branches[0]]
        return None

    def _choose(self, candidate: Candidate) -> tuple[Line, tuple[Term, ...], int] | None:
        """Pick the false formula that opens fewest branches. Adding its age keeps this fair."""
        best, choice = float("inf"), None
        idle: Line | None = None
        self._budget.spend(len(self._waiting) // _LINES_PER_UNIT)
        for line in filterfalse(candidate.settled.__contains__, reversed(self._waiting)):
            inner, positive = signed(line.formula)
            if inner[0] < ALL or (inner[0] == ALL) != positive:
                if line.uses:
                    continue
                if candidate.holds(inner, {}) == positive:
                    if not has_quantifier(inner):
                        candidate.settle(line)
                    elif idle is None or line.age < idle.age:
                        idle = line
                    continue
                openings = 1 if inner[0] >= ALL else candidate.openings(inner, positive, {})
                if not openings:
                    return line, (), line.age
                if openings + line.age < best:
                    best, choice = openings + line.age, (line, (), line.age)
                continue
            bound = None
            for bound in candidate.witnesses(inner, {}):
                values = tuple([candidate.terms[bound[name]] for name in inner[1]])
                if values in line.uses:
                    continue
                age = max(line.age, *[candidate.ages[bound[name]] for name in inner[1]])
                openings = candidate.openings(inner[2], positive, bound)
                if not openings and age <= _YOUNG:
                    return line, values, age
                score = -1 if line.rule == _BOUND else openings + age
                if score < best:
                    best, choice = score, (line, values, age)
            if bound is None:
                candidate.settle(line)
        # A formula may be true at every stage of an endless branch, and yet false in its limit.
        if choice and idle and idle.age + _PATIENCE < best:
            return idle, (), idle.age
        return choice

    def _expand(self, line: Line, values: tuple[Term, ...], age: int) -> None:
        inner, positive = signed(line.formula)
        if inner[0] >= ALL:
            values = values or tuple([next(self._new_constants) for _ in inner[1]])
            body = instance(inner[2], dict(zip(inner[1], values, strict=True)))
            line.uses.add(values)
            formula = body if positive else (NOT, body)
            child = Line(formula, rule_for(line.formula), (line,), age, values)
            self._lines.append(child)
            is_universal = (inner[0] == ALL) == positive
            if not is_universal or formula in self._first or not _splits(formula):
                return
            self._first[formula] = line = child  # It is the split that made this instance the best.
            self._waiting.append(child)
            self._sorted += 1
        self._splits.append(_Split(line, alternatives(line.formula), len(self._lines)))
        self._enter(self._splits[-1])

    def _enter(self, split: _Split) -> None:
        split.source.uses.add(())
        self._lines += _heads(split, split.branches[len(split.closed)])

    def _back_up(self, closure: Line) -> Node | None:
        """Go on to the next branch that needs closing. If there is none, return the tableau."""
        node, needs = Node([closure]), set(closure.parents)
        while self._splits:
            split = self._splits[-1]
            below = self._cut(split.start)
            heads = below[: len(split.branches[len(split.closed)])]
            node.lines[:0] = _needed(below[len(heads) :], needs)
            if not needs.isdisjoint(heads):
                node.lines[:0] = heads
                split.closed.append(node)
                split.needs |= needs.difference(heads)
                if len(split.closed) < len(split.branches):
                    self._enter(split)
                    return None
                node, needs = Node([], split.closed), split.needs | {split.source}
            self._splits.pop()
        node.lines[:0] = _needed(self._lines, needs)
        return node

    def _cut(self, start: int) -> list[Line]:
        """Take the lines from `start` on off the branch, and return them."""
        below = self._lines[start:]
        del self._lines[start:]
        self._sorted = start
        for line in reversed(below):
            line.parents[0].uses.discard(line.values)
            if self._first.get(line.formula) is line:
                del self._first[line.formula]
                for kept in (self._literals, self._waiting):
                    if kept and kept[-1] is line:
                        kept.pop()
        if self._candidate and self._candidate.length > len(self._literals):
            self._candidate = None
        return below

    def _so_far(self) -> Node:
        node, end = Node([Line((AND, ()), "open")]), len(self._lines)
        for split in reversed(self._splits):
            node.lines[:0] = self._lines[split.start : end]
            untried = split.branches[len(split.closed) + 1 :]
            others = [Node(_heads(split, branch)) for branch in untried]
            node, end = Node([], [*split.closed, node, *others]), split.start
        node.lines[:0] = self._lines[:end]
        return node


def _splits(formula: Formula) -> bool:
    return NOT < signed(formula)[0][0] < ALL and len(alternatives(formula)) > 1


def _heads(split: _Split, branch: list[Formula]) -> list[Line]:
    source = split.source
    return [Line(part, rule_for(source.formula), (source,), source.age) for part in branch]


def _needed(lines: list[Line], needs: set[Line]) -> list[Line]:
    """Return the lines that are in `needs`, and put their parents there in their place."""
    kept = []
    for line in reversed(lines):
        if line in needs:
            needs.remove(line)
            needs.update(line.parents)
            kept.append(line)
    return kept[::-1]
