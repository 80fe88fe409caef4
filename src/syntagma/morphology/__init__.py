"""English words taken apart and put together, and the lemma tables of the trained network."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.morphology.analysis import (
        analyze as analyze,
        generate as generate,
        transducer as transducer,
    )
    from syntagma.morphology.inflection import inflect as inflect
    from syntagma.morphology.segmentation import segment as segment
    from syntagma.morphology.spelling import (
        lemma_candidates as lemma_candidates,
        spelling_rules as spelling_rules,
    )

__getattr__, __dir__, __all__ = lazy_names(
    __name__,
    {
        "analysis": "analyze generate transducer",
        "inflection": "inflect",
        "segmentation": "segment",
        "spelling": "lemma_candidates spelling_rules",
    },
)
