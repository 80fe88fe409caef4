"""Reading CoNLL-U into the columns of a document."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from syntagma.core.errors import FormatError
from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns, Remarks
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

FIRST_LINE = re.compile(r"(?m)^1(?:-\d+)?(?:\t[^\t\n]*){9}$")  # It tells the format from others.

_IN_MISC = {
    "NER": ("entity", re.compile(".*")),
    "Sense": ("sense", re.compile(r".+\.[nvars]\.\d+")),
    "Brackets": ("brackets", re.compile(r"(?:\([^()]+)*\*\)*")),
    "Roleset": ("roleset", re.compile(".+")),
    "Arguments": ("arguments", re.compile(r"\d+-\d+:.+")),
    "Coref": ("coref", re.compile(r"[()\d]+")),
}
SENTENCE_ID = re.compile(r"#\s*sent_id\s*=?\s*(\S+)")
_COLUMNS = {"lemma": 2, "upos": 3, "xpos": 4, "feats": 5, "deprel": 7, "deps": 8}
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]{1,9}\.[0-9]+")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_PARAGRAPH = re.compile(r"#\s*new(par|doc)\b")


class _Block(NamedTuple):
    rows: list[list[str]]
    lines: list[int]
    remarks: Remarks
    number: int

    def named(self) -> str:
        return f"sentence {id_among(self.remarks.comments, self.number)}"


def id_among(comments: Iterable[str], number: int) -> str:
    """Return the `sent_id` in a sentence's comments, or else its `number`."""
    return next((found[1] for found in map(SENTENCE_ID.match, comments) if found), str(number))


def parse(conllu: str, source: str) -> Columns:
    """Read all the sentences of a CoNLL-U text. Errors give their place in `source`."""
    layout = _Layout()
    rows: list[list[str]] = []
    heads: list[int] = []
    sentence_starts, remarks = [], []
    for block in _blocks(conllu, source):
        first = len(rows)
        heads += [head + first if head >= 0 else head for head in _heads(block, source)]
        layout.add(block, source)
        rows += block.rows
        sentence_starts.append(first)
        remarks.append(block.remarks)
    labels = {
        name: Labels.of("" if row[field] == "_" else row[field] for row in rows)
        for name, field in _COLUMNS.items()
    }
    labels |= _split_misc(Labels.of(row[9] for row in rows))
    labels = {name: column for name, column in labels.items() if any(column.names)}
    if "entity" in labels:
        labels["entity"] = Labels(
            labels["entity"].codes, [n or "O" for n in labels["entity"].names]
        )
    numbers = {} if set(heads) <= {UNATTACHED} else {"head": np.array(heads, np.int32)}
    words = Words(
        np.array(layout.starts, np.int32),
        np.array(layout.ends, np.int32),
        np.array(layout.marks, np.uint8),
        Labels.of(row[1] for row in rows),
    )
    starts = np.array(sentence_starts, np.int32)
    if "coref" in labels:
        firsts = [
            i for i, own in zip(sentence_starts, remarks, strict=True) if own.opens_document()
        ]
        labels["coref"] = kept_apart(labels["coref"], firsts)
    return Columns("".join(layout.pieces), words, starts, labels, numbers, remarks)


def _blocks(conllu: str, source: str) -> Iterator[_Block]:
    block = _Block([], [], Remarks([], {}, {}), 1)
    for number, line in enumerate([*re.split(r"\r\n?|\n", conllu.lstrip("\ufeff")), ""], 1):
        line = line.strip(" \t")
        if not line:
            if block.rows:
                yield block
                block = _Block([], [], Remarks([], {}, {}), block.number + 1)
            continue
        if line[0] == "#":
            block.remarks.comments.append(line)
            continue
        fields = line.split("\t")
        if len(fields) != 10 or not fields[1]:
            cause = f"a CoNLL-U row has 10 fields, but this has {sum(map(bool, fields))}"
            fix = "Separate them with tabs, and write _ for an empty one"
            raise FormatError(cause, at=f"{source}:{number}", fix=fix)
        expected = len(block.rows) + 1
        if fields[0] == str(expected):
            block.rows.append(fields)
            block.lines.append(number)
        elif (span := _RANGE.fullmatch(fields[0])) and expected == int(span[1]) < int(span[2]):
            block.remarks.ranges[expected] = fields
        elif _EMPTY_NODE.fullmatch(fields[0]):
            block.remarks.empty_nodes.setdefault(expected - 1, []).append(line)
        else:
            fix = "Number the words of a sentence from 1, and end it with a blank line"
            cause = f"the ID is {fields[0][:20]!r} where {expected} is due"
            raise FormatError(cause, at=f"{source}:{number}", fix=fix)


def _heads(block: _Block, source: str) -> list[int]:
    """Return each word's head as an index in its sentence, having checked for cycles."""
    codes = {"_": UNATTACHED, "0": ROOT} | {str(i + 1): i for i in range(len(block.rows))}
    for row, line in zip(block.rows, block.lines, strict=True):
        if row[6] not in codes:
            cause = f"the head {row[6][:20]!r} is not a word of {block.named()}"
            raise FormatError(cause, at=f"{source}:{line}", fix="Give a word's ID, 0 or _")
    heads = [codes[row[6]] for row in block.rows]
    if (word := first_in_cycle(heads)) is not None:
        cause = f"word {word + 1} of {block.named()} is its own ancestor"
        raise FormatError(cause, at=f"{source}:{block.lines[word]}", fix="Break the cycle")
    return heads


def first_in_cycle(heads: list[int]) -> int | None:
    """Return a word that is its own ancestor, if there is one. A negative head is no word."""
    reached_from = [-1] * len(heads)
    for first in range(len(heads)):
        word = first
        while word >= 0 and reached_from[word] < 0:
            reached_from[word], word = first, heads[word]
        if word >= 0 and reached_from[word] == first:
            return word
    return None


def _split_misc(misc: Labels) -> dict[str, Labels]:
    """Take the entity tags and the other layers' columns out of MISC."""
    found: dict[str, list[str]] = defaultdict(lambda: [""] * len(misc.names))
    for code, cell in enumerate(misc.names):
        others = []
        for item in cell.split("|"):
            key, equals, value = item.partition("=")
            if equals and key in _IN_MISC and _IN_MISC[key][1].fullmatch(value):
                column = found[_IN_MISC[key][0]]
                column[code] = column[code] or value
            elif item not in ("_", ""):
                others.append(item)
        found["misc"][code] = "|".join(others)
    return {name: Labels(misc.codes, values) for name, values in found.items()}


class _Layout:
    """Builds the text of the sentences, and the offsets of their words."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.marks: list[int] = []
        self._length = 0
        self._gap = ""

    def add(self, block: _Block, source: str) -> None:
        comments = block.remarks.comments
        tokens = list(_surface_tokens(block, source))
        paragraph = any(map(_PARAGRAPH.match, comments))
        if paragraph and self.pieces:
            self._gap = "\n\n"
        first = len(self.marks)
        stated = next((found[1] for found in map(_TEXT.match, comments) if found), "")
        for (fields, words), gap in zip(tokens, _gaps(tokens, stated), strict=True):
            self._add_token(fields[1], words)
            self._gap = gap
        if paragraph:
            self.marks[first] |= NEW_PARAGRAPH

    def _add_token(self, surface: str, words: list[str]) -> None:
        start = self._length + len(self._gap)
        self._length = start + len(surface)
        mark = GLUED_BEFORE if self.pieces and not self._gap else 0
        self.pieces += self._gap, surface
        sliced = len(words) == 1 or "".join(words) == surface
        for word in words:
            if mark:
                self.marks[-1] |= GLUED_AFTER
            self.starts.append(start)
            self.ends.append(start + len(word) if sliced else self._length)
            self.marks.append(mark)
            start += len(word) if sliced else 0
            mark = JOINED | GLUED_BEFORE


def _surface_tokens(block: _Block, source: str) -> Iterator[tuple[list[str], list[str]]]:
    first = 0
    while first < len(block.rows):
        fields = block.remarks.ranges.get(first + 1, block.rows[first])
        last = int(fields[0].rpartition("-")[2])
        if last > len(block.rows):
            cause = f"the range {fields[0]} runs past the end of its sentence"
            raise FormatError(cause, at=f"{source}:{block.lines[first] - 1}")
        yield fields, [row[1] for row in block.rows[first:last]]
        first = last


def _gaps(tokens: list[tuple[list[str], list[str]]], stated: str) -> list[str]:
    """Return the space after each token: from the `# text` line if it fits, or else from MISC."""
    gaps = ["" if "SpaceAfter=No" in fields[9] else " " for fields, _ in tokens]
    found = []
    position = 0
    for fields, _ in tokens:
        start = stated.find(fields[1], position, position + len(fields[1]) + 8)
        if start < 0 or stated[position:start].strip():
            return gaps
        found.append(stated[position:start])
        position = start + len(fields[1])
    return found[1:] + gaps[-1:]
