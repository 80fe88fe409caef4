"""The names of languages, and whether a text is in the one that a translator reads."""

import math
from functools import cache

from syntagma.classify.language import LanguageIdentifier
from syntagma.core.errors import LanguageError

SAMPLE = 10_000  # Characters.

_CLEAR = 8.0  # The logarithm of the odds by which another language must lead.
_BEYOND_DOUBT = 40.0  # No sentence of five treebanks was so far from its own language.
_LONG_CODES = (
    "ara:ar ben:bn ces:cs cmn:zh dan:da deu:de deutsch:de ell:el eng:en fin:fi fra:fr fre:fr "
    "ger:de hin:hi hun:hu ind:id ita:it jpn:ja kor:ko mar:mr nld:nl pol:pl por:pt ron:ro rus:ru "
    "spa:es swe:sv tur:tr ukr:uk vie:vi zho:zh"
)
identifier = cache(LanguageIdentifier)


@cache
def _codes() -> dict[str, str]:
    names = identifier().languages
    codes = {key.casefold(): code for code, name in names.items() for key in (code, name)}
    return codes | dict(each.split(":") for each in _LONG_CODES.split())


def known_code(name: str) -> str | None:
    """Return `de` for `German`, `deu` or `de-CH`, and `None` for what is not a language."""
    return _codes().get(name.strip().casefold().replace("_", "-").partition("-")[0])


def code_of(name: str) -> str:
    return known_code(name) or name


def name_of(code: str | None) -> str:
    return identifier().languages.get(code or "", code or "?")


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
