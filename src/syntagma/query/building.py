"""Writing an index. New segments count only once the manifest, replaced whole, names them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from syntagma.core import container
from syntagma.core.errors import FileError
from syntagma.core.reading import STANDARD_INPUT
from syntagma.core.web import is_url
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.patterns.tokens import LAYER_OF
from syntagma.query.segment import SegmentWriter

MANIFEST = "index.syntagma"
SEGMENT_SIZE = 4_000_000  # Tokens. A segment ends with the document that passes this,
LARGEST_SEGMENT = 16_000_000  # or else with a sentence near this.

_KIND, _VERSION = "corpus index", 1
_WRITTEN = re.compile(r"[0-9a-f]{12}-\d+\.segment|\.[0-9a-f]{12}\.part")  # Segments, and drafts.


class Manifest(NamedTuple):
    lang: str
    layers: list[str]
    segments: dict[str, str]  # The build that wrote each.
    files: dict[str, list[Any]]  # The build that last read each, and its state then.

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        if not (folder / MANIFEST).is_file():
            raise FileError(
                "there is no index here", at=folder, fix="Make one with `syntagma index`"
            )
        with container.load(folder / MANIFEST, _KIND, _VERSION) as (data, _):
            manifest = cls(**data)
            if any(Path(name).name != name for name in manifest.segments):
                raise ValueError("a segment lies outside the folder")
            return manifest

    def save(self, folder: Path) -> None:
        container.save(folder / MANIFEST, _KIND, _VERSION, self._asdict(), {})


class Input(NamedTuple):
    """A file, its name in the manifest, and what changes when the text read from it would."""

    path: StrPath
    name: str
    state: list[Any] | None

    @classmethod
    def of(cls, path: StrPath, folder: Path, options: list[str | None]) -> "Input":
        if is_url(path):
            return cls(path, str(path), None)
        if path == STANDARD_INPUT or not Path(path).is_file():
            return cls(path, f"<{os.urandom(8).hex()}>", None)
        file, status = Path(path).resolve(), Path(path).stat()
        # Relative, so that a corpus and its index can move together.
        name = os.path.relpath(file, folder) if file.drive == folder.drive else str(file)
        return cls(path, name, [status.st_size, status.st_mtime_ns, *options])


def _is_ours(file: Path) -> bool:
    return bool(_WRITTEN.fullmatch(file.name)) or file.name.startswith(".")


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Hold the folder's lock. Afterwards, remove what the manifest does not name."""
    from filelock import FileLock, Timeout

    is_index = (folder / MANIFEST).exists()
    if folder.is_file() or (
        folder.exists() and not is_index and not all(map(_is_ours, folder.iterdir()))
    ):
        raise FileError(
            "this is neither an index nor an empty folder", at=folder, fix="Name a new folder"
        )
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout as error:
        raise FileError(
            "another build is writing this index", at=folder, fix="Wait for it"
        ) from error
    with lock:
        try:
            yield
        finally:
            named = Manifest.load(folder).segments if (folder / MANIFEST).exists() else {}
            for file in list(folder.iterdir()):
                with suppress(OSError):  # Windows keeps a file that a reader has open.
                    if _WRITTEN.fullmatch(file.name) and file.name not in named:
                        file.unlink()


def extended(
    old: Manifest,
    folder: Path,
    inputs: Iterable[Input],
    read: Callable[[StrPath], Iterator[Doc]],
    has_failed: Callable[[], bool],
) -> Manifest:
    """Write the segments of more files, and return the manifest that would make them count."""
    build, files, segments = os.urandom(6).hex(), dict(old.files), dict(old.segments)
    attributes = ["word", *(name for name, layer in LAYER_OF.items() if layer in old.layers)]
    writer = SegmentWriter(attributes)

    def flush() -> SegmentWriter:
        name = f"{build}-{len(segments)}.segment"
        writer.save(folder / name)
        segments[name] = build
        return SegmentWriter(attributes)

    # A new file with the very size and time of one that is gone is that file, renamed.
    gone = {
        str(s[:2]): name for name, (_, s) in files.items() if s and not (folder / name).exists()
    }
    for path, name, state in inputs:
        last_build, last_state = files.get(name, [None, None])
        if last_build == build or (state and state == last_state):
            continue
        for doc in read(path):
            if writer.size >= (LARGEST_SEGMENT if doc.offset else SEGMENT_SIZE):
                writer = flush()
            writer.add(doc.columns, name)
        if not has_failed():  # What was read of a bad file never counts.
            files.pop(gone.pop(str(state and state[:2]), ""), None)
            files[name] = [build, state]
    if writer:
        flush()
    builds = {entry[0] for entry in files.values()}
    return old._replace(segments={s: b for s, b in segments.items() if b in builds}, files=files)
