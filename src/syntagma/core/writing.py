"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from syntagma.core.errors import FileError, SyntagmaError

StrPath = str | os.PathLike[str]

UNPACKERS = {"gz": "gzip", "xz": "lzma", "bz2": "bz2"}
MAGIC = b"SYNTAGMA"  # Opens each file that `container` saves.


def check_writable(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Refuse, before any work is done, a place that cannot be written or that holds an input."""
    target = Path(path)
    if target.is_dir():
        raise FileError("this is a folder", at=path, fix="Name a file to write")
    if not target.parent.is_dir():
        raise FileError(f"there is no folder {target.parent}", at=path, fix="Create it first")
    for each in inputs if target.is_file() else ():
        try:
            status = os.fstat(0) if each == "-" else Path(each).stat()
        except OSError:  # It may be a URL.
            continue
        if os.path.samestat(target.stat(), status):
            raise FileError("the output would overwrite an input", at=path, fix="Name another file")


@contextmanager
def write_atomically(path: StrPath) -> Iterator[BinaryIO]:
    """Yield a stream whose content replaces `path` only if the block ends without an error."""
    check_writable(path)
    if Path(path).exists() and not Path(path).is_file():  # Never replace a device or a pipe.
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if isinstance(error, SyntagmaError):
            raise
        raise FileError(f"cannot write it: {error.strerror}", at=path) from error
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def write_packed(path: StrPath) -> Iterator[BinaryIO]:
    """As `write_atomically`, but compressed if the name ends in .gz, .xz or .bz2."""
    packer = UNPACKERS.get(Path(path).suffix[1:].lower())
    with (
        write_atomically(path) as file,
        import_module(packer).open(file, "wb") if packer else nullcontext(file) as stream,
    ):
        yield stream
