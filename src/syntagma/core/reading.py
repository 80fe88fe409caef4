"""The one reader of users' files: any size, in pieces, with line ends made `\\n`."""

import codecs
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from syntagma.core.errors import ArgumentError, FileError, FormatError
from syntagma.core.writing import StrPath

STANDARD_INPUT = "-"

_BLOCK = 1 << 16
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_PLAIN = bytes(range(32, 127)) + b"\t\n\v\f\r"
_NOT_WESTERN = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80|\xed[\xa0-\xbf][\x80-\xbf]|[\xc0-\xff]{4,}"
)
_IF_TEXT = "Unpack it or save it as plain text; if it is text already, name its --encoding"
_NAME_IT = "Name its encoding with --encoding, or encoding= in Python"


def find_files(paths: Iterable[StrPath]) -> list[StrPath]:
    """Replace each folder by the visible files below it, in order. A missing path is an error."""
    files: list[StrPath] = []
    for path in paths:
        if Path(path).is_dir():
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
    return file.is_file() and not any(p.startswith(".") for p in file.relative_to(folder).parts)


def source_name(path: StrPath) -> str:
    return "<stdin>" if path == STANDARD_INPUT else str(path)


def read_blocks(path: StrPath, progress: Callable[[int], object] | None = None) -> Iterator[bytes]:
    """Yield the bytes of a file, or of standard input for `-`."""
    try:
        piped = path == STANDARD_INPUT
        with nullcontext(sys.stdin.buffer) if piped else Path(path).open("rb") as stream:
            while block := stream.read(_BLOCK):
                if progress:
                    progress(len(block))
                yield block
    except OSError as error:
        raise FileError(f"cannot read it: {error.strerror}", at=source_name(path)) from error


def decode(blocks: Iterable[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """Turn blocks of bytes into pieces of text. `name` is the place that errors give."""
    decoder = _decoder(encoding) if encoding else None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        for block in (rest := iter(blocks)):
            # Plain ASCII reads alike in all our encodings, so it is no evidence for any of them.
            odd = b"" if decoder else block.translate(None, _PLAIN)
            if not odd.isascii() or 10 * len(odd) > len(block):
                block += next(rest, b"")  # The evidence may be a character cut in two.
                encoding = _detect(block, name)
                decoder = _decoder(encoding)
            text = newlines.decode(decoder.decode(block) if decoder else block.decode("ascii"))
            line += text.count("\n")
            yield text
        yield newlines.decode(decoder.decode(b"", True) if decoder else "", True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        raise FormatError(f"this is not {encoding}", at=f"{name}:{line}", fix=_NAME_IT) from error


def _detect(block: bytes, name: str) -> str:
    import chardet

    encoding = chardet.detect(block, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise FormatError("this is a binary file, not text", at=name, fix=_IF_TEXT)
    # Any bytes pass for Windows-1252. Read as UTF-8, these raise an error that names their line.
    suspect = sum(map(len, _NOT_WESTERN.findall(block))) if encoding.endswith("1252") else 0
    return "utf-8" if 3 * suspect > len(block.translate(None, _PLAIN)) else encoding


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # Refuses codecs such as base64, which do not make text.
        codec = codecs.lookup(encoding).name
    except (LookupError, UnicodeError) as error:
        fix = "Use a name such as utf-8, utf-16 or cp1252"
        raise ArgumentError(f"there is no text encoding {encoding!r}", fix=fix) from error
    errors = "surrogatepass" if codec.startswith("utf") else "strict"
    return codecs.getincrementaldecoder("utf-8-sig" if codec == "utf-8" else codec)(errors)


def read_pieces(path: StrPath, encoding: str | None = None) -> Iterator[str]:
    """Yield the text of a file in pieces of bounded size."""
    return decode(read_blocks(path), source_name(path), encoding)


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252, or in the `encoding` given."""
    return "".join(read_pieces(path, encoding))
