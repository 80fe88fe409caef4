"""Taking sentences that score well and say different things (Carbonell and Goldstein 1998)."""

from collections.abc import Iterator

import numpy as np

from syntagma.core.arrays import Numbers, ranges
from syntagma.summarize.reading import count_words, denials
from syntagma.summarize.results import Step
from syntagma.vectors.sparse import SparseMatrix

CHOSEN = "chosen"

_REPEATS = 0.85  # The cosine from which a sentence says nothing new.


def choose(
    texts: list[str],
    terms: SparseMatrix,
    scores: Numbers,
    diversity: float,
    count: int,
    words: int | None,
) -> Iterator[Step]:
    """Yield each sentence that comes up, until `count` are chosen or the `words` are spent."""
    unit = terms.normalized()
    by_term = unit.T
    overlaps, values = np.zeros(len(texts)), (1 - diversity) * scores
    values[scores == 0] = -1.5  # One with nothing new comes last.
    taken: set[tuple[str, ...]] = set()
    likes: dict[int, list[str]] = {}  # The chosen sentences that each is all but the same as.
    floor = -np.inf  # Once a good sentence is too long, the room is not filled with poor ones.
    for _ in texts:
        best = int(values.argmax())
        if scores[best] < floor:
            return
        text, outcome = texts[best], CHOSEN
        wording, size = tuple(text.casefold().split()), 0 if words is None else count_words(text)
        repeats = any(denials(like) == denials(text) for like in likes.get(best, ()))
        if diversity and (repeats or wording in taken):
            outcome = "repeats"
        elif words is not None and size > words:
            outcome, floor = "too long", max(floor, scores[best] / 2 if taken else floor)
        value = max(values.item(best), -1.0)
        yield Step(best, scores.item(best), overlaps.item(best), value, outcome, text)
        values[best] = -np.inf
        if outcome == CHOSEN:
            taken.add(wording if diversity else (str(best),))
            words = None if words is None else words - size
            if len(taken) == count or words == 0:
                return
            others, cosines = _cosines(unit, by_term, best)
            overlaps[others] = np.maximum(overlaps[others], cosines)
            for other in set(others[cosines >= _REPEATS].tolist()) if diversity else ():
                likes.setdefault(other, []).append(text)
            lowered = (1 - diversity) * scores[others] - diversity * overlaps[others]
            values[others] = np.minimum(values[others], lowered)


def _cosines(unit: SparseMatrix, by_term: SparseMatrix, row: int) -> tuple[Numbers, Numbers]:
    """Return the rows that share a term with one, each once for each term, and their cosines."""
    own = slice(*unit.indptr[row : row + 2])
    starts = by_term.indptr[unit.indices[own]]
    sizes = by_term.indptr[unit.indices[own] + 1] - starts
    cells = ranges(starts, sizes)
    others = by_term.indices[cells]
    sums = np.bincount(others, by_term.data[cells] * unit.data[own].repeat(sizes))
    return others, sums[others]
