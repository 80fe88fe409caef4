"""The one reader of users' files: any size, in pieces, with line ends made `\\n`."""

import codecs
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from syntagma.core.errors import ArgumentError, FileError, FormatError, SyntagmaError
from syntagma.core.web import is_url, open_url, url_blocks
from syntagma.core.writing import MAGIC, UNPACKERS as UNPACKERS, StrPath

STANDARD_INPUT = "-"
JOURNAL, ERRORS = "_batch.jsonl", "_errors.jsonl"  # What a batch keeps beside its shards.

BLOCK = 1 << 16
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_PLAIN = bytes(range(32, 127)) + b"\t\n\v\f\r"
_NOT_WESTERN = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80|\xed[\xa0-\xbf][\x80-\xbf]|[\xc0-\xff]{4,}"
)
_ESCAPED = re.compile("[\udc80-\udcff]")
_IF_TEXT = "Unpack it or save it as plain text; if it is text already, name its --encoding"
_NAME_IT = "Name its encoding with --encoding, or encoding= in Python"


def find_files(paths: Iterable[StrPath]) -> list[StrPath]:
    """Replace each folder by the visible files below it, in order. A missing path is an error."""
    files: list[StrPath] = []
    for path in paths:
        if is_url(path):
            files.append(path)
        elif Path(path).is_dir():
            found = sorted(file for file in Path(path).rglob("*") if _is_visible(file, Path(path)))
            if not found:
                raise FileError("this folder holds no files", at=path)
            files += found
        elif path == STANDARD_INPUT or Path(path).exists():
            files.append(path)
        else:
            raise FileError("there is no such file", at=path, fix="Check the path")
    return files


def _is_visible(file: Path, folder: Path) -> bool:
    if file.name in (JOURNAL, ERRORS) and file.with_name(JOURNAL).exists():
        return False
    is_broken_link = not file.exists()  # It is kept, so that it gets reported.
    return (file.is_file() or is_broken_link) and not is_hidden(file.relative_to(folder).as_posix())


def is_hidden(name: str) -> bool:
    """Office leaves `~$` files beside those that are open, and Windows and macOS their own."""
    hidden = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
    return any(part.startswith(hidden) for part in name.split("/"))


def source_name(path: StrPath) -> str:
    return "<stdin>" if path == STANDARD_INPUT else str(path)


def _suffixes(path: StrPath) -> list[str]:
    name = urlsplit(str(path)).path if is_url(path) else str(path)
    return [suffix[1:].lower() for suffix in Path(name).suffixes]


def ending_of(path: StrPath) -> str:
    """Return the ending that tells a file's format: `csv` for `Reviews.CSV.gz`."""
    return ["", *(suffix for suffix in _suffixes(path) if suffix not in UNPACKERS)][-1]


def read_blocks(
    path: StrPath,
    progress: Callable[[int], object] | None = None,
    opened: Iterator[bytes] | None = None,
) -> Iterator[bytes]:
    """Yield the bytes of a file, a URL, or standard input for `-`, unpacked if its name says so."""
    unpacker = UNPACKERS.get("".join(_suffixes(path)[-1:]))
    blocks = _counted(opened or _stored_blocks(path), progress)
    try:
        if unpacker:
            with import_module(unpacker).open(io.BufferedReader(_Stream(blocks))) as stream:
                yield from iter(partial(stream.read, BLOCK), b"")
        else:
            yield from blocks
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, SyntagmaError):
            raise
        cause = getattr(error, "strerror", None) or error
        raise FileError(f"cannot read it: {cause}", at=source_name(path)) from error


def _stored_blocks(path: StrPath) -> Iterator[bytes]:
    if is_url(path):
        yield from url_blocks(open_url(str(path)), str(path))
        return
    file: Any = Path(path) if isinstance(path, str | PathLike) else path  # Or one in a zip file.
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else file.open("rb") as stream:
        yield from iter(partial(stream.read, BLOCK), b"")


def _counted(blocks: Iterator[bytes], progress: Callable[[int], object] | None) -> Iterator[bytes]:
    for block in blocks:
        if progress:
            progress(len(block))
        yield block


class _Stream(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._held = blocks, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        held = self._held or next(self._blocks, b"")
        size = min(len(buffer), len(held))
        buffer[:size], self._held = held[:size], held[size:]
        return size


def decode(
    blocks: Iterable[bytes], name: str, encoding: str | None = None, *, escaping: bool = False
) -> Iterator[str]:
    """Turn blocks of bytes into pieces of text. `name` is the place that errors give.

    With `escaping`, bytes that are not text are passed on, for `check_decoded` to find.
    """
    decoder = _decoder(encoding, escaping) if encoding else None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        for block in (rest := iter(blocks)):
            # Plain ASCII reads alike in all our encodings, so it is no evidence for any of them.
            odd = b"" if decoder else block.translate(None, _PLAIN)
            if not odd.isascii() or 10 * len(odd) > len(block):
                block += next(rest, b"")  # The evidence may be a character cut in two.
                encoding = _detect(block, name, "utf-8" if escaping else None)
                decoder = _decoder(encoding, escaping)
            text = newlines.decode(decoder.decode(block) if decoder else block.decode("ascii"))
            line += text.count("\n")
            yield text
        yield newlines.decode(decoder.decode(b"", True) if decoder else "", True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        raise FormatError(f"this is not {encoding}", at=f"{name}:{line}", fix=_NAME_IT) from error


def check_decoded(text: str, place: str) -> None:
    if not text.isascii() and _ESCAPED.search(text):
        raise FormatError("this row is not in its file's encoding", at=place, fix=_NAME_IT)


def _detect(block: bytes, name: str, otherwise: str | None) -> str:
    if block.startswith(MAGIC) and b"\0" in block[: len(MAGIC) + 4]:  # Its version follows.
        fix = "Give a model with --model, or open it with its class's load"
        raise FormatError("this is a saved model, not text", at=name, fix=fix)
    import chardet

    encoding = chardet.detect(block, include_encodings=_ENCODINGS)["encoding"] or otherwise
    if encoding is None:
        raise FormatError("this is a binary file, not text", at=name, fix=_IF_TEXT)
    # Any bytes pass for Windows-1252. Read as UTF-8, these raise an error that names their line.
    suspect = sum(map(len, _NOT_WESTERN.findall(block))) if encoding.endswith("1252") else 0
    return "utf-8" if 3 * suspect > len(block.translate(None, _PLAIN)) else encoding


def _decoder(encoding: str, escaping: bool) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # Refuses codecs such as base64, which do not make text.
        codec = codecs.lookup(encoding).name
    except (LookupError, UnicodeError) as error:
        fix = "Use a name such as utf-8, utf-16 or cp1252"
        raise ArgumentError(f"there is no text encoding {encoding!r}", fix=fix) from error
    errors = "surrogatepass" if codec.startswith("utf") else "strict"
    errors = "surrogateescape" if escaping else errors
    return codecs.getincrementaldecoder("utf-8-sig" if codec == "utf-8" else codec)(errors)


def read_pieces(path: StrPath, encoding: str | None = None) -> Iterator[str]:
    """Yield the text of a file in pieces of bounded size."""
    return decode(read_blocks(path), source_name(path), encoding)


def split_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Yield the lines in pieces of text, with their ends. The last has none, and may be empty."""
    held: list[str] = []
    for piece in pieces:
        *ended, last = piece.split("\n")
        for line in ended:
            yield "".join([*held, line, "\n"])
            held.clear()
        held.append(last)
    yield "".join(held)


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252, or in the `encoding` given."""
    return "".join(read_pieces(path, encoding))
