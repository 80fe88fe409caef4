"""What the normalisers share: finding values in running text, and saying why one is unclear."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import FormatError, LimitError
from syntagma.core.rows import Rows

LONGEST_VALUE = 2000
_ODD_LETTERS = str.maketrans("İıſ", "iis")


class AmbiguityError(FormatError):
    """A date or an amount can be read in more than one way, or needs a reference date."""


class Found(NamedTuple):
    """A value in a text. If it cannot be read, `value` is `None` and `problem` says why."""

    text: str
    value: Any
    start: int
    end: int
    problem: str = ""


def read_at(text: str, start: int, end: int, read: Callable[[str], Any]) -> Found:
    try:
        return Found(text[start:end], read(text[start:end]), start, end)
    except FormatError as error:
        return Found(text[start:end], None, start, end, str(error))


def find_all(pattern: re.Pattern[str], text: str, read: Callable[[str], Any]) -> Rows[Found]:
    matches = pattern.finditer(check_text(text))
    return Rows(Found._fields, (read_at(text, *match.span(), read) for match in matches))


def tidied(text: str) -> str:
    """Return one value with single spaces."""
    if len(check_text(text)) > LONGEST_VALUE:
        cause = f"one value has at most {LONGEST_VALUE:,} characters"
        raise LimitError(cause, fix="Use a find_ function on running text")
    return " ".join(text.split())


def folded(text: str) -> str:
    """Return text in lower case, with the odd letters that `re.IGNORECASE` matches made plain."""
    return (text if text.isascii() else text.translate(_ODD_LETTERS)).lower()


def any_of(words: Iterable[str]) -> str:
    """Return a regular expression for any of some strings, the longest first."""
    ordered = sorted(words, key=lambda word: (-len(word), word))
    return "(?:{})".format("|".join(re.escape(word).replace(r"\ ", r"\s") for word in ordered))
