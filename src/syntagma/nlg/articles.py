"""The indefinite article, by the sound that follows it."""

import re
import unicodedata
from functools import lru_cache

from syntagma.core.checks import check_text
from syntagma.morphology.analysis import analyze

_FIRST_WORD = re.compile(r"\d+(?:,\d{3})*|[^\W\d_]+")
_VOWEL_LETTERS = "aefhilmnorsx"  # Their names begin with a vowel: an F, an x-ray.
_SILENT_H = re.compile("hour|honest|hono|heir|hors$|hommage")
_GLIDE = re.compile(
    r"e[uw](?!ler)|once|one(?!r|i)|oui|u[aeio]|ukr|unanim|unary|u(?!ber)[bcdfgklmrstv][aeiouy]"
    r"|uni(?!d[ei]|gn|ll|m(?!o[dl])|n|rr|ss|nt|ron|tem)"
)
_NO_ONSET = re.compile(
    "m[bdfgpst]|n[bcdfghpst]|f[bcdmpt]|l[cdgst]|r[bcdfgnpst]|h[bdpst]|s[dfs]|x[^aeiy]"
)
# Capitals that read as a word, as NASA, SWAT and FIFA do, and SUV and HIV do not.
_SAYABLE = re.compile("(?:[fhlmnrs]|f[lr]|s[chklmnptw])[aeiouy][a-z]{2,}")
_SPELLED_OUT = frozenset("led sat sos sec mit hiv fao mia sop roi usa uae us".split())
_SAID = frozenset("rom sim lan nat".split())


def article(phrase: str) -> str:
    """Return `a` or `an`, whichever goes before the phrase.

    >>> [article(x) for x in ["hour", "university", "FBI agent", "NASA probe", "8", "110"]]
    ['an', 'a', 'an', 'a', 'an', 'a']
    """
    return _article(check_text(phrase)[:100])


@lru_cache(1 << 14)
def _article(phrase: str) -> str:
    found = _FIRST_WORD.search(unicodedata.normalize("NFKD", phrase))
    return "an" if found and _begins_with_vowel(found[0]) else "a"


def _begins_with_vowel(word: str) -> bool:
    lower = word.lower()
    if word[0].isdigit():
        digits = word.replace(",", "")
        in_pairs = len(word) == 4 and "," not in word  # An 1800s house.
        return word[0] == "8" or (digits[:2] in ("11", "18") and (len(digits) % 3 == 2 or in_pairs))
    if len(word) == 1 or _is_spelled_out(word, lower):
        return lower[0] in _VOWEL_LETTERS
    if lower[0] in "aeiou":
        return not _GLIDE.match(lower)
    return bool(_SILENT_H.match(lower) or re.match("y[^aeiou]", lower))


def _is_spelled_out(word: str, lower: str) -> bool:
    if not word.removesuffix("s").isupper():
        is_short = len(word) <= 5 and lower not in ("mr", "mrs", "ms")
        return is_short and bool(_NO_ONSET.match(lower) or word[1].isupper())
    if lower in _SPELLED_OUT:
        return True
    if lower in _SAID or _SAYABLE.fullmatch(lower) or (lower[0] == "u" and len(word) > 4):
        return False
    return not (len(word) > 2 and any(each[0].islower() for each in analyze(lower)))
