"""Choosing a file's reader by its name, and going on past a file that cannot be read."""

import io
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, chain, islice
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
    BLOCK,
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
FORMATTED = (*_BINARY, "html", "htm", "xhtml", "md", "markdown")  # One document, read whole.


class Document(NamedTuple):
    """A file's text, or one row of a table with the other columns as `metadata`."""

    source: str
    chunks: Iterable[str]  # The text, in pieces that can be read once.
    metadata: Mapping[str, str] = MappingProxyType({})
    is_conllu: bool = False
    page_starts: Sequence[int] = ()  # Offsets in the text, which only a PDF has.

    def read(self) -> str:
        return "".join(self.chunks)

    def page_at(self, offset: int) -> int | None:
        """Return the page of a PDF, from 1, that holds a character of its text."""
        return bisect_right(self.page_starts, offset) or None


def read_documents(
    *paths: StrPath,
    column: str | None = None,
    encoding: str | None = None,
    progress: Callable[[int], object] | None = None,
    on_error: OnError = None,
    any_column: bool = False,
    on_bad_row: records.OnBadRow = None,
) -> Iterator[Document]:
    """Stream the documents of files, folders and URLs. `-` is standard input.

    `column` names the text in a table or in JSON Lines. `progress` is told the size of each block
    that is read. With `on_error`, an unreadable file is reported to it, and the rest are read.
    With `on_bad_row`, so is a row that cannot be read, which otherwise ends its file.
    With `any_column`, a table that has none called text gives the one with the longest cells.
    """

    def guarded(path: StrPath) -> Iterator[Document]:
        with reporting(on_error):
            guessed = records.LONGEST if any_column and path != STANDARD_INPUT else None
            for document in _documents(path, column or guessed, encoding, progress, on_bad_row):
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
    on_bad_row: records.OnBadRow,
) -> Iterator[Document]:
    name, kind = source_name(path), ending_of(path)
    blocks = read_blocks(path, progress)
    if is_url(path):
        response = open_url(name)
        kind = _MEDIA_TYPES.get(response.headers.get_content_type(), kind)
        encoding = encoding or response.headers.get_content_charset()
        blocks = read_blocks(path, progress, url_blocks(response, name))
    file = Path(path) if Path(path).is_file() else None
    if file and file.suffix.lower() == ".parquet":  # It is read in place, a part at a time.
        yield from _of_rows(records.parquet(file, name, column, on_bad_row))
        if progress:
            progress(file.stat().st_size)
    else:
        yield from _of_blocks(blocks, file, name, kind, column, encoding, on_bad_row)


def documents_in(
    data: bytes, name: str, *, column: str | None = None, encoding: str | None = None
) -> Iterator[Document]:
    """Read a file that is in memory. Its `name` tells the format, and nothing is opened.

    >>> [each.read() for each in documents_in(b"id,review\\n1,Very good", "a.csv")]
    ['Very good']
    """
    blocks = read_blocks(name, opened=iter(partial(io.BytesIO(data).read, BLOCK), b""))
    return _of_blocks(blocks, None, name, ending_of(name), column or records.LONGEST, encoding)


def _of_blocks(
    blocks: Iterator[bytes],
    file: Path | None,
    name: str,
    kind: str,
    column: str | None,
    encoding: str | None,
    on_bad_row: records.OnBadRow = None,
) -> Iterator[Document]:
    """`file` has the same bytes again. `name` may be a stranger's, and must never be opened."""
    decoded = partial(decode, name=name, encoding=encoding, escaping=on_bad_row is not None)
    if kind == "pdf":
        pages = formatted.pdf_pages(b"".join(blocks), name)
        starts = accumulate((len(page) + 1 for page in pages[:-1]), initial=0)
        yield Document(name, ["\n".join(pages)], page_starts=tuple(starts))
    elif kind in FORMATTED:
        yield Document(name, [formatted_text(b"".join(blocks), kind, name, encoding)])
    elif kind in ("xlsx", "xlsm", "xls", "ods"):
        yield from _of_rows(records.workbook(b"".join(blocks), name, column, on_bad_row))
    elif kind == "parquet":
        yield from _of_rows(records.parquet(io.BytesIO(b"".join(blocks)), name, column, on_bad_row))
    elif kind in ("jsonl", "ndjson"):
        yield from _of_rows(records.json_lines(decoded(blocks), name, column, on_bad_row))
    elif kind in ("csv", "tsv") or (column and name == "<stdin>"):
        pieces = decoded(blocks)
        if file:
            again: Callable[[], Iterable[str]] = lambda: decoded(read_blocks(file))  # noqa: E731
        else:
            again = partial(iter, list(pieces))
            pieces = iter(again())
        yield from _of_rows(records.delimited(pieces, again, name, column, on_bad_row))
    else:
        yield Document(name, decode(blocks, name, encoding), is_conllu=kind == "conllu")


def formatted_text(data: bytes, kind: str, name: str, encoding: str | None) -> str:
    """Return the text in the content of a file whose `kind` is one of `FORMATTED`."""
    if kind in _BINARY:
        return _BINARY[kind](data, name)
    if kind in ("md", "markdown"):
        return formatted.markdown_text("".join(decode([data], name, encoding)))
    encoding = encoding or formatted.declared_encoding(data)
    return formatted.html_text("".join(decode([data], name, encoding)))


def _of_rows(rows: Iterable[records.Record]) -> Iterator[Document]:
    return (Document(place, [text], metadata) for place, text, metadata in rows)
