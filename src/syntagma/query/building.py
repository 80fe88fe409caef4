"""Writing an index. New segments count only once the manifest, replaced whole, names them."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from syntagma.core import container, folders
from syntagma.core.errors import FileError
from syntagma.core.reading import STANDARD_INPUT
from syntagma.core.web import is_url
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.patterns.tokens import LAYER_OF
from syntagma.query.segment import SegmentWriter
from syntagma.query.texts import TextWriter
from syntagma.search.storage import CORPUS_KIND, CORPUS_MANIFEST

MANIFEST = CORPUS_MANIFEST
SEGMENT_SIZE = 4_000_000  # Tokens. A segment ends with the document that passes this,
LARGEST_SEGMENT = 16_000_000  # or else with a sentence near this.


class Manifest(NamedTuple):
    lang: str
    layers: list[str]
    segments: dict[str, str]  # The build that wrote each.
    files: dict[str, list[Any]]  # The build that last read each, and its state then.
    search: dict[str, Any] | None = None  # See `texts`.

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        if not (folder / MANIFEST).is_file():
            raise FileError(
                "there is no index here", at=folder, fix="Make one with `syntagma index`"
            )
        with container.load(folder / MANIFEST, *CORPUS_KIND) as (data, _):
            manifest = cls(**data)
            if any(Path(name).name != name for name in manifest.segments):
                raise ValueError("a segment lies outside the folder")
            return manifest

    def save(self, folder: Path) -> None:
        container.save(folder / MANIFEST, *CORPUS_KIND, self._asdict(), {})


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


def _named(folder: Path) -> list[str]:
    manifest = Manifest.load(folder)
    return [*manifest.segments, *(manifest.search["segments"] if manifest.search else ())]


def writing(folder: Path) -> AbstractContextManager[None]:
    """Hold the folder's lock. Afterwards, remove what the manifest does not name."""
    return folders.writing(folder / MANIFEST, _named)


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
    writer, texts = SegmentWriter(attributes), TextWriter(old.search, old.lang, folder)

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
            texts.add(doc.columns, name)
        if not has_failed():  # What was read of a bad file never counts.
            files.pop(gone.pop(str(state and state[:2]), ""), None)
            files[name] = [build, state]
    if writer:
        flush()
    builds = {name: entry[0] for name, entry in files.items()}
    current = set(builds.values())
    segments = {name: own for name, own in segments.items() if own in current}
    return old._replace(segments=segments, files=files, search=texts.finish(build, builds))
