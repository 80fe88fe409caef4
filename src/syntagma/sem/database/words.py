"""Questions, stored values and the names in a schema, all cut into comparable words."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from syntagma.morphology import analyze
from syntagma.sem.database.english import ABBREVIATIONS

Words = tuple[str, ...]

_WORD = re.compile(
    r"""
      \d{4}-\d\d-\d\d
    | (?:(?<![^\s(=<>$])-)?(?:\d{1,3}(?:,\d{3})+|\d+(?=\.\d)|(?<!\w)(?=\.\d))(?:\.\d+)?(?![\d,]\d)
    | (?<![^\s(=<>$])-\d+
    | (?:(?!n['’]t\b)[^\s!-/:-@\[-`{-~‘’“”«»–—？。！，।¿…£€₹¥≤≥≠])+
    | n['’]t\b | (?<=\w)['’]s\b | (?<=s)['’](?=\s)
    | [<>!]= | <> | [<>=≤≥≠$£€₹¥%&,~¬−+\#;*/]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_QUOTED = re.compile(r"""(?<!\w)(?:"([^"]+)"|'(.+?)'|“([^”]+)”|‘(.+?)’)(?!\w)""")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")


class Token(NamedTuple):
    word: str  # Folded.
    start: int
    end: int
    quotation: int = 0  # Which quotation it is in, counting from 1.


def fold(text: str) -> str:
    """Drop letter case, and the accents of Latin letters."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("’", "'")


def tokens(text: str) -> list[Token]:
    quotations = [found.span(found.lastindex or 0) for found in _QUOTED.finditer(text)]
    closers = {end for _, end in quotations}

    def quotation(at: int) -> int:
        return next((n for n, (start, end) in enumerate(quotations, 1) if start <= at < end), 0)

    return [
        Token(fold(found[0]), *found.span(), quotation(found.start()))
        for found in _WORD.finditer(text)
        if found.start() not in closers
    ]


def words(text: str) -> Words:
    """
    >>> words("São_Paulo's 1,200.5")
    ('sao', 'paulo', "'s", '1,200.5')
    """
    return tuple(map(fold, _WORD.findall(text)))


@lru_cache(1 << 14)
def lemmas(word: str, tag: str) -> Words:
    """Return the lemmas under which a word has a tag that starts with `tag`, such as `N+PL`."""
    readings = (reading.partition("+") for reading in analyze(word, guess=tag == "N+PL"))
    return tuple(dict.fromkeys(lemma for lemma, _, tags in readings if tags.startswith(tag)))


def singular(word: str) -> str:
    return next(iter(lemmas(word, "N+PL")), word) if word.isascii() and word.isalpha() else word


def name_words(name: str) -> Words:
    """Return the singular, unabbreviated words in the name of a table or a column.

    >>> name_words("EmpHireDt"), name_words("order_items"), name_words("unitprice")
    (('employee', 'hire', 'date'), ('order', 'item'), ('unit', 'price'))
    """
    parts = (part for word in words(_CAMEL.sub(" ", name)) for part in _unjoined(word))
    spelled = (ABBREVIATIONS.get(part) or ABBREVIATIONS.get(singular(part), part) for part in parts)
    return tuple(
        singular(word) for phrase in spelled for word in phrase.split() if word not in "#/"
    )


def _unjoined(word: str) -> Words:
    def known(part: str) -> bool:
        return part in ABBREVIATIONS or part == "id" or (len(part) > 2 and bool(analyze(part)))

    if not word.isascii() or known(word):
        return (word,)
    halves = ((word[:cut], word[cut:]) for cut in range(len(word) - 2, 1, -1))
    return next((pair for pair in halves if all(map(known, pair))), (word,))
