"""NLTK's path for terms, types and their readers, which live in `syntagma.logic`."""

from collections.abc import Iterable

from syntagma import logic
from syntagma.logic import *  # noqa: F403
from syntagma.logic import Variable, notation, terms
from syntagma.logic._kernels.nodes import Fresh, sort_of
from syntagma.logic.inferring import typecheck
from syntagma.logic.normal_forms import clauses, cnf, nnf, prenex, skolem_form, skolemize
from syntagma.logic.types import (
    ANY_TYPE,
    ENTITY_TYPE,
    EVENT_TYPE,
    TRUTH_TYPE,
    BasicType,
    ComplexType,
    IllegalTypeException,
    InconsistentTypeHierarchyException,
    Type,
    TypeException,
    read_type,
)

AbstractVariableExpression = terms.VariableExpression
VariableBinderExpression = terms.Binder
UnexpectedTokenException = ExpectedMoreTokensException = logic.LogicalExpressionException
TypeResolutionException = TypeException


class Tokens:
    """The signs of the notation."""

    LAMBDA, EXISTS, ALL, IOTA = "\\", "exists", "all", "iota"
    NOT, AND, OR, IMP, IFF, EQ, NEQ = "-", "&", "|", "->", "<->", "=", "!="
    DOT, OPEN, CLOSE, COMMA = ".", "(", ")", ","
    TOKENS = tuple(sorted(notation.SIGNS - {""}))


def is_indvar(expr: str) -> bool:
    return bool(sort_of(expr) == 1)


def is_eventvar(expr: str) -> bool:
    return bool(sort_of(expr) == 2)


def is_funcvar(expr: str) -> bool:
    return bool(sort_of(expr) == 3)


def unique_variable(
    pattern: Variable | None = None, ignore: Iterable[Variable] | None = None
) -> Variable:
    """Return the first variable of the sort of `pattern` that is not among those to `ignore`."""
    like = "z" if pattern is None else terms.name_of(pattern)
    taken = {like, *map(terms.name_of, ignore)} if ignore else {like}
    return Variable(Fresh(taken).like(like))


def _show(**signs: str) -> None:
    for name, sign in signs.items():
        print(f"{name:<15}\t{sign}")


def boolean_ops() -> None:
    _show(negation="-", conjunction="&", disjunction="|", implication="->", equivalence="<->")


def equality_preds() -> None:
    _show(equality="=", inequality="!=")


def binding_ops() -> None:
    _show(existential="exists", universal="all", **{"lambda": "\\"})


def printtype(ex: terms.Expression) -> None:
    print(f"{ex} : {ex.type}")


__all__ = [
    "ANY_TYPE",
    "ENTITY_TYPE",
    "EVENT_TYPE",
    "TRUTH_TYPE",
    "AbstractVariableExpression",
    "BasicType",
    "ComplexType",
    "ExpectedMoreTokensException",
    "IllegalTypeException",
    "InconsistentTypeHierarchyException",
    "Tokens",
    "Type",
    "TypeException",
    "TypeResolutionException",
    "UnexpectedTokenException",
    "Variable",
    "VariableBinderExpression",
    "binding_ops",
    "boolean_ops",
    "clauses",
    "cnf",
    "equality_preds",
    "is_eventvar",
    "is_funcvar",
    "is_indvar",
    "nnf",
    "prenex",
    "printtype",
    "read_type",
    "skolem_form",
    "skolemize",
    "typecheck",
    "unique_variable",
]
__all__ += logic.__all__
