"""The orders in which a sentence's quantifiers can take scope."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, permutations
from typing import Any, NamedTuple

from syntagma.core.errors import ArgumentTypeError
from syntagma.logic import (
    AllExpression,
    AndExpression,
    ExistsExpression,
    Expression,
    ImpExpression,
    LambdaExpression,
    NegatedExpression,
    as_expression,
    atom,
    conjunction,
)
from syntagma.logic._kernels.nodes import Fresh, all_names
from syntagma.sem.cooper_storage import CooperStore, check_quantifiers, is_store
from syntagma.tree import Tree


class _Quantifier(NamedTuple):
    force: str  # "every", "some" or "no".
    variable: str
    restriction: Expression

    def over(self, scope: Expression) -> Expression:
        if self.force == "every":
            return AllExpression(self.variable, self.restriction > scope)
        some = ExistsExpression(self.variable, self.restriction & scope)
        return some if self.force == "some" else -some


def _taken_apart(formula: Expression) -> tuple[list[_Quantifier], Expression]:
    """Return the restricted quantifiers that lead into one another, and their last scope."""
    found: list[_Quantifier] = []
    used, fresh = set(formula.unbound()), Fresh(all_names(formula))
    while True:
        is_negated = isinstance(formula, NegatedExpression)
        term = formula.parts[0] if is_negated else formula
        is_universal = isinstance(term, AllExpression) and not is_negated
        if not (is_universal or isinstance(term, ExistsExpression)) or len(term.bound) > 1:
            return found, formula
        (variable,), (body,) = term.bound, term.parts
        if not isinstance(body, ImpExpression if is_universal else AndExpression):
            return found, formula
        if variable in used:
            body = body.substitute({variable: atom(variable := fresh.like(variable))})
        used.add(variable)
        # Flat conjunctions do not show where a restriction ends: it has no outer variable.
        outer, split = {each.variable for each in found}, 1
        while split < len(body.parts) - 1 and outer.isdisjoint(body.parts[split].unbound()):
            split += 1
        force = "every" if is_universal else "no" if is_negated else "some"
        found.append(_Quantifier(force, variable, conjunction(body.parts[:split])))
        formula = conjunction(body.parts[split:])


def _assembled(quantifiers: Sequence[_Quantifier], core: Expression) -> Expression:
    for quantifier in reversed(quantifiers):
        core = quantifier.over(core)
    return core


def scopings(formula: Expression | str) -> list[Expression]:
    """Return the formula, and each other order of its quantifiers that leaves no variable free.

    A quantifier is `all x.(A -> B)`, `exists x.(A & B)` or `-exists x.(A & B)`, with the next as B.

    >>> print(scopings("all x.(girl(x) -> exists y.(dog(y) & chase(x,y)))")[1])
    exists y.(dog(y) & all x.(girl(x) -> chase(x,y)))
    """
    formula = as_expression(formula).simplify()
    quantifiers, core = _taken_apart(formula)
    check_quantifiers(len(quantifiers))
    orders = (_assembled(order, core) for order in permutations(quantifiers))
    return distinct([formula, *(each for each in orders if each.unbound() == formula.unbound())])


def distinct(formulas: Iterable[Expression]) -> list[Expression]:
    """Drop each formula that only swaps two like quantifiers of an earlier one."""
    found: dict[Expression, Expression] = {}
    for formula in formulas:
        quantifiers, core = _taken_apart(formula)
        uses = [term.name for term in core.walk()] if quantifiers else []

        def rank(each: _Quantifier, uses: list[str] = uses) -> tuple[int, str]:
            place = uses.index(each.variable) if each.variable in uses else len(uses)
            return place, str(
                LambdaExpression(each.variable, each.restriction)(atom("it")).simplify()
            )

        runs = groupby(quantifiers, lambda x: x.variable if x.force == "no" else [x.force])
        key = _assembled([each for _, run in runs for each in sorted(run, key=rank)], core)
        found.setdefault(key if key.unbound() == formula.unbound() else formula, formula)
    return list(found.values())


def semantics_of(tree: Any, semkey: str = "SEM") -> Any:
    """Return the feature of a tree's root that holds its meaning, in either case, or None."""
    if not isinstance(tree, Tree):
        cause = f"expected a tree, but got {type(tree).__name__}"
        raise ArgumentTypeError(cause, fix="Pass one parse of one sentence")
    label = tree.label()
    if not isinstance(label, (dict, Mapping)):
        return None
    return label.get(semkey.lower()) if (meaning := label.get(semkey)) is None else meaning


def meanings_of(tree: Any, semkey: str = "SEM") -> list[Expression]:
    """Return the formula at a tree's root, or each reading of its store."""
    meaning = semantics_of(tree, semkey)
    if not is_store(meaning):
        return [meaning] if isinstance(meaning, Expression) else []
    store = CooperStore(meaning)
    store.s_retrieve()
    return distinct(store.readings)
