"""The resolution prover."""

from dataclasses import replace
from functools import partial

from syntagma import logic
from syntagma.core.errors import LimitError
from syntagma.core.rows import Rows
from syntagma.inference.budget import Budget, GaveUp
from syntagma.inference.clauses import DEEPEST_TERM, HEAVIEST, Clause, TooLarge
from syntagma.inference.formulas import EQUALS, Term, Writer
from syntagma.inference.problem import Problem
from syntagma.inference.proofs import Parents, Step, Unifier
from syntagma.inference.prover import Prover
from syntagma.inference.saturation import Saturation
from syntagma.inference.tableau import small_model
from syntagma.inference.unification import resolved
from syntagma.inference.verdicts import INVALID, Verdict
from syntagma.logic import Expression, normal_forms


class ResolutionProver(Prover):
    """Turns the assumptions and the goal's denial into clauses, and derives the empty clause.

    >>> ResolutionProver().prove("mortal(sam)", ["all x.(man(x) -> mortal(x))", "man(sam)"])
    True
    """

    method = "resolution"

    def _proves(self, problem: Problem, budget: Budget) -> bool:
        return Saturation(budget).refutation(_clauses(problem)) is not None

    def _decide(self, problem: Problem, budget: Budget) -> Verdict:
        saturation = Saturation(budget)
        try:
            empty = saturation.refutation(_clauses(problem))
        except GaveUp:
            if (model := small_model(problem, budget)) is None:
                raise
            return Verdict(status=INVALID, method=self.method, model=model)
        if empty is not None:
            proof = _with_ancestors([empty])
            used = [clause.source for clause in proof if not clause.parents]
            return self._valid(problem, used, steps=_numbered(proof, problem))
        steps = _numbered(_with_ancestors(saturation.kept), problem)
        verdict = Verdict(status=INVALID, method=self.method, steps=steps)
        if (model := small_model(problem, budget)) is None:
            return replace(verdict, reason="nothing new follows, though no finite model was found")
        return replace(verdict, model=model)


def _clauses(problem: Problem) -> list[Clause]:
    def encoded(term: Expression, variables: dict[str, int]) -> Term:
        if isinstance(term, logic.VariableExpression):
            return variables.get(term.name, (term.name,))
        if isinstance(term, logic.EqualityExpression):
            return (EQUALS, *[encoded(part, variables) for part in term.parts])
        return (*encoded(term.parts[0], {}), *[encoded(part, variables) for part in term.parts[1:]])

    found = []
    try:
        for literals, names, source in normal_forms.clauses(problem.expressions):
            variables = {name: number for number, name in enumerate(names)}
            own = [(positive, encoded(atom, variables)) for positive, atom in literals]
            found.append(Clause(own, problem.rule(source), source=source))
    except TooLarge:
        raise GaveUp(f"a clause is past {DEEPEST_TERM} levels or {HEAVIEST:,} symbols") from None
    except LimitError as error:
        raise GaveUp(error.cause) from error
    return found


def _with_ancestors(clauses: list[Clause]) -> list[Clause]:
    """Return the input's clauses first, and each of the others after its parents."""
    ordered: dict[Clause, None] = {}
    stack = clauses[::-1]
    while stack:
        if missing := [parent for parent in stack[-1].parents if parent not in ordered]:
            stack += missing
        else:
            ordered[stack.pop()] = None
    return sorted(ordered, key=lambda clause: (bool(clause.parents), clause.source))


def _numbered(clauses: list[Clause], problem: Problem) -> Rows[Step]:
    numbers = {clause: number for number, clause in enumerate(clauses, 1)}
    taken = {symbol.name for symbol in problem.symbols}

    def name(owners: Parents, variable: int) -> str:
        """A clause that is resolved with itself has primes on its second copy."""
        is_second = variable < 0
        turn, letter = divmod(~variable if is_second else variable, 6)
        text = f"{'xyzuvw'[letter]}{owners[is_second]}{f'_{turn}' if turn else ''}"
        while text in taken:
            text += "_"
        return text + "'" * (is_second and owners[0] == owners[1])

    steps: Rows[Step] = Rows(Step._fields, right=[0])
    for clause, number in numbers.items():
        writer = Writer(lambda symbol: symbol.name, partial(name, Parents([number])))
        atoms = [(sign, writer.term(atom)) for sign, atom in clause.literals]
        formula = logic.disjunction([atom if sign else -atom for sign, atom in atoms])
        parents = Parents(numbers[parent] for parent in clause.parents)
        writer = Writer(lambda symbol: symbol.name, partial(name, parents))
        values = {name(parents, x): resolved(x, clause.bindings) for x in clause.bindings}
        unifier = Unifier((x, writer.term(values[x])) for x in sorted(values))
        steps.append(Step(number, formula, clause.rule, Parents(sorted(parents)), unifier))
    return steps
