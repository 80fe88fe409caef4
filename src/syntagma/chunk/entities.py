"""Entities of the user's own labels, in tokens or in raw text."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise
from numbers import Integral
from typing import Any, NamedTuple, Self

from syntagma.chunk.examples import Example, numbered, read_example
from syntagma.chunk.scoring import ChunkScore
from syntagma.chunk.tagging import (
    TaggerChunker,
    check_has_chunks,
    columns,
    labelled,
    weighs_features,
)
from syntagma.chunk.util import tree_of
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.tag.api import Report, TaggerI
from syntagma.tag.inner import trained
from syntagma.tag.perceptron import PerceptronTagger
from syntagma.tag.util import check_sentence
from syntagma.tagsets import Chunk
from syntagma.tokenize import SentenceTokenizer, TreebankWordTokenizer
from syntagma.tokenize.api import Offsets
from syntagma.tokenize.languages import UNSPACED, find_language

_FORMS = "Pass lists of (word, IOB tag), or (text, [(start, end, label), ...]) pairs"
# Thai, Lao, Myanmar, Khmer, kana and Han, whose characters are tokens if no words are known.
_SCRIPTS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_IN_SCRIPTS = re.compile(f"[{_SCRIPTS}]")
_PIECE = re.compile(f"[{_SCRIPTS}]|[^{_SCRIPTS}]+")


class Entity(NamedTuple):
    """`start` and `end` count characters in a text, and tokens in a list of them."""

    text: str
    label: str
    start: int
    end: int


class EntityRecognizer(TaggerChunker):
    """Finds entities with a tagger of words. Raw text is split by the rules of `language`.

    >>> data = [("Take aspirin daily.", [(5, 12, "DRUG")]), ("Take care.", [])]
    >>> EntityRecognizer.train(data).recognize("Is aspirin safe?")
    [Entity(text='aspirin', label='DRUG', start=3, end=10)]
    """

    _KIND = "entity recognizer"

    def __init__(self, tagger: TaggerI, *, language: str = "english", reads: str = "words") -> None:
        super().__init__(tagger, reads=reads)
        self.language = SentenceTokenizer(language).language

    @classmethod
    def train(  # type: ignore[override]
        cls,
        data: Iterable[Any],
        *,
        tagger: Any = PerceptronTagger,
        language: str = "english",
        seed: int = 0,
        report: Report = None,
    ) -> Self:
        """Learn from IOB sentences, chunk trees, or texts with (start, end, label) spans."""
        examples = []
        for number, row in numbered(data, _FORMS):
            if marked := _marked_text(row, number):
                examples += [example for example, _ in _examples(language, *marked)]
            else:
                tokens, chunks = read_example(row, f"sentence {number}")
                examples.append(Example(columns(tokens, "words"), chunks))
        check_has_chunks(examples, "entities")
        sentences = labelled(examples, weighs_features(tagger))
        return cls(trained(tagger, sentences, seed, report), language=language)

    def recognize(self, text: str | Iterable[Any]) -> list[Entity]:
        """Return the entities of a text, or of one sentence's tokens."""
        if not isinstance(text, str | bytes):
            words = columns(check_sentence(text), "words")
            return [Entity(" ".join(words[a:b]), label, a, b) for a, b, label in self.chunks(words)]
        text, entities = check_text(text), []
        for places in _sentences(self.language, text):
            for first, stop, label in self.chunks([text[a:b] for a, b in places]):
                start, end = places[first][0], places[stop - 1][1]
                entities.append(Entity(text[start:end], label, start, end))
        return entities

    def accuracy(self, gold: Iterable[Any]) -> ChunkScore:
        """Score exact matches, on data of any form that `train` takes."""
        score = ChunkScore()
        for number, row in numbered(gold, _FORMS):
            if marked := _marked_text(row, number):
                parts = list(_examples(self.language, *marked))
                places = [place for _, each in parts for place in each]
                tokens = [token for example, _ in parts for token in example.tokens]
                right = _chunks(places, marked[1])
                found = _chunks(places, [(*e[2:], e.label) for e in self.recognize(marked[0])])
            else:
                tokens, right = read_example(row, f"sentence {number}")
                found = self.chunks(tokens)
            score.score(tree_of("S", tokens, right), tree_of("S", tokens, found))
        return score


def _sentences(language: str, text: str) -> Iterator[list[Offsets]]:
    words = TreebankWordTokenizer(language)
    is_segmented = find_language(language).code in UNSPACED
    for start, end in SentenceTokenizer(language).span_tokenize(text):
        places = [(start + a, start + b) for a, b in words.span_tokenize(text[start:end])]
        if not is_segmented and _IN_SCRIPTS.search(text, start, end):
            places = [piece.span() for place in places for piece in _PIECE.finditer(text, *place)]
        yield places


def _marked_text(row: Any, number: int) -> tuple[str, list[Chunk]] | None:
    """Return a text and its spans, in order and without spaces at their ends, if `row` has them."""
    match row:
        case {"text": str(text), "entities": spans} | [str(text), {"entities": spans}]:
            pass
        case [str(text), spans] if type(row) in (tuple, list) and not isinstance(spans, str):
            pass
        case _:
            return None
    at, checked = f"text {number}", []
    for span in spans if isinstance(spans, Iterable) else [spans]:
        if isinstance(span, Mapping):
            span = span.get("start"), span.get("end"), span.get("label")
        elif isinstance(span, Entity):
            span = span.start, span.end, span.label
        match span:
            case [Integral(), Integral(), str(label)]:
                start, end = int(span[0]), int(span[1])
                inside = text[start:end]
            case _:
                cause = f"expected (start, end, label), but got {span!r:.60}"
                raise ArgumentTypeError(cause, at=at, fix=_FORMS)
        if not (0 <= start < end <= len(text) and inside.strip() and label):
            cause = f"{span!r:.60} marks nothing in a text of {len(text):,} characters"
            raise ArgumentError(cause, at=at, fix="Count characters from 0, with the end left out")
        checked.append((end - len(inside.lstrip()), start + len(inside.rstrip()), label))
    checked = sorted(set(checked))
    for before, after in pairwise(checked):
        if after[0] < before[1]:
            raise ArgumentError(f"{before} and {after} overlap", at=at, fix="Keep one of them")
    return text, checked


def _examples(
    language: str, text: str, spans: list[Chunk]
) -> Iterator[tuple[Example, list[Offsets]]]:
    """Yield each sentence. A span's edges cut tokens, and no sentence ends inside a span."""
    edges = [edge for span in spans for edge in span[:2]]
    places: list[Offsets] = []
    done = 0
    for sentence in filter(None, _sentences(language, text)):
        for start, end in sentence:
            inner = edges[bisect_left(edges, start + 1) : bisect_left(edges, end)]
            places += pairwise(dict.fromkeys(chain([start], inner, [end])))
        reached = bisect_left(spans, places[-1][1], key=lambda span: span[0])
        if not reached or spans[reached - 1][1] <= places[-1][1]:
            tokens = [text[a:b] for a, b in places]
            yield Example(tokens, _chunks(places, spans[done:reached])), places
            places, done = [], reached


def _chunks(places: list[Offsets], spans: list[Chunk]) -> list[Chunk]:
    """Return spans of characters as spans of tokens."""
    starts = [start for start, _ in places]
    found = ((bisect_left(starts, a), bisect_left(starts, b), label) for a, b, label in spans)
    return [chunk for chunk in found if chunk[0] < chunk[1]]
