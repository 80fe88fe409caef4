"""Word forms and their lemmas."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.morphology.spelling import lemma_candidates as lemma_candidates

__getattr__, __dir__, __all__ = lazy_names(__name__, {"spelling": "lemma_candidates"})
