"""A query's matches, and the ways to look at them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers, packed
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows
from syntagma.patterns import Found, Pattern, find
from syntagma.patterns.syntax import ALIASES, ATTRIBUTES
from syntagma.query import company
from syntagma.query.dispersion import Dispersion, dispersion
from syntagma.query.segment import Segment, Where, field_named

_SHOWN = 20


class Line(NamedTuple):
    left: str
    match: str
    right: str
    source: str
    metadata: dict[str, str]


class Hits:
    """Matches in the order of the corpus. They are found only as far as they are needed."""

    def __init__(self, segments: Sequence[Segment], pattern: Pattern, where: Where) -> None:
        self._parts = [(segment, segment.chosen(where)) for segment in segments]
        self.pattern = pattern
        for segment in segments[:1]:
            for attribute in pattern.attributes:
                segment.tokens.column(attribute)

    def _found(self) -> Iterator[tuple[Segment, Found]]:
        for segment, chosen in self._parts:
            for found in find(self.pattern, segment.tokens) if chosen.any() else ():
                yield (
                    segment,
                    found
                    if chosen.all()
                    else found.chosen(chosen[segment.documents_of(found.starts)]),
                )

    def count(self) -> int:
        return sum(len(found.starts) for _, found in self._found())

    __len__ = count

    def __iter__(self) -> Iterator[Line]:
        return self.lines()

    def lines(self, context: int = 6, *, skip: int = 0) -> Iterator[Line]:
        """Yield each match after the first `skip`, with up to `context` tokens on either side."""
        for segment, found in self._found():
            bounds, text = segment.tokens.documents, segment.text
            starts, ends = found.starts[skip:], found.ends[skip:]
            skip = max(0, skip - len(found.starts))
            for start, end in zip(starts, ends, strict=True):
                document = int(segment.documents_of(start))
                first, stop = (
                    max(bounds[document], start - context),
                    min(bounds[document + 1], end + context),
                )
                metadata = segment.metadata(document)
                source = metadata.pop("source", "")
                yield Line(text(first, start), text(start, end), text(end, stop), source, metadata)

    def concordance(self, limit: int | None = None, *, context: int = 6) -> Rows[Any]:
        """Return the first `limit` lines, or all."""
        return Rows(
            Line._fields[:4], (line[:4] for line in islice(self.lines(context), limit)), right=[0]
        )

    def _attribute(self, name: str | None) -> str:
        has_lemmas = all("lemma" in segment.columns for segment, _ in self._parts)
        name = ALIASES.get(
            (name or "").lower(), name or ("lemma" if has_lemmas else "lower")
        ).lower()
        if name not in (*ATTRIBUTES, "lower"):
            fields = {key: None for segment, _ in self._parts for key in segment.fields}
            fix = choices(name, [*ATTRIBUTES, "lower", *fields])
            raise ArgumentError(f"there is no attribute {name!r}", fix=fix)
        return name

    def frequencies(self, by: str = "lower") -> Rows[tuple[str, int]]:
        """Count the matches by an attribute of their words, or by a field of their documents."""
        fields = (key for segment, _ in self._parts for key in segment.fields)
        field = None if by in (*ATTRIBUTES, "lower") else field_named(by, fields)
        name = field or self._attribute(by)
        counts: Counter[str] = Counter()
        for segment, found in self._found():
            if field is None:
                column = segment.tokens.column(name)
                groups = _positions(found)
            elif field in segment.fields:
                column, groups = (
                    segment.fields[field],
                    [segment.documents_of(found.starts)[:, None]],
                )
            else:
                counts[""] += len(found.starts)
                continue
            for positions in groups:
                for codes, times in _distinct_rows(column.codes[positions]):
                    value = " ".join([column.names[code] for code in codes])
                    counts[value.lower() if name == "lower" else value] += times
        return Rows(
            (name, "count"), sorted((+counts).items(), key=lambda item: (-item[1], item[0]))
        )

    def collocates(
        self,
        window: int = 4,
        *,
        by: str | None = None,
        measure: str = "likelihood_ratio",
        min_count: int = 2,
    ) -> Rows[company.Collocate]:
        """Rank the words within `window` tokens in the same sentence, by lemma if there are any."""
        return company.collocates(
            self._found(), self._parts, self._attribute(by), window, measure, min_count
        )

    def sketch(self, *, by: str | None = None, min_count: int = 1) -> Rows[company.Partner]:
        """Rank, for each grammatical relation, the words that a match governs or depends on."""
        return company.sketch(self._found(), self._parts, self._attribute(by), min_count)

    def dispersion(self, parts: int = 50) -> Dispersion:
        """Count the matches in equal slices of the documents that were searched."""
        return dispersion(self._found(), self._parts, check_count("parts", parts))

    def _summary(self) -> str:
        total = self.count()
        return f"{total:,} matches" + f", of which these are the first {_SHOWN}" * (total > _SHOWN)

    def __repr__(self) -> str:
        return f"{self._summary()}\n{self.concordance(_SHOWN)!r}"

    def _repr_html_(self) -> str:
        return f"<p>{self._summary()}</p>{self.concordance(_SHOWN)._repr_html_()}"


def _positions(found: Found) -> list[Numbers]:
    """Return the matches' words, in one matrix for each length."""
    if found.words is not None:
        return [found.words]
    sizes = found.ends - found.starts
    return [found.starts[sizes == size, None] + np.arange(size) for size in np.unique(sizes)]


def _distinct_rows(matrix: Numbers) -> Iterator[tuple[list[int], int]]:
    keys = np.zeros(len(matrix), np.int64)
    for column in matrix.T:
        _, firsts, keys, counts = np.unique(packed(keys, column), True, True, True)
    return zip(matrix[firsts].tolist(), counts.tolist(), strict=True)
