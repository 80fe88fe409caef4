"""Renaming variables, the steps of a reduction, and equivalence."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.logic._kernels import nodes
from syntagma.logic.terms import Expression, as_formula

if TYPE_CHECKING:
    from syntagma.core.rows import Rows

MOST_STEPS = 10_000
MOST_SYMBOLS = 5_000_000  # In all the steps together.


class ReductionStep(NamedTuple):
    rule: str
    term: Expression


def reduction_steps(term: Expression) -> Rows[ReductionStep]:
    r"""Return the term, and then each rule with what it gives.

    >>> [rule for rule, _ in Expression.fromstring(r"(\x y.see(x,y))(sam,kim)").steps()]
    ['start', 'x := sam', 'y := kim']
    """
    from syntagma.core.rows import Rows

    steps, symbols = [ReductionStep("start", term)], 0
    while len(steps) <= MOST_STEPS and symbols <= MOST_SYMBOLS:
        log: list[Any] = []
        term = nodes.reduced(term, log)
        if not log:
            return Rows(["Rule", "Term"], steps)
        steps.append(ReductionStep("{} := {}".format(*log[0]) if log[0] else "merge", term))
        symbols += term.size
    raise LimitError(f"the normal form is unknown after {len(steps) - 1:,} steps")


def renamed(term: Expression, names: dict[str, str]) -> Expression:
    """Change names wherever they stand, bound or not. The caller sees that none collide."""
    if term.kind == nodes.NAME:
        return nodes.leaf(names[term.name]) if term.name in names else term
    bound = tuple(names.get(name, name) for name in term.bound)
    parts = [renamed(part, names) for part in term.parts]
    return nodes.build(type(term), term.kind, bound, tuple(parts))  # type: ignore[no-any-return]


def rebound(term: Expression, old: str, new: Expression) -> Expression:
    """Give the variable `old` the name of `new`, wherever it is bound."""
    if not any(old in each.bound for each in term.walk()) or new.name == old:
        return term
    if new.kind != nodes.NAME or new.name in term.unbound():
        cause = f"the bound variable {old} cannot become {new}"
        raise ArgumentError(cause, fix="Give a name that is not free in the term")
    spare = nodes.Fresh(nodes.all_names(term)).like(new.name)
    return renamed(term, {old: new.name, new.name: spare})


def normalized(term: Expression) -> Expression:
    variables = sorted(name for name in nodes.all_names(term) if nodes.sort_of(name) in (1, 2))
    stems = {name: "e0" if name[0] == "e" else "z" for name in variables}
    return renamed(term, {name: f"{stems[name]}{n}" for n, name in enumerate(variables, 1)})


def biconditional(first: Expression, second: Expression) -> Expression:
    """Return `first <-> second`. Two functions are first given the same new names."""
    if first.kind == second.kind == nodes.LAMBDA and len(first.bound) == len(second.bound):
        fresh = nodes.Fresh(nodes.all_names(first) | nodes.all_names(second))
        arguments = [nodes.leaf(fresh.like(name)) for name in first.bound]
        first, second = first(*arguments), second(*arguments)
    return first < second


def equivalent(first: Expression, second: Expression, prover: Any) -> bool:
    first, second = as_formula(first), as_formula(second)
    if first == second:
        return True
    goal = biconditional(first, second).simplify()
    if prover is not None and not hasattr(prover, "decide"):
        return bool(prover.prove(goal))
    from syntagma.inference import api

    verdict = api.prove(goal) if prover is None else prover.decide(goal)
    if verdict.status == "unknown":
        raise LimitError(f"it is unknown whether these are equivalent: {verdict.reason}")
    return bool(verdict)
