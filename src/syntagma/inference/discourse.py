"""Whether a discourse can be true, and whether a new sentence adds anything to it."""

from dataclasses import replace
from typing import Any

from syntagma import logic
from syntagma.inference.api import prove
from syntagma.inference.problem import Statement, Statements
from syntagma.inference.verdicts import INVALID, UNKNOWN, VALID, Answer, Verdict
from syntagma.logic import Expression
from syntagma.logic.terms import listed


def consistent(discourse: Statements, background: Statements = (), **settings: Any) -> Answer:
    """Answer consistent with a model, inconsistent with the formulas that clash, or unknown.

    `settings` are those of `prove`. A DRS may refer back to those before it.

    >>> consistent(["dog(fido)", "-exists x.dog(x)", "cat(tom)"]).needed
    (0, 1)
    """
    verdict = prove(None, _linked(discourse) + listed(background), **settings)
    return _reworded(verdict, valid="inconsistent", invalid="consistent")


def informative(
    sentence: Statement, discourse: Statements, background: Statements = (), **settings: Any
) -> Answer:
    """Answer uninformative if the sentence follows, informative if it may be false, or unknown.

    >>> informative("exists x.dog(x)", ["dog(fido)"])
    uninformative
    """
    *before, new = _linked([*listed(discourse), sentence])
    verdict = prove(new, before + listed(background), **settings)
    return _reworded(verdict, valid="uninformative", invalid="informative")


def find_model(formulas: Statements, **settings: Any) -> Answer:
    """Look for a small model of some formulas. It is the answer's `model`.

    >>> find_model(["exists x.dog(x)", "-dog(sam)"]).model.evaluate("exists x.(x != sam)")
    True
    """
    return consistent(formulas, **settings)


def _reworded(verdict: Verdict, valid: str, invalid: str) -> Answer:
    status = {VALID: valid, INVALID: invalid, UNKNOWN: UNKNOWN}[verdict.status]
    return replace(Answer(**vars(verdict)), status=status)


def _linked(discourse: Statements) -> list[Statement]:
    """Replace each DRS that refers back by its merge with those before it, pronouns resolved."""
    linked: list[Statement] = []
    context: Expression | None = None
    for statement in listed(discourse):
        term = logic.as_expression(statement).simplify()
        if isinstance(term, logic.DRS):
            merged = term if context is None else (context + term).simplify()
            refers_back = context is not None and not term.unbound().isdisjoint(context.bound)
            resolved = merged.resolve_anaphora()
            if refers_back or resolved != merged:
                term = resolved
            context = resolved
        linked.append(term)
    return linked
