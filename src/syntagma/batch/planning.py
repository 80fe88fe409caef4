"""From files to the items of each shard. The cuts depend on nothing but the input."""

import hashlib
import json
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any

from syntagma.batch.items import Failure, Item, Packed, Part, Text, extractor_of
from syntagma.core.documents import Document, reporting
from syntagma.core.documents.files import FORMATTED
from syntagma.core.errors import FileError, FormatError, MissingExtraError, SyntagmaError
from syntagma.core.reading import (
    ERRORS,
    JOURNAL,
    STANDARD_INPUT,
    ending_of,
    find_files,
    read_blocks,
    read_pieces,
)
from syntagma.core.web import is_url
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.doc.document import with_treebanks
from syntagma.doc.shards.journal import SHARD_NAME
from syntagma.metrics.treebank import raw_text
from syntagma.pipeline import Pipeline

# All in characters. Shards grow with the input so far, so that a small corpus keeps many workers
# busy and a large one does not make very many files.
SMALLEST_SHARD, LARGEST_SHARD, _GROWTH = 1 << 17, 1 << 22, 64
LONGEST_WHOLE = 1 << 19  # A longer document is shared out,
LONGEST_WITH_COREF = 16_000_000  # unless chains must run through it.
_PER_ITEM = 64
_HOPELESS = 10_000  # Rows. Most often, the file has no such column.


def distinct_files(inputs: Iterable[StrPath], folder: Path) -> list[StrPath]:
    """Return each file once, by the first of its names.

    The output folder is left out, and so are the shards of other batches below an input folder.
    A file of the user's in the output folder counts only if it is named itself.
    """
    files: dict[str, StrPath] = {}
    inside = os.path.realpath(folder).rstrip(os.sep) + os.sep
    for given in inputs:
        for path in find_files([given]):
            real = str(path) if is_url(path) or path == STANDARD_INPUT else os.path.realpath(path)
            name = Path(path).name
            is_shard = bool(SHARD_NAME.fullmatch(name))
            if real.startswith(inside):
                is_output = is_shard or path != given or name in (JOURNAL, ERRORS)
            else:
                is_output = is_shard and _is_in_passing(Path(path), given)
            if not is_output:
                files.setdefault(real, path)
    if not files:
        raise FileError("there is no input but shards", at=folder, fix="Name the texts")
    return list(files.values())


def _is_in_passing(shard: Path, given: StrPath) -> bool:
    return shard.with_name(JOURNAL).exists() and Path(given) not in (shard, shard.parent)


class Reader:
    """Numbers the documents of files, the bad ones too, so that mending one moves no other id."""

    def __init__(
        self,
        pipeline: Pipeline,
        pretokenized: bool,
        shard_size: int | None,
        *,
        column: str | None,
        encoding: str | None,
        progress: Callable[[int], object] | None,
    ) -> None:
        self._pipeline, self._pretokenized = pipeline, pretokenized
        self._column, self._encoding, self._progress = column, encoding, progress
        self._has_coref = "coref" in pipeline.layers
        self._longest = LONGEST_WITH_COREF if self._has_coref else shard_size or LONGEST_WHOLE
        self._ids = count()

    def items(self, path: StrPath) -> Iterator[Item]:
        errors: list[SyntagmaError] = []
        with reporting(errors.append):
            if (kind := ending_of(path)) in FORMATTED and not is_url(path):
                data = b"".join(read_blocks(path, self._progress))
                yield Packed(next(self._ids), str(path), data, kind, extractor_of(kind))
            else:
                yield from self._of_file(path, errors)
        yield from self._failures(errors)

    def _failures(self, errors: list[SyntagmaError]) -> Iterator[Failure]:
        while errors:
            if isinstance(error := errors.pop(0), MissingExtraError):  # No fault of the document's.
                raise error
            yield Failure.of(next(self._ids), error)

    def _of_file(self, path: StrPath, errors: list[SyntagmaError]) -> Iterator[Item]:
        bad_rows: list[Failure] = []
        has_good_row = False

        def on_bad_row(error: FormatError) -> None:
            bad_rows.append(Failure.of(next(self._ids), error))
            if len(bad_rows) == _HOPELESS and not has_good_row:
                cause = f"none of its first {_HOPELESS:,} rows can be read, so the rest are left"
                raise FormatError(cause, at=path)

        options: dict[str, Any] = {"column": self._column, "encoding": self._encoding}
        options |= {"progress": self._progress, "on_error": errors.append}
        for each in with_treebanks(path, **options, on_bad_row=on_bad_row):
            has_good_row = True
            yield from bad_rows
            bad_rows.clear()
            if isinstance(each, Doc):
                each = Document(each.source or "", [raw_text(each.columns)])
            with reporting(errors.append):
                yield from self._of_document(each, path, errors)
            yield from self._failures(errors)
        yield from bad_rows

    def _of_document(
        self, document: Document, path: StrPath, errors: list[SyntagmaError]
    ) -> Iterator[Item]:
        rest, opening, size = iter(document.chunks), [], 0
        while size <= self._longest and (chunk := next(rest, None)) is not None:
            opening.append(chunk)
            size += len(chunk)
        if errors:
            return
        if size <= self._longest:
            yield Text(next(self._ids), document.source, "".join(opening), {**document.metadata})
            return
        if self._has_coref:
            cause = f"with coref, a document may have {LONGEST_WITH_COREF:,} characters"
            raise FormatError(cause, at=document.source, fix="Split it, or leave out that layer")
        if document.source == str(path) and Path(path).is_file():
            deque(read_pieces(path, self._encoding), 0)  # A fault must show before a part is out.
        whole = document._replace(chunks=chain(opening, rest))
        pieces = self._pipeline.cut(whole, pretokenized=self._pretokenized)
        first, number = next(pieces), next(self._ids)
        for piece in chain([first], pieces):
            yield Part(number, document.source, piece)
        if errors:  # A pipe or a URL cannot be read ahead, so its fault costs the rest of the text.
            yield Failure.of(number, errors.pop())._replace(offset=piece.offset + len(piece.text))


def shards(items: Iterable[Item], shard_size: int | None) -> Iterator[list[Item]]:
    shard: list[Item] = []
    size = total = 0
    wanted = shard_size or SMALLEST_SHARD
    for item in items:
        shard.append(item)
        size += _PER_ITEM + _size(item)
        if size >= wanted:
            yield shard
            shard, size, total = [], 0, total + size
            wanted = shard_size or min(max(SMALLEST_SHARD, total // _GROWTH), LARGEST_SHARD)
    if shard:
        yield shard


def _size(item: Item) -> int:
    if isinstance(item, Text):
        return len(item.text) + sum(map(len, item.metadata.values())) // 4
    if isinstance(item, Part):
        return len(item.piece.text)
    return len(item.data) // 4 if isinstance(item, Packed) else 0


def digest(items: list[Item]) -> str:
    """Return what tells one shard's input from any other. Sizes and times of files play no part."""
    written = json.dumps(items, default=lambda data: hashlib.sha256(data).hexdigest())
    return hashlib.sha256(written.encode()).hexdigest()
