"""The documents' whole texts and their stems, which an index keeps for ranked search."""

from collections.abc import Mapping
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from syntagma.doc.columns import Columns
from syntagma.search.segment import SegmentWriter
from syntagma.search.settings import Settings
from syntagma.search.storage import manifest_of
from syntagma.tokenize.languages import LANGUAGES

LONGEST_PART = 16_000_000  # Characters. A longer document is searched in parts.


class TextWriter:
    """Extends a search manifest, whose `origins` give each segment's build and files."""

    def __init__(self, old: Mapping[str, Any] | None, lang: str, folder: Path) -> None:
        language = lang if lang != "en" and any(each.code == lang for each in LANGUAGES) else None
        settings = Settings(**old["settings"]) if old else Settings(language=language)
        self._origins = dict(old["origins"]) if old else {}
        self._writer = SegmentWriter(settings, folder)
        self._files: list[str] = []
        self._name, self._size = "", 0
        self._pieces: list[str] = []

    def add(self, piece: Columns, file: str) -> None:
        """Add a document, or the next piece of one."""
        if not piece.offset or not self._pieces or self._size >= LONGEST_PART:
            self._end_document()
            self._name = (piece.source or "") + f"@{piece.offset}" * bool(piece.offset)
            self._files.append(file)
        self._pieces.append(piece.text)
        self._size += len(piece.text)

    def _end_document(self) -> None:
        if self._pieces:
            self._writer.add(self._name, "".join(self._pieces))
        self._pieces, self._size = [], 0

    def finish(self, build: str, builds: Mapping[str, str]) -> dict[str, Any]:
        """Return the manifest. A document counts if `builds` has its file with its own build."""
        self._end_document()
        files, deleted = iter(self._files), {}
        for path, size in zip(self._writer.finish(), self._writer.sizes, strict=True):
            runs = [[file, len([*run])] for file, run in groupby(islice(files, size))]
            self._origins[path.name] = [build, runs]
        for name, (own, runs) in self._origins.items():
            gone = [builds.get(file) != own for file, count in runs for _ in range(count)]
            if not all(gone):
                deleted[name] = [row for row, is_gone in enumerate(gone) if is_gone]
        origins = {name: self._origins[name] for name in deleted}
        return manifest_of(self._writer.settings, deleted) | {"origins": origins}
