"""Reading the files that a user's own model learns from, is applied to, or is scored on."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from syntagma.core.errors import FormatError
from syntagma.core.reading import find_files, read_text, source_name
from syntagma.core.writing import StrPath

if TYPE_CHECKING:
    from syntagma.doc import Doc

_MALT_ROW = re.compile(r"(?m)\s*[^#\s]\S*[\t ]+\S+[\t ]+[0-9]+(?:[\t ]+\S+)?[\t \r]*$")


class Reading(NamedTuple):
    """A command's options for its files."""

    encoding: str | None = None
    language: str | None = None
    column: str | None = None
    lines: bool = False
    pretokenized: bool = False
    tag: str | None = None
    label: str | None = None
    longest: int | None = None  # These three are for scoring trees.
    tagged: bool = False
    labelled: bool = True

    def _options(self) -> dict[str, Any]:
        return {"column": self.column, "encoding": self.encoding, "any_column": True}

    def docs(self, paths: Sequence[StrPath], **watching: Any) -> "Iterator[Doc]":
        from syntagma.pipeline.splitting import read_split

        splitting: Any = {"lines": self.lines, "pretokenized": self.pretokenized}
        return read_split(
            *paths, language=self.language, **splitting, **self._options(), **watching
        )

    def sentences(
        self, paths: Sequence[StrPath], unit: str = "word", **watching: Any
    ) -> Iterator[Any]:
        """Yield lists of words or, for a model of characters, strings."""
        from syntagma.doc.conllu_writer import one_line
        from syntagma.pipeline.splitting import token_lists

        for doc in self.docs(paths, **watching):
            yield from (
                token_lists(doc) if unit == "word" else (one_line(s.text) for s in doc.sentences)
            )

    def texts(self, paths: Sequence[StrPath], **watching: Any) -> Iterator[tuple[str, str]]:
        """Yield the place and the text of each document, or of each line."""
        from syntagma.doc.document import Doc, with_treebanks

        for each in with_treebanks(*paths, **self._options(), **watching):
            source, text = each.source or "", each.text if isinstance(each, Doc) else each.read()
            lines = enumerate(text.split("\n"), 1) if self.lines else ()
            parts = [(f"{source}:{number}", line) for number, line in lines] or [(source, text)]
            yield from (part for part in parts if part[1].strip())


def starts_with(path: StrPath, magic: bytes) -> bool:
    """A pipe is not looked into, which would use it up. A bad file is left to its reader."""
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as stream:
                return stream.read(len(magic)) == magic
    return False


def read_treebank(path: StrPath, encoding: str | None) -> "Doc":
    """Read CoNLL-U, or MaltParser's lines of a word, a tag, a head and perhaps a relation."""
    from syntagma.corpus.treebanks import check_heads
    from syntagma.doc import Doc, conllu_reader
    from syntagma.parse.dependencygraph import DependencyGraph, doc_of

    text, source = read_text(path, encoding), source_name(path)
    if _MALT_ROW.match(text):
        doc = doc_of([*DependencyGraph.all_in(text, source)])
    else:
        doc = Doc(conllu_reader.parse(text, source))
        check_heads(doc.columns, source, text)
    if not doc:
        raise FormatError("there are no sentences in it", at=path, fix="Name a CoNLL-U treebank")
    doc.columns.source = str(path)
    return doc


def read_treebanks(paths: list[str], encoding: str | None) -> "list[Doc]":
    return [read_treebank(path, encoding) for path in find_files(paths)]
