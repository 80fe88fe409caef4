"""The trees of a text, as the rules of extraction, understanding and answering read them."""

from collections.abc import Callable, Iterable
from functools import cached_property

from syntagma.core.errors import LanguageError
from syntagma.doc import Span
from syntagma.doc.columns import Columns
from syntagma.extract._kernels.branches import Branches
from syntagma.extract.quotations import in_quotes
from syntagma.pipeline import analyze

SUBJECTS = ("nsubj", "nsubj:pass")

Text = str | Span


def analysed(text: Text, layers: Iterable[str] = ()) -> Span:
    """Return a document, or a span of one, as it is, and a string analysed."""
    return text if isinstance(text, Span) else analyze(text, layers=["default", *layers])


def columns_of(span: Span) -> Columns:
    return span._columns


class Parse(Branches):
    """The sentences of a span. `offset` is the place of their first word in the document."""

    forms: list[str]
    words: list[str]
    lemmas: list[str]
    upos: list[str]
    xpos: list[str]
    relations: list[str]
    entities: list[str]
    heads: list[int]
    children: list[list[int]]
    sentences: list[tuple[int, int]]
    below: Callable[..., list[int]]
    conjuncts: Callable[[int], list[int]]
    subjects: Callable[[int], list[int]]

    def __init__(self, span: Span) -> None:
        self.columns = columns = columns_of(span)
        if columns.lang not in (None, "en"):
            raise LanguageError(f"the rules are for English, but this text is in {columns.lang}")
        for column, layer in ("head", "dependencies"), ("upos", "tags"), ("lemma", "lemmas"):
            columns.require(column, layer)
        ends = span._first, span._stop - 1
        self.first_sentence, last = (
            columns.sentence_starts.searchsorted(ends, "right") - 1
        ).tolist()
        sentences = columns.sentence_bounds(self.first_sentence, last + 1) if span else []
        self.offset = sentences[0][0] if sentences else 0
        super().__init__(columns, sentences)

    @cached_property
    def quoted(self) -> list[bool]:
        return in_quotes(self)

    def span(self, first: int, stop: int) -> Span:
        return Span(self.columns, first + self.offset, stop + self.offset)
