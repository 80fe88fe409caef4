"""Proofs and countermodels in first-order logic, and what they say about a discourse."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.inference.api import equivalent as equivalent, prove as prove
    from syntagma.inference.discourse import (
        consistent as consistent,
        find_model as find_model,
        informative as informative,
    )
    from syntagma.inference.problem import NotFirstOrderError as NotFirstOrderError
    from syntagma.inference.resolution import ResolutionProver as ResolutionProver
    from syntagma.inference.smt import Z3Prover as Z3Prover
    from syntagma.inference.tableau import TableauProver as TableauProver
    from syntagma.inference.tester import DiscourseTester as DiscourseTester
    from syntagma.inference.verdicts import Answer as Answer, Verdict as Verdict
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "api": "equivalent prove",
            "discourse": "consistent find_model informative",
            "problem": "NotFirstOrderError",
            "resolution": "ResolutionProver",
            "smt": "Z3Prover",
            "tableau": "TableauProver",
            "tester": "DiscourseTester",
            "verdicts": "Answer Verdict",
        },
    )
