"""Spelling correction by the noisy channel, for words that do not exist and words that do."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.spell import english as english, speller as speller
    from syntagma.spell.english import (
        check as check,
        correct as correct,
        steps as steps,
        suggest as suggest,
    )
    from syntagma.spell.speller import Mistake as Mistake, Speller as Speller, Step as Step
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__, {"english": "check correct steps suggest", "speller": "Mistake Speller Step"}
    )
