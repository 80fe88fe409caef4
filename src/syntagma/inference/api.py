"""Asking whether a formula follows, with the best prover that is installed."""

from collections.abc import Sequence
from importlib.util import find_spec

from syntagma import logic
from syntagma.core.errors import ArgumentError, choices
from syntagma.inference.budget import LIMIT, TIMEOUT, Budget
from syntagma.inference.problem import Problem, Statement, Statements
from syntagma.inference.prover import Prover
from syntagma.inference.resolution import ResolutionProver
from syntagma.inference.smt import Z3Prover
from syntagma.inference.tableau import BriefTableau, TableauProver
from syntagma.inference.verdicts import UNKNOWN, Verdict
from syntagma.logic.rewriting import biconditional

# Units of work that take less time than Z3 needs to start, and to read one formula.
_BRIEF, _BRIEF_EACH = 10_000, 200
_PROVERS: dict[str, Prover] = {
    each.method: each for each in (Z3Prover(), TableauProver(), ResolutionProver())
}


def prove(
    goal: Statement | None,
    assumptions: Statements = (),
    *,
    method: str = "auto",
    limit: int = LIMIT,
    timeout: float | None = TIMEOUT,
) -> Verdict:
    """Answer valid, invalid with a countermodel, or unknown.

    The `auto` method tries a short tableau, then Z3 or without it a long one, and then resolution.

    >>> prove("mortal(sam)", ["all x.(man(x) -> mortal(x))", "man(sam)"])
    valid
    >>> prove("P", ["Q", "P -> Q"]).countermodel.valuation["P"]
    False
    """
    name = str(method).lower()
    if name != "auto" and name not in _PROVERS:
        fix = choices(name, ["auto", *_PROVERS])
        raise ArgumentError(f"there is no method {method!r}", fix=fix)
    problem, budget = Problem(goal, assumptions), Budget(limit, timeout)
    if name != "auto":
        return _PROVERS[name].verdict(problem, budget)
    short = Budget(min(limit, _BRIEF + _BRIEF_EACH * len(problem.formulas)), timeout)
    brief = BriefTableau().verdict(problem, short)
    if brief or (brief.model is not None and len(brief.model.domain) == 1):
        return brief  # Z3 could not find a smaller model.
    verdict = _PROVERS["z3" if find_spec("z3") else "tableau"].verdict(problem, budget)
    if verdict == UNKNOWN:
        second = _PROVERS["resolution"].verdict(problem, budget)
        if second or second.model is not None:
            return second
    return verdict


def prove_by_any(
    goal: Statement,
    assumptions: Sequence[Statement],
    methods: Sequence[str],
    *,
    limit: int = LIMIT,
    timeout: float,
) -> Verdict:
    """Try the methods in turn, each with its share of the time, until one of them knows."""
    for method in methods:
        seconds = timeout / len(methods)
        verdict = prove(goal, assumptions, method=method, limit=limit, timeout=seconds)
        if verdict != UNKNOWN:
            break
    return verdict


def equivalent(
    first: Statement,
    second: Statement,
    assumptions: Statements = (),
    *,
    method: str = "auto",
    limit: int = LIMIT,
    timeout: float | None = TIMEOUT,
) -> Verdict:
    """Prove that two formulas, or two predicates, are true in the same models.

    >>> equivalent("all x.P(x)", "-exists x.-P(x)")
    valid
    """
    goal = biconditional(logic.as_expression(first), logic.as_expression(second))
    return prove(goal, assumptions, method=method, limit=limit, timeout=timeout)
