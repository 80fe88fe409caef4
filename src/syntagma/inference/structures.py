"""Finite structures over numbered individuals, and the checked models that users get from them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product
from string import ascii_lowercase
from typing import Any

from syntagma import logic
from syntagma.core.errors import LimitError
from syntagma.inference.budget import Budget, GaveUp
from syntagma.inference.formulas import (
    AND,
    ATOM,
    EQUALS,
    EXISTS,
    IFF,
    IMP,
    NOT,
    OR,
    Formula,
    Symbol,
    Term,
    Writer,
    conjuncts,
    predicates,
)
from syntagma.inference.problem import Problem
from syntagma.sem.evaluate import Model, Valuation

LARGEST_TABLE = 100_000  # Rows of one function or predicate.

Row = tuple[Any, ...]  # A name, and then individuals.


class Structure:
    """What is not among the `facts` is false, and a function that has no value gives 0."""

    def __init__(self, size: int, values: dict[Row, int], facts: set[Row], budget: Budget) -> None:
        self.size, self.values, self.facts, self._budget = size, values, facts, budget

    def value(self, term: Term, bound: dict[str, int]) -> int:
        if type(term) is not tuple:
            return bound[term]
        if len(term) > 1:
            term = (term[0], *[self.value(each, bound) for each in term[1:]])
        return self.values.get(term, 0)

    def row(self, atom: Formula, bound: dict[str, int]) -> Row:
        return (atom[1], *[bound[t] if type(t) is str else self.value(t, bound) for t in atom[2]])

    def holds(self, formula: Formula, bound: dict[str, int]) -> bool:
        kind = formula[0]
        if kind == ATOM:
            self._budget.spend(1)
            row = self.row(formula, bound)
            return bool(row[1] == row[2]) if row[0] == EQUALS else row in self.facts
        if kind == NOT:
            return not self.holds(formula[1], bound)
        if kind in (AND, OR):
            decisive: bool = kind == OR
            for part in formula[1]:
                if self.holds(part, bound) == decisive:
                    return decisive
            return not decisive
        if kind == IMP:
            return not self.holds(formula[1][0], bound) or self.holds(formula[1][1], bound)
        if kind == IFF:
            return self.holds(formula[1][0], bound) == self.holds(formula[1][1], bound)
        is_found = next(self.witnesses(formula, bound), None) is not None
        return is_found if kind == EXISTS else not is_found

    def witnesses(self, formula: Formula, bound: dict[str, int]) -> Iterator[dict[str, int]]:
        """Yield `bound`, filled in each way that bears out an `exists` or refutes an `all`."""
        kind, variables, body, levels = formula
        tests: list[list[tuple[Formula, bool]]] = [[] for _ in range(len(variables) + 1)]
        for level, test in zip(levels, conjuncts(body, kind == EXISTS), strict=True):
            tests[level].append(test)
        self._budget.spend(1 + len(levels))
        level, holds = 0, self.holds
        while True:
            for part, wanted in tests[level]:
                if holds(part, bound) != wanted:
                    break
            else:
                if level < len(variables):
                    bound[variables[level]] = 0
                    level += 1
                    continue
                self._budget.spend(1)
                yield bound
            while level and bound[variables[level - 1]] == self.size - 1:
                level -= 1
            if not level:
                return
            bound[variables[level - 1]] += 1

    def thin_out(self, formulas: list[Formula]) -> None:
        """Drop facts that the formulas can do without, for as long as the budget lasts."""
        about: dict[str, list[Formula]] = defaultdict(list)
        for formula in formulas:
            for name in predicates(formula):
                about[name].append(formula)
        before = -1
        with suppress(GaveUp):
            while before != len(self.facts):
                before = len(self.facts)
                for fact in sorted(self.facts):
                    self.facts.remove(fact)
                    is_needed = True
                    try:
                        is_needed = not all(self.holds(each, {}) for each in about[fact[0]])
                    finally:
                        if is_needed:
                            self.facts.add(fact)

    def checked_model(self, problem: Problem) -> Model:
        """Return the structure as a model, once that has found every formula true."""
        names, individuals = _names(problem), self._individuals(problem)
        relations: dict[tuple[str, int], set[tuple[str, ...]]] = {}
        for name, *row in self.facts:
            relations.setdefault((name, len(row)), set()).add(tuple(individuals[i] for i in row))
        meanings: dict[str, Any] = {}
        for symbol, name in names.items():
            if symbol.is_predicate:
                relation = relations.get(symbol[:2], set())
                meanings[name] = relation if symbol.arity else bool(relation)
            else:
                meanings[name] = self._function(symbol, individuals)
        model = Model(set(individuals), Valuation(meanings))
        expressions = problem.expressions
        if any(symbol.name != name for symbol, name in names.items()):
            expressions = [*map(Writer(names.__getitem__).formula, problem.formulas)]
        try:
            if all(model.satisfy(each) is True for each in expressions):
                return model
        except LimitError as error:
            raise GaveUp("a model was found, but it is too large to check") from error
        raise GaveUp("the model that was found did not pass its check")

    def _function(self, symbol: Symbol, individuals: list[str]) -> object:
        table: dict[object, str] = {}
        for row in rows(self.size, symbol):
            key = tuple(individuals[i] for i in row[1:])
            table[key[0] if len(key) == 1 else key] = individuals[self.values.get(row, 0)]
        return table if symbol.arity else table[()]

    def _individuals(self, problem: Problem) -> list[str]:
        """Call them a, b, c and so on, but never let the constant `b` name the individual a."""
        own: dict[int, str] = {}
        for name, arity, is_predicate in problem.symbols:
            if len(name) == 1 and not arity and not is_predicate:
                own.setdefault(self.values.get((name,), 0), name)
        taken = {symbol.name for symbol in problem.symbols if not symbol.arity}
        letters = (letter for letter in ascii_lowercase if letter not in taken)
        spare = chain(letters, logic.fresh_names("a", taken))
        return [own.get(number) or next(spare) for number in range(self.size)]


def rows(size: int, symbol: Symbol) -> Iterator[Row]:
    if size**symbol.arity > LARGEST_TABLE:
        raise GaveUp(f"a model was found, but {symbol.name} has over {LARGEST_TABLE:,} rows in it")
    return product([symbol.name], *[range(size)] * symbol.arity)


def _names(problem: Problem) -> dict[Symbol, str]:
    """A model has one meaning for a name, so the symbols that share one become `P_1` and `P_2`."""
    uses, taken = Counter(symbol.name for symbol in problem.symbols), set(problem.names)
    names = {}
    for symbol in problem.symbols:
        name = symbol.name
        if uses[name] > 1:
            name = f"{name}_{symbol.arity}"
            while name in taken:
                name += "_"
            taken.add(name)
        names[symbol] = name
    return names
