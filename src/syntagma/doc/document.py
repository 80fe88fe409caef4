"""The document."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from syntagma.core.checks import check_text, require
from syntagma.core.documents import Document, read_documents, reporting
from syntagma.core.drawing import element
from syntagma.core.reading import read_text, source_name
from syntagma.core.writing import StrPath
from syntagma.doc import conllu_reader, conllu_writer, records
from syntagma.doc.columns import Columns
from syntagma.doc.views import Sentence, Span, Style, Views

if TYPE_CHECKING:
    import pandas

    from syntagma.doc.matches import Match
    from syntagma.patterns import Pattern

_WORDS_IN_A_NOTEBOOK = 2000


class Doc(Span):
    """A text with its analysis. It iterates and indexes by word, and slices into spans.

    >>> doc = Doc.from_conllu("1\\tHi\\thi\\tINTJ\\tUH\\t_\\t0\\troot\\t_\\t_")
    >>> doc.text, doc[0].upos, doc.sentences
    ('Hi', 'INTJ', [Sentence('Hi')])
    """

    __slots__ = ()

    def __init__(self, columns: Columns) -> None:
        super().__init__(columns, 0, len(columns))

    @classmethod
    def from_conllu(cls, conllu: str) -> Self:
        """Read CoNLL-U from a string. `read_conllu` reads a file."""
        return cls(conllu_reader.parse(check_text(conllu), "<string>"))

    @classmethod
    def from_jsonl(cls, lines: str) -> Self:
        """Read what `to_jsonl` wrote."""
        return cls(records.parse_json_lines(check_text(lines), "<string>"))

    @property
    def columns(self) -> Columns:
        """The arrays behind the views."""
        return self._columns

    @property
    def text(self) -> str:
        """The input, exactly."""
        return self._columns.text

    @property
    def start(self) -> int:
        return 0

    @property
    def end(self) -> int:
        return len(self.text)

    @property
    def source(self) -> str | None:
        """The file that the text is from, for a piece from `Pipeline.read`."""
        return self._columns.source

    @property
    def lang(self) -> str | None:
        """The language of the model that analysed the text."""
        return self._columns.lang

    @property
    def offset(self) -> int:
        """Where `text` starts in the whole input, for a piece from `Pipeline.stream`."""
        return self._columns.offset

    @property
    def metadata(self) -> dict[str, str]:
        """The other columns, for a row of a table from `Pipeline.read`."""
        return self._columns.metadata

    def match(self, pattern: "str | Pattern") -> "list[Match]":
        """Return every match of a pattern, in the notation of corpus queries."""
        from syntagma.doc.matches import matches
        from syntagma.patterns import Pattern

        return matches(self._columns, pattern if isinstance(pattern, Pattern) else Pattern(pattern))

    @property
    def sentences(self) -> Sequence[Sentence]:
        return Views(range(len(self._columns.sentence_starts)), self._columns, Sentence)

    def to_conllu(self) -> str:
        """Return CoNLL-U, with entities in MISC as `NER=B-PERSON`."""
        return conllu_writer.write(self._columns, 0, len(self.sentences))

    def to_jsonl(self) -> str:
        """Return a line of JSON for each sentence."""
        return "".join(records.json_lines(self._columns, 0, len(self.sentences)))

    def to_dataframe(self) -> "pandas.DataFrame":
        """Return a row for each word. This needs the `tables` extra."""
        require("tables", "pandas")
        import pandas

        numbers = self._columns.sentence_starts.searchsorted(np.arange(len(self)), "right") - 1
        table = records.word_table(self._columns, 0, len(self.sentences))
        return pandas.DataFrame({"sentence": numbers, **table})

    def to_html(self, style: Style = "dependencies") -> str:
        """Return each sentence's tree, or the text in another style, as a piece of a page."""
        if style == "dependencies":
            return "".join(sentence.to_html() for sentence in self.sentences)
        return super().to_html(style)

    def _repr_html_(self) -> str:
        hidden = len(self) - _WORDS_IN_A_NOTEBOOK
        note = (
            element("p", f"… and {hidden:,} more words. to_html() has all.") if hidden > 0 else ""
        )
        style: Style = "coref" if "coref" in self._columns.labels else "entities"
        return self[:_WORDS_IN_A_NOTEBOOK].to_html(style) + note


def read_conllu(path: StrPath, encoding: str | None = None) -> Doc:
    """Read a CoNLL-U file as one document."""
    return Doc(conllu_reader.parse(read_text(path, encoding), source_name(path)))


def with_treebanks(*paths: StrPath, **options: Any) -> Iterator[Document | Doc]:
    """As `read_documents`, but a CoNLL-U file comes as a `Doc`."""
    for each in read_documents(*paths, **options):
        if not each.is_conllu:
            yield each
            continue
        with reporting(options.get("on_error")):
            columns = conllu_reader.parse(each.read(), each.source)
            columns.source = each.source
            yield Doc(columns)
