"""Discourse Representation Theory. Its terms are those of `syntagma.logic`, under NLTK's names."""

from syntagma.logic import (
    DRS as DRS,
    ApplicationExpression,
    BinaryExpression,
    BooleanExpression,
    ConstantExpression,
    DrtConcatenation as DrtConcatenation,
    DrtExpression as DrtExpression,
    DrtParser as DrtParser,
    EqualityExpression,
    EventVariableExpression,
    Expression as Expression,
    FunctionVariableExpression,
    ImpExpression,
    IndividualVariableExpression,
    LambdaExpression,
    NegatedExpression,
    OrExpression,
    PossibleAntecedents as PossibleAntecedents,
    Proposition as Proposition,
    Variable as Variable,
    VariableExpression,
)
from syntagma.logic.anaphora import (
    AnaphoraResolutionException as AnaphoraResolutionException,
    accessible as accessible,
    resolve_anaphora as resolve_anaphora,
)

DrtAbstractVariableExpression = DrtVariableExpression = VariableExpression
DrtApplicationExpression = ApplicationExpression
DrtBinaryExpression = BinaryExpression
DrtBooleanExpression = BooleanExpression
DrtConstantExpression = ConstantExpression
DrtEqualityExpression = EqualityExpression
DrtEventVariableExpression = EventVariableExpression
DrtFunctionVariableExpression = FunctionVariableExpression
DrtImpExpression = ImpExpression
DrtIndividualVariableExpression = IndividualVariableExpression
DrtLambdaExpression = LambdaExpression
DrtNegatedExpression = NegatedExpression
DrtOrExpression = OrExpression
DrtProposition = Proposition
