"""The signs of NLTK's notation and of Unicode, and the faults of a text in them."""

from syntagma.core.errors import NotationError, SyntagmaError
from syntagma.logic import terms

BINDERS: dict[str, type[terms.Binder]] = {
    **dict.fromkeys(["\\", "λ"], terms.LambdaExpression),
    **dict.fromkeys(["exists", "exist", "some", "∃"], terms.ExistsExpression),
    **dict.fromkeys(["all", "forall", "∀"], terms.AllExpression),
    "iota": terms.IotaExpression,
}
NEGATIONS = frozenset(["-", "!", "not", "¬", "~", "−"])
UNEQUAL = ("!=", "≠")
EQUALITY, TIGHTEST = 6, 7
OPERATORS: dict[str, tuple[int, type[terms.BinaryExpression]]] = {
    **dict.fromkeys(["<->", "<=>", "iff", "↔", "⇔", "⟷"], (1, terms.IffExpression)),
    **dict.fromkeys(["->", "=>", "implies", "→", "⇒", "⟶", "⊃"], (2, terms.ImpExpression)),
    **dict.fromkeys(["|", "or", "∨"], (3, terms.OrExpression)),
    **dict.fromkeys(["&", "^", "and", "∧"], (4, terms.AndExpression)),
    **dict.fromkeys(["=", "==", *UNEQUAL], (EQUALITY, terms.EqualityExpression)),
}
DRT_OPERATORS = {**OPERATORS, **dict.fromkeys("+⊕", (5, terms.DrtConcatenation))}
CONSTANTS = {"⊤": terms.TRUE, "⊥": terms.FALSE}
SIGNS = frozenset([*BINDERS, *NEGATIONS, *OPERATORS, *CONSTANTS, *'.,()[]<>"⊕', ""])
DRT_SIGNS = SIGNS | {"+", ":"}


class LogicalExpressionException(NotationError):
    """A formula is badly written."""


class ScopeWarning(SyntagmaError, UserWarning):
    """With no brackets, a quantifier or a conditional has a scope that may not be the one meant."""
