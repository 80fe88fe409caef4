"""A worker's job: from items to the bytes of their shard. It opens none of the user's files."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

import numpy as np

from syntagma.batch.items import Failure, Item, Packed, Part, Shard, Text, extractor_of
from syntagma.batch.processes import WorkerError
from syntagma.batch.recipe import Recipe, differences, header_of
from syntagma.core.arrays import offsets_of
from syntagma.core.documents import Document
from syntagma.core.documents.files import formatted_text
from syntagma.core.errors import ArgumentError, FormatError, LanguageError, LanguageWarning
from syntagma.core.strings import Labels, StringTable
from syntagma.doc.columns import Columns
from syntagma.doc.shards.reading import codec
from syntagma.doc.words import Words
from syntagma.pipeline.pieces import Piece

_INSTALL = "Install on every machine what the driver has"


class Annotating:
    def __init__(self, recipe: Recipe, installed: Mapping[str, str]) -> None:
        self._recipe, self._pipeline = recipe, recipe.pipeline()
        self._codec = codec(recipe.format)
        if different := differences(recipe.installed(self._pipeline), installed):
            raise WorkerError(f"a worker has {different}", fix=_INSTALL)
        self([Text(0, "", "It works.", {})], bool)  # If this crashes, no document is to blame.

    def __call__(self, items: Sequence[Item], on_item: Callable[[Item], object]) -> Shard:
        """`on_item` is told of each item before it is read, and again as it is analysed."""
        failures: list[Failure] = []
        pieces: list[tuple[Item, Piece]] = []
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", LanguageWarning)
            for item in items:
                on_item(item)
                pieces += [(item, piece) for piece in self._pieces(item, failures)]
        rows = list(self._rows(pieces, on_item))
        if self._recipe.format == "conllu":
            reason = "it has no words, and CoNLL-U cannot hold an empty document"
            whole = {item.id for item, piece in pieces if piece.is_last}
            failures += [
                Failure(number, doc.source or "", reason)
                for number, doc in rows
                if not len(doc) and not doc.offset and number in whole
            ]
            rows = [row for row in rows if len(row[1])]
        said = {x.message.cause: x.message for x in caught if type(x.message) is LanguageWarning}
        return Shard(
            self._codec.write(rows, header_of(self._pipeline)) if rows else b"",
            sum(not doc.offset for _, doc in rows),
            sum(len(doc) for _, doc in rows),
            sorted(failures, key=lambda failure: failure.id),
            [*said.values()],
        )

    def _pieces(self, item: Item, failures: list[Failure]) -> list[Piece]:
        if isinstance(item, Part):
            return [item.piece]
        if isinstance(item, Failure):
            failures.append(item)
            return []
        try:
            if isinstance(item, Packed):
                if (own := extractor_of(item.kind)) != item.extractor:
                    raise WorkerError(f"a worker has {own}, not {item.extractor}", fix=_INSTALL)
                text = formatted_text(item.data, item.kind, item.source, self._recipe.encoding)
                item = Text(item.id, item.source, text, {})
            document = Document(item.source, [item.text], item.metadata)
            return list(self._pipeline.cut(document, pretokenized=self._recipe.pretokenized))
        except (ArgumentError, FormatError, LanguageError) as error:
            failures.append(Failure.of(item.id, error))
            return []

    def _rows(
        self, pieces: Sequence[tuple[Item, Piece]], on_item: Callable[[Item], object]
    ) -> Iterator[tuple[int, Columns]]:
        """Yield a row for each run of a document's pieces that has no piece missing."""

        def announced() -> Iterator[Piece]:
            for item, piece in pieces:
                on_item(item)
                yield piece

        docs = self._pipeline.pipe_pieces(announced(), pretokenized=self._recipe.pretokenized)
        before = accumulate((len(piece.text) for _, piece in pieces), initial=0)
        runs = (
            (x.id, piece.offset - size) for (x, piece), size in zip(pieces, before, strict=False)
        )
        for (number, _), run in groupby(zip(runs, docs, strict=True), lambda pair: pair[0]):
            yield number, _joined([doc.columns for _, doc in run])


def _joined(parts: Sequence[Columns]) -> Columns:
    if len(parts) == 1:
        return parts[0]
    sizes = [*map(len, parts)]
    firsts = offsets_of(sizes[:-1], np.int32)
    shifts = np.array([part.offset - parts[0].offset for part in parts], np.int32).repeat(sizes)
    words = Words(
        np.concatenate([part.words.starts for part in parts]) + shifts,
        np.concatenate([part.words.ends for part in parts]) + shifts,
        np.concatenate([part.words.marks for part in parts]),
        _joined_labels([part.words.forms for part in parts]),
    )
    numbers = {name: np.concatenate([x.numbers[name] for x in parts]) for name in parts[0].numbers}
    if "head" in numbers:
        numbers["head"] += firsts.repeat(sizes) * (numbers["head"] >= 0)
    starts = [part.sentence_starts + first for part, first in zip(parts, firsts, strict=True)]
    return replace(
        parts[0],
        text="".join(part.text for part in parts),
        words=words,
        sentence_starts=np.concatenate(starts),
        labels={name: _joined_labels([x.labels[name] for x in parts]) for name in parts[0].labels},
        numbers=numbers,
    )


def _joined_labels(columns: Sequence[Labels]) -> Labels:
    names = StringTable()
    return Labels(np.concatenate([names.renumbered(each) for each in columns]), list(names))
