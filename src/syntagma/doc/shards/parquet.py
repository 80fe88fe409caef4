"""Parquet with a row for each document, whose tokens are a list. docs/batch.md has the schema."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from syntagma.core.arrays import offsets_of
from syntagma.core.documents.records import SHARD_KEY
from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.doc.shards.journal import Header
from syntagma.doc.words import ROOT, UNATTACHED, Words

_FIELDS = {
    "lemmas": ("lemma",),
    "tags": ("upos", "xpos", "tag_confidence"),
    "morphology": ("feats",),
    "dependencies": ("head", "deprel", "head_confidence"),
    "entities": ("entity",),
    "constituents": ("brackets",),
    "senses": ("sense",),
    "roles": ("roleset", "arguments"),
    "coref": ("coref",),
}
_CONFIDENCES = ("tag_confidence", "head_confidence")
_SPARSE = ("feats", "sense", "roleset", "arguments", "coref")  # A document may have no value.
_SURROGATE = re.compile("[\ud800-\udfff]")
_ROWS_READ = 256


def _fields(header: Header) -> list[str]:
    return [name for layer, names in _FIELDS.items() if layer in header.layers for name in names]


def write(rows: Sequence[tuple[int, Columns]], header: Header) -> bytes:
    """Return a file of documents, each given with its id."""
    docs = [doc for _, doc in rows]
    metadata = pa.MapArray.from_arrays(
        _bounds([len(doc.metadata) for doc in docs]),
        _strings([key for doc in docs for key in doc.metadata]),
        _strings([value for doc in docs for value in doc.metadata.values()]),
    )
    table = pa.table(
        {
            "doc_id": pa.array([number for number, _ in rows], pa.int64()),
            "source": _strings([doc.source for doc in docs]),
            "text_offset": pa.array([doc.offset for doc in docs], pa.int64()),
            "lang": _strings([doc.lang for doc in docs]),
            "metadata": metadata,
            "text": _strings([doc.text for doc in docs]),
            "tokens": _tokens(docs, _fields(header)),
        },
        metadata={SHARD_KEY: json.dumps(header._asdict())},
    )
    # Offsets only grow within a document, so their differences take few bits.
    rising = {f"tokens.list.element.{name}": "DELTA_BINARY_PACKED" for name in ("start", "end")}
    listed = ["lang", "metadata.key_value.key", "metadata.key_value.value"]
    listed += [
        path
        for field in table["tokens"].type.value_type
        if (path := f"tokens.list.element.{field.name}") not in rising
        and field.name not in _CONFIDENCES
    ]
    sink = pa.BufferOutputStream()
    pq.write_table(
        table,
        sink,
        compression="zstd",
        use_dictionary=listed,
        column_encoding=rising,
        write_statistics=["doc_id", "source", "lang"],
    )
    return bytes(sink.getvalue())


def _bounds(sizes: Sequence[int]) -> NDArray[np.int32]:
    return offsets_of(sizes, np.int32)


def _strings(values: Sequence[str | None]) -> Any:
    try:
        return pa.array(values, pa.string())
    except UnicodeEncodeError:  # UTF-8 has no lone surrogates. One sign for each keeps the offsets.
        return pa.array([x and _SURROGATE.sub("\ufffd", x) for x in values], pa.string())


def _tokens(docs: Sequence[Columns], fields: Sequence[str]) -> Any:
    sizes = [*map(len, docs)]
    bounds = _bounds(sizes)
    own_sentences = [len(doc.sentence_starts) for doc in docs]
    starts = np.concatenate([doc.sentence_starts for doc in docs])
    starts = starts + bounds[:-1].repeat(own_sentences)
    lengths = np.diff(starts, append=bounds[-1])
    sentences = np.arange(len(starts)) - _bounds(own_sentences)[:-1].repeat(own_sentences)
    origins = starts.repeat(lengths) - 1

    def numbers(name: str, blank: Any) -> NDArray[Any]:
        return np.concatenate(
            [doc.numbers[name] if name in doc.numbers else blank.repeat(len(doc)) for doc in docs]
        )

    arrays = {
        "sentence": pa.array(sentences.repeat(lengths), pa.int32()),
        "id": pa.array(np.arange(bounds[-1]) - origins, pa.int32()),
        "text": _labels([doc.words.forms for doc in docs], sizes),
        "start": pa.array(np.concatenate([doc.words.starts for doc in docs]), pa.int32()),
        "end": pa.array(np.concatenate([doc.words.ends for doc in docs]), pa.int32()),
    }
    for name in fields:
        if name == "head":
            heads = numbers(name, np.int32(UNATTACHED))
            ids = np.where(heads >= 0, heads + bounds[:-1].repeat(sizes) - origins, 0)
            arrays[name] = pa.array(ids, pa.int32(), mask=heads == UNATTACHED)
        elif name in _CONFIDENCES:
            arrays[name] = pa.array(numbers(name, np.float32("nan")), from_pandas=True)
        else:
            arrays[name] = _labels([doc.labels.get(name) for doc in docs], sizes)
    arrays["marks"] = pa.array(np.concatenate([doc.words.marks for doc in docs]))
    return pa.ListArray.from_arrays(bounds, pa.StructArray.from_arrays(arrays.values(), [*arrays]))


def _labels(columns: Sequence[Labels | None], sizes: Sequence[int]) -> Any:
    """Return the columns end to end. A list of names that they share is converted only once."""
    names: list[str | None] = [None]
    firsts: dict[int, int] = {}
    for column in columns:
        if column and id(column.names) not in firsts:
            firsts[id(column.names)] = len(names)
            names += column.names
    codes = np.concatenate(
        [x.codes if x else np.zeros(n, np.int32) for x, n in zip(columns, sizes, strict=True)]
    )
    shifts = np.repeat([firsts[id(x.names)] if x else 0 for x in columns], sizes)
    strings = _strings(names)
    return pc.if_else(pc.equal(strings, ""), None, strings).take(codes + shifts)


def header_of(path: Path) -> dict[str, Any] | None:
    stated = (pq.read_schema(path).metadata or {}).get(SHARD_KEY)
    return dict(json.loads(stated)) if stated else None


def read(path: Path, header: Header) -> Iterator[tuple[int, Columns]]:
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches(_ROWS_READ, use_threads=False):
            yield from _rows(batch, _fields(header))


def _rows(batch: Any, fields: Sequence[str]) -> Iterator[tuple[int, Columns]]:
    tokens = batch["tokens"].flatten()
    bounds = _bounds(batch["tokens"].value_lengths().to_pylist())
    starts, ends, ids, marks = (
        tokens.field(name).to_numpy() for name in ("start", "end", "id", "marks")
    )
    numbers = {
        name: tokens.field(name).to_numpy(zero_copy_only=False)
        for name in _CONFIDENCES
        if name in fields
    }
    if "head" in fields:
        stated = tokens.field("head").fill_null(-1).to_numpy()
        own = np.arange(len(ids), dtype=np.int32) - bounds[:-1].repeat(np.diff(bounds))
        numbers["head"] = np.where(stated > 0, own - ids + stated, ROOT + stated)
    labels = {
        name: _by_document(tokens.field(name), bounds)
        for name in ("text", *fields)
        if name not in numbers
    }
    rows = batch.drop_columns("tokens").to_pylist()
    for row, (first, stop) in zip(rows, pairwise(bounds.tolist()), strict=True):
        part, found = slice(first, stop), {name: next(each) for name, each in labels.items()}
        words = Words(starts[part], ends[part], marks[part], found.pop("text"))
        doc = Columns(row["text"], words, np.flatnonzero(ids[part] == 1).astype(np.int32))
        # The model of a document's language may lack one of the batch's layers.
        doc.labels = {name: x for name, x in found.items() if name in _SPARSE or any(x.names)}
        doc.numbers = {
            name: values[part]
            for name, values in numbers.items()
            if ("upos" if name == "tag_confidence" else "deprel") in doc.labels
        }
        doc.source, doc.offset, doc.lang = row["source"], row["text_offset"], row["lang"]
        doc.metadata = dict(row["metadata"])
        yield row["doc_id"], doc


def _by_document(strings: Any, bounds: NDArray[np.int32]) -> Iterator[Labels]:
    """Yield each document's part of a column, with only the names that it uses."""
    encoded = strings.fill_null("").dictionary_encode()
    names, sizes = np.array(encoded.dictionary.to_pylist(), object), np.diff(bounds)
    width = max(1, len(names))
    bases = np.arange(len(bounds)) * width
    used, codes = np.unique(bases[:-1].repeat(sizes) + encoded.indices, return_inverse=True)
    firsts = used.searchsorted(bases)
    own_codes = (codes - firsts[:-1].repeat(sizes)).astype(np.int32)
    own_names = names[used % width].tolist()
    for words, kinds in zip(pairwise(bounds.tolist()), pairwise(firsts.tolist()), strict=True):
        yield Labels(own_codes[slice(*words)], own_names[slice(*kinds)])
