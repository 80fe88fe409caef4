"""What every prover has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from syntagma.core.errors import LimitError
from syntagma.core.rows import Rows
from syntagma.inference.budget import LIMIT, TIMEOUT, Budget, GaveUp, check_limits
from syntagma.inference.problem import Problem, Statement, Statements
from syntagma.inference.verdicts import UNKNOWN, VALID, Verdict


class Prover(ABC):
    """A search ends after `limit` units of work, or `timeout` seconds."""

    method: ClassVar[str]

    def __init__(self, *, limit: int = LIMIT, timeout: float | None = TIMEOUT) -> None:
        check_limits(limit, timeout)
        self.limit, self.timeout = limit, timeout

    def prove(
        self, goal: Statement | None = None, assumptions: Statements = None, verbose: bool = False
    ) -> bool:
        """Say whether a proof was found. `decide` tells "there is none" from "gave up"."""
        if verbose:
            verdict = self.decide(goal, assumptions)
            print(*[verdict.steps] * bool(verdict.steps), verdict.explain(), sep="\n")
            return bool(verdict)
        problem, budget = Problem(goal, assumptions), Budget(self.limit, self.timeout)
        try:
            return not problem.obstacle and self._proves(problem, budget)
        except GaveUp:
            return False

    def decide(self, goal: Statement | None = None, assumptions: Statements = None) -> Verdict:
        """Answer valid, invalid or unknown. With no goal, valid means contradictory."""
        return self.verdict(Problem(goal, assumptions), Budget(self.limit, self.timeout))

    def steps(self, goal: Statement | None = None, assumptions: Statements = None) -> Rows[Any]:
        """Return the proof, or the work that shows that there is none."""
        return self.decide(goal, assumptions).steps

    def verdict(self, problem: Problem, budget: Budget) -> Verdict:
        """As `decide`, for a problem that several provers try in one span of time."""
        try:
            if problem.obstacle:
                raise GaveUp(problem.obstacle)
            budget.allow(1)
            return self._decide(problem, budget)
        except (GaveUp, LimitError) as limit:
            return Verdict(status=UNKNOWN, method=self.method, reason=str(limit))

    def _valid(self, problem: Problem, used: Iterable[int], **evidence: Any) -> Verdict:
        needed = tuple(sorted({i for i in used if i < len(problem.assumptions)}))
        core = tuple(problem.assumptions[i] for i in needed)
        return Verdict(status=VALID, method=self.method, needed=needed, core=core, **evidence)

    def _proves(self, problem: Problem, budget: Budget) -> bool:
        return bool(self.verdict(problem, budget))

    @abstractmethod
    def _decide(self, problem: Problem, budget: Budget) -> Verdict:
        """Answer valid or invalid, or raise `GaveUp`."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}(limit={self.limit}, timeout={self.timeout})"
