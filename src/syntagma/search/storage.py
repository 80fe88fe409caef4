"""The manifest of an index in a folder: its settings, its segments and their deleted rows."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from syntagma.core import container, folders
from syntagma.core.errors import FileError
from syntagma.search.segment import Segment
from syntagma.search.settings import Settings
from syntagma.search.snapshot import Part, Snapshot

MANIFEST = "search.syntagma"
CORPUS_MANIFEST, CORPUS_KIND = "index.syntagma", ("corpus index", 1)  # It holds one of ours.

_KIND = "search index", 1
_PATIENCE = 60  # Seconds that one writer waits for another.


def is_index(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() or (folder / CORPUS_MANIFEST).is_file()


@contextmanager
def _manifest(folder: Path) -> Iterator[dict[str, Any]]:
    if not is_index(folder):
        fix = "Make one with `SearchIndex.build` or `syntagma index`"
        raise FileError("there is no index here", at=folder, fix=fix)
    is_own = (folder / MANIFEST).is_file()
    name, kind = (MANIFEST, _KIND) if is_own else (CORPUS_MANIFEST, CORPUS_KIND)
    with container.load(folder / name, *kind) as (data, _):
        yield data if is_own else data["search"]


def _named(folder: Path) -> list[str]:
    with _manifest(folder) as data:
        return list(data["segments"])


def load(folder: Path, known: Snapshot | None = None) -> Snapshot:
    """Read what a folder holds now. The segments that are `known` are not opened again."""
    opened = {part.segment.name: part.segment for part in known.parts} if known else {}
    while True:
        with _manifest(folder) as data:
            if any(Path(name).name != name for name in data["segments"]):
                raise ValueError("a segment lies outside the folder")
            try:
                parts = [
                    Part.of(opened.get(name) or Segment.load(folder / name), deleted)
                    for name, deleted in data["segments"].items()
                ]
            except FileError:
                if _named(folder) == list(data["segments"]):
                    raise
                continue  # A writer has just merged that segment away.
            return Snapshot(Settings(**data["settings"]).checked(), parts, folder)


def manifest_of(settings: Settings, deleted: dict[str, list[int]]) -> dict[str, Any]:
    return {"settings": settings._asdict(), "segments": deleted}


def commit(snapshot: Snapshot, folder: Path) -> None:
    deleted = {segment.name: np.flatnonzero(~live).tolist() for segment, live in snapshot.parts}
    container.save(folder / MANIFEST, *_KIND, manifest_of(snapshot.settings, deleted), {})


def writing(folder: Path) -> AbstractContextManager[None]:
    if (folder / CORPUS_MANIFEST).exists():
        fix = "Change it with `syntagma index`, or `save` a copy in a new folder"
        raise FileError("this is a corpus index", at=folder, fix=fix)
    return folders.writing(folder / MANIFEST, _named, _PATIENCE)
