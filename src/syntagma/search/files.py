"""Searching users' files, or the folder in which they were indexed."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from os import PathLike
from pathlib import Path
from typing import Any

from syntagma.core.errors import FormatError
from syntagma.core.reading import find_files, read_text
from syntagma.core.writing import StrPath
from syntagma.search.index import SearchIndex
from syntagma.search.segment import Id
from syntagma.search.storage import is_index
from syntagma.tokenize.languages import find_language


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
        index = SearchIndex(indexes[0])
        if language is None or find_language(language).code == index.language:
            return index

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


def read_pairs(path: StrPath, encoding: str | None = None) -> list[tuple[str, str]]:
    """Read two columns, split by whichever of tab, `=`, `;`, `,` and space splits most rows."""
    lines = [line.strip() for line in read_text(path, encoding).splitlines()]
    lines = [line for line in lines if not re.fullmatch(r"[\s,;\"]*|#.*|sep=.", line)]

    def split(mark: str) -> list[list[str]]:
        rows = (next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines)
        return [[cell.strip() for cell in row if cell.strip()] for row in rows]

    try:
        tables = [split(mark) for mark in "\t=;, "]
    except csv.Error as error:
        raise FormatError(f"it is not a table ({error})", at=path) from error
    counts = [sum(len(row) > 1 for row in table) for table in tables]
    rows = tables[counts.index(max(counts[:-1]) or counts[-1])]
    rows = list(dropwhile(lambda row: len(row) < 2, rows))  # A title.
    odd = next((row for row in rows if len(row) != 2), None)
    if odd is not None or not rows:
        cause = f"the row {' '.join(odd)!r} is not a pair" if odd else "it holds no pairs"
        raise FormatError(cause, at=path, fix="Give two columns, with a tab or a comma between")
    return [(first, second) for first, second in rows]
