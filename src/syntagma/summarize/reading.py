"""A text's language, its sentences, and their terms."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple
from unicodedata import category

import numpy as np

from syntagma.classify.language_names import code_of, identifier, name_of
from syntagma.core.arrays import Numbers, offsets_of
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, choices
from syntagma.search._kernels.postings import split
from syntagma.search.terms import Analyzer
from syntagma.tokenize import SentenceTokenizer
from syntagma.tokenize.languages import LANGUAGES
from syntagma.vectors.sparse import SparseMatrix

_SAMPLE = 1000  # Characters, from each of four places.
_CLOSE = 5.0  # Log odds, within which a language that we have rules for is the better guess.
_WITH_RULES = frozenset(language.code for language in LANGUAGES)
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\w[^\s\u3000-\u30ff\u3400-\u9fff]*")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_DENIAL = re.compile(  # The stop words that turn a statement round.
    r"(?i)\b(?:no[rtn]?|neither|cannot|nicht|pas|sans|sin|tidak|bukan|niet|não|sem|не)\b"
    r"|n['’]t\b|नहीं|[不没沒]"
)


class Language(NamedTuple):
    code: str
    name: str

    @property
    def rules(self) -> str:
        return self.code if self.code in _WITH_RULES else "id" if self.code == "ms" else "und"


def language_of(text: str, named: str | None) -> Language:
    if named is None or check_text(named).lower() == "auto":
        step = max(_SAMPLE, len(text) // 4)
        odds = identifier().log_odds(
            " ".join(text[at : at + _SAMPLE] for at in range(0, len(text), step))
        )
        code = max(odds, key=lambda c: odds[c] + _CLOSE * (c in _WITH_RULES), default="und")
    elif (code := code_of(named)) not in (*identifier().languages, "und"):
        names = sorted(map(str.lower, identifier().languages.values()))
        raise ArgumentError(f"there is no language {named!r}", fix=choices(named.lower(), names))
    return Language(code, "undetermined" if code == "und" else name_of(code))


def sentence_bounds(text: str, language: Language) -> list[tuple[int, int]]:
    """Three lines or more that no mark ever closes, as in notes or captions, are one each."""
    bounds = []
    for start, end in SentenceTokenizer(language.rules).span_tokenize(text):
        if text.count("\n", start, end) > 1 and category(text[end - 1])[0] in "LMN":
            bounds += [line.span() for line in _LINE.finditer(text, start, end)]
        else:
            bounds.append((start, end))
    return bounds


def denials(sentence: str) -> int:
    """Sentences that differ in this do not repeat each other, however alike their terms are."""
    return len(_DENIAL.findall(sentence))


def count_words(text: str) -> int:
    """Each Chinese or Japanese character counts as a word."""
    return len(_WORD.findall(text))


@cache
def _term_finder(rules: str) -> Any:
    return lru_cache(1 << 16)(Analyzer.of(rules).term)


def term_matrix(sentences: list[str], language: Language) -> tuple[SparseMatrix, Numbers]:
    """Return which stems each sentence has, without stop words. A rarer one weighs more.

    With that comes whether each is new: it has terms, and not the very same as an earlier one.
    """
    term = _term_finder(language.rules)
    forms = [split(sentence) for sentence in sentences]
    stems: dict[str, int] = {}
    column_of = {}
    for form in dict.fromkeys(form for own in forms for form in own):
        stem, is_stop = term(form)
        column_of[form] = -1 if is_stop else stems.setdefault(stem, len(stems))
    rows = [tuple(sorted({*map(column_of.__getitem__, own)} - {-1})) for own in forms]
    firsts: dict[tuple[int, ...], int] = {}
    is_new = np.array([bool(row) and firsts.setdefault(row, i) == i for i, row in enumerate(rows)])
    sizes = [*map(len, rows)]
    columns = np.array([column for row in rows for column in row], np.int32)
    rarity = np.log(1 + len(firsts) / np.bincount(columns[is_new.repeat(sizes)]))
    starts = offsets_of(sizes, np.int32)
    return SparseMatrix(np.sqrt(rarity[columns]), columns, starts, (len(rows), len(stems))), is_new
