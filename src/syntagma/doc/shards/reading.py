"""Finding the shards among some files, and reading their documents back."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from syntagma.core.checks import require
from syntagma.core.documents.formatted import reading_as
from syntagma.core.errors import FileError
from syntagma.core.reading import JOURNAL
from syntagma.core.web import is_url
from syntagma.core.writing import StrPath
from syntagma.doc.document import Doc
from syntagma.doc.shards.journal import SHARD_NAME, Header, Journal, is_intact

_RESUME = "Run the same `syntagma batch` again first"


def codec(form: str) -> Any:
    """Return the module that writes and reads a format."""
    if form == "parquet":
        require("batch", "pyarrow")
    return import_module(f"syntagma.doc.shards.{form}")


class Shards(NamedTuple):
    """Shards of one folder, each with the SHA-256 that the journal gives it, if there is one."""

    header: Header
    files: dict[Path, str | None]

    def docs(self, progress: Callable[[int], object] | None = None) -> Iterator[Doc]:
        last = None
        for path, digest in self.files.items():
            if digest and not is_intact(path, digest):
                raise FileError("this shard is damaged", at=path, fix=_RESUME)
            with reading_as("shard", str(path)):
                rows = list(codec(path.suffix[1:]).read(path, self.header))
            for number, columns in rows:
                if number != last:  # If its first part is left out, a document begins here.
                    columns.offset, last = 0, number
                yield Doc(columns)
            if progress:
                progress(path.stat().st_size)


def gathered(paths: Iterable[StrPath]) -> dict[StrPath, Shards | None]:
    """Pair each file with nothing, but put one path in the place of a folder's shards.

    That is the journal's, if they are all there. A batch that is not finished is refused.
    """
    found: dict[StrPath, Shards | None] = {}
    groups: dict[Path, Shards] = {}
    listed = cache(_listed)
    for path in paths:
        file = Path(path)
        if is_url(path) or not SHARD_NAME.fullmatch(file.name):
            found[path] = None
            continue
        file = file.parent.resolve() / file.name
        digests = listed(file.parent)
        if digests is not None and file not in digests:
            raise FileError("the batch did not write this shard", at=path, fix="Move it away")
        if file.parent not in groups:
            if not (header := _header(file)):
                found[path] = None
                continue
            groups[file.parent] = found[path] = Shards(header, {})
        elif digests is None and _header(file) != groups[file.parent].header:
            raise FileError("this is not from the same batch as the shards beside it", at=path)
        groups[file.parent].files[file] = digests[file] if digests else None
    return dict(_keyed(path, shards, listed) for path, shards in found.items())


def _keyed(
    path: StrPath, shards: Shards | None, listed: Callable[[Path], dict[Path, str] | None]
) -> tuple[StrPath, Shards | None]:
    if shards is None:
        return path, None
    folder = Path(path).parent.resolve()
    shards = shards._replace(files=dict(sorted(shards.files.items())))
    return (folder / JOURNAL if shards.files == listed(folder) else path), shards


def _listed(folder: Path) -> dict[Path, str] | None:
    if not (folder / JOURNAL).exists():
        return None
    journal = Journal.load(folder)
    if not journal.is_finished:
        raise FileError("this batch is not finished", at=folder, fix=_RESUME)
    for path in journal.shards():
        if not path.exists():
            raise FileError("this shard is missing", at=path, fix=_RESUME)
    return journal.shards()


def _header(path: Path) -> Header | None:
    reader = codec(path.suffix[1:])
    with reading_as("shard", str(path)):
        stated = reader.header_of(path)
    return Header.parse(stated, path) if stated else None


def check_apart(found: Mapping[StrPath, Shards | None]) -> None:
    """Refuse shards that come with their own sources, as they do from a folder that holds both."""
    groups = {path: shards for path, shards in found.items() if shards}
    others = {os.path.realpath(path) for path in found if groups and path not in groups}
    for path, shards in groups.items() if others else ():
        for doc in islice(shards.docs(), 1):
            source = doc.source or ""
            if others & {os.path.realpath(source.rsplit(":", parts)[0]) for parts in range(3)}:
                cause = f"these shards hold {source}, which is among the inputs too"
                raise FileError(cause, at=Path(path).parent, fix="Name only the shards")
