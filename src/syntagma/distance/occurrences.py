"""The documents or sentences in which words and phrases occur."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from os import PathLike
from typing import Any, Literal, Protocol, runtime_checkable

import numpy as np

from syntagma.core.arrays import Numbers, distinct
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.strings import Labels
from syntagma.patterns import Column, Pattern, Tokens, find
from syntagma.tokenize import sent_tokenize, word_tokenize

Unit = Literal["document", "sentence"]


@runtime_checkable
class Index(Protocol):
    """What we need of a `CorpusIndex`."""

    def searchable(self) -> Iterable[tuple[Tokens, Numbers]]: ...


Corpus = Index | Mapping[Any, Any] | Iterable[Any]


def occurrences(
    terms: Sequence[str], corpus: Corpus, by: Unit, language: str
) -> tuple[list[Numbers], int]:
    """Return the numbers of the units that hold each term, and how many units there are."""
    if by not in ("document", "sentence"):
        fix = choices(str(by), ["document", "sentence"])
        raise ArgumentError(f"cannot count by {by!r}", fix=fix)
    patterns = [_pattern(term, by, language) for term in terms]
    parts = corpus.searchable() if isinstance(corpus, Index) else _parts(corpus, by, language)
    found: list[list[Numbers]] = [[] for _ in terms]
    total = 0
    for tokens, counted in parts:
        bounds = tokens.sentences if by == "sentence" else tokens.documents
        if by == "sentence":
            counted = counted[tokens.documents.searchsorted(bounds[:-1], "right") - 1]
        numbers = total + counted.cumsum() - 1
        for pattern, own in zip(patterns, found, strict=True):
            for matches in find(pattern, tokens):
                units = bounds.searchsorted(matches.starts.astype(bounds.dtype), "right") - 1
                own.append(numbers[units[counted[units]]])
        total += int(counted.sum())
    if not total:
        raise ArgumentError(f"the corpus has no {by}s")
    return [distinct(np.concatenate([np.zeros(0, np.int64), *own])) for own in found], total


def _words(text: str, language: str) -> list[str]:
    """Hyphens stand alone, as they do in an index."""
    return word_tokenize(text.replace("-", " - "), language)


def _pattern(term: str, by: Unit, language: str) -> Pattern:
    """Match the term as text, in any case, however a tokenizer has split its words."""

    def token(text: str) -> str:
        spellings = dict.fromkeys([text, text.replace("'", "’"), text.replace("’", "'")])
        return '"' + "|".join(map(re.escape, spellings)).replace('"', r"\"") + '"%c'

    def word(text: str) -> str:
        pieces = [text.replace("/", " / "), text]
        ways = [[text], word_tokenize(text, language), *(_words(p, language) for p in pieces)]
        runs = dict.fromkeys(" ".join(map(token, way)) for way in ways if way)
        return f"({' | '.join(runs)})" if len(runs) > 1 else token(text)

    if not (words := check_text(term).split()):
        raise ArgumentError("a term is empty", fix="Give a word or a phrase")
    return Pattern(" ".join(map(word, words)) + " within s" * (by == "sentence"))


class _LowerCase(Column):
    def __init__(self, words: Labels) -> None:
        codes, names = Labels.of(str(name).lower() for name in words.names)
        super().__init__(codes.take(words.codes), names)
        self._numbers = {name: [number] for number, name in enumerate(names)}

    def spelled(self, literal: str, any_case: bool) -> Sequence[int]:
        return self._numbers.get(literal.lower(), [])


def _units(document: Any, by: Unit, language: str) -> Iterable[list[str]]:
    if isinstance(document, str):
        texts = sent_tokenize(document, language) if by == "sentence" else [document]
        return (_words(text, language) for text in texts)
    if isinstance(document, bytes) or not isinstance(document, Iterable):
        cause = f"a document is text or tokens, but this is {type(document).__name__}"
        raise ArgumentTypeError(cause, fix="For files, build a CorpusIndex")
    if by == "sentence" and not hasattr(document, "sentences"):
        raise ArgumentError("a list of tokens has no sentences", fix="Pass each as a document")
    parts = document.sentences if by == "sentence" else [document]  # type: ignore[attr-defined]
    return ([*map(_spelling, part)] for part in parts)


def _spelling(token: Any) -> str:
    return token if type(token) is str else check_text(getattr(token, "text", token))


def _parts(documents: Any, by: Unit, language: str) -> Iterator[tuple[Tokens, Numbers]]:
    """Yield plain documents as an index would, some at a time so that memory is bounded."""
    if isinstance(documents, str | bytes | PathLike) or not isinstance(documents, Iterable):
        fix = "Pass a list of documents, or a CorpusIndex"
        raise ArgumentTypeError(f"expected a corpus, but got {type(documents).__name__}", fix=fix)
    documents = documents.values() if isinstance(documents, Mapping) else documents
    units = chain.from_iterable(_units(document, by, language) for document in documents)
    while True:
        words: list[str] = []
        ends = [0]
        for unit in units:
            words += unit
            ends.append(len(words))
            if len(words) > 1 << 20:
                break
        if len(ends) == 1:
            return
        bounds, column = np.array(ends), _LowerCase(Labels.of(words))
        yield Tokens({"word": column}, bounds, bounds, None), np.ones(len(ends) - 1, bool)
