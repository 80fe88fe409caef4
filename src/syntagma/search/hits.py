"""What a search returns. A document's text is read only when it is asked for."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from syntagma.core.drawing import element, escape, scrolling
from syntagma.core.rows import Rows
from syntagma.search._kernels.postings import locate
from syntagma.search._kernels.scoring import Found
from syntagma.search.segment import Id
from syntagma.search.snapshot import Snapshot

Span = tuple[int, int]

_WIDTH = 160  # Characters.
_SENTENCE_END = re.compile(r"[.!?।]\s+|[。！？]\s*|\n\s*\n\s*")
_SPACE = re.compile(r"\s+")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_CELL = "text-align:left;vertical-align:top;padding:.25em .6em"


class Snippet(str):
    """A document's text from `start` to `end`. The offsets of `matches` are in the document too."""

    start: int
    end: int
    matches: list[Span]

    @classmethod
    def of(cls, text: str, start: int, end: int, matches: Iterable[Span]) -> Self:
        self = cls(text[start:end])
        self.start, self.end, self.matches = start, end, []
        for first, last in sorted(matches):
            if self.matches and first <= self.matches[-1][1]:  # Letters and their pairs overlap.
                first, last = self.matches[-1][0], max(last, self.matches.pop()[1])
            self.matches.append((first, last))
        return self

    @property
    def text(self) -> str:
        return str(self)

    def line(self) -> str:
        """Return it on one line, with nothing that a terminal would obey."""
        return _CONTROL.sub("\ufffd", _SPACE.sub(" ", self))

    def _repr_html_(self) -> str:
        pieces: list[str] = []
        at = 0
        for start, end in self.matches:
            first, last = start - self.start, end - self.start
            pieces += escape(self[at:first]), element("mark", escape(self[first:last]))
            at = last
        # The class keeps MathJax from reading dollar signs.
        markup = "".join(pieces) + escape(self[at:])
        return element("span", markup, **{"class": "tex2jax_ignore mathjax_ignore"})


def _densest(found: Sequence[tuple[int, int, int]], worth: Mapping[int, float]) -> Span:
    """Return the stretch of matches that fits a snippet and has the most of the query."""
    counts: Counter[int] = Counter()
    best, span, first, value = -1.0, (0, 0), 0, 0.0
    for last, (_, end, key) in enumerate(found):
        counts[key] += 1
        value += worth[key] * (1 if counts[key] == 1 else 0.01)
        while first < last and end - found[first][0] > _WIDTH:
            gone = found[first][2]
            counts[gone] -= 1
            value -= worth[gone] * (0.01 if counts[gone] else 1)
            first += 1
        if value > best + 1e-9:
            best, span = value, (min(each[0] for each in found[first : first + 2]), end)
    return span


def _widened(text: str, first: int, last: int) -> Span:
    """Add context, from the start of the sentence if that is near. Words stay whole."""
    room = max(0, _WIDTH - (last - first))
    earliest = max(0, first - room)
    starts = [0] * (not earliest) + [m.end() for m in _SENTENCE_END.finditer(text, earliest, first)]
    start = starts[-1] if starts else first - room // 2
    if len(text) <= _WIDTH:
        start = 0
    elif not starts and (space := _SPACE.search(text, start, first)):
        start = space.end()
    end = min(len(text), max(last, start + _WIDTH))
    if end < len(text):
        end = max((m.start() for m in _SPACE.finditer(text, last, end + 1)), default=end)
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


class Step(NamedTuple):
    """A term's part in BM25 or else a later stage, whose only figure is its `score`."""

    id: Id
    term: str
    times: int | str  # In the document.
    length: int | str  # The document's terms, without its stop words.
    documents: int | str  # How many have the term.
    idf: float | str
    weight: float | str  # In the query.
    score: float


class Source(NamedTuple):
    """What the hits of one search share."""

    snapshot: Snapshot
    weights: dict[int, float]
    passages: Any = None  # Finds a document's best stretch, if the search was by embeddings.
    prefers_words: bool = False
    stages: Mapping[int, Mapping[str, float]] = {}  # Each hit's score after each of them.

    def steps(self, position: int, forms: Iterable[str]) -> Iterator[Step]:
        snapshot = self.snapshot
        analyzer, ranker, name = snapshot.analyzer, snapshot.ranker, snapshot.ids[position]
        written = {analyzer.cached_key(form): form for form in forms}
        number, row = snapshot.place(position)
        for key, weight in self.weights.items():
            if found := snapshot.postings[number].posting(key, row):
                (shape, impact), (term, _) = found, analyzer.term(written[key])
                times, length = snapshot.parts[number].segment.arrays["shapes"][shape].tolist()
                count, idf = ranker.frequency(key), ranker.idf(key)
                yield Step(name, term, times, length, count, idf, weight, weight * idf * impact)
        for stage, score in self.stages.get(position, {}).items():
            yield Step(name, f"({stage})", "", "", "", "", "", score)

    def snippet(self, position: int) -> Snippet:
        text, ranker = self.snapshot.text(position), self.snapshot.ranker
        found = locate(text, self.snapshot.analyzer.cached_key, self.weights)
        start, end = self.passages(position) if self.passages else (0, len(text))
        near = [each for each in found if start <= each[0] < end]
        near = near or (found if self.prefers_words else [])
        worth = {key: weight * ranker.idf(key) for key, weight in self.weights.items()}
        start, end = _widened(text, *(_densest(near, worth) if near else (start, start)))
        return Snippet.of(text, start, end, ((a, b) for a, b, _ in found if start <= a < b <= end))


class _Read(NamedTuple):
    """Stands for the source of a hit once its snippet is made."""

    text: str
    snippet: Snippet


class Hit(Found):
    """A document that was found: its `id`, its `score`, its `text` and a `snippet` of that."""

    __slots__ = ()

    def _read(self) -> _Read:
        source: Source | _Read = self._source
        if isinstance(source, Source):
            source = self._source = _Read(self.text, source.snippet(self._position))
        return source

    @property
    def text(self) -> str:
        source: Source | _Read = self._source
        return source.snapshot.text(self._position) if isinstance(source, Source) else source.text

    @property
    def snippet(self) -> Snippet:
        return self._read().snippet

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hit) and (self.id, self.score) == (other.id, other.score)

    def __hash__(self) -> int:
        return hash((self.id, self.score))

    def __reduce__(self) -> tuple[Any, ...]:
        return Hit, (), (None, {"id": self.id, "score": self.score, "_source": self._read()})

    def __repr__(self) -> str:
        return f"Hit(id={self.id!r}, score={self.score:.4f}, snippet={self.snippet!r})"

    def _repr_html_(self) -> str:
        return Hits([self])._repr_html_()


class Hits(list[Hit]):
    """Hits, the best first. They print, and show in a notebook, as a table."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        found = super().__getitem__(key)
        return Hits(found) if isinstance(key, slice) else found

    def __repr__(self) -> str:
        rows = ((str(hit.id), f"{hit.score:.4f}", hit.snippet.line()) for hit in self)
        return repr(Rows(["id", "score", "snippet"], rows, right=[1])) if self else "[]"

    def _repr_html_(self) -> str:
        def line(tag: str, *cells: str) -> str:
            return element("tr", "".join(element(tag, cell, style=_CELL) for cell in cells))

        lines = [
            line("td", escape(str(hit.id)), f"{hit.score:.4f}", hit.snippet._repr_html_())
            for hit in self
        ]
        return scrolling(element("table", "".join([line("th", "id", "score", "snippet"), *lines])))
