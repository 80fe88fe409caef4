"""Chunked sentences in the forms that users have them, for training and scoring."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from syntagma.chunk.scoring import chunks_of
from syntagma.chunk.util import read_chunks
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.tagsets import Chunk
from syntagma.tree import Tree

_FORMS = "Pass chunk trees, or lists of (word, IOB tag) or of (word, tag, IOB tag)"


class Example(NamedTuple):
    tokens: list[Any]
    chunks: list[Chunk]


def numbered(data: Iterable[Any], fix: str) -> Iterator[tuple[int, Any]]:
    """Return the rows of some data, which must have some, with their numbers from 1."""
    if isinstance(data, str | bytes | Tree) or not isinstance(data, Iterable):
        raise ArgumentTypeError(f"expected sentences, but got {type(data).__name__}", fix=fix)
    rows = list(data)
    if not any(rows):
        raise ArgumentError("there are no sentences", fix=fix)
    return enumerate(rows, 1)


def read_examples(data: Iterable[Any]) -> list[Example]:
    return [read_example(row, f"sentence {number}") for number, row in numbered(data, _FORMS)]


def read_example(sentence: Any, at: str) -> Example:
    """Read a tree, or rows whose last item is an IOB tag and whose others are the token."""
    if isinstance(sentence, Tree):
        return Example(*chunks_of(sentence))
    if isinstance(sentence, str | bytes) or not isinstance(sentence, Iterable):
        raise ArgumentTypeError(f"expected a sentence, but got {sentence!r:.60}", at=at, fix=_FORMS)
    rows = list(sentence)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple | list) or len(row) < 2:
            cause = f"expected a token with its IOB tag, but got {row!r:.60}"
            raise ArgumentTypeError(cause, at=f"{at}, token {number}", fix=_FORMS)
        if len(row) != len(rows[0]):
            cause = f"this token has {len(row)} items, and the first has {len(rows[0])}"
            raise ArgumentError(cause, at=f"{at}, token {number}", fix=_FORMS)
    tokens = [row[0] if len(row) == 2 else tuple(row[:-1]) for row in rows]
    return Example(tokens, read_chunks((row[-1] for row in rows), at))
