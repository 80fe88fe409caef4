"""Proofs and finite models from Z3."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

from syntagma.core.checks import require
from syntagma.inference.budget import Budget, GaveUp
from syntagma.inference.formulas import ALL, AND, ATOM, EQUALS, IFF, IMP, NOT, OR, Formula, Term
from syntagma.inference.problem import Problem
from syntagma.inference.prover import Prover
from syntagma.inference.structures import Structure, rows
from syntagma.inference.tableau import small_model
from syntagma.inference.verdicts import INVALID, Verdict

_OPERATORS = {AND: "and true", OR: "or false", IMP: "=>", IFF: "="}
_LARGEST_SETTING = 2**32 - 1
_MOST_ROWS = 2000  # A larger model is slow to read from Z3, so a tableau is asked first.
_MOST_TRIED = 30  # Assumptions of a core.
_BRIEF = 0.02  # A share of our limit, as Z3's `rlimit`.
# The share for a proof, whether Z3 matches patterns, and the sizes of domain to try with the same.
# Matching is its usual way with quantifiers, but can loop, and stops short on long chains of rules.
_ROUNDS = [
    (_BRIEF, True, range(1, 5)),
    (0.06, False, range(1, 5)),
    (0.3, True, range(1, 13)),
    (0.3, False, range(0)),
]


class Z3Prover(Prover):
    """Asks Z3 for a proof and, in turn with that, for models of growing size."""

    method = "z3"

    def _decide(self, problem: Problem, budget: Budget) -> Verdict:
        require("logic", "z3")
        session = _Session(problem, budget)
        everything = list(range(len(problem.formulas)))
        too_small: set[int] = set()
        for share, matches_patterns, sizes in _ROUNDS:
            session.matches_patterns = matches_patterns
            answer, found = session.check(everything, share)
            if answer == "unsat":
                core = session.smallest_core(found) if share == _BRIEF else found
                return self._valid(problem, core)
            largest = session.size_of(found) if answer == "sat" else None
            for size in (each for each in sizes if each not in too_small):
                if largest is not None and size >= largest:
                    break
                bounded, smaller = session.check(everything, share, size)
                if bounded == "sat":
                    return self._invalid(problem, session.structure(smaller), budget)
                if bounded != "unsat":
                    break
                too_small.add(size)
            if largest is not None:
                is_large = sum(largest**each.arity for each in problem.symbols) > _MOST_ROWS
                if is_large and (model := small_model(problem, budget)) is not None:
                    return Verdict(status=INVALID, method="tableau", model=model)
                return self._invalid(problem, session.structure(found), budget)
        raise budget.exhausted()

    def _invalid(self, problem: Problem, structure: Structure, budget: Budget) -> Verdict:
        budget.allow(0.05)
        structure.thin_out(problem.formulas)
        return Verdict(status=INVALID, method=self.method, model=structure.checked_model(problem))


class _Session:
    """One problem in a context of its own. Z3 sees numbers, and never a user's names."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        import z3

        self._z3, self._context, self._budget = z3, z3.Context(), budget
        self._problem = problem
        self.matches_patterns = True
        self._sort = z3.DeclareSort("U", self._context)
        truth = z3.BoolSort(self._context)
        self._codes: dict[Any, str] = {each: f"s{i}" for i, each in enumerate(problem.symbols)}
        self._declared = {
            code: z3.Function(code, *[self._sort] * arity, truth if is_predicate else self._sort)
            for (_, arity, is_predicate), code in self._codes.items()
        }
        self._formulas = self._parsed([self._formula(each) for each in problem.formulas])
        self._switches = [z3.Bool(f"a{i}", self._context) for i in range(len(problem.formulas))]

    def _parsed(self, formulas: list[str], declarations: str = "") -> Any:
        text = declarations + "".join(f"(assert {each})" for each in formulas)
        sorts = {"U": self._sort}
        return self._z3.parse_smt2_string(text, sorts, self._declared, self._context)

    def _term(self, term: Term, is_predicate: bool = False) -> str:
        if type(term) is not tuple:
            return self._codes.setdefault(term, f"v{len(self._codes)}")
        code = "=" if term[0] == EQUALS else self._codes[term[0], len(term) - 1, is_predicate]
        return f"({code} {' '.join(map(self._term, term[1:]))})" if len(term) > 1 else code

    def _formula(self, formula: Formula) -> str:
        kind = formula[0]
        if kind == ATOM:
            return self._term((formula[1], *formula[2]), is_predicate=True)
        if kind == NOT:
            return f"(not {self._formula(formula[1])})"
        if kind >= ALL:
            variables = "".join(f"({self._term(name)} U)" for name in formula[1])
            binder = "forall" if kind == ALL else "exists"
            return f"({binder} ({variables}) {self._formula(formula[2])})"
        return f"({_OPERATORS[kind]} {' '.join(map(self._formula, formula[1]))})"

    def check(self, chosen: list[int], share: float, size: int = 0) -> tuple[str, Any]:
        """Return sat and a model, unsat and a core, or unknown. A `size` bounds the domain."""
        solver = self._z3.SimpleSolver(ctx=self._context)
        solver.set(
            rlimit=min(int(share * self._budget.limit) + 1, _LARGEST_SETTING),
            timeout=int(min(1000 * self._budget.seconds_left() + 1, _LARGEST_SETTING)),
            ematching=self.matches_patterns,
            ctrl_c=False,  # Z3 would take the signal from Python.
        )
        for i in chosen:
            solver.assert_and_track(self._formulas[i], self._switches[i])
        if size:
            declarations = "".join(f"(declare-const d{i} U)" for i in range(size))
            is_one = " ".join(f"(= x d{i})" for i in range(size))
            solver.add(self._parsed([f"(forall ((x U)) (or {is_one}))"], declarations))
        answer = self._checked(solver)
        if answer == "unsat":
            return answer, sorted(int(str(each.decl().name())[1:]) for each in solver.unsat_core())
        if answer == "sat":
            return answer, solver.model()
        self._budget.seconds_left()
        return answer, None

    def _checked(self, solver: Any) -> str:
        """Wait for Z3 in another thread, so that Ctrl-C is heard in this one."""
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(solver.check)
            try:
                return str(running.result())
            finally:
                while not running.done():
                    self._context.interrupt()
                    wait([running], 0.01)

    def smallest_core(self, core: list[int]) -> list[int]:
        """Leave out each assumption that a brief search can do without."""
        with suppress(GaveUp):
            for i in core[:_MOST_TRIED]:
                if i in core and i < len(self._problem.assumptions):
                    answer, fewer = self.check([j for j in core if j != i], _BRIEF / 2)
                    core = fewer if answer == "unsat" else core
        return core

    def _universe(self, model: Any) -> list[Any]:
        return list(model.get_universe(self._sort) or [])

    def size_of(self, model: Any) -> int:
        return max(1, len(self._universe(model)))

    def structure(self, model: Any) -> Structure:
        anyone = self._z3.Const("anyone", self._sort)
        universe = self._universe(model) or [model.eval(anyone, model_completion=True)]
        numbers = {each.get_id(): number for number, each in enumerate(universe)}
        structure = Structure(len(universe), {}, set(), self._budget)
        for symbol in self._problem.symbols:
            function = self._declared[self._codes[symbol]]
            for row in rows(len(universe), symbol):
                self._budget.seconds_left()
                value = model.eval(function(*[universe[i] for i in row[1:]]), model_completion=True)
                if not symbol.is_predicate:
                    structure.values[row] = numbers.get(value.get_id(), 0)
                elif self._z3.is_true(value):
                    structure.facts.add(row)
        return structure
