"""A batch's record of its folder: a header, a line for each shard, and a last line when done."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any, NamedTuple, Self

from syntagma.core.errors import FormatError
from syntagma.core.reading import JOURNAL

VERSION = 1  # Of the journal and of both kinds of shard.
SHARD_NAME = re.compile(r"part-\d{6,}\.(parquet|conllu)")
FINISHED = {"finished": True}


class Header(NamedTuple):
    """What all the shards of a batch have in common. Each of them says it too."""

    lang: str
    layers: list[str]
    version: int = VERSION

    @classmethod
    def parse(cls, data: dict[str, Any], path: Path) -> Self:
        if data["version"] > VERSION:
            cause = f"it is in format {data['version']}, and this release reads up to {VERSION}"
            raise FormatError(cause, at=path, fix="Upgrade Syntagma")
        return cls(data["lang"], data["layers"])


class Entry(NamedTuple):
    input: str  # The SHA-256 of what went into the shard,
    output: str | None  # and of its file. It has none if all its documents failed.
    documents: int
    tokens: int
    errors: int
    error_bytes: int


class Journal(NamedTuple):
    folder: Path
    header: Header
    settings: dict[str, Any]
    entries: list[Entry]
    is_finished: bool
    size: int  # Of its whole lines. A driver that was killed may have left half of one more.

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / JOURNAL
        content = path.read_bytes()
        size = content.rfind(b"\n") + 1
        try:
            first, *rest = map(json.loads, content[:size].splitlines())
            header, is_finished = Header.parse(first, path), rest[-1:] == [FINISHED]
            entries = [Entry(**each) for each in rest[: len(rest) - is_finished]]
            return cls(folder, header, dict(first["settings"]), entries, is_finished, size)
        except FormatError:
            raise
        except (ValueError, TypeError, LookupError) as error:
            cause = "this is not a batch's journal, or it is damaged"
            raise FormatError(cause, at=path, fix="Run the batch into a new folder") from error

    def path(self, number: int) -> Path:
        return self.folder / f"part-{number:06}.{self.settings['format']}"

    def shards(self) -> dict[Path, str]:
        """Return the files that count, in order, each with its SHA-256."""
        return {self.path(n): each.output for n, each in enumerate(self.entries) if each.output}


def line(record: dict[str, Any]) -> bytes:
    return json.dumps(record).encode() + b"\n"


def is_intact(path: Path, digest: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == digest
