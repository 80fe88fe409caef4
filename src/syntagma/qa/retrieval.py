"""The stretches of a collection that are worth reading for a question."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from syntagma.qa.answers import Source
from syntagma.search import SearchIndex
from syntagma.tokenize import SentenceTokenizer

# In characters. A text up to the first is one passage. Short paragraphs are joined up to the last.
_WHOLE, _LONGEST, _SHORTEST = 2000, 1200, 400
_BREAK = re.compile(r"\n[^\S\n]*\n")
_PIECE = re.compile(rf"\S.{{0,{_WHOLE}}}(?!\S)|\S{{1,{_WHOLE}}}", re.DOTALL)


class Stretch(NamedTuple):
    source: Source
    start: int
    text: str
    score: float


def _sentences(text: str) -> Iterator[tuple[int, int]]:
    for start, end in SentenceTokenizer().span_tokenize(text):
        if end - start <= _WHOLE:
            yield start, end
        else:
            yield from (piece.span() for piece in _PIECE.finditer(text, start, end))


def split(text: str) -> Iterator[tuple[int, int]]:
    """Yield the offsets of passages. Those of one paragraph share a sentence, for its pronouns."""
    if len(text) <= _WHOLE:
        yield from [(0, len(text))] * bool(text.strip())
        return
    first = previous = last = -1
    for start, end in _sentences(text):
        if first < 0:
            first = start
        elif last - first >= _SHORTEST and _BREAK.search(text, last, start):
            yield first, last
            first = start
        elif end - first > _LONGEST:
            yield first, last
            first = previous if previous > first and end - previous < _LONGEST else start
        previous, last = start, end
    if first >= 0:
        yield first, last


@lru_cache(4)
def _indexed(
    documents: tuple[tuple[Source, str], ...], language: str | None
) -> tuple[SearchIndex, list[tuple[Source, int]]]:
    places = [(source, text, *own) for source, text in documents for own in split(text)]
    texts = (text[start:end] for _, text, start, end in places)
    index = SearchIndex.build(enumerate(texts), language=language)
    return index, [(source, start) for source, _, start, _ in places]


def best_passages(
    query: str, documents: Iterable[tuple[Source, str]], k: int, language: str | None
) -> list[Stretch]:
    index, places = _indexed(tuple(documents), language)
    return [Stretch(*places[int(hit.id)], hit.text, hit.score) for hit in index.search(query, k)]


def from_text(query: str, text: str, k: int) -> list[Stretch]:
    """A text of up to `k` passages is read whole."""
    if len(text) <= k * _WHOLE and len(spans := list(split(text))) <= k:
        return [Stretch(None, start, text[start:end], 0.0) for start, end in spans]
    return best_passages(query, [(None, text)], k, None)


def from_index(query: str, index: SearchIndex, k: int) -> list[Stretch]:
    hits = index.search(query, 4 * k)
    if all(len(hit.text) <= _WHOLE for hit in hits):
        return [Stretch(hit.id, 0, hit.text, hit.score) for hit in hits[:k]]
    return best_passages(query, ((hit.id, hit.text) for hit in hits), k, index.language)
