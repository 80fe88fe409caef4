"""Normalised web distance, after Cilibrasi and Vitányi (2007)."""

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, overload

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.distance.matrix import DistanceMatrix
from syntagma.distance.occurrences import Corpus, Unit, occurrences


@overload
def nwd(x: float, y: float, both: float, total: float) -> float: ...
@overload
def nwd(
    x: str, y: str, *, corpus: Corpus, by: Unit = "document", language: str = "english"
) -> float: ...
def nwd(
    x: Any,
    y: Any,
    both: Any = None,
    total: Any = None,
    *,
    corpus: Corpus | None = None,
    by: Unit = "document",
    language: str = "english",
) -> float:
    """Return (log max(x, y) - log both) / (log total - log min(x, y)), for counts of pages.

    With a `corpus`, which is a `CorpusIndex` or a list of documents, `x` and `y` are words or
    phrases, and the pages are its documents or sentences. Terms that never meet are infinitely
    far apart.

    >>> round(nwd(46_700_000, 12_200_000, 2_630_000, 8_058_044_651), 4)
    0.4431
    >>> nwd("horse", "rider", corpus=["A horse and its rider.", "Horse!", "A cat.", "A dog."])
    0.5
    """
    if corpus is not None and both is None and total is None:
        return float(_of_corpus([x, y], corpus, by, language)[0, 1])
    if corpus is not None or not all(isinstance(count, Real) for count in (x, y, both, total)):
        fix = "Call nwd(x, y, both, total) with counts, or nwd(x, y, corpus=...) with words"
        raise ArgumentTypeError("expected four counts, or two terms and a corpus", fix=fix)
    _check(x, y, both, total, None)
    return float(_distances(np.array([[x, both], [both, y]], float), total)[0, 1])


def nwd_matrix(
    terms: Iterable[str] | Mapping[str, float],
    both: Mapping[tuple[str, str], float] | None = None,
    total: float | None = None,
    *,
    corpus: Corpus | None = None,
    by: Unit = "document",
    language: str = "english",
) -> DistanceMatrix:
    """Return `nwd` for each two terms, in one pass over a `corpus`.

    Or else `terms` maps each to its count, and `both` maps each pair that meets to its count.

    >>> nwd_matrix({"a": 1000, "b": 100, "c": 5}, {("a", "b"): 10}, 1_000_000)
           a      b      c
    a  0.000  0.500    inf
    b  0.500  0.000    inf
    c    inf    inf  0.000
    """
    if isinstance(terms, str):
        raise ArgumentTypeError("expected several terms, but got one string", fix="Pass a list")
    if not (labels := list(terms)):
        raise ArgumentError("there are no terms to compare")
    if corpus is not None and both is None and total is None:
        return DistanceMatrix(_of_corpus(labels, corpus, by, language), labels)
    if corpus is not None or not (isinstance(terms, Mapping) and isinstance(both, Mapping)):
        fix = "Call nwd_matrix(words, corpus=...), or nwd_matrix(counts, pair_counts, total)"
        raise ArgumentTypeError("expected terms and a corpus, or their counts", fix=fix)
    for term, count in terms.items():
        _check(count, count, 0, total, term)
    counts = np.diag(np.array([*terms.values()], float))
    numbers = {term: number for number, term in enumerate(labels)}
    for pair, count in both.items():
        if not isinstance(pair, tuple | frozenset) or len(pair) != 2:
            raise ArgumentTypeError(f"{pair!r} is not a pair of terms", fix="Use a tuple of two")
        x, y = pair
        for term in {x, y} - numbers.keys():
            raise ArgumentError(f"{term!r} has no count", at=pair, fix=choices(str(term), labels))
        _check(terms[x], terms[y], count, total, pair)
        if counts[numbers[x], numbers[y]] not in (0, count):
            raise ArgumentError("this pair has two different counts", at=pair)
        counts[numbers[x], numbers[y]] = counts[numbers[y], numbers[x]] = count
    return DistanceMatrix(_distances(counts, total), labels)


def _check(x: Any, y: Any, both: Any, total: Any, place: object) -> None:
    for count in (x, y, both, total):
        if not isinstance(count, Real) or not 0 <= float(count) < math.inf:
            raise ArgumentError(f"{count!r} is not a count", at=place)
    if both > min(x, y):
        cause = f"{both:,} pages have both terms, but only {min(x, y):,} have one of them"
        raise ArgumentError(cause, at=place, fix="Give the counts of x, y, both, and all pages")
    if max(x, y) > total or not total:
        raise ArgumentError(f"a term is on {max(x, y):,} pages of {total:,}", at=place)


def _of_corpus(terms: list[str], corpus: Corpus, by: Unit, language: str) -> Numbers:
    pages, total = occurrences(terms, corpus, by, language)
    counts = np.zeros((len(terms), len(terms)))
    joined, sizes = np.concatenate(pages), np.array([*map(len, pages)])
    starts, present = sizes.cumsum() - sizes, np.flatnonzero(sizes)
    has_term = np.zeros(total, bool)
    for rank, term in enumerate(present):
        later = present[rank:]
        has_term[pages[term]] = True
        shared = has_term[joined[starts[term] :]]
        both = np.add.reduceat(shared, starts[later] - starts[term], dtype=np.int64)
        counts[term, later] = counts[later, term] = both
        has_term[pages[term]] = False
    return _distances(counts, total)


def _distances(counts: Numbers, total: Any) -> Numbers:
    """Each term's own count is on the diagonal."""
    own = counts.diagonal()
    most, least = np.maximum.outer(own, own), np.minimum.outer(own, own)
    with np.errstate(divide="ignore", invalid="ignore"):
        distances: Numbers = np.log2(most / counts) / np.log2(float(total) / least)
    distances[counts == most] = 0  # Even if both are on every page.
    distances[counts == 0] = math.inf
    np.fill_diagonal(distances, 0)
    return distances
