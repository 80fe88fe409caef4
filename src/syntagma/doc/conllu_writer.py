"""Writing CoNLL-U."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np

from syntagma.core.strings import Labels
from syntagma.core.terminal import without_codes
from syntagma.doc.columns import Columns, Remarks
from syntagma.doc.words import GLUED_AFTER, JOINED, NEW_PARAGRAPH, ROOT

_GAP = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200b\ufeff]+")
_NOT_ALLOWED = re.compile("[\ud800-\udfff\ufffd]")
_NO_SPACE = "SpaceAfter=No"


def write(
    columns: Columns,
    first: int,
    stop: int,
    number: int = 1,
    name: str | None = None,
    prefix: str = "",
) -> str:
    """Return the sentences from `first` to `stop`, numbered from `number` if they have no ids.

    A `name` starts a new document. A `prefix` goes before each number.
    """
    bounds = columns.sentence_bounds(first, stop)
    if not bounds:
        return ""
    start, end = bounds[0][0], bounds[-1][1]
    rows = _rows(columns, bounds)
    if columns.remarks:
        for (word, _), remarks in zip(bounds, columns.remarks[first:stop], strict=True):
            _restore(rows, word - start, remarks)
    else:
        for word, line in _ranges(columns, start, end):
            rows[word - start] = f"{line}\n{rows[word - start]}"
    lines = [f"# newdoc id = {one_line(name)}"] if name and not columns.remarks else []
    for key, value in columns.metadata.items() if lines else ():
        lines.append(f"# meta::{one_line(key)} = {one_line(value)}")
    for i, (word, after) in enumerate(bounds):
        if columns.remarks:
            lines += columns.remarks[first + i].comments
        else:
            if columns.words.marks.item(word) & NEW_PARAGRAPH:
                lines.append("# newpar")
            lines.append(f"# sent_id = {prefix}{number + i}")
            lines.append(f"# text = {one_line(columns.text_between(word, after))}")
        lines += rows[word - start : after - start]
        lines.append("")
    written = "\n".join(lines) + "\n"
    if written.isascii():
        return written
    return unicodedata.normalize("NFC", _NOT_ALLOWED.sub("?", written))  # The format demands it.


def one_line(text: str) -> str:
    return text if text.isprintable() and "  " not in text else _GAP.sub(" ", without_codes(text))


def _rows(columns: Columns, bounds: list[tuple[int, int]]) -> list[str]:
    start, end = bounds[0][0], bounds[-1][1]
    sizes = [after - word for word, after in bounds]
    origins = np.repeat([word - 1 for word, _ in bounds], sizes)
    numerals = [*map(str, range(max(sizes) + 1)), "_"]
    heads = columns.numbers["head"][start:end] if "head" in columns.numbers else origins * 0 - 2
    heads = np.where(heads >= 0, heads - origins, np.where(heads == ROOT, 0, -1))

    def field(name: str) -> list[str]:
        return [value or "_" for value in columns.strings(name, start, end)]

    fields = [
        Labels(np.arange(start, end, dtype=np.int32) - origins, numerals).strings(),
        columns.words.forms.strings(start, end),
        *map(field, ("lemma", "upos", "xpos", "feats")),
        Labels(heads, numerals).strings(),
        *map(field, ("deprel", "deps")),
        _misc(columns, start, end),
    ]
    return list(map("\t".join, zip(*fields, strict=True)))


def _misc(columns: Columns, start: int, end: int) -> list[str]:
    misc = columns.strings("misc", start, end)
    if not columns.remarks:
        marks = columns.words.marks[start : end + 1]
        joined = np.append(marks & JOINED, [0])
        alone = (joined[:-1] | joined[1:]) == 0
        for word in np.flatnonzero((alone & ((marks & GLUED_AFTER) > 0))[: end - start]).tolist():
            misc[word] = _NO_SPACE
    for word, tag in enumerate(columns.strings("entity", start, end)):
        if len(tag) > 1:
            misc[word] = f"NER={tag}|{misc[word]}" if misc[word] else f"NER={tag}"
    for name in ("sense", "brackets", "roleset", "arguments", "coref"):
        values = columns.strings(name, start, end) if name in columns.labels else ()
        for word, value in enumerate(values):
            if value:
                misc[word] = f"{misc[word]}|{name.title()}={value}".removeprefix("|")
    return [value or "_" for value in misc]


def _ranges(columns: Columns, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Yield the first word and the line of each multiword token."""
    marks, starts = columns.words.marks, columns.sentence_starts
    joined = (np.flatnonzero(marks[start:end] & JOINED) + start).tolist()
    first = -1
    for i, last in enumerate(joined):
        if not i or joined[i - 1] != last - 1:
            first = last - 1
        if i + 1 == len(joined) or joined[i + 1] != last + 1:
            origin = starts.item(starts.searchsorted(first, "right") - 1) - 1
            misc = _NO_SPACE if marks.item(last) & GLUED_AFTER else "_"
            form = columns.text_between(first, last + 1)
            yield first, f"{first - origin}-{last - origin}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}"


def _restore(rows: list[str], first: int, remarks: Remarks) -> None:
    for word, fields in remarks.ranges.items():
        rows[first + word - 1] = "\t".join(fields) + "\n" + rows[first + word - 1]
    for word, lines in remarks.empty_nodes.items():
        row = first + max(word - 1, 0)
        rows[row] = "\n".join([rows[row], *lines] if word else [*lines, rows[row]])
