"""What every reader has: a folder, its files, their encodings and their categories."""

import io
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from syntagma import data
from syntagma.core.errors import ArgumentError, FileError, FormatError, choices
from syntagma.core.reading import is_hidden, read_text
from syntagma.core.writing import StrPath
from syntagma.corpus.views import CorpusView
from syntagma.util import Index

T = TypeVar("T")
Names = str | Iterable[str] | None


class Resource(str):
    """The name of a folder that `data.find` looks for when it is first needed."""


def listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class CorpusReader:
    """`fileids` is a list of paths below `root`, or a regular expression for them.

    `encoding` is a name, or (pattern, name) pairs; without one, it is recognised. Categories come
    from the first group of `cat_pattern` in a path, from `cat_map`, or from `cat_file`.
    """

    def __init__(
        self,
        root: StrPath,
        fileids: str | Sequence[str] = ".*",
        encoding: str | Iterable[tuple[str, str]] | None = None,
        tagset: str | None = None,
        *,
        cat_pattern: str | None = None,
        cat_map: Mapping[str, Iterable[str]] | None = None,
        cat_file: str | None = None,
        cat_delimiter: str | None = None,
    ) -> None:
        self._root = root if isinstance(root, Resource) else Path(root).expanduser().absolute()
        if isinstance(self._root, Path) and not self._root.is_dir():
            raise FileError("there is no such folder", at=root, fix="Check the path")
        self._chosen, self._tagset = fileids, tagset
        pairs = encoding.items() if isinstance(encoding, dict) else encoding or ()
        self._encodings = [(".*", encoding)] if isinstance(encoding, str) else list(pairs)
        self._categorizers = cat_pattern, cat_map, cat_file, cat_delimiter

    @cached_property
    def root(self) -> Any:
        return data.find(self._root) if isinstance(self._root, Resource) else self._root

    @cached_property
    def _fileids(self) -> list[str]:
        root = self.root
        if not isinstance(self._chosen, str):
            return list(self._chosen)
        if isinstance(root, Path):
            names: list[str] = []
            for folder, _, files in os.walk(root):
                start = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
                names += (start + name for name in files)
        else:
            names = [n.removeprefix(root.at) for n in root.root.namelist() if n.startswith(root.at)]
        try:
            matches = re.compile(self._chosen).fullmatch
        except re.error as error:
            cause = f"{self._chosen!r} is not a regular expression ({error})"
            raise ArgumentError(cause, fix=r"Write *.txt as .*\.txt") from error
        shown = (name for name in names if name[-1:] not in ("", "/") and not is_hidden(name))
        return sorted(name for name in shown if matches(name) and name != self._categorizers[2])

    @cached_property
    def _categories(self) -> dict[str, list[str]]:
        pattern, mapping, file, delimiter = self._categorizers
        if file:
            lines = filter(str.strip, read_text(self.root / file).split("\n"))
            return {row[0]: row[1:] for row in (line.strip().split(delimiter) for line in lines)}
        if pattern:
            matches = ((name, re.match(pattern, name)) for name in self._fileids)
            return {name: [match[1]] for name, match in matches if match}
        return {name: listed(own) for name, own in (mapping or {}).items()}

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        own = self._categories
        pairs = ((each, name) for name in self._fileids for each in set(own.get(name, ())))
        return dict(sorted(Index(pairs).items()))

    def fileids(self, categories: Names = None) -> list[str]:
        if categories is None:
            return list(self._fileids)
        wanted = _known(listed(categories), self._members, "category")
        if len(wanted) == 1:
            return list(self._members[wanted[0]])
        chosen = {name for category in wanted for name in self._members[category]}
        return [name for name in self._fileids if name in chosen]

    def categories(self, fileids: Names = None) -> list[str]:
        return sorted({c for name in self._select(fileids) for c in self._categories.get(name, ())})

    def _select(self, fileids: Names, categories: Names = None) -> list[str]:
        if fileids is None:
            return self.fileids(categories)
        if categories is not None:
            raise ArgumentError("fileids and categories both choose files", fix="Give one of them")
        names = listed(fileids)
        if missing := [name for name in names if not (self.root / name).exists()]:
            _known(missing, self._fileids, "file")
        return names

    def _view(
        self, read: Callable[[str], Iterable[T]], fileids: Names, categories: Names = None
    ) -> CorpusView[T]:
        return CorpusView(self._select(fileids, categories), read)

    def abspath(self, fileid: str) -> str:
        return str(self.root / self._select(fileid)[0])

    def abspaths(self, fileids: Names = None) -> list[str]:
        return [str(self.root / name) for name in self._select(fileids)]

    def encoding(self, fileid: str) -> str | None:
        """Return the file's encoding, or `None` if it is left to be recognised."""
        return next((name for pattern, name in self._encodings if re.match(pattern, fileid)), None)

    def _text(self, fileid: str) -> str:
        place, encoding = self.root / fileid, self.encoding(fileid)
        if not isinstance(self._root, Resource):
            return read_text(place, encoding)
        try:  # Line ends stay as they are, so that offsets are the same as in NLTK.
            return str(place.read_bytes(), encoding or "utf-8").removeprefix("\ufeff")
        except UnicodeError as error:
            raise FormatError(
                f"this is not {encoding}", at=place, fix="Download it again"
            ) from error

    def raw(self, fileids: Names = None, categories: Names = None) -> str:
        return "".join(map(self._text, self._select(fileids, categories)))

    def open(self, fileid: str) -> io.StringIO:
        return io.StringIO(self.raw(fileid))

    def readme(self) -> str:
        names = (name for name in ("README.txt", "README.md") if (self.root / name).exists())
        return self.raw(next(names, "README"))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} in {str(self._root)!r}>"


def _known(names: list[str], valid: Collection[str], kind: str) -> list[str]:
    for name in names:
        if name not in valid:
            fix = choices(str(name), valid)
            fix = (
                fix if len(fix) < 300 else f"See {'fileids' if kind == 'file' else 'categories'}()"
            )
            raise ArgumentError(f"there is no {kind} {name!r}", fix=fix if valid else None)
    return names
