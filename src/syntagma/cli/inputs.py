"""The files that a command reads, its progress through them, and those that fail."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from syntagma.cli.output import report
from syntagma.cli.signatures import Argument
from syntagma.core.errors import ArgumentError, FileError, LanguageError, SyntagmaError
from syntagma.core.progress import progress
from syntagma.core.reading import STANDARD_INPUT, find_files
from syntagma.core.writing import check_writable

if TYPE_CHECKING:
    from syntagma.search import SearchIndex

T = TypeVar("T")

Files = Annotated[
    list[str] | None,
    Argument(metavar="FILE...", help="Files, folders or URLs; - or none for stdin."),
]


class Inputs:
    """`others` are further files that the command reads, which `output` must not replace."""

    def __init__(self, files: list[str] | None, output: str | None, *others: str | None) -> None:
        if not files and sys.stdin.isatty():
            raise ArgumentError("there is no text to read", fix="Name a file, or pipe text in")
        self.paths = find_files(files or [STANDARD_INPUT])
        self._output, self._failures, self._skipped = output, 0, 0
        if output is not None:
            check_writable(output, [*self.paths, *filter(None, others)])

    @contextmanager
    def reading(self, *, streaming: bool = False) -> Iterator[dict[str, Any]]:
        """Yield a reader's `progress` and `on_error`. No bar is drawn among `streaming` results."""
        hidden = streaming and self._output is None and sys.stdout.isatty()
        are_files = all(Path(path).is_file() for path in self.paths)
        total = sum(Path(path).stat().st_size for path in self.paths) if are_files else None
        with progress(total, hidden=hidden) as advance:
            yield {"progress": advance, "on_error": self._failed}

    def _failed(self, error: SyntagmaError) -> None:
        if isinstance(error, LanguageError):
            report(error)
            self._skipped += 1
            return
        if len(self.paths) == 1:
            raise error
        report(error)
        self._failures += 1
        if self._failures == len(self.paths):  # Then an earlier output is left as it is.
            self.finish()

    def unless_all_skipped(self, docs: Iterable[T]) -> Iterator[T]:
        """Pass documents on. If none could be analysed, fail before an output is replaced."""
        is_empty = True
        for doc in docs:
            is_empty = False
            yield doc
        if is_empty:
            self.finish()

    def finish(self) -> None:
        if self._failures:
            raise FileError(f"{self._failures:,} of {len(self.paths):,} files could not be read")
        if self._skipped:
            count = f"{self._skipped:,} document{'s were' if self._skipped > 1 else ' was'}"
            raise LanguageError(f"{count} left out for want of a model")


class Searched:
    """The files and the indexes that `search` and `ask` look through."""

    def __init__(self, files: list[str] | None, output: str | None, *others: str | None) -> None:
        from syntagma.search.files import sources

        self.indexes, self.paths = sources(files or [])
        if output is not None:
            kept = [file for folder in self.indexes for file in folder.iterdir()]
            check_writable(output, [*kept, *filter(None, others)])
        is_reading = self.paths or not self.indexes
        self._inputs = Inputs([*map(str, self.paths)], output) if is_reading else None

    def index(self, **settings: Any) -> "SearchIndex":
        from syntagma.search import index_files

        if self._inputs is None:
            return index_files(self.indexes, **settings)
        with self._inputs.reading() as watching:
            return index_files([*self._inputs.paths, *self.indexes], **settings, **watching)

    def finish(self) -> None:
        if self._inputs is not None:
            self._inputs.finish()
