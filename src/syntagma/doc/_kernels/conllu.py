# cython: boundscheck=True, wraparound=True
"""The lines of CoNLL-U, sentence by sentence: their fields, heads and offsets."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cython

from syntagma.core.errors import FormatError
from syntagma.doc.columns import Remarks
from syntagma.doc.words import GLUED_AFTER, GLUED_BEFORE, JOINED, NEW_PARAGRAPH, ROOT, UNATTACHED

SENTENCE_ID = re.compile(r"#\s*sent_id\s*=?\s*(\S+)")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]{1,9}\.[0-9]+")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_PARAGRAPH = re.compile(r"#\s*new(par|doc)\b")
_IDS = {"_": UNATTACHED, "0": ROOT} | {str(i + 1): i for i in range(256)}


class Block(NamedTuple):
    rows: list[list[str]]
    lines: list[int]
    remarks: Remarks
    number: int

    def named(self) -> str:
        return f"sentence {id_among(self.remarks.comments, self.number)}"


def id_among(comments: Iterable[str], number: int) -> str:
    """Return the `sent_id` in a sentence's comments, or else its `number`."""
    return next((found[1] for found in map(SENTENCE_ID.match, comments) if found), str(number))


def blocks(conllu: str, source: str) -> Iterator[Block]:
    block = Block([], [], Remarks([], {}, {}), 1)
    lines = conllu.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    line: str
    for number, line in enumerate([*lines, ""], 1):
        line = line.strip(" \t")
        if not line:
            if block.rows:
                yield block
                block = Block([], [], Remarks([], {}, {}), block.number + 1)
            continue
        if line[0] == "#":
            block.remarks.comments.append(line)
            continue
        fields: list[str] = line.split("\t")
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


def heads_of(block: Block, source: str) -> list[int]:
    """Return each word's head as an index in its sentence, having checked for cycles."""
    size = len(block.rows)
    codes = _IDS if size <= 256 else _IDS | {str(i + 1): i for i in range(size)}
    heads = [codes.get(row[6], size) for row in block.rows]
    if max(heads) >= size:
        wrong = next(i for i, head in enumerate(heads) if head >= size)
        cause = f"the head {block.rows[wrong][6][:20]!r} is not a word of {block.named()}"
        raise FormatError(
            cause, at=f"{source}:{block.lines[wrong]}", fix="Give a word's ID, 0 or _"
        )
    if (word := first_in_cycle(heads)) is not None:
        cause = f"word {word + 1} of {block.named()} is its own ancestor"
        raise FormatError(cause, at=f"{source}:{block.lines[word]}", fix="Break the cycle")
    return heads


def first_in_cycle(heads: list[int]) -> int | None:
    """Return a word that is its own ancestor, if there is one. A negative head is no word."""
    reached_from = [-1] * len(heads)
    for first in range(len(heads)):
        word: cython.Py_ssize_t = first
        while word >= 0 and reached_from[word] < 0:
            reached_from[word], word = first, heads[word]
        if word >= 0 and reached_from[word] == first:
            return word
    return None


@cython.final
@cython.cclass
class Layout:
    """Builds the text of the sentences, and the offsets of their words."""

    pieces = cython.declare(list, visibility="readonly")
    starts = cython.declare(list, visibility="readonly")
    ends = cython.declare(list, visibility="readonly")
    marks = cython.declare(list, visibility="readonly")
    _length: cython.Py_ssize_t
    _gap: str

    def __init__(self) -> None:
        self.pieces, self.starts, self.ends, self.marks = [], [], [], []
        self._length = 0
        self._gap = ""

    def add(self, block: Block, source: str) -> None:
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

    @cython.cfunc
    def _add_token(self, surface: str, words: list[str]) -> cython.void:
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


def _surface_tokens(block: Block, source: str) -> Iterator[tuple[list[str], list[str]]]:
    rows: list[list[str]] = block.rows
    ranges: dict[int, list[str]] = block.remarks.ranges
    first: cython.Py_ssize_t = 0
    while first < len(rows):
        fields = ranges.get(first + 1)
        last: cython.Py_ssize_t = int(fields[0].rpartition("-")[2]) if fields else first + 1
        fields = fields or rows[first]
        if last > len(rows):
            cause = f"the range {fields[0]} runs past the end of its sentence"
            raise FormatError(cause, at=f"{source}:{block.lines[first] - 1}")
        yield fields, [row[1] for row in rows[first:last]]
        first = last


def _gaps(tokens: list[tuple[list[str], list[str]]], stated: str) -> list[str]:
    """Return the space after each token: from the `# text` line if it fits, or else from MISC."""
    gaps = ["" if "SpaceAfter=No" in fields[9] else " " for fields, _ in tokens]
    found = []
    position: cython.Py_ssize_t = 0
    for fields, _ in tokens:
        start = stated.find(fields[1], position, position + len(fields[1]) + 8)
        if start < 0 or stated[position:start].strip():
            return gaps
        found.append(stated[position:start])
        position = start + len(fields[1])
    return found[1:] + gaps[-1:]
