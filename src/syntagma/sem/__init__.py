"""Meaning: logic, models, discourse representations and compositional semantics."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.sem import drt as drt, evaluate as evaluate, logic as logic
    from syntagma.sem.drt import (
        DRS as DRS,
        DrtExpression as DrtExpression,
        DrtParser as DrtParser,
        resolve_anaphora as resolve_anaphora,
    )
    from syntagma.sem.evaluate import (
        Assignment as Assignment,
        Model as Model,
        Undefined as Undefined,
        Valuation as Valuation,
        arity as arity,
        is_rel as is_rel,
        read_valuation as read_valuation,
        set2rel as set2rel,
    )
    from syntagma.sem.logic import (
        ApplicationExpression as ApplicationExpression,
        Expression as Expression,
        LogicalExpressionException as LogicalExpressionException,
        Variable as Variable,
        binding_ops as binding_ops,
        boolean_ops as boolean_ops,
        equality_preds as equality_preds,
        read_logic as read_logic,
    )
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "drt": "DRS DrtExpression DrtParser resolve_anaphora",
            "evaluate": "Assignment Model Undefined Valuation arity is_rel read_valuation set2rel",
            "logic": "ApplicationExpression Expression LogicalExpressionException Variable binding_ops boolean_ops equality_preds read_logic",
        },
    )
