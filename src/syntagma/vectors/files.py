"""Word vectors in the files of word2vec, fastText and GloVe."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import mode

import numpy as np

from syntagma.core import reading
from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, FormatError, choices
from syntagma.core.writing import StrPath, write_packed

Batch = tuple[list[bytes], bytes]  # Words, and their vectors as little-endian floats.

_FORMATS = ("word2vec", "binary", "glove")
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,6})[ \t]*(?:\r\n?|\n|\Z)")
_NUMBER = re.compile(rb"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_LONGEST_LINE = 1 << 24
_BATCH = 1000


def read(path: StrPath, limit: int | None, encoding: str | None) -> tuple[list[str], Numbers]:
    if limit is not None:
        check_count("limit", limit)
    name, blocks = reading.source_name(path), reading.read_blocks(path)
    start = next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    if start.startswith(b"SYNTAGMA") and _CONTROL.search(start):
        raise FormatError("this is a Syntagma file", at=name, fix="Open it with WordVectors.load")
    binary = _is_binary(start)
    if not binary and (encoding or b"\0" in start):
        pieces = reading.decode(chain([start], blocks), name, encoding)
        blocks, encoding = (piece.encode(errors="replace") for piece in pieces), None
        start = next(blocks, b"")
    header = _HEADER.match(start)
    promised, width = map(int, header.groups()) if header else (None, 0)
    if header and binary:
        batches = _binary(chain([start[header.end() :]], blocks), width, limit, name)
    else:
        lines = islice(_lines(chain([start], blocks), name), bool(header), None)
        batches = _text(islice(lines, limit), width, name)
    words: list[str] = []
    numbers = bytearray()
    for spellings, values in batches:
        words += [_decoded(each, encoding) for each in spellings]
        numbers += values
    if not words:
        raise FormatError("this file holds no vectors", at=name)
    if promised is not None and len(words) not in (promised, limit):
        cause = f"the first line promises {promised:,} words, but there are {len(words):,}"
        raise FormatError(cause, at=name, fix="Copy the file again, or correct that line")
    vectors = np.frombuffer(numbers, "<f4").reshape(len(words), -1)
    if len(set(words)) == len(words):
        return words, vectors
    firsts = sorted({word: row for row, word in reversed([*enumerate(words)])}.values())
    return [words[row] for row in firsts], vectors[firsts]


def _decoded(word: bytes, encoding: str | None) -> str:
    """The word2vec tool cuts long words within a character, so bad bytes must not be fatal."""
    try:
        return word.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        is_western = word.decode(errors="ignore").isascii()
        return word.decode(encoding or ("cp1252" if is_western else "utf-8"), "backslashreplace")


def _width(line: bytes) -> int:
    """Count the numbers at the end of a line, after at least one word."""
    fields = line.split()[:0:-1]
    return next((i for i, field in enumerate(fields) if not _NUMBER.fullmatch(field)), len(fields))


def _is_binary(start: bytes) -> bool:
    if not (header := _HEADER.match(start)):
        return False
    body, width = start[header.end() :].lstrip(), int(header[2])
    if not body or _width(body.splitlines()[0]) >= width:
        return False
    return bool(_CONTROL.search(body)) or "\ufffd" in body.decode(errors="replace")[:-1]


def _binary(blocks: Iterable[bytes], width: int, limit: int | None, name: str) -> Iterator[Batch]:
    held, size, count = b"", 4 * width, 0
    for block in blocks:
        held += block
        words, values, at = [], [], 0
        while count != limit and 0 <= (space := held.find(b" ", at)) < len(held) - size:
            words.append(held[at:space].lstrip(b"\n"))
            at = space + 1 + size
            values.append(held[space + 1 : at])
            count += 1
        yield words, b"".join(values)
        held = held[at:]
        if count == limit:
            return
        if len(held) > _LONGEST_LINE:
            break
    if held.strip():
        cause = f"the file is damaged or cut short at word {count + 1:,}"
        raise FormatError(cause, at=name, fix="Copy it again")


def _lines(blocks: Iterable[bytes], name: str) -> Iterator[tuple[int, bytes]]:
    """Yield the lines that are not blank, with their numbers."""
    held, number = b"", 0
    for block in chain(blocks, [b"\n\n"]):
        *lines, held = (held + block).splitlines(keepends=True) or [b""]
        for line in lines:
            number += 1
            if line := line.rstrip():
                yield number, line
        if len(held) > _LONGEST_LINE:
            raise FormatError("this line is too long to be a vector", at=f"{name}:{number + 1}")


def _text(lines: Iterator[tuple[int, bytes]], width: int, name: str) -> Iterator[Batch]:
    while batch := list(islice(lines, _BATCH)):
        width = width or mode(_width(line) for _, line in batch[:15]) or 1
        split = [line.partition(b" ") for _, line in batch]
        words = [word for word, _, _ in split]
        try:
            rests = [rest or b"?" for _, _, rest in split]
            values = np.loadtxt(rests, "<f4", comments=None, ndmin=2, encoding="ascii")
            is_plain = values.shape == (len(batch), width) and np.isfinite(values).all()
        except ValueError:
            is_plain = False
        if not is_plain:
            rows = [_row(line, width, f"{name}:{number}") for number, line in batch]
            words, values = [word for word, _ in rows], np.array([row for _, row in rows], "<f4")
        yield words, values.tobytes()


def _row(line: bytes, width: int, place: str) -> tuple[bytes, list[float]]:
    """Read a line that may have tabs, spaces in its word, or a fault."""
    word, *fields = line.rsplit(None, width)
    try:
        values = [*map(float, fields)]
    except ValueError:
        values = []
    last = word.split()[1:][-1:]  # "Apollo 11" is a word, where the numbers have decimal points.
    is_long = last and _NUMBER.fullmatch(last[0]) and not (last[0].isdigit() and b"." in fields[0])
    if is_long or len(values) != width:
        cause = f"expected a word and a vector of length {width}, but its length is {_width(line)}"
        raise FormatError(cause, at=place, fix="Mend the line, or name a word2vec or GloVe file")
    if not abs(sum(values)) < 1e38:
        raise FormatError("a number is not finite", at=place, fix="Mend or remove the line")
    return word, values


def write(path: StrPath, words: list[str], vectors: Numbers, format: str | None) -> None:
    format = format or ("binary" if reading.ending_of(path) == "bin" else "word2vec")
    if format not in _FORMATS:
        raise ArgumentError(f"there is no format {format!r}", fix=choices(format, _FORMATS))
    unfit = re.compile(
        r"[ \n]|^$" if format == "binary" else r"[\r\n]|^\s|\s$|^$|\s[-+\d]*\.\d+$", re.ASCII
    )
    for word in filter(unfit.search, words):
        fix = "Replace its spaces with underscores, or use save"
        raise ArgumentError(f"a {format} file cannot hold the word {word!r}", fix=fix)
    template = b" %#.9g" * vectors.shape[1]  # Nine digits bring back every float32.
    with write_packed(path) as stream:
        if format != "glove":
            stream.write(b"%d %d\n" % vectors.shape)
        for word, vector in zip(words, vectors.astype("<f4", copy=False), strict=True):
            body = b" " + vector.tobytes() if format == "binary" else template % (*vector.tolist(),)
            stream.write(word.encode(errors="backslashreplace") + body + b"\n")
