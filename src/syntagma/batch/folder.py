"""Writing a batch's folder. Shards are added in order, and count once the journal has them."""

import hashlib
import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any

from syntagma.batch.items import Shard
from syntagma.batch.recipe import differences
from syntagma.core.errors import FileError
from syntagma.core.folders import DRAFT, locked
from syntagma.core.reading import ERRORS, JOURNAL
from syntagma.core.writing import write_atomically
from syntagma.doc.shards.journal import (
    FINISHED,
    SHARD_NAME,
    Entry,
    Header,
    Journal,
    is_intact,
    line,
)

AFRESH = "Name a new folder, or start afresh with --replace"


def check_ours(folder: Path) -> None:
    if (folder / JOURNAL).is_file():
        return
    if folder.exists() and (folder.is_file() or any(x.name[0] != "." for x in folder.iterdir())):
        cause = "this is neither a batch's folder nor an empty one"
        raise FileError(cause, at=folder, fix="Name a new folder")


@contextmanager
def opened(
    folder: Path, header: Header, settings: dict[str, Any], replace: bool
) -> Iterator["Output"]:
    """Lock a folder, and take up what an earlier run with the same settings has left in it."""
    with locked(folder, "another batch is writing to this folder"):
        check_ours(folder)
        old = Journal.load(folder) if (folder / JOURNAL).exists() else None
        kept = old if old and old.shards() and not replace else None
        if kept and (different := differences(kept.settings, settings)):
            raise FileError(f"these shards were made with {different}", at=folder, fix=AFRESH)
        for path in folder.iterdir():
            if DRAFT.fullmatch(path.name):
                path.unlink()
        if old:
            _tidy(old)
        if not kept:
            for path in old.shards() if old else ():
                path.unlink(missing_ok=True)
            with write_atomically(folder / JOURNAL) as stream:
                stream.write(line(header._asdict() | {"settings": settings}))
        yield Output(kept or Journal.load(folder))


def _tidy(journal: Journal) -> None:
    """Undo what a driver that was killed had begun."""
    folder, ours = journal.folder, journal.shards()
    unrecorded = None if journal.is_finished else journal.path(len(journal.entries))
    for path in sorted(folder.iterdir()):
        if path == unrecorded:
            path.unlink()
        elif SHARD_NAME.fullmatch(path.name) and path not in ours:
            raise FileError("this batch did not write this shard", at=path, fix="Move it away")
    _cut(folder / JOURNAL, [journal.size])


def _cut(path: Path, sizes: Iterable[int]) -> int:
    """Cut a file back to the end of its last whole record, and return how many it has."""
    ends = [0, *accumulate(sizes)]
    with path.open("ab") as stream:
        whole = bisect_right(ends, stream.tell()) - 1
        if stream.tell() > ends[whole]:
            stream.truncate(ends[whole])
    return whole


class Output:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        # The shards whose errors are in the file. That is all of them, unless it has been removed.
        self._listed = _cut(journal.folder / ERRORS, (x.error_bytes for x in journal.entries))

    def has_lost(self, number: int) -> bool:
        entry = self.journal.entries[number]
        if entry.errors and number >= self._listed:
            return True
        return entry.output is not None and not is_intact(self.journal.path(number), entry.output)

    def add(self, number: int, digest: str, shard: Shard) -> None:
        """Write the next shard, or one that was recorded and has since been lost."""
        path, entries = self.journal.path(number), self.journal.entries
        output = hashlib.sha256(shard.content).hexdigest() if shard.content else None
        if number < len(entries) and output != entries[number].output:
            raise FileError(
                "this shard is lost, and comes out differently now", at=path, fix=AFRESH
            )
        if shard.content:
            with write_atomically(path) as stream:
                stream.write(shard.content)
        errors = b"".join(line(failure.record()) for failure in shard.failures)
        if number >= self._listed:
            self._append(ERRORS, errors)
        if number == len(entries):
            counts = shard.documents, shard.tokens, len(shard.failures), len(errors)
            entries.append(Entry(digest, output, *counts))
            self._append(JOURNAL, line(entries[-1]._asdict()))

    def finish(self) -> None:
        if not self.journal.is_finished:
            self._append(JOURNAL, line(FINISHED))

    def _append(self, name: str, content: bytes) -> None:
        if not content:
            return
        path = self.journal.folder / name
        try:
            with path.open("ab") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            raise FileError(f"cannot write it: {error.strerror}", at=path) from error
