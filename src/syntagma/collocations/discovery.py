"""Candidates for multiword expressions, with the filters that they usually need."""

from collections.abc import Iterable
from typing import NamedTuple

from syntagma.collocations.finders import BigramCollocationFinder, TrigramCollocationFinder
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.core.strings import Labels
from syntagma.tokenize.stopwords import ENGLISH


class Collocation(NamedTuple):
    words: tuple[str, ...]
    frequency: int
    score: float


def discover(
    words: Iterable[str] | Labels,
    measure: str = "likelihood_ratio",
    *,
    size: int = 2,
    min_count: int = 3,
    n: int | None = None,
    stopwords: Iterable[str] = ENGLISH,
) -> Rows[Collocation]:
    """Rank candidates for multiword expressions of two or three words, the best `n` or all.

    A candidate has only words with letters, occurs more than chance predicts, and neither starts
    nor ends with a stop word. `measure` is likelihood_ratio, pmi, student_t, chi_sq or dice.
    """
    if size not in (2, 3):
        raise ArgumentError(f"size is {size}, but it must be 2 or 3")
    kind = BigramCollocationFinder if size == 2 else TrigramCollocationFinder
    finder = kind.from_labels(words) if isinstance(words, Labels) else kind.from_words(words)
    finder.apply_freq_filter(min_count)
    finder.apply_word_filter(lambda word: not (word[:1].isalpha() and word[-1:].isalnum()))
    stop = set(stopwords)
    is_stop = finder._which(lambda word: word.lower().replace("’", "'") in stop)
    finder._keep(~is_stop[:, 0] & ~is_stop[:, -1])
    finder._keep(finder._scores(kind.measures.pmi) > 0)
    scores = finder._scores(kind.measures.named(measure))
    order = finder._ranked(scores, n)
    rows = map(
        Collocation, finder._spelled(order), finder._counts[order].tolist(), scores[order].tolist()
    )
    return Rows(Collocation._fields, rows)
