"""Whether a text is in the one that a translator reads."""

import math

from syntagma.classify.language_names import identifier, name_of
from syntagma.core.errors import LanguageError

SAMPLE = 10_000  # Characters.

_CLEAR = 8.0  # The logarithm of the odds by which another language must lead.
_BEYOND_DOUBT = 40.0  # No sentence of five treebanks was so far from its own language.


def odds_of(code: str | None, text: str) -> float:
    """Return the logarithm of a language's odds against the likeliest one's."""
    odds = identifier().log_odds(text[:SAMPLE])
    return odds.get(code or "", -math.inf) if odds else 0.0


def may_be(code: str | None, text: str) -> bool:
    return code not in identifier().languages or odds_of(code, text) > -_CLEAR


def is_surely_not(code: str | None, text: str) -> bool:
    """Among thousands of short texts some look foreign by chance, but not by this much."""
    return code in identifier().languages and odds_of(code, text) < -_BEYOND_DOUBT


def check_language(text: str, source: str | None) -> None:
    """Names say little of the language around them, so a text must look foreign without them."""
    words = text[:SAMPLE].split()
    common = " ".join(word for i, word in enumerate(words) if not (i and word[0].isupper()))
    if not may_be(source, text) and odds_of(source, common) < -_CLEAR / 2:
        found = name_of(identifier().identify(text[:SAMPLE]))
        cause = f"this text looks {found}, but the translator reads {name_of(source)}"
        raise LanguageError(cause, fix=f"Use a model that translates from {found}")
