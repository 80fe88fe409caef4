"""Numbers in digits and in English words."""

import re
from fractions import Fraction
from unicodedata import numeric

from syntagma.core.errors import FormatError
from syntagma.extract.found import any_of, folded, tidied

_SMALL = {
    word: value
    for value, word in enumerate(
        """
        zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen
        """.split()
    )
} | {
    word: 10 * value
    for value, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES |= {"trillion": 10**12, "mln": 10**6, "bln": 10**9, "mn": 10**6, "bn": 10**9, "cr": 10**7}
_SCALES |= dict.fromkeys(["lakh", "lakhs", "lac", "lacs"], 10**5)
_SCALES |= dict.fromkeys(["crore", "crores"], 10**7)
_PARTS = {"half": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4, "fifth": 5, "fifths": 5}
_IRREGULAR = {
    "first": 1,
    "second": 2,
    "third": 3,
    "fifth": 5,
    "eighth": 8,
    "ninth": 9,
    "twelfth": 12,
}
ORDINALS = _IRREGULAR | {
    re.sub("y$", "ie", word) + "th": value
    for word, value in _SMALL.items()
    if value and value not in _IRREGULAR.values()
}

_DIGITS = r"(?:(?:\d{1,9}\s)?\d{1,4}/\d{1,4}|(?:\d{1,9}\s?)?[¼-¾⅐-⅞]"
_DIGITS += r"|\d(?:[.,]?\d){0,40}|\.\d{1,20})"
_WORD, _SCALE, _PART = (rf"{any_of(each)}\b" for each in (_SMALL, _SCALES, _PARTS))
# In "between two hundred and five hundred", the "and" joins two numbers.
_AND = rf"(?:(?<=hundred)\sand\s{_WORD}(?!\shundred)|,?\sand\s{_WORD}(?!\s(?:hundred|thousand)))"
_COMMA = rf",\s{_WORD}(?=(?:[\s-]{_WORD})?\s{_SCALE})"
_SPELLED = rf"""(?:{_WORD}|(?:half\s)?a\s{_SCALE}|hundred\b|thousand\b)
    (?:[\s-]{_WORD}|[\s-]{_SCALE}(?:{_AND}|{_COMMA})?|\spoint\s{_WORD}){{0,24}}"""
NUMBER = rf"""(?:(?:[-−+]|minus\s|negative\s)?
    (?:(?:a|{_WORD})[\s-]{_PART}(?:\sof\sa\s{_SCALE})?|{_SPELLED}|half\b(?:\san?\b)?
    |{_DIGITS}(?:\s?{_SCALE}(?:\s\d{{1,2}}(?=\s(?:lakh|thousand)))?){{0,4}})
    (?:\sand\s(?:a|{_WORD})[\s-]{_PART}(?:\s{_SCALE})?)?)"""
"""For `re.VERBOSE` and `re.IGNORECASE`."""

_PIECE = re.compile(rf"{_DIGITS}|[^\W\d]+|[^\s,-]")
_ENGLISH = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
_EUROPEAN = re.compile(r"(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d+)?")


def normalize_number(text: str) -> int | float:
    """Return the number that some digits or words spell.

    >>> [normalize_number(each) for each in ("two hundred and six", "1.5 lakh", "twenty-first")]
    [206, 150000, 21]
    """
    return plain(exact_number(text))


def plain(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def whole_number(text: str) -> int:
    return int(text) if text.isdecimal() else int(exact_number(text))


def exact_number(text: str) -> Fraction:
    lowered = re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", folded(tidied(text)))
    unsigned = re.sub(r"^(?:[-−+]|minus |negative )", "", lowered)
    try:
        value = _summed(_PIECE.findall(re.sub(r"(?<=\d) ?k$", " thousand", unsigned)))
    except (ValueError, ZeroDivisionError, KeyError):
        fix = "Write it like 1,250.5, 2.5 million or two hundred and six"
        raise FormatError(f"{text!r} is not a number", fix=fix) from None
    return -value if unsigned != lowered and lowered[0] != "+" else value


def _summed(pieces: list[str]) -> Fraction:
    groups: list[Fraction] = []  # Falling, as in 2,000,000 + 300,000 + 40 + 5.
    scales: dict[int, int] = {}  # The last word of scale in each group, from 1.
    place = Fraction(0)  # That of the next digit after "point".
    for before, piece in zip(["", *pieces], pieces, strict=False):
        if piece in _SCALES:
            size, place = _SCALES[piece], Fraction(0)
            below: list[Fraction] = []
            while groups and (groups[-1] < size or not below):
                below.append(groups.pop())
            if groups and scales.get(len(groups), size + 1) <= size:  # "2 million 3 million"
                raise ValueError(piece)
            scales[len(groups) + 1] = size
            groups.append(sum(below, Fraction(not below)) * size)
        elif place:
            groups[-1] += place * range(10).index(_SMALL[piece])
            place /= 10
        elif piece == "point":
            groups, place = [sum(groups, Fraction(0))], Fraction(1, 10)
        elif piece in _PARTS and (piece[-1] == "s" or piece == "half" or before in ("a", "one")):
            groups.append(Fraction(groups.pop() if before in _SMALL else 1, _PARTS[piece]))
        elif piece not in ("a", "an", "and", "of"):
            spelled = _SMALL.get(piece, ORDINALS.get(piece))
            value = _digits(piece) if spelled is None else Fraction(spelled)
            if groups and before not in ("and", *_SCALES) and (groups[-1] % 10 or not value < 10):
                raise ValueError(piece)
            if groups and groups[-1] < 20 and before != "and" and before not in _SCALES:
                raise ValueError(piece)
            groups.append(value)
    if not groups:
        raise ValueError("no number")
    return sum(groups, Fraction(0))


def _digits(piece: str) -> Fraction:
    if "/" in piece:
        return sum(map(Fraction, piece.split()), Fraction(0))
    if not piece[-1].isdecimal() and piece[-1].isnumeric():
        return int(piece[:-1] or 0) + Fraction(numeric(piece[-1])).limit_denominator(10)
    if _ENGLISH.fullmatch(piece):
        return Fraction(piece.replace(",", ""))
    if _EUROPEAN.fullmatch(piece):
        return Fraction(piece.replace(".", "").replace(",", "."))
    raise ValueError(piece)
