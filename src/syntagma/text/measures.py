"""Keyness, lexical diversity and readability. Each takes a string, tokens or a `Doc`."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.core.strings import Labels
from syntagma.metrics.association import BigramAssocMeasures
from syntagma.text._kernels.diversity import factors, moving_ratio
from syntagma.text.words import counts_of, is_word, lowered, numbered, only
from syntagma.tokenize import sent_tokenize

Words = str | Iterable[Any] | Labels

_MTLD_FLOOR = 0.72
_VOWELS = re.compile(r"[aeiouyà-æè-ïò-öù-ü]+")
_SILENT = re.compile(
    r"(?:[^aeiouyl]|[aeiouyl]l)e$|[^aeiouytdl]ed$|[aeiouyl]led$|(?:[^aeiouyscxzghl]|[aeiou]l)es$|[^aeiouy]e(?:ly|ful|less|ment|ness)$"
)
_SPLIT = re.compile(r"[^ctgs]i[ao]|[^qg]u[ao]|[aeiouy]ing|iu|sm$")


class Keyword(NamedTuple):
    word: str
    study: int
    reference: int
    likelihood: float  # G², negative for a word that is rarer in the study corpus.
    log_ratio: float  # To base 2, with a half in place of a count of 0.


def _counts(words: Words | Mapping[str, int]) -> Mapping[str, int]:
    if isinstance(words, Mapping):
        return words
    lower = lowered(only(numbered(words), is_word))
    return dict(zip(lower.names, counts_of(lower).tolist(), strict=True))


def keyness(
    study: Words | Mapping[str, int], reference: Words | Mapping[str, int], *, min_count: int = 1
) -> Rows[Keyword]:
    """Rank words from the most typical of `study` to the most typical of `reference`.

    Words are compared in lower case. Counts that you give as a `FreqDist` are taken as they are.

    >>> keyness("whale whale whale sea", "ball ball tea sea")[0].word
    'whale'
    """
    ours, theirs = _counts(study), _counts(reference)
    size, other_size = sum(ours.values()), sum(theirs.values())
    if not size or not other_size:
        raise ArgumentError("both corpora need some words")
    words = sorted(
        w
        for w in {*ours.keys(), *theirs.keys()}
        if ours.get(w, 0) + theirs.get(w, 0) >= max(min_count, 1)
    )
    here, there = (np.array([each.get(word, 0) for word in words]) for each in (ours, theirs))
    scores = BigramAssocMeasures.likelihood_ratio(
        here, (here + there, here * 0 + size), size + other_size
    )
    scores *= np.sign(here / size - there / other_size)
    ratios = np.log2((here.clip(0.5) / size) / (there.clip(0.5) / other_size))
    rows = map(Keyword, words, here.tolist(), there.tolist(), scores.tolist(), ratios.tolist())
    return Rows(Keyword._fields, sorted(rows, key=lambda row: -row.likelihood))


class Diversity(NamedTuple):
    ttr: float  # Types over tokens. It falls as a text grows; the other two do not.
    mattr: float  # Its mean over a moving window (Covington and McFall, 2010).
    mtld: float  # The mean length of a run that keeps it over 0.72 (McCarthy and Jarvis, 2010).


def lexical_diversity(text: Words, *, window: int = 100) -> Diversity:
    """Measure the variety of a text's words, in lower case and without punctuation or numbers.

    >>> lexical_diversity("A rose is a rose.").ttr
    0.6
    """
    words = lowered(only(numbered(text), is_word))
    size, types = len(words.codes), len(words.names)
    if not size or window < 1:
        raise ArgumentError("there must be some words, and a window of at least one")
    runs = [factors(words.codes[::step], types, _MTLD_FLOOR) for step in (1, -1)]
    return Diversity(
        int(np.count_nonzero(counts_of(words))) / size,
        moving_ratio(words.codes, types, min(window, size)),
        sum(size / each if each else math.inf for each in runs) / 2,
    )


class Readability(NamedTuple):
    """Reading ease runs from about 0, hard, to 100, easy. The others are US school grades."""

    flesch_reading_ease: float
    flesch_kincaid_grade: float
    gunning_fog: float
    smog: float
    automated_readability: float
    coleman_liau: float


def syllables(word: str) -> int:
    """Estimate an English word's syllables from its spelling."""
    parts = word.lower().split("-")
    return sum(
        max(1, len(_VOWELS.findall(p)) - bool(_SILENT.search(p)) + len(_SPLIT.findall(p)))
        for p in parts
    )


def readability(text: Any) -> Readability:
    """Apply the classic formulas for English to a string or a `Doc`.

    >>> round(readability("The cat sat on the mat.").flesch_reading_ease)
    116
    """
    prose = check_text(getattr(text, "text", text))
    return readability_of(numbered(prose), len(sent_tokenize(prose)))


def readability_of(tokens: Labels, sentences: int) -> Readability:
    pairs = zip(tokens.names, counts_of(tokens).tolist(), strict=True)
    rows = [
        (times, syllables(word), sum(map(str.isalnum, word)))
        for word, times in pairs
        if is_word(word)
    ]
    if not rows:
        raise ArgumentError("there are no words to measure")
    counts, sizes, letters = np.array(rows).T
    words, hard = int(counts.sum()), int(counts[sizes > 2].sum())
    length, weight, width = (
        words / sentences,
        int(counts @ sizes) / words,
        int(counts @ letters) / words,
    )
    return Readability(
        206.835 - 1.015 * length - 84.6 * weight,
        0.39 * length + 11.8 * weight - 15.59,
        0.4 * (length + 100 * hard / words),
        1.043 * math.sqrt(30 * hard / sentences) + 3.1291,
        4.71 * width + 0.5 * length - 21.43,
        5.88 * width - 29.6 / length - 15.8,
    )
