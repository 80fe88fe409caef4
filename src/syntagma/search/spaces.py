"""Documents as vectors: by latent semantic indexing, or by a pretrained encoder.

Vectors are worked out when first needed, and kept beside an index that has a folder.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import Numbers, offsets_of, ranges
from syntagma.core.container import Arrays
from syntagma.core.errors import FileError, ModelError
from syntagma.search.snapshot import Part, Snapshot
from syntagma.search.terms import digest
from syntagma.vectors.sparse import SparseMatrix
from syntagma.vectors.svd import truncated_svd
from syntagma.vectors.words import unit

PASSAGE = 1200  # Bytes, or about 256 word pieces.

_KIND = "search vectors", 1
_SAMPLE, _MOST_TERMS = 20_000, 50_000  # The documents and the terms that an SVD learns from.
_BATCH = 512  # Documents.
_BREAKS = [re.compile(each) for each in (r"\n\s*\n|[.!?।]\s+|[。！？]", r"\s+")]


def _recalled(snapshot: Snapshot, name: str) -> dict[str, Numbers]:
    with suppress(FileError, ModelError):
        if snapshot.folder:
            with container.load(snapshot.folder / f"{name}.vectors", *_KIND) as (_, arrays):
                return dict(arrays)
    return {}


def _remember(snapshot: Snapshot, name: str, arrays: Arrays) -> None:
    with suppress(FileError):  # A read-only index can still be searched.
        if snapshot.folder:
            container.save(snapshot.folder / f"{name}.vectors", *_KIND, None, arrays)


def _digests(snapshot: Snapshot) -> Numbers:
    return np.concatenate([segment.digests[live] for segment, live in snapshot.parts])


def _weighted(part: Part, keys: Numbers, idf: Numbers) -> SparseMatrix:
    """Return the live documents' log counts times `idf`, at unit length."""
    arrays = part.segment.arrays
    _, terms, columns = np.intersect1d(arrays["keys"], keys, True, True)
    sizes = np.diff(arrays["firsts"])[terms]
    postings = arrays["postings"][ranges(arrays["firsts"][terms], sizes)]
    rows, columns = postings >> 16, np.repeat(columns, sizes)
    values = (1 + np.log(arrays["shapes"][:, 0]))[postings & 0xFFFF] * idf[columns]
    kept, numbers = part.live[rows], part.live.cumsum()
    cells = numbers[rows[kept]] - 1, columns[kept], values[kept]
    return SparseMatrix.from_cells(*cells, (int(numbers[-1]), len(keys))).normalized()


def _decomposed(snapshot: Snapshot, dimensions: int) -> dict[str, Numbers]:
    chosen = np.zeros(snapshot.bases[-1], bool)
    chosen[snapshot.positions[:: -(-snapshot.size // _SAMPLE)]] = True
    keys = np.unique(np.concatenate([each.arrays["keys"] for each, _ in snapshot.parts]))
    keys = keys[keys % 2 == 0]
    frequencies = np.array([*map(snapshot.ranker.frequency, keys.tolist())], np.int64)
    commonest = np.argsort(-frequencies, kind="stable")[:_MOST_TERMS]
    keys = np.sort(keys[commonest[frequencies[commonest] > 0]])
    idf = np.array([*map(snapshot.ranker.idf, keys.tolist())])
    cells, count = [], 0
    for part, live in zip(snapshot.parts, np.split(chosen, snapshot.bases[1:-1]), strict=True):
        block = _weighted(part._replace(live=live), keys, idf)
        cells.append((block.rows + count, block.indices, block.data))
        count += len(block)
    rows, columns, values = map(np.concatenate, zip(*cells, strict=True))
    sample = SparseMatrix.from_cells(rows, columns, values, (count, len(keys)))
    axes = truncated_svd(sample, dimensions)[2].T.copy() if sample.nnz else np.zeros((len(keys), 1))
    vectors = [unit(_weighted(p, keys, idf) @ axes).astype(np.float32) for p in snapshot.parts]
    axes = (axes * idf[:, None]).astype(np.float32)
    return {"keys": keys, "axes": axes, "vectors": np.concatenate(vectors)}


class LatentSpace:
    """The truncated SVD of the documents' weighted terms (Deerwester et al. 1990)."""

    def __init__(self, snapshot: Snapshot) -> None:
        dimensions = snapshot.settings.dimensions or min(200, max(2, snapshot.size // 2))
        state = repr([snapshot.settings, [part.segment.name for part in snapshot.parts]]).encode()
        stamp = np.array([digest(state + snapshot.positions.tobytes())])
        self._arrays = _recalled(snapshot, "lsi")
        if not np.array_equal(self._arrays.get("stamp", []), stamp):
            self._arrays = _decomposed(snapshot, dimensions) | {"stamp": stamp}
            _remember(snapshot, "lsi", self._arrays)

    def scores(self, weights: Mapping[int, float]) -> Numbers:
        """Return each live document's cosine with a query."""
        keys, axes = self._arrays["keys"], self._arrays["axes"]
        asked, times = np.array([*weights], np.int64), np.array([*weights.values()], np.float32)
        terms = keys.searchsorted(asked)
        known = terms < keys.searchsorted(asked, "right")
        return self._arrays["vectors"] @ unit(times[known] @ axes[terms[known]]).astype(np.float32)


def passages(text: str) -> Iterator[tuple[int, int]]:
    """Cover a text with stretches of about even length that end with a sentence, or a word."""
    count = -(-len(text.encode("utf-8", "surrogatepass")) // PASSAGE)
    start, width = 0, len(text) // max(count, 1)
    while len(text) - start > width * 1.25:
        reach = start + width * 2 // 3, start + width * 5 // 4
        ends = next(
            filter(None, ([m.end() for m in e.finditer(text, *reach)] for e in _BREAKS)), []
        )
        end = min(ends, key=lambda end: abs(end - start - width), default=start + width)
        yield start, end
        start = end
    yield start, len(text)


class EmbeddedSpace:
    """A vector for each passage. A text that was embedded before is not embedded again."""

    _arrays: dict[str, Numbers]

    def __init__(self, snapshot: Snapshot, encoder: Any, earlier: "EmbeddedSpace | None") -> None:
        self.encoder, self._positions = encoder, snapshot.positions
        name = f"{digest(str(encoder.name).encode('utf-8', 'surrogatepass')) % 2**64:016x}"
        wanted, probe = _digests(snapshot), encoder.texts(["The same model?"])[0]
        old = earlier._arrays if earlier else _recalled(snapshot, name)
        if not old or old["probe"].shape != probe.shape or old["probe"] @ probe < 0.995:
            old = _joined({}, probe)
        is_current = np.array_equal(old["digests"], wanted)
        self._arrays = old if is_current else self._embedded(snapshot, old, wanted, name)
        self._vectors = self._arrays["vectors"].astype(np.float32)
        self._firsts = offsets_of(self._arrays["counts"])

    def _embedded(
        self, snapshot: Snapshot, old: Arrays, wanted: Numbers, name: str
    ) -> dict[str, Numbers]:
        cuts = old["counts"].cumsum()[:-1]
        blocks = zip(np.split(old["spans"], cuts), np.split(old["vectors"], cuts), strict=True)
        known, keys = dict(zip(old["digests"].tolist(), blocks, strict=False)), wanted.tolist()
        places = dict(zip(keys, snapshot.positions.tolist(), strict=True))
        missing = [key for key in places if key not in known]
        try:
            for first in range(0, len(missing), _BATCH):
                texts = {key: snapshot.text(places[key]) for key in missing[first : first + _BATCH]}
                spans = {key: [*passages(text)] for key, text in texts.items()}
                pieces = [texts[key][start:end] for key in texts for start, end in spans[key]]
                vectors = self.encoder.texts(pieces, role="document").astype(np.float16)
                vectors[[not piece.strip() for piece in pieces]] = 0
                for key, own in spans.items():
                    known[key], vectors = (np.array(own), vectors[: len(own)]), vectors[len(own) :]
        finally:  # Work that was interrupted is kept too.
            arrays = _joined([(key, *known[key]) for key in keys if key in known], old["probe"])
            _remember(snapshot, name, arrays)
        return arrays

    def scores(self, vector: Numbers) -> Numbers:
        """Return each live document's best cosine with a query's vector."""
        return np.maximum.reduceat(self._vectors @ vector, self._firsts[:-1])

    def passage(self, vector: Numbers, position: int) -> list[int]:
        """Return the start and the end of a document's nearest passage."""
        return list(self._arrays["spans"][self._nearest(vector, position)].tolist())

    def moved(self, vector: Numbers, positions: list[int]) -> Numbers:
        """Move a query's vector towards some documents' nearest passages (Rocchio 1971)."""
        nearest = self._vectors[[self._nearest(vector, position) for position in positions]]
        return unit(vector + nearest.mean(0) / 2).astype(np.float32)

    def _nearest(self, vector: Numbers, position: int) -> int:
        number = self._positions.searchsorted(position)
        first, stop = self._firsts[number : number + 2]
        return int(first + (self._vectors[first:stop] @ vector).argmax())


def _joined(blocks: Any, probe: Numbers) -> dict[str, Numbers]:
    """Return the arrays for triples of a digest, its passages' spans and their vectors."""
    return {
        "probe": probe,
        "digests": np.array([each[0] for each in blocks], np.int64),
        "counts": np.array([len(each[1]) for each in blocks], np.int64),
        "spans": np.concatenate([np.zeros((0, 2), np.int64), *(each[1] for each in blocks)]),
        "vectors": np.concatenate(
            [np.zeros((0, len(probe)), np.float16), *(each[2] for each in blocks)]
        ),
    }
