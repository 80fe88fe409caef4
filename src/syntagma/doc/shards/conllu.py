"""CoNLL-U from which each document comes back with its white space, its place and its metadata."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from syntagma.core.reading import read_text
from syntagma.core.strings import Labels, StringTable
from syntagma.doc import conllu_reader, conllu_writer
from syntagma.doc.columns import Columns
from syntagma.doc.shards.journal import Header
from syntagma.doc.words import GLUED_AFTER, JOINED

_SHARD, _DOCUMENT = "# syntagma = ", "# document = "
_SPACES = "SpacesAfter="
_ESCAPES = {" ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}  # As UD has them.
_PLAIN = {escape: sign for sign, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\(?:u....|U.{8}|.)")


def write(rows: Sequence[tuple[int, Columns]], header: Header) -> bytes:
    """Return a file of documents, each given with its id. They must all have words."""
    parts = [f"{_SHARD}{json.dumps(header._asdict())}\n"]
    for number, doc in rows:
        about: dict[str, Any] = {"doc_id": number, "source": doc.source}
        about |= {"text_offset": doc.offset, "lang": doc.lang}
        if doc.metadata:
            about["metadata"] = doc.metadata
        if "entities" in header.layers and "entity" not in doc.labels:
            about["entities"] = False  # Its language's model has none, which MISC cannot show.
        if doc.words.starts[0]:
            about["space_before"] = doc.text[: doc.words.starts[0]]
        if doc.words.ends[-1] < len(doc.text):
            about["space_after"] = doc.text[doc.words.ends[-1] :]
        name, prefix = (
            (None, f"{number}@{doc.offset}-") if doc.offset else (doc.source, f"{number}-")
        )
        parts += (
            f"{_DOCUMENT}{json.dumps(about)}\n",
            conllu_writer.write(_with_spaces(doc), 0, len(doc.sentence_starts), 1, name, prefix),
        )
    return "".join(parts).encode()


@lru_cache(256)
def _escaped(gap: str) -> str:
    return _SPACES + "".join(
        _ESCAPES.get(x) or (f"\\u{ord(x):04X}" if x <= "\uffff" else f"\\U{ord(x):08X}")
        for x in gap
    )


def _with_spaces(doc: Columns) -> Columns:
    """Note in MISC each gap between two words that is more or other than one space."""
    ends, nexts = doc.words.ends[:-1], doc.words.starts[1:]
    signs = np.frombuffer(doc.text.encode("utf-32-le", "surrogatepass"), "<u4")
    gaps = np.flatnonzero(nexts > ends)
    odd = gaps[(nexts[gaps] - ends[gaps] > 1) | (signs[ends[gaps]] != ord(" "))]
    if not len(odd):
        return doc
    names, codes = StringTable({"": 0}), np.zeros(len(doc), np.int32)
    spans = zip(ends[odd].tolist(), nexts[odd].tolist(), strict=True)
    codes[odd] = [names[_escaped(doc.text[start:stop])] for start, stop in spans]
    return replace(doc, labels=doc.labels | {"misc": Labels(codes, list(names))})


def header_of(path: Path) -> dict[str, Any] | None:
    with path.open("rb") as stream:
        first = stream.readline(1 << 12)
    return dict(json.loads(first[len(_SHARD) :])) if first.startswith(_SHARD.encode()) else None


def read(path: Path, header: Header) -> Iterator[tuple[int, Columns]]:
    for part in read_text(path, "utf-8").split(f"\n{_DOCUMENT}")[1:]:
        comment, _, sentences = part.partition("\n")
        about, doc = json.loads(comment), conllu_reader.parse(sentences, str(path))
        _restore_spaces(doc, about.get("space_before", ""), about.get("space_after", ""))
        if "entities" in header.layers and about.get("entities", True):
            doc.labels.setdefault("entity", Labels(np.zeros(len(doc), np.int32), ["O"]))
        doc.source, doc.offset, doc.lang = about["source"], about["text_offset"], about["lang"]
        doc.metadata, doc.remarks = about.get("metadata", {}), None
        yield about["doc_id"], doc


def _unescaped(misc: str) -> str:
    gap = misc.partition(_SPACES)[2]
    return _ESCAPE.sub(lambda found: _PLAIN.get(found[0]) or chr(int(found[0][2:], 16)), gap)


def _restore_spaces(doc: Columns, before: str, after: str) -> None:
    starts, ends, marks, _ = doc.words
    misc = doc.labels.pop("misc", Labels(np.zeros(len(doc), np.int32), [""]))
    gaps = [*map(_unescaped, misc.names)]
    # The reader parts paragraphs by a blank line, whatever the text had.
    odd = np.array([*map(bool, gaps)])[misc.codes[:-1]] | (starts[1:] - ends[:-1] > 1)
    pieces, done = [before], 0
    shifts = np.zeros(len(doc), np.int32)
    shifts[0] = len(before)
    for word in np.flatnonzero(odd & (marks[1:] & JOINED == 0)).tolist():
        gap = gaps[misc.codes.item(word)] or " " * (not marks.item(word) & GLUED_AFTER)
        pieces += doc.text[done : ends.item(word)], gap
        done = starts.item(word + 1)
        shifts[word + 1] = len(gap) - done + ends.item(word)
    doc.text = "".join([*pieces, doc.text[done:], after])
    shifts = shifts.cumsum(dtype=np.int32)
    doc.words = doc.words._replace(starts=starts + shifts, ends=ends + shifts)
