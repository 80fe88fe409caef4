"""One file of an index: a few million tokens, with their documents. It never changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.arrays import Numbers
from syntagma.core.strings import Labels, StringTable
from syntagma.doc.columns import Columns
from syntagma.doc.words import GLUED_BEFORE
from syntagma.patterns import Tokens
from syntagma.query.columns import StoredColumn, to_arrays

Where = Mapping[str, list[str]]

_KIND, _VERSION = "index segment", 1
_WITH_POSTINGS = ("word", "lemma")


def field_named(name: str, fields: Iterable[str]) -> str | None:
    """Find a field in any case. A table's own `source` is kept as `source_`, and comes first."""
    wanted = name.strip().casefold()
    found = [field for field in fields if field.casefold() in (wanted, f"{wanted}_")]
    return max(found, key=lambda field: (field != "source", field == name), default=None)


class SegmentWriter:
    def __init__(self, attributes: Iterable[str]) -> None:
        self.size = 0
        self._tables = {name: StringTable() for name in attributes}
        self._parts: defaultdict[str, list[Numbers]] = defaultdict(list)
        self._starts: list[int] = []
        self._documents: list[Mapping[str, str]] = []
        self._files: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._starts)

    def add(self, piece: Columns, file: str) -> None:
        """Add a document, or the next piece of one. `file` is what a later build may replace."""
        if not piece.offset or not self:
            self._starts.append(self.size)
            self._files.append(file)
            own = {"source": piece.source or ""}
            taken = {f"{key}_" if key == "source" else key: v for key, v in piece.metadata.items()}
            self._documents.append(own | taken)
        blank = Labels(np.zeros(len(piece), np.int32), [""])
        for name, table in self._tables.items():
            labels = piece.words.forms if name == "word" else piece.labels.get(name, blank)
            self._parts[name].append(table.renumbered(labels))
        self._parts["marks"].append(piece.words.marks)
        self._parts["sentences"].append(piece.sentence_starts + self.size)
        if "deprel" in self._tables:
            heads = piece.numbers.get("head", blank.codes - 1)
            self._parts["heads"].append(np.where(heads < 0, -1, heads + self.size).astype(np.int32))
        self.size += len(piece)

    def save(self, path: Path) -> None:
        self._parts["sentences"].append(np.array([self.size], np.int32))
        arrays = {"documents": np.array([*self._starts, self.size], np.int32)}
        while self._parts:
            name, parts = self._parts.popitem()
            arrays[name] = np.concatenate(parts)
            if name in self._tables:
                arrays |= to_arrays(
                    name, arrays[name], list(self._tables[name]), name in _WITH_POSTINGS
                )
        fields = list(dict.fromkeys(key for each in self._documents for key in each))
        for number, key in enumerate(fields):
            values = Labels.of(each.get(key, "") for each in self._documents)
            arrays |= to_arrays(f"field{number}", *values, False)
        arrays |= to_arrays("file", *Labels.of(self._files), False)
        data = {"attributes": list(self._tables), "fields": fields}
        container.save(path, _KIND, _VERSION, data, arrays)


class Segment:
    """Of its documents, only those from the `current` files count: the rest were indexed again."""

    def __init__(self, path: Path, current: Iterable[str]) -> None:
        with container.load(path, _KIND, _VERSION) as (data, arrays):
            self.columns = {name: StoredColumn(arrays, name) for name in data["attributes"]}
            self.fields = {
                key: StoredColumn(arrays, f"field{n}") for n, key in enumerate(data["fields"])
            }
            self.tokens = Tokens(
                self.columns, arrays["sentences"], arrays["documents"], arrays.get("heads")
            )
            self._marks, files, kept = arrays["marks"], StoredColumn(arrays, "file"), set(current)
            self.live: NDArray[np.bool_] = np.array([f in kept for f in files.names], bool)[
                files.codes
            ]

    def chosen(self, where: Where) -> NDArray[np.bool_]:
        """Return the documents whose fields each have one of the values, where `*` is any text."""
        chosen = self.live
        for key, values in where.items():
            if key not in self.fields:
                return np.zeros_like(chosen)
            wanted = [value.casefold() for value in values]
            names = (name.casefold() for name in self.fields[key].names)
            passes = [any(n == w or fnmatchcase(n, w) for w in wanted) for n in names]
            chosen = chosen & np.array(passes, bool)[self.fields[key].codes]
        return chosen

    def documents_of(self, positions: Numbers) -> Numbers:
        # With wider positions, NumPy would copy all the bounds at each call.
        return self.tokens.documents.searchsorted(positions.astype(np.int32), "right") - 1

    def metadata(self, document: int) -> dict[str, str]:
        pairs = ((key, each.names[each.codes.item(document)]) for key, each in self.fields.items())
        return {key: value for key, value in pairs if value}

    def counts(self, attribute: str, chosen: NDArray[np.bool_]) -> Numbers:
        """Return how often each name occurs in the chosen documents."""
        column = self.tokens.column(attribute)
        if chosen.all() and isinstance(column, StoredColumn):
            return column.counts
        kept = np.repeat(chosen, np.diff(self.tokens.documents))
        return np.bincount(column.codes[kept], minlength=len(column.names))

    def text(self, start: int, stop: int) -> str:
        """Return tokens with a space wherever the text had any."""
        column = self.columns["word"]
        pairs = zip(
            column.codes[start:stop].tolist(), self._marks[start:stop].tolist(), strict=True
        )
        return "".join(
            [" " * (not mark & GLUED_BEFORE) + column.names[code] for code, mark in pairs]
        ).lstrip()
