"""A document as plain values: JSON Lines, a sentence a line, and a table, a word a row."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from json.encoder import encode_basestring
from typing import Any

import numpy as np

from syntagma.core.checks import check_text
from syntagma.core.errors import FormatError
from syntagma.core.strings import Labels
from syntagma.doc._kernels.conllu import first_in_cycle
from syntagma.doc.columns import Columns
from syntagma.doc.features import Features
from syntagma.doc.mentions import kept_apart
from syntagma.doc.words import (
    GLUED_AFTER,
    GLUED_BEFORE,
    JOINED,
    NEW_PARAGRAPH,
    ROOT,
    UNATTACHED,
    Words,
)

_LABELS: tuple[str, ...] = (
    "lemma",
    "upos",
    "xpos",
    "feats",
    "deprel",
    "entity",
    "sense",
    "brackets",
)
_LABELS += ("roleset", "arguments", "coref")
_CONFIDENCES = ("tag_confidence", "head_confidence")
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
_number_json = lru_cache(1 << 14, typed=True)(_encode)  # A confidence has 10,001 values.


def word_table(columns: Columns, first: int, stop: int) -> dict[str, list[Any]]:
    """Return the columns of some sentences. `id` and `head` count from 1, as in CoNLL-U."""
    bounds = columns.sentence_bounds(first, stop)
    start, end = (bounds[0][0], bounds[-1][1]) if bounds else (0, 0)
    origins = np.repeat([word - 1 for word, _ in bounds], [j - i for i, j in bounds]).astype(int)
    words = columns.words
    table: dict[str, list[Any]] = {
        "id": (np.arange(start, end) - origins).tolist(),
        "text": words.forms.strings(start, end),
        "start": (words.starts[start:end].astype(int) + columns.offset).tolist(),
        "end": (words.ends[start:end].astype(int) + columns.offset).tolist(),
    }
    for name in _LABELS:
        if name == "deprel" and "head" in columns.numbers:
            heads = columns.numbers["head"][start:end]
            numbers = np.where(heads >= 0, heads - origins, heads - ROOT).tolist()
            table["head"] = [number if number >= 0 else None for number in numbers]
        if name in columns.labels:
            table[name] = [value or None for value in columns.strings(name, start, end)]
    for name in _CONFIDENCES:
        if name in columns.numbers:
            table[name] = columns.numbers[name][start:end].astype(float).round(4).tolist()
    return table


@lru_cache(1 << 12)
def _features_json(value: str | None) -> str:
    return _encode(dict(Features(value or "")))


def _tokens_json(table: dict[str, list[Any]]) -> list[str]:
    """Encode a column at a time, which is quicker than making a dict for each word."""

    def cells(name: str) -> Iterable[object]:
        values = table[name]
        if name in ("id", "start", "end"):
            return values
        if name == "feats":
            return map(_features_json, values)
        if name == "head" or name in _CONFIDENCES:
            return map(_number_json, values)
        return ["null" if value is None else encode_basestring(value) for value in values]

    layout = "{" + ",".join(f'"{name}":%s' for name in table) + "}"
    return [layout % row for row in zip(*map(cells, table), strict=True)]


def json_lines(columns: Columns, first: int, stop: int) -> Iterator[str]:
    bounds, table = columns.sentence_bounds(first, stop), word_table(columns, first, stop)
    if not bounds:
        return
    tokens, base = _tokens_json(table), bounds[0][0]
    for word in np.flatnonzero(columns.words.marks[base : bounds[-1][1]] & JOINED).tolist():
        tokens[word] = tokens[word][:-1] + ',"joined":true}'
    shared: dict[str, Any] = {"source": columns.source} if columns.source else {}
    if columns.lang not in (None, "en"):
        shared["lang"] = columns.lang
    if columns.metadata:
        shared["metadata"] = columns.metadata
    starts, ends, text = columns.words.starts, columns.words.ends, columns.text

    def offsets(start: int, end: int) -> dict[str, int]:
        return {"start": table["start"][start - base], "end": table["end"][end - 1 - base]}

    for start, end in bounds:
        record = shared | offsets(start, end)
        if not start and starts[0]:
            record["space_before"] = text[: starts[0]]
        record["text"] = columns.text_between(start, end)
        record["space_after"] = text[ends[end - 1] : starts[end] if end < len(starts) else None]
        line = f'{_encode(record)[:-1]},"tokens":[{",".join(tokens[start - base : end - base])}]'
        if "entity" in table:
            entities = [
                _encode({"text": columns.text_between(i, j), "label": kind, **offsets(i, j)})
                for i, j, kind in columns.entities(start, end)
            ]
            line += f',"entities":[{",".join(entities)}]'
        yield line + "}\n"


def parse_json_lines(lines: str, source: str) -> Columns:
    pieces: list[str] = []
    rows: list[dict[str, Any]] = []
    sentence_starts, firsts = [], []  # The words that begin sentences, and documents.
    length, place = 0, (None, 0)
    for number, line in enumerate(lines.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            before, text = record.get("space_before", ""), record["text"]
            sentence = _words(record, length + len(before), len(rows))
            if record.get("source") != place[0] or record["start"] < place[1]:
                firsts.append(len(rows))
            place = record.get("source"), record["start"] + len(text)
            paragraph = not pieces or (pieces[-1] + before).count("\n") > 1
            pieces += before + text, check_text(record.get("space_after", " "))
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            cause = f"this is not a sentence as to_jsonl writes it ({error})"
            raise FormatError(cause, at=f"{source}:{number}") from error
        sentence[0]["marks"] = NEW_PARAGRAPH * paragraph
        sentence_starts.append(len(rows))
        rows += sentence
        length += len(pieces[-2]) + len(pieces[-1])
    columns = _columns("".join(pieces), rows, sentence_starts)
    if "coref" in columns.labels:
        columns.labels["coref"] = kept_apart(columns.labels["coref"], firsts)
    return columns


def _words(record: dict[str, Any], offset: int, first: int) -> list[dict[str, Any]]:
    """Check a sentence's tokens, and return them with offsets and heads in the whole document."""
    tokens = record["tokens"]
    heads = {None: UNATTACHED, 0: ROOT} | {i + 1: i for i in range(len(tokens))}
    if not tokens or first_in_cycle([heads[token.get("head")] for token in tokens]) is not None:
        raise ValueError("its tokens form no tree")
    rows: list[Any] = []
    for token in tokens:
        start, end = token["start"] - record["start"], token["end"] - record["start"]
        if not 0 <= start <= end <= len(record["text"]):
            raise ValueError(f"token {token['id']} lies outside its text")
        row: dict[str, Any] = {name: str(token[name] or "") for name in _LABELS if name in token}
        row |= {name: float(token[name]) for name in _CONFIDENCES if name in token}
        row |= {"text": check_text(token["text"]), "start": offset + start, "end": offset + end}
        row["marks"] = JOINED if token.get("joined") and rows else 0
        if "feats" in token:
            row["feats"] = "|".join(f"{name}={value}" for name, value in token["feats"].items())
        if "head" in token:
            head = heads[token["head"]]
            row["head"] = head + first if head >= 0 else head
        rows.append(row)
    return rows


def _columns(text: str, rows: list[dict[str, Any]], sentence_starts: list[int]) -> Columns:
    starts, ends = (np.array([row[name] for row in rows], np.int32) for name in ("start", "end"))
    marks = np.array([row["marks"] for row in rows], np.uint8)
    glued = starts[1:] <= ends[:-1]
    marks[1:][glued] |= GLUED_BEFORE
    marks[:-1][glued] |= GLUED_AFTER
    present = {name for row in rows for name in row}
    labels = {n: Labels.of(row.get(n, "") for row in rows) for n in _LABELS if n in present}
    numbers = {
        name: np.array([row.get(name, blank) for row in rows], kind)
        for name, blank, kind in [
            ("head", UNATTACHED, np.int32),
            *((name, np.nan, np.float32) for name in _CONFIDENCES),
        ]
        if name in present
    }
    words = Words(starts, ends, marks, Labels.of(row["text"] for row in rows))
    return Columns(text, words, np.array(sentence_starts, np.int32), labels, numbers)
