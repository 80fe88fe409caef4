"""Choosing a file's reader by its name, and going on past a file that cannot be read."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from syntagma.core.documents import formatted, records
from syntagma.core.errors import (
    FileError,
    FormatError,
    LanguageError,
    MissingExtraError,
    SyntagmaError,
)
from syntagma.core.reading import (
    STANDARD_INPUT,
    decode,
    ending_of,
    find_files,
    read_blocks,
    source_name,
)
from syntagma.core.web import is_url, open_url, url_blocks
from syntagma.core.writing import StrPath

OnError = Callable[[SyntagmaError], object] | None

_UNREADABLE = (FileError, FormatError, LanguageError, MissingExtraError)
_MEDIA_TYPES = {"text/html": "html", "application/xhtml+xml": "html", "application/pdf": "pdf"}
_BINARY = {"pdf": formatted.pdf_text, "docx": formatted.docx_text}


class Document(NamedTuple):
    """A file's text, or one row of a table with the other columns as `metadata`."""

    source: str
    chunks: Iterable[str]  # The text, in pieces that can be read once.
    metadata: Mapping[str, str] = MappingProxyType({})
    is_conllu: bool = False

    def read(self) -> str:
        return "".join(self.chunks)


def read_documents(
    *paths: StrPath,
    column: str | None = None,
    encoding: str | None = None,
    progress: Callable[[int], object] | None = None,
    on_error: OnError = None,
    any_column: bool = False,
) -> Iterator[Document]:
    """Stream the documents of files, folders and URLs. `-` is standard input.

    `column` names the text in a table or in JSON Lines. `progress` is told the size of each block
    that is read. With `on_error`, an unreadable file is reported to it, and the rest are read.
    With `any_column`, a table that has none called text gives the one with the longest cells.
    """

    def guarded(path: StrPath) -> Iterator[Document]:
        with reporting(on_error):
            guessed = records.LONGEST if any_column and path != STANDARD_INPUT else None
            for document in _documents(path, column or guessed, encoding, progress):
                rest = iter(document.chunks)
                first = list(islice(rest, 1))  # Most faults show here, before any text is out.
                yield document._replace(chunks=chain(first, _reported(rest, on_error)))

    return chain.from_iterable(map(guarded, find_files(paths)))


def _reported(chunks: Iterator[str], on_error: OnError) -> Iterator[str]:
    with reporting(on_error):
        yield from chunks


@contextmanager
def reporting(on_error: OnError) -> Iterator[None]:
    """Hand a failure to read to `on_error`, if there is one, and go on after the block."""
    try:
        yield
    except _UNREADABLE as error:
        if on_error is None:
            raise
        on_error(error)


def _documents(
    path: StrPath,
    column: str | None,
    encoding: str | None,
    progress: Callable[[int], object] | None,
) -> Iterator[Document]:
    name, kind = source_name(path), ending_of(path)
    blocks = read_blocks(path, progress)
    if is_url(path):
        response = open_url(name)
        kind = _MEDIA_TYPES.get(response.headers.get_content_type(), kind)
        encoding = encoding or response.headers.get_content_charset()
        blocks = read_blocks(path, progress, url_blocks(response, name))
    pieces = decode(blocks, name, encoding)
    if kind in _BINARY:
        yield Document(name, [_BINARY[kind](b"".join(blocks), name)])
    elif kind in ("html", "htm", "xhtml"):
        page = b"".join(blocks)
        html = "".join(decode([page], name, encoding or formatted.declared_encoding(page)))
        yield Document(name, [formatted.html_text(html)])
    elif kind in ("md", "markdown"):
        yield Document(name, [formatted.markdown_text("".join(pieces))])
    elif kind in ("xlsx", "xlsm", "xls", "ods"):
        yield from _of_rows(records.workbook(b"".join(blocks), name, column))
    elif kind in ("jsonl", "ndjson"):
        yield from _of_rows(records.json_lines(pieces, name, column))
    elif kind in ("csv", "tsv") or (column and name == "<stdin>"):
        again: Callable[[], Iterable[str]] = lambda: decode(read_blocks(path), name, encoding)  # noqa: E731
        if not Path(path).is_file():
            again = partial(iter, list(pieces))
            pieces = iter(again())
        yield from _of_rows(records.delimited(pieces, again, name, column))
    else:
        yield Document(name, pieces, is_conllu=kind == "conllu")


def _of_rows(rows: Iterable[records.Record]) -> Iterator[Document]:
    return (Document(place, [text], metadata) for place, text, metadata in rows)
