"""Numbers in running text."""

import re
from fractions import Fraction

from syntagma.core.errors import FormatError
from syntagma.extract.found import any_of, folded, tidied
from syntagma.morphology.numerals import DIGITS, PARTS, SCALES, SMALL, plain, value_of

_WORD, _SCALE, _PART = (rf"{any_of(each)}\b" for each in (SMALL, SCALES, PARTS))
# In "between two hundred and five hundred", the "and" joins two numbers.
_AND = rf"(?:(?<=hundred)\sand\s{_WORD}(?!\shundred)|,?\sand\s{_WORD}(?!\s(?:hundred|thousand)))"
_COMMA = rf",\s{_WORD}(?=(?:[\s-]{_WORD})?\s{_SCALE})"
_SPELLED = rf"""(?:{_WORD}|(?:half\s)?a\s{_SCALE}|hundred\b|thousand\b)
    (?:[\s-]{_WORD}|[\s-]{_SCALE}(?:{_AND}|{_COMMA})?|\spoint\s{_WORD}){{0,24}}"""
# "12 500" may be two numbers, unless the space is a narrow one or a group is like "000".
_SPACED = r"""\d{1,3}(?:[\xa0\u2009\u202f]\d{3}|(?:[ ]\d{3}){0,3}[ ]0\d\d)
    (?:[ \xa0\u2009\u202f]\d{3}){0,3}(?:[.,]\d+)?(?!\d)"""
_GROUPED = re.compile(r"(?<![\d.,/])\d{1,3}(?: \d{3})+(?![\d/])")
NUMBER = rf"""(?:(?:[-−+]|minus\s|negative\s)?
    (?:(?:a|{_WORD})[\s-]{_PART}(?:\sof\sa\s{_SCALE})?|{_SPELLED}|half\b(?:\san?\b)?
    |(?:{_SPACED}|{DIGITS})(?:\s?{_SCALE}(?:\s\d{{1,2}}(?=\s(?:lakh|thousand)))?){{0,4}})
    (?:\sand\s(?:a|{_WORD})[\s-]{_PART}(?:\s{_SCALE})?)?)"""
"""For `re.VERBOSE` and `re.IGNORECASE`."""


def normalize_number(text: str) -> int | float:
    """Return the number that some digits or words spell.

    >>> [normalize_number(each) for each in ("two hundred and six", "1.5 lakh", "twenty-first")]
    [206, 150000, 21]
    """
    return plain(exact_number(text))


def joined_up(text: str) -> str:
    """Return one value with single spaces, and none between groups of digits."""
    return _GROUPED.sub(lambda groups: groups[0].replace(" ", ""), tidied(text))


def whole_number(text: str) -> int:
    return int(text) if text.isdecimal() else int(exact_number(text))


def exact_number(text: str) -> Fraction:
    if (value := value_of(folded(joined_up(text)))) is None:
        fix = "Write it like 1,250.5, 2.5 million or two hundred and six"
        raise FormatError(f"{text!r} is not a number", fix=fix)
    return value
