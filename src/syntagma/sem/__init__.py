"""Meaning: logic, models, discourse representations and compositional semantics."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.sem import (
        actions as actions,
        chat80 as chat80,
        cooper_storage as cooper_storage,
        database as database,
        drt as drt,
        evaluate as evaluate,
        logic as logic,
        scope as scope,
        util as util,
    )
    from syntagma.sem.actions import Actions as Actions, arithmetic as arithmetic
    from syntagma.sem.cooper_storage import CooperStore as CooperStore
    from syntagma.sem.database import Database as Database, QuestionError as QuestionError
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
    from syntagma.sem.lexical.events import (
        EventStructure as EventStructure,
        event_structure as event_structure,
    )
    from syntagma.sem.lexical.frames import CaseFrames as CaseFrames
    from syntagma.sem.lexical.primes import Explication as Explication, primes as primes
    from syntagma.sem.lexical.qualia import GenerativeLexicon as GenerativeLexicon
    from syntagma.sem.logic import (
        ApplicationExpression as ApplicationExpression,
        Expression as Expression,
        LogicalExpressionException as LogicalExpressionException,
        Variable as Variable,
        binding_ops as binding_ops,
        boolean_ops as boolean_ops,
        clauses as clauses,
        cnf as cnf,
        equality_preds as equality_preds,
        nnf as nnf,
        prenex as prenex,
        read_logic as read_logic,
        skolem_form as skolem_form,
        skolemize as skolemize,
    )
    from syntagma.sem.relextract import (
        clause as clause,
        extract_rels as extract_rels,
        rtuple as rtuple,
    )
    from syntagma.sem.scope import scopings as scopings
    from syntagma.sem.util import (
        evaluate_sents as evaluate_sents,
        interpret_sents as interpret_sents,
        parse_sents as parse_sents,
        readings as readings,
        root_semrep as root_semrep,
    )
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "chat80": "",
            "database": "Database QuestionError",
            "actions": "Actions arithmetic",
            "cooper_storage": "CooperStore",
            "relextract": "clause extract_rels rtuple",
            "scope": "scopings",
            "util": "evaluate_sents interpret_sents parse_sents readings root_semrep",
            "lexical.events": "EventStructure event_structure",
            "lexical.frames": "CaseFrames",
            "lexical.primes": "Explication primes",
            "lexical.qualia": "GenerativeLexicon",
            "drt": "DRS DrtExpression DrtParser resolve_anaphora",
            "evaluate": "Assignment Model Undefined Valuation arity is_rel read_valuation set2rel",
            "logic": "ApplicationExpression Expression LogicalExpressionException Variable "
            "binding_ops boolean_ops clauses cnf equality_preds nnf prenex read_logic "
            "skolem_form skolemize",
        },
    )
