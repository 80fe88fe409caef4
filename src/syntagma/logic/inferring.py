"""The types of terms and of their names."""

from typing import Any

from syntagma.logic import terms
from syntagma.logic._kernels import nodes
from syntagma.logic._kernels.kinds import Inference
from syntagma.logic.terms import Expression
from syntagma.logic.types import TRUTH_TYPE, Signature, Type, read_type

_FORMULAS = (terms.BinaryExpression, terms.NegatedExpression, terms.QuantifiedExpression)


def _inferred(roots: list[Expression], signature: Signature | None) -> Any:
    given = {}
    for name, kind in terms.table(signature).items() if signature else ():
        given[terms.name_of(name)] = kind if isinstance(kind, Type) else read_type(kind)
    return Inference(roots, given)


def type_of(term: Expression) -> Type:
    return TRUTH_TYPE if isinstance(term, _FORMULAS) else _inferred([term], None).of_terms()[0]


def typecheck(expressions: terms.Formulas, signature: Signature | None = None) -> dict[str, Type]:
    """Return the type of each name. A free name must have one type in all the terms.

    >>> typecheck(["see(x,sam)", "-see(sam,y)"])["see"]
    <e,<e,t>>
    """
    roots = [*map(terms.as_expression, terms.listed(expressions))]
    return _inferred(roots, signature).of_names()  # type: ignore[no-any-return]


def with_types(term: Expression, signature: Signature | None) -> Expression:
    """Return a term whose names know their types, so that each part has its `type`."""
    uses = iter(_inferred([term], signature).of_uses())

    def typed(part: Expression) -> Expression:
        if part.kind == nodes.NAME:
            return nodes.leaf(part.name, next(uses))  # type: ignore[no-any-return]
        return part.rebuilt(*map(typed, part.parts))

    return typed(term)
