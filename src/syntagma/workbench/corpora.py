"""The Corpus view: queries on the one index that the server was started with."""

import re
from collections import Counter
from contextlib import chdir, suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from pydantic import Field

from syntagma.core.errors import SyntagmaError
from syntagma.patterns.syntax import ATTRIBUTES
from syntagma.query import CorpusIndex, Hits
from syntagma.query.building import MANIFEST
from syntagma.query.company import strongest
from syntagma.workbench.messages import Answer, Line, Name, Record, Request, TableAnswer, example

_SAMPLE = Path(__file__).parent / "sample.csv"
_SAMPLE_QUERY = '[lemma="river"]'
_LOOKED_AT = 2000  # Words, from which the example query is picked.


class Description(Record):
    name: str
    is_sample: bool
    lang: str
    layers: list[str]
    tokens: int
    fields: list[str]
    attributes: list[str]
    example: str
    """A query that has matches here."""


class Query(Request):
    model_config = example(query=_SAMPLE_QUERY)

    query: Line
    """Words, CQL or a dependency pattern."""
    where: dict[Name, list[Line]] = Field(default_factory=dict, max_length=50)
    """Only the documents whose fields each have one of these values. `*` is any text."""


class ConcordanceQuery(Query):
    offset: int = Field(0, ge=0, le=10**12)
    limit: int = Field(50, ge=0, le=1000)
    context: int = Field(8, ge=0, le=100)
    """Tokens on each side."""


class ConcordanceLine(Record):
    left: str
    match: str
    right: str
    source: str
    metadata: dict[str, str]


class Concordance(Answer):
    total: int
    offset: int
    lines: list[ConcordanceLine]


class FrequencyQuery(Query):
    by: Name = "lower"
    """An attribute of the words, or a field of the documents."""
    limit: int = Field(50, ge=0, le=10_000)


class CollocateQuery(Query):
    window: int = Field(4, ge=1, le=100)
    measure: Name = "likelihood_ratio"
    limit: int = Field(50, ge=0, le=10_000)


class SketchQuery(Query):
    limit: int = Field(10, ge=0, le=1000)
    """For each relation."""


class DispersionQuery(Query):
    parts: int = Field(50, ge=1, le=1000)


class Part(Record):
    start: int
    """In tokens."""
    end: int
    count: int
    source: str


class Dispersion(Answer):
    total: int
    parts: list[Part]
    evenness: float | None
    """Juilland's D: 1 if all parts have as many matches, and 0 if one part has them all."""


@lru_cache(1)
def _opened(folder: Path, _version: int | None) -> CorpusIndex:
    return CorpusIndex(folder)


@dataclass(frozen=True)
class Corpus:
    folder: Path
    is_sample: bool

    def prepare(self) -> None:
        if self.is_sample:
            with chdir(_SAMPLE.parent):  # So that its sources have short names.
                CorpusIndex.build(_SAMPLE.name, self.folder)

    def index(self) -> CorpusIndex:
        """An index that has been added to is opened again."""
        version = None
        with suppress(OSError):
            version = (self.folder / MANIFEST).stat().st_mtime_ns
        return _opened(self.folder, version)

    def _hits(self, request: Query) -> Hits:
        return self.index().query(request.query, request.where)

    def describe(self) -> Description:
        """Describe the index."""
        index = self.index()
        return Description(
            name="Sample" if self.is_sample else self.folder.name,
            is_sample=self.is_sample,
            lang=index.lang,
            layers=[*index.layers],
            tokens=len(index),
            fields=index.fields,
            attributes=["lower", *(name for name in ATTRIBUTES if _has(index, name))],
            example=_SAMPLE_QUERY if self.is_sample else _example(index),
        )

    def concordance(self, request: ConcordanceQuery) -> Concordance:
        """Get a page of the matches, each in its context."""
        hits = self._hits(request)
        page = islice(hits.lines(request.context, skip=request.offset), request.limit)
        lines = [ConcordanceLine(**line._asdict()) for line in page]
        return Concordance(total=hits.count(), offset=request.offset, lines=lines)

    def frequencies(self, request: FrequencyQuery) -> TableAnswer:
        """Count the matches by an attribute or a field."""
        return TableAnswer.of(self._hits(request).frequencies(request.by), request.limit)

    def collocates(self, request: CollocateQuery) -> TableAnswer:
        """Rank the words near the matches."""
        rows = self._hits(request).collocates(request.window, measure=request.measure)
        return TableAnswer.of(rows, request.limit)

    def sketch(self, request: SketchQuery) -> TableAnswer:
        """Rank the words that the matches govern or depend on, for each relation."""
        rows = self._hits(request).sketch()
        table = TableAnswer.of(strongest(rows, request.limit))
        table.total = len(rows)
        return table

    def dispersion(self, request: DispersionQuery) -> Dispersion:
        """Count the matches in equal slices of the corpus."""
        found = self._hits(request).dispersion(request.parts)
        parts = [Part(start=x.start, end=x.end, count=x.matches, source=x.source) for x in found]
        return Dispersion(total=sum(x.count for x in parts), parts=parts, evenness=found.evenness)


def _has(index: CorpusIndex, attribute: str) -> bool:
    try:
        index.query(f'[{attribute}=".+"]')
    except SyntagmaError:
        return False
    return True


def _example(index: CorpusIndex) -> str:
    """Pick a word that is common near the start: a noun, if there are tags."""
    for kind in ['[upos="NOUN"]'] * _has(index, "upos") + [r'"[^\W\d]{5,}"', "[]"]:
        lines = islice(index.query(kind).lines(0), _LOOKED_AT)
        for word, _ in Counter(line.match for line in lines).most_common(1):
            return word if word.isalpha() else '"{}"'.format(re.escape(word).replace('"', r"\""))
    return "[]"
