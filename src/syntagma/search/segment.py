"""One file of an index: some documents and their postings. It never changes."""

import os
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import Numbers
from syntagma.core.container import Arrays
from syntagma.core.errors import LimitError
from syntagma.search._kernels.postings import Inverter
from syntagma.search._kernels.scoring import ROWS
from syntagma.search.settings import Settings
from syntagma.search.terms import SAMPLE, digest

Id = str | int

SEGMENT_SIZE = 32_000_000  # Bytes of text. A segment ends with the document that passes this.
LONGEST = 250_000_000  # Characters of one document.

_KIND, _VERSION = "search segment", 1
_TYPES = {"keys": "i8", "firsts": "i8", "postings": "u4", "shapes": "i4", "lengths": "i4"}
_TYPES |= {"text": "u1", "bounds": "i8"}


class Segment:
    """The postings of the term `keys[i]` are from `firsts[i]` on, in the order of their rows."""

    def __init__(self, name: str, ids: list[Id], arrays: Arrays) -> None:
        self.name, self.ids, self.arrays = name, ids, arrays

    @classmethod
    def load(cls, path: Path) -> Self:
        with container.load(path, _KIND, _VERSION) as (ids, arrays):
            firsts, shapes = arrays["firsts"], arrays["shapes"]
            if not (
                all(arrays[name].dtype == kind for name, kind in _TYPES.items())
                and all(arrays[name].ndim == 1 + (name == "shapes") for name in _TYPES)
                and len(ids) == len(arrays["lengths"]) == len(arrays["bounds"]) - 1 <= ROWS
                and len(shapes) <= ROWS
                and (shapes >= [1, 0]).all()
                and len(firsts) == len(arrays["keys"]) + 1
                and (firsts[0], firsts[-1]) == (0, len(arrays["postings"]))
                and (firsts[:-1] < firsts[1:]).all()
            ):
                raise ValueError("its arrays do not fit one another")
            return cls(path.name, ids, arrays)

    def save(self, folder: Path) -> Path:
        container.save(folder / self.name, _KIND, _VERSION, self.ids, self.arrays)
        return folder / self.name

    def text(self, row: int) -> str:
        start, end = self.arrays["bounds"][row : row + 2].tolist()
        return str(self.arrays["text"].data[start:end], "utf-8", "surrogatepass")

    @cached_property
    def rows(self) -> dict[Id, int]:
        return {each: row for row, each in enumerate(self.ids)}

    @cached_property
    def digests(self) -> Numbers:
        """A key for each document's text."""
        text, bounds = self.arrays["text"], pairwise(self.arrays["bounds"].tolist())
        return np.array([digest(text[start:end].tobytes()) for start, end in bounds], np.int64)

    def __reduce__(self) -> tuple[type[Self], tuple[str, list[Id], Arrays]]:
        return type(self), (self.name, self.ids, self.arrays)


class SegmentWriter:
    """Turns documents into segments. With a folder, it holds only one of them at a time."""

    def __init__(self, settings: Settings, folder: Path | None) -> None:
        self.settings, self._folder = settings, folder
        self.sizes: list[int] = []  # The documents of each finished segment.
        self._finished: list[Segment | Path] = []
        self._inverter: Any = None
        self._sample: list[tuple[Id, str]] = []
        self._sampled = 0
        self._ids: list[Id] = []
        self._text, self._bounds = bytearray(), [0]

    def add(self, name: Id, text: str) -> None:
        if len(text) > LONGEST:
            cause = f"it has over {LONGEST:,} characters"
            raise LimitError(cause, at=f"document {name!r}", fix="Split it into several")
        if self._inverter is None:
            self._sample.append((name, text))
            self._sampled += min(len(text), SAMPLE // 10) + 1
            if self._sampled >= SAMPLE:
                self._settle()
            return
        if len(self._text) >= SEGMENT_SIZE or not self._inverter.has_room(text):
            self._flush()
        self._inverter.add(text)
        self._ids.append(name)
        self._text += text.encode("utf-8", "surrogatepass")
        self._bounds.append(len(self._text))

    def finish(self) -> list[Segment | Path]:
        """Return the segments, or the files that they are in."""
        if self._sample:
            self._settle()
        if self._ids:
            self._flush()
        return self._finished

    def _settle(self) -> None:
        sample, self._sample = self._sample, []
        self.settings = self.settings.settled(text for _, text in sample)
        self._inverter = Inverter(self.settings.analyzer().cached_key)
        for name, text in sample:
            self.add(name, text)

    def _flush(self) -> None:
        arrays = self._inverter.take()
        arrays["text"] = np.frombuffer(self._text, np.uint8)
        arrays["bounds"] = np.array(self._bounds, np.int64)
        segment = Segment(f"{os.urandom(6).hex()}.postings", self._ids, arrays)
        self._finished.append(segment.save(self._folder) if self._folder else segment)
        self.sizes.append(len(self._ids))
        self._ids, self._text, self._bounds = [], bytearray(), [0]
