"""The term language: first-order logic with lambda abstraction."""

from syntagma.logic.reader import LogicParser
from syntagma.logic.terms import (
    AllExpression,
    AndExpression,
    ApplicationExpression,
    EqualityExpression,
    ExistsExpression,
    Expression,
    IffExpression,
    ImpExpression,
    LambdaExpression,
    NegatedExpression,
    OrExpression,
    Variable,
    VariableExpression,
)

__all__ = [
    "AllExpression",
    "AndExpression",
    "ApplicationExpression",
    "EqualityExpression",
    "ExistsExpression",
    "Expression",
    "IffExpression",
    "ImpExpression",
    "LambdaExpression",
    "LogicParser",
    "NegatedExpression",
    "OrExpression",
    "Variable",
    "VariableExpression",
]
