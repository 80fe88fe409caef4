"""The tableau prover."""

from collections.abc import Sequence

from syntagma import logic
from syntagma.inference.branches import Line, signed
from syntagma.inference.budget import Budget, GaveUp, OutOfTime
from syntagma.inference.formulas import Symbol, Writer
from syntagma.inference.problem import Problem
from syntagma.inference.proofs import Parents, Tableau, TableauStep, Unifier
from syntagma.inference.prover import Prover
from syntagma.inference.tableau_search import Node, Search
from syntagma.inference.verdicts import INVALID, Verdict
from syntagma.sem.evaluate import Model

# Each attempt has a largest domain, or 0 for none, and a share of the limit. A branch may grow for
# ever although a small model exists, so those are tried before most of the work is spent.
_Attempts = Sequence[tuple[int, float]]
_ATTEMPTS = [(0, 0.005), (1, 0.01), (2, 0.02), (0, 0.05), (3, 0.05), (0, 0.75), (4, 0.115)]


class TableauProver(Prover):
    """Tries to make the assumptions true and the goal false, case by case.

    >>> TableauProver().prove("Q", ["P", "P -> Q"])
    True
    >>> print(TableauProver().decide("P", ["Q", "P -> Q"]).explain())
    invalid
    Countermodel:
      domain = {a}
      Q = True
      P = False
    """

    method = "tableau"
    _attempts: _Attempts = _ATTEMPTS

    def _proves(self, problem: Problem, budget: Budget) -> bool:
        return _finished(problem, budget, self._attempts)[0].model is None

    def _decide(self, problem: Problem, budget: Budget) -> Verdict:
        search, root = _finished(problem, budget, self._attempts)
        steps = _numbered(root, problem)
        if search.model is None:
            shown = set(root.lines)
            used = [i for i, line in enumerate(search.inputs) if line in shown]
            return self._valid(problem, used, steps=steps)
        model = search.model.checked_model(problem)
        return Verdict(status=INVALID, method=self.method, model=model, steps=steps)


class BriefTableau(TableauProver):
    """For a small limit, which is better spent on one search than shared among many."""

    _attempts = ((0, 0.9), (1, 0.1))


def small_model(problem: Problem, budget: Budget) -> Model | None:
    """Return a checked model, if a tableau finds one."""
    try:
        found = _finished(problem, budget, _ATTEMPTS)[0].model
        return None if found is None else found.checked_model(problem)
    except GaveUp:
        return None


def _finished(problem: Problem, budget: Budget, attempts: _Attempts) -> tuple[Search, Node]:
    unbounded = Search(problem, budget)
    for size, share in attempts:
        budget.allow(share)
        search = Search(problem, budget, size) if size else unbounded
        try:
            root = search.run()
        except OutOfTime:
            raise
        except GaveUp:
            continue
        if search.model is not None or not size:
            return search, root
    raise budget.exhausted()


def _numbered(root: Node, problem: Problem) -> Tableau:
    spare = logic.fresh_names("c", problem.names)
    new_constants: dict[object, str] = {}

    def name(symbol: Symbol) -> str:
        if type(symbol.name) is not str and symbol.name not in new_constants:
            new_constants[symbol.name] = next(spare)
        return new_constants.get(symbol.name, symbol.name)

    writer = Writer(name)
    numbers: dict[Line, int] = {}
    steps, stack = Tableau(TableauStep._fields), [(root, 0)]
    while stack:
        node, above = stack.pop()
        for line in node.lines:
            numbers[line] = number = len(steps) + 1
            variables = signed(line.parents[0].formula)[0][1] if line.values else ()
            unifier = Unifier(zip(variables, map(writer.term, line.values), strict=True))
            parents = Parents(sorted(numbers[parent] for parent in line.parents))
            formula = writer.formula(line.formula)
            steps.append(TableauStep(number, formula, line.rule, parents, unifier, above))
            above = number
        stack += [(child, above) for child in reversed(node.children)]
    return steps
