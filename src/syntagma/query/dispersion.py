"""How evenly matches are spread over a corpus."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import offsets_of
from syntagma.core.rows import Rows
from syntagma.patterns import Found
from syntagma.query.segment import Segment


class Part(NamedTuple):
    start: int  # In tokens.
    end: int
    matches: int
    source: str  # Of the document in which it starts.


class Dispersion(Rows[Part]):
    @property
    def evenness(self) -> float | None:
        """Juilland's D: 1 if all parts have as many matches, and 0 if one part has them all."""
        counts = np.array([part.matches for part in self])
        if len(counts) < 2 or not counts.any():
            return None
        return max(0.0, float(1 - counts.std() / counts.mean() / np.sqrt(len(counts) - 1)))


def dispersion(
    matches: Iterable[tuple[Segment, Found]],
    searched: Sequence[tuple[Segment, NDArray[np.bool_]]],
    parts: int,
) -> Dispersion:
    bounds, total = {}, 0  # Of each segment's documents, where those not chosen take no room.
    for segment, chosen in searched:
        sizes = np.diff(segment.tokens.documents) * chosen
        bounds[segment] = total + offsets_of(sizes)
        total = int(bounds[segment][-1])
    parts = min(parts, total)
    edges = np.arange(parts + 1) * total // max(parts, 1)
    counts = np.zeros(parts, np.int64)
    for segment, found in matches:
        documents = segment.documents_of(found.starts)
        places = bounds[segment][documents] + found.starts - segment.tokens.documents[documents]
        counts += np.bincount(edges.searchsorted(places, "right") - 1, minlength=parts)
    sources = [
        segment.metadata(int(own.searchsorted(start, "right")) - 1).get("source", "")
        for segment, own in bounds.items()
        for start in edges[(own[0] <= edges) & (edges < own[-1])]
    ]
    rows = map(Part, edges.tolist(), edges[1:].tolist(), counts.tolist(), sources)
    return Dispersion(Part._fields, rows)
