"""The values of English numerals, in digits and in words."""

import re
from collections.abc import Sequence
from fractions import Fraction
from unicodedata import numeric

SMALL_WORDS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
SMALL = {word: n for n, word in enumerate(SMALL_WORDS)}
SMALL |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
SCALES |= {"trillion": 10**12, "mln": 10**6, "bln": 10**9, "mn": 10**6, "bn": 10**9, "cr": 10**7}
SCALES |= dict.fromkeys(["lakh", "lakhs", "lac", "lacs"], 10**5)
SCALES |= dict.fromkeys(["crore", "crores"], 10**7)
PARTS = {"half": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4, "fifth": 5, "fifths": 5}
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
    for word, value in SMALL.items()
    if value and value not in _IRREGULAR.values()
}

DIGITS = r"(?:(?:\d{1,9}\s)?\d{1,4}/\d{1,4}|(?:\d{1,9}\s?)?[¼-¾⅐-⅞]"
DIGITS += r"|\d(?:[.,]?\d){0,40}|\.\d{1,20})"
_PIECE = re.compile(rf"{DIGITS}|[^\W\d]+|[^\s,-]")
_ENGLISH = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
_EUROPEAN = re.compile(r"(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d+)?")
# "A hundredth" and "one hundredth" may be fractions.
_LARGE_ORDINAL = re.compile(r"(?<!\ba )(?<!\bone[ -])\b(hundred|thousand|[mb]illion)th$")


def value_of(text: str) -> Fraction | None:
    """Return what a cardinal, an ordinal or a fraction in lower case is worth, if it is one."""
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", text)
    text = _LARGE_ORDINAL.sub(r"\1", text)
    unsigned = re.sub(r"^(?:[-−+]|minus |negative )", "", text)
    try:
        value = _summed(_PIECE.findall(re.sub(r"(?<=\d) ?k$", " thousand", unsigned)))
    except (ValueError, ZeroDivisionError, KeyError):
        return None
    return -value if unsigned != text and text[0] != "+" else value


def cardinal(words: Sequence[str]) -> int | float | None:
    """Return the number that some tokens spell, if they can be nothing else.

    >>> [cardinal(each.split()) for each in ("1.5 million", "two hundred and five", "5 6", "third")]
    [1500000, 205, None, None]
    """
    rest = words[1 + (list(words[:2]) == ["half", "a"]) :]
    if (
        not words
        or words[-1] == "and"
        or not all(w in SMALL or w in SCALES or w == "and" for w in rest)
    ):
        return None
    scaled = words[0] in ("a", "half") and rest and rest[0] in SCALES
    digits = words[0].removeprefix("-").removesuffix("k")
    if not (scaled or words[0] in SMALL or (digits and _ENGLISH.fullmatch(digits))):
        return None
    value = value_of(" ".join(words))
    return None if value is None else plain(value) if abs(value) < 2**63 else float(value)


def plain(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def _summed(pieces: list[str]) -> Fraction:
    groups: list[Fraction] = []  # Falling, as in 2,000,000 + 300,000 + 40 + 5.
    scales: dict[int, int] = {}  # The last word of scale in each group, from 1.
    place = Fraction(0)  # That of the next digit after "point".
    for before, piece in zip(["", *pieces], pieces, strict=False):
        if piece in SCALES:
            size, place = SCALES[piece], Fraction(0)
            below: list[Fraction] = []
            while groups and (groups[-1] < size or not below):
                below.append(groups.pop())
            if groups and scales.get(len(groups), size + 1) <= size:  # "2 million 3 million"
                raise ValueError(piece)
            scales[len(groups) + 1] = size
            groups.append(sum(below, Fraction(not below)) * size)
        elif place:
            groups[-1] += place * range(10).index(SMALL[piece])
            place /= 10
        elif piece == "point":
            groups, place = [sum(groups, Fraction(0))], Fraction(1, 10)
        elif piece in PARTS and (piece[-1] == "s" or piece == "half" or before in ("a", "one")):
            groups.append(Fraction(groups.pop() if before in SMALL else 1, PARTS[piece]))
        elif piece == "and" and before not in SCALES and not any(map(_is_fraction, pieces)):
            raise ValueError(piece)
        elif piece not in ("a", "an", "and", "of"):
            spelled = SMALL.get(piece, ORDINALS.get(piece))
            value = _digits(piece) if spelled is None else Fraction(spelled)
            if groups and before not in ("and", *SCALES) and (groups[-1] % 10 or not value < 10):
                raise ValueError(piece)
            if groups and groups[-1] < 20 and before != "and" and before not in SCALES:
                raise ValueError(piece)
            if groups and groups[-1] >= 12 and value >= scales.get(len(groups), value + 1):
                raise ValueError(piece)  # "one hundred and 200"
            groups.append(value)
    if not groups:
        raise ValueError("no number")
    if pieces[-3:] == ["and", "a", "half"] and pieces[-4:-3] not in ([], ["hundred"]):
        groups[-1] *= SCALES.get(pieces[-4], 1)  # "a million and a half"
    return sum(groups, Fraction(0))


def _is_fraction(piece: str) -> bool:
    return piece in PARTS or "/" in piece or (piece[-1].isnumeric() and not piece[-1].isdecimal())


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
