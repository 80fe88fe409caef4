"""Searching users' files, or the folder in which they were indexed."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from syntagma.core.reading import find_files
from syntagma.core.writing import StrPath
from syntagma.search.index import SearchIndex
from syntagma.search.segment import Id
from syntagma.search.storage import is_index


def sources(paths: Iterable[StrPath]) -> tuple[list[Path], list[StrPath]]:
    """Return the indexes that are named, and the files. An index within a folder is passed over."""
    given = list(dict.fromkeys(paths))
    indexes = [Path(path) for path in given if is_index(Path(path))]
    files = find_files(path for path in given if Path(path) not in indexes)
    skipped = set(filter(is_index, {Path(file).parent for file in files}))
    return indexes, list({str(f): f for f in files if Path(f).parent not in skipped}.values())


def index_files(
    paths: StrPath | Iterable[StrPath], *, language: str | None = None, **reading: Any
) -> SearchIndex:
    """Index files, folders and URLs in memory, with the options of `read_documents`.

    A document's id is its source, such as `a.txt` or `b.csv:3`. An index's folder is just opened.
    """
    indexes, files = sources([paths] if isinstance(paths, str | PathLike) else paths)
    if len(indexes) == 1 and not files:
        return SearchIndex(indexes[0])

    def documents() -> Iterator[tuple[Id, str]]:
        from syntagma.doc.document import Doc, with_treebanks

        for each in with_treebanks(*files, **reading):
            yield each.source or "", each.text if isinstance(each, Doc) else each.read()
        for folder in indexes:
            yield from SearchIndex(folder).items()

    return SearchIndex.build(_distinct(documents()), language=language)


def _distinct(documents: Iterable[tuple[Id, str]]) -> Iterator[tuple[Id, str]]:
    """Drop a document that comes again, and number another that has its name."""
    seen: dict[Id, list[int]] = {}
    for name, text in documents:
        if hash(text) not in (versions := seen.setdefault(name, [])):
            versions.append(hash(text))
            yield name if len(versions) == 1 else f"{name} ({len(versions)})", text
