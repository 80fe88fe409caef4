"""Numbers, ranks and periods of time, as a question writes them."""

import datetime
import re
from dataclasses import dataclass
from decimal import Decimal

from syntagma.sem.database.words import Words

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NAMED = {word: n for n, word in enumerate(_SMALL.split())}
_NAMED |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "lakh": 10**5}
_SCALES |= {"million": 10**6, "crore": 10**7, "billion": 10**9, "trillion": 10**12}
_RANKS = "second third fourth fifth sixth seventh eighth ninth tenth"
_MONTHS = "january february march april may june july august september october november december"
_MONTH = {name: n for n, month in enumerate(_MONTHS.split(), 1) for name in (month, month[:3])}
_NUMERAL = re.compile(r"(-?(?:\d{1,3}(?:,\d{3}){1,9}|\d{0,30})(?:\.\d{1,30})?(?<=\d))(k?)")


def number(words: Words) -> int | float | None:
    """
    >>> number(("1.5", "million")), number(("two", "hundred", "and", "five")), number(("5", "6"))
    (1500000, 205, None)
    """
    total, group = Decimal(0), Decimal(0)
    room = Decimal(
        "Infinity"
    )  # What follows must be less than this: "twenty five", not "five ten".
    if len(words) > 1 and words[-1] in _SCALES:
        words = ("0.5", *words[2:]) if words[:2] == ("half", "a") else words
        words = ("1", *words[1:]) if words[0] == "a" and words[1] in _SCALES else words
    for at, word in enumerate(words):
        if word in _SCALES and group:
            room, group = Decimal(_SCALES[word]), group * _SCALES[word]
            if room > 100:
                total, group = total + group, Decimal(0)
        elif word in _NAMED and _NAMED[word] < room:
            group, room = group + _NAMED[word], Decimal(10 * (_NAMED[word] >= 20))
        elif not at and (found := _NUMERAL.fullmatch(word)):
            group, room = Decimal(found[1].replace(",", "")) * (1000 if found[2] else 1), Decimal(0)
        elif not (word == "and" and 0 < at < len(words) - 1 and words[at - 1] in _SCALES):
            return None
    total += group
    return int(total) if total == int(total) and abs(total) < 2**63 else float(total)


def rank(word: str) -> int | None:
    if found := re.fullmatch(r"([1-9]\d{0,5})(?:st|nd|rd|th)", word):
        return int(found[1])
    return _RANKS.split().index(word) + 2 if word in _RANKS.split() else None


@dataclass(frozen=True)
class Period:
    """Its ends, both included, are ISO dates or the starts of them: `2020`, `2020-03`."""

    first: str
    last: str

    def __str__(self) -> str:
        return self.first if self.first == self.last else f"{self.first} to {self.last}"


def period(words: Words) -> Period | None:
    """
    >>> print(period(("march", "5", ",", "2021")), period(("the", "1990s")))
    2021-03-05 1990 to 1999
    """
    if not any(word[:4].isdigit() for word in words[-2:]):
        return None
    text = " ".join(words)
    if found := re.fullmatch(r"(?:the )?([12]\d\d)0(?:s| 's)", text):
        return Period(f"{found[1]}0", f"{found[1]}9")
    if found := re.fullmatch(r"(?:the year )?([12]\d{3})", text):
        return Period(found[1], found[1])
    day = r"(\d\d?)(?:st|nd|rd|th)?"
    found = re.fullmatch(rf"(?:{day} )?([a-z]+) (?(1)|(?:{day} )?)(?:, )?([12]\d{{3}})", text)
    if found and found[2] in _MONTH:
        text = f"{found[4]}-{_MONTH[found[2]]:02}"
        if not (found[1] or found[3]):
            return Period(text, text)
        text += f"-{int(found[1] or found[3]):02}"
    try:
        return Period(text, text) if str(datetime.date.fromisoformat(text)) == text else None
    except ValueError:
        return None
