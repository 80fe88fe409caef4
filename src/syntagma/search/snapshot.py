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
from syntagma.core.errors import ArgumentError
from syntagma.search._kernels.postings import ROWS, Postings, Ranker
from syntagma.search.segment import SEGMENT_SIZE, Id, Segment, segments_of
from syntagma.search.terms import SAMPLE, Analyzer, language_of


class Settings(NamedTuple):
    k1: float = 1.2
    b: float = 0.75
    language: str | None = None  # Or else that of the first documents.
    stem: bool = True
    stop_words: Any = True
    model: str | None = None
    dimensions: int | None = None

    def checked(self) -> Self:
        if not (0 <= self.k1 < np.inf and 0 <= self.b <= 1):
            cause = f"k1 is {self.k1!r} and b is {self.b!r}"
            raise ArgumentError(cause, fix="Give k1 from 0 up, and b from 0 to 1")
        if self.dimensions is not None and not (
            type(self.dimensions) is int and self.dimensions > 0
        ):
            raise ArgumentError(f"dimensions is {self.dimensions!r}", fix="Give a number from 1 up")
        self.analyzer()
        return self._replace(k1=float(self.k1), b=float(self.b), stem=bool(self.stem))

    def settled(self, texts: Iterable[str]) -> Self:
        """Name the language and list the stop words, so that they never change."""
        analyzer = Analyzer.of(self.language or language_of(texts), self.stem, self.stop_words)
        return self._replace(language=analyzer.language, stop_words=sorted(analyzer.stop_words))

    def analyzer(self) -> Analyzer:
        return Analyzer.of(self.language or "en", self.stem, self.stop_words)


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
    earlier: dict[str | None, Any] = field(default_factory=dict)  # The last one's `spaces`.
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
        return [
            Postings(each.arrays, self.impacts(each.arrays["shapes"]), live, base)
            for (each, live), base in zip(self.parts, self.bases, strict=False)
        ]

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self.postings, self.size)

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
            part.without(part.segment.rows[name] for name in part.segment.rows.keys() & names)
            for part in self.parts
        ]
        return replace(self, parts=[part for part in parts if part.live.any()])

    def extended(self, documents: Iterable[tuple[Id, str]]) -> Self:
        """Add documents at the end, in the place of any that have their ids."""
        rest, sample, size = iter(documents), [], 0
        while size < SAMPLE and (document := next(rest, None)):
            sample.append(document)
            size += min(len(document[1]), SAMPLE // 10) + 1
        if not sample:
            return self
        settled = replace(self, settings=self.settings.settled(text for _, text in sample))
        new = settled._written(chain(sample, rest))
        kept = (
            self.without({name for part in new for name in part.segment.ids})
            if self.parts
            else self
        )
        return replace(settled, parts=kept.parts + new)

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
            parts += group if is_sound else self._written(chain(*map(Part.documents, group)))
        return replace(self, parts=parts)

    def _written(self, documents: Iterable[tuple[Id, str]]) -> list[Part]:
        return [*map(Part.of, segments_of(documents, self.analyzer, self.folder))]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.settings, self.parts, self.folder)
