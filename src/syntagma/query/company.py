"""The company that matches keep: words nearby, and words in a grammatical relation."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers, packed, unpacked
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.metrics.association import BigramAssocMeasures
from syntagma.patterns import Found
from syntagma.query.segment import Segment

Matches = Iterable[tuple[Segment, Found]]
Parts = Sequence[tuple[Segment, Numbers]]  # Each with the documents that count.


class Collocate(NamedTuple):
    word: str
    together: int
    alone: int  # In all the documents that were searched.
    score: float


class Partner(NamedTuple):
    relation: str  # `obj` for a match's object, and `obj of` for what it is the object of.
    word: str
    together: int
    log_dice: float


def _spelled(segment: Segment, attribute: str, codes: list[int]) -> Iterator[str]:
    names = segment.tokens.column(attribute).names
    names = list(names) if 10 * len(codes) > len(names) else names  # Quicker all at once.
    spelled = map(names.__getitem__, codes)
    return map(str.lower, spelled) if attribute == "lower" else spelled


def _tally(counter: Counter[str], segment: Segment, attribute: str, counts: Numbers) -> None:
    seen = np.flatnonzero(counts)
    for word, times in zip(
        _spelled(segment, attribute, seen.tolist()), counts[seen].tolist(), strict=True
    ):
        counter[word] += times


def _totals(parts: Parts, attribute: str) -> Counter[str]:
    totals: Counter[str] = Counter()
    for segment, chosen in parts:
        _tally(totals, segment, attribute, segment.counts(attribute, chosen))
    return totals


def _marked(
    matches: Matches, mark: Callable[[Segment, Found], Iterable[Numbers]]
) -> Iterator[tuple[Segment, Numbers]]:
    """Yield each segment that has matches, with the tokens that `mark` picks for any of them."""
    for segment, own in groupby(matches, key=lambda pair: pair[0]):
        marked = np.zeros(segment.tokens.documents[-1], bool)
        for _, found in own:
            for positions in mark(segment, found):
                marked[positions] = True
        yield segment, marked


def collocates(
    matches: Matches, parts: Parts, attribute: str, window: int, measure: str, min_count: int
) -> Rows[Collocate]:
    """Compare the tokens near any match with all the others, as Evert (2008) does."""
    score = BigramAssocMeasures.named(measure)
    if not 0 < window <= 100:
        raise ArgumentError(f"the window is {window}, but it must be from 1 to 100")

    def nearby(segment: Segment, found: Found) -> Iterator[Numbers]:
        bounds = segment.tokens.sentences
        first = bounds[bounds.searchsorted(found.starts, "right") - 1]
        stop = bounds[bounds.searchsorted(found.ends)]
        for step in range(window):
            before, after = found.starts - 1 - step, found.ends + step
            yield from (before[before >= first], after[after < stop])

    near: Counter[str] = Counter()
    for segment, marked in _marked(matches, nearby):
        codes = segment.tokens.column(attribute).codes[marked]
        _tally(near, segment, attribute, np.bincount(codes))
    totals = _totals(parts, attribute) if near else near
    size, total = near.total(), totals.total()
    words = [
        word
        for word, times in near.items()
        if times >= min_count
        and times * total > size * totals[word]
        and any(map(str.isalnum, word))
    ]
    together, alone = ([counts[word] for word in words] for counts in (near, totals))
    scores = score(together, ([size] * len(words), alone), total).tolist()
    rows = map(Collocate, words, together, alone, scores)
    return Rows(Collocate._fields, sorted(rows, key=lambda row: (-row.score, row.word)))


def _heads_of(segment: Segment, found: Found) -> Iterator[Numbers]:
    """Yield a dependency pattern's first word, or the first word of a run whose head is outside."""
    segment.tokens.column("deprel")
    if found.words is not None or segment.tokens.heads is None:
        yield found.starts if found.words is None else found.words[:, 0]
        return
    positions = found.starts.copy()
    while (
        inside := (found.starts <= (up := segment.tokens.heads[positions])) & (up < found.ends)
    ).any():
        positions[inside] = up[inside]
    yield positions


def sketch(matches: Matches, parts: Parts, attribute: str, min_count: int) -> Rows[Partner]:
    """Scores are logDice (Rychlý, 2008): 14 at most, and 1 less for each halving."""
    pairs: Counter[tuple[str, str]] = Counter()
    for segment, is_match in _marked(matches, _heads_of):
        heads, relations = segment.tokens.heads, segment.tokens.column("deprel")
        assert heads is not None
        codes = segment.tokens.column(attribute).codes
        children = np.flatnonzero((heads >= 0) & is_match[heads.clip(0)])
        dependents = np.flatnonzero((heads >= 0) & is_match)
        for lower, other, suffix in (
            (children, children, ""),
            (dependents, heads[dependents], " of"),
        ):
            keys, counts = np.unique(
                packed(relations.codes[lower], codes[other]), return_counts=True
            )
            labels, partners = unpacked(keys)
            words = _spelled(segment, attribute, partners.tolist())
            for relation, word, times in zip(labels.tolist(), words, counts.tolist(), strict=True):
                pairs[relations.names[relation] + suffix, word] += times
    totals, sizes = _totals(parts, attribute) if pairs else Counter[str](), Counter[str]()
    for (name, _), times in pairs.items():
        sizes[name] += times
    rows = (
        Partner(name, word, times, 14 + math.log2(2 * times / (sizes[name] + totals[word])))
        for (name, word), times in pairs.items()
        if times >= min_count and name != "punct"
    )
    return Rows(
        Partner._fields,
        sorted(rows, key=lambda r: (-sizes[r.relation], r.relation, -r.log_dice, r.word)),
    )


def strongest(sketch: Rows[Partner], limit: int | None) -> Rows[Partner]:
    """Keep the first `limit` rows of each relation."""
    groups = groupby(sketch, lambda row: row.relation)
    return Rows(sketch.header, (row for _, own in groups for row in islice(own, limit)))
