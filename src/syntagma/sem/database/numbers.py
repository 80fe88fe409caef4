"""Ranks and periods of time, as a question writes them."""

import datetime
import re
from dataclasses import dataclass

from syntagma.morphology.dates import MONTHS
from syntagma.morphology.numerals import ORDINALS
from syntagma.sem.database.words import Words

_MONTH = {name: n for n, month in enumerate(MONTHS, 1) for name in (month, month[:3])}


def rank(word: str) -> int | None:
    if found := re.fullmatch(r"([1-9]\d{0,5})(?:st|nd|rd|th)", word):
        return int(found[1])
    return ORDINALS.get(word) if word != "first" else None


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
