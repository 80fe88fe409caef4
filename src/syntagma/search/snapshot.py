"""An index at one moment. A change makes a new snapshot, so a search never sees half of one."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.search._kernels.scoring import ROWS, Postings, Ranker
from syntagma.search.segment import SEGMENT_SIZE, Id, Segment, SegmentWriter
from syntagma.search.settings import Settings
from syntagma.search.terms import Analyzer

_PREPARED = 1 << 27  # Bytes of columns.


class Part(NamedTuple):
    """A segment, and which of its documents have not been deleted or replaced."""

    segment: Segment
    live: Numbers

    @classmethod
    def of(cls, segment: Segment, deleted: Iterable[int] = ()) -> Self:
        return cls(segment, np.ones(len(segment.ids), bool)).without(deleted)

    def without(self, rows: Iterable[int]) -> Self:
        live = self.live.copy()
        live[list(rows)] = False
        return self._replace(live=live)

    def documents(self) -> Iterator[tuple[Id, str]]:
        rows = np.flatnonzero(self.live).tolist()
        return ((self.segment.ids[row], self.segment.text(row)) for row in rows)

    def fullness(self) -> float:
        size = np.diff(self.segment.arrays["bounds"])[self.live].sum()
        return float(max(size / SEGMENT_SIZE, self.live.sum() / ROWS))


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A document's position counts the rows of all the segments before it, live or not."""

    settings: Settings
    parts: list[Part] = field(default_factory=list)
    folder: Path | None = None
    earlier: dict[str, Any] = field(default_factory=dict)  # Embeddings to start from.
    spaces: dict[str | None, Any] = field(default_factory=dict, init=False)  # By model, or LSI's.

    @cached_property
    def analyzer(self) -> Analyzer:
        return self.settings.analyzer()

    @cached_property
    def size(self) -> int:
        return sum(int(part.live.sum()) for part in self.parts)

    @cached_property
    def bases(self) -> list[int]:
        return [0, *accumulate(len(part.live) for part in self.parts)]

    @cached_property
    def ids(self) -> list[Id]:
        return [*chain.from_iterable(part.segment.ids for part in self.parts)]

    @cached_property
    def positions(self) -> Numbers:
        """Those of the live documents."""
        return np.flatnonzero(np.concatenate([[], *(part.live for part in self.parts)]))

    @cached_property
    def mean_length(self) -> float:
        total = sum(int(each.arrays["lengths"][live].sum()) for each, live in self.parts)
        return total / self.size if total else 1.0

    def impacts(self, shapes: Numbers) -> Numbers:
        """Return what BM25 makes of each pair of a count and a length."""
        (counts, lengths), (k1, b) = shapes.T, self.settings[:2]
        return counts * (k1 + 1) / (counts + k1 * (1 - b + b * lengths / self.mean_length))  # type: ignore[no-any-return]

    @cached_property
    def postings(self) -> list[Postings]:
        greatest = self.settings.k1 + 1
        return [
            Postings(each.arrays, self.impacts(each.arrays["shapes"]), greatest, live, base)
            for (each, live), base in zip(self.parts, self.bases, strict=False)
        ]

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self.postings, self.size, self.settings.k1 + 1)

    def prepared(self) -> Self:
        """Do now what the first queries would: give the commonest terms their columns."""
        if self.size > 1000:
            arrays = max((each.arrays for each, _ in self.parts), key=lambda a: len(a["lengths"]))
            sizes = np.diff(arrays["firsts"]) * (arrays["keys"] % 2 == 0)
            common = np.flatnonzero(32 * sizes > len(arrays["lengths"]))
            commonest = common[np.argsort(-sizes[common])][: min(1000, _PREPARED // self.size)]
            self.ranker.prepare(arrays["keys"][commonest].tolist())
        return self

    def place(self, position: int) -> tuple[int, int]:
        """Return the number of a document's part, and its row there."""
        number = bisect_right(self.bases, position) - 1
        return number, position - self.bases[number]

    def text(self, position: int) -> str:
        number, row = self.place(position)
        return self.parts[number].segment.text(row)

    def position_of(self, name: Id) -> int | None:
        for (segment, live), base in zip(self.parts, self.bases, strict=False):
            if (row := segment.rows.get(name)) is not None and live[row]:
                return base + row
        return None

    def without(self, names: set[Id]) -> Self:
        parts = [
            part.without(part.segment.rows[name] for name in names & part.segment.rows.keys())
            for part in self.parts
        ]
        return replace(self, parts=[part for part in parts if part.live.any()])

    def extended(self, documents: Iterable[tuple[Id, str]]) -> Self:
        """Add documents at the end, in the place of any that have their ids."""
        new = self._of(documents)
        names = {name for part in new.parts for name in part.segment.ids} if self.parts else set()
        return replace(new, parts=self.without(names).parts + new.parts)

    def merged(self, *, wholly: bool = False) -> Self:
        """Rewrite small segments together, and any that is mostly deleted. The order is kept.

        A segment joins those after it unless it is over twice their size, so there are few.
        """
        groups: list[tuple[list[Part], float]] = []
        for part in self.parts:
            group, size = [part], part.fullness()
            while groups and (wholly or (groups[-1][1] <= 2 * size and groups[-1][1] + size < 0.5)):
                earlier, more = groups.pop()
                group, size = earlier + group, size + more
            groups.append((group, size))
        parts = []
        for group, _ in groups:
            is_sound = len(group) == 1 and group[0].live.mean() >= (1 if wholly else 0.5)
            parts += group if is_sound else self._of(chain(*map(Part.documents, group))).parts
        return replace(self, parts=parts)

    def _of(self, documents: Iterable[tuple[Id, str]]) -> Self:
        writer = SegmentWriter(self.settings, self.folder)
        for name, text in documents:
            writer.add(name, text)
        segments = [
            Segment.load(each) if isinstance(each, Path) else each for each in writer.finish()
        ]
        return replace(self, settings=writer.settings, parts=[*map(Part.of, segments)])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.settings, self.parts, self.folder)
