"""The trees of a text, as the rules of extraction and answering read them."""

from collections.abc import Iterable
from functools import cached_property

from syntagma.core.errors import LanguageError
from syntagma.doc import Doc, Span
from syntagma.doc.columns import Columns
from syntagma.extract._kernels.branches import Branches
from syntagma.extract.quotations import in_quotes
from syntagma.pipeline import analyze

Text = str | Span


def analysed(text: Text, layers: Iterable[str] = ()) -> Span:
    """Return a document, or a span of one, as it is, and a string analysed."""
    return text if isinstance(text, Span) else analyze(text, layers=["default", *layers])


def columns_of(span: Span) -> Columns:
    return span._columns


class Parse(Branches):
    """The sentences of a span. `offset` is the place of their first word in the document."""

    words: list[str]
    upos: list[str]
    relations: list[str]
    entities: list[str]
    heads: list[int]
    children: list[list[int]]

    def __init__(self, span: Span) -> None:
        self.columns = columns = columns_of(span)
        if columns.lang not in (None, "en"):
            raise LanguageError(f"the rules are for English, but this text is in {columns.lang}")
        for column, layer in ("head", "dependencies"), ("upos", "tags"), ("lemma", "lemmas"):
            columns.require(column, layer)
        numbers = (span[0].sentence.number, span[-1].sentence.number + 1) if span else (0, 0)
        bounds = columns.sentence_bounds(*numbers) if span else []
        self.first_sentence = numbers[0]
        self.offset, stop = (bounds[0][0], bounds[-1][1]) if bounds else (0, 0)
        self.sentences = [(first - self.offset, end - self.offset) for first, end in bounds]
        self.lemmas, self.xpos, *labels = (
            columns.strings(name, self.offset, stop)
            for name in ("lemma", "xpos", "upos", "deprel", "entity")
        )
        super().__init__(
            columns.text,
            [*map(str.lower, columns.words.forms.strings(self.offset, stop))],
            *labels,
            (columns.numbers["head"][self.offset : stop] - self.offset).tolist() if span else [],
            columns.words.starts[self.offset : stop].tolist(),
            columns.words.ends[self.offset : stop].tolist(),
        )

    def antecedent(self, clause: int) -> int:
        """Return the noun of a relative clause. In `It was Ann, not Ben, who left` that is Ann."""
        noun: int = self.heads[clause]
        if self.relations[noun] == "conj" and self.below(first := self.heads[noun], "cop"):
            others = [*self.below(first, "nsubj", "expl"), *self.below(noun, "advmod")]
            if [self.words[each] for each in others] == ["it", "not"]:
                return int(first)
        return noun

    @cached_property
    def doc(self) -> Doc:
        return Doc(self.columns)

    @cached_property
    def quoted(self) -> list[bool]:
        return in_quotes(self.columns.text, self.words, self.xpos, self.starts, self.ends)

    def span(self, first: int, stop: int) -> Span:
        return Span(self.columns, first + self.offset, stop + self.offset)
