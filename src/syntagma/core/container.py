"""The one file format for saved things: JSON and arrays, versioned and checksummed.

docs/formats-and-limits.md gives the layout.
"""

import json
import math
import mmap
import re
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import FileError, ModelError, SyntagmaError
from syntagma.core.writing import MAGIC, StrPath, write_atomically

Arrays = Mapping[str, NDArray[Any]]

_VERSION = 1
_PREFIX = struct.Struct("<8sIIQ")  # Magic, version, CRC-32 of all that follows, header length.
_ALIGNMENT = 64
_RESTORE = "Copy it or make it again"


def save(path: StrPath, kind: str, version: int, data: object, arrays: Arrays) -> None:
    """Write JSON `data` and numeric `arrays` as version `version` of a `kind` of thing."""
    chunks: list[Any] = []
    index = {}
    offset = 0
    for name, array in arrays.items():
        stored = array.astype(array.dtype.newbyteorder("<"), copy=False)
        index[name] = {"dtype": stored.dtype.str, "shape": stored.shape, "offset": offset}
        chunks += stored.ravel().view(np.uint8).data, bytes(-stored.nbytes % _ALIGNMENT)
        offset += stored.nbytes + len(chunks[-1])
    header = json.dumps(
        {"kind": kind, "version": version, "data": data, "arrays": index}, separators=(",", ":")
    ).encode()
    header += b" " * (-(_PREFIX.size + len(header)) % _ALIGNMENT)
    checksum = reduce(lambda so_far, chunk: zlib.crc32(chunk, so_far), [header, *chunks], 0)
    with write_atomically(path) as stream:
        stream.write(_PREFIX.pack(MAGIC, _VERSION, checksum, len(header)))
        stream.writelines([header, *chunks])


@contextmanager
def load(path: StrPath, kind: str, version: int) -> Iterator[tuple[Any, Arrays]]:
    """Yield the data and the read-only, memory-mapped arrays of a saved thing.

    Build the object inside the block: content that does not fit is reported as damage.
    """
    content = _map(path)
    magic, container_version, checksum, length = _PREFIX.unpack_from(content)
    if magic != MAGIC:
        raise ModelError("this is not a Syntagma file", at=path, fix=f"Name a saved {kind}")
    _check_version(path, container_version, _VERSION)
    body = content[_PREFIX.size :]
    if zlib.crc32(body) != checksum:
        raise ModelError("the file is damaged or cut short", at=path, fix=_RESTORE)
    try:
        header = json.loads(bytes(body[:length]))
        if header["kind"] != kind:
            raise ModelError(f"this is a saved {header['kind']}, not a {kind}", at=path)
        _check_version(path, header["version"], version)
        arrays = {name: _view(body[length:], **at) for name, at in header["arrays"].items()}
        yield header["data"], arrays
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
        if isinstance(error, SyntagmaError) and error.at:
            raise
        raise ModelError(f"the file is damaged ({error})", at=path, fix=_RESTORE) from error


def kind_of(path: StrPath) -> str | None:
    """Return the kind of thing that a file says it holds, or `None` if it is not one of ours."""
    content = _map(path)
    if content[: len(MAGIC)] != MAGIC:
        return None
    found = re.match(rb'\{"kind":"([\w -]+)"', content[_PREFIX.size :])
    if not found:
        raise ModelError("the file is damaged or cut short", at=path, fix=_RESTORE)
    return found[1].decode()


def checksum_of(path: StrPath) -> str:
    """Return the checksum that a saved thing states, which `load` holds it to."""
    return f"{_PREFIX.unpack_from(_map(path))[2]:08x}"


def _map(path: StrPath) -> memoryview:
    try:
        with Path(path).open("rb") as stream:
            if len(stream.read(_PREFIX.size)) < _PREFIX.size:
                raise ModelError("the file is too short to be a Syntagma file", at=path)
            return memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError as error:
        raise FileError(f"cannot read it: {error.strerror}", at=path) from error


def _check_version(path: StrPath, found: int, known: int) -> None:
    if found > known:
        cause = f"it is in format {found}, and this release reads up to {known}"
        raise ModelError(cause, at=path, fix="Upgrade Syntagma")


def _view(payload: memoryview, dtype: str, shape: list[int], offset: int) -> NDArray[Any]:
    if np.dtype(dtype).kind not in "biuf" or min(shape, default=0) < 0:
        raise ValueError(f"an array of type {dtype} and shape {shape}")
    return np.frombuffer(payload, dtype, math.prod(shape), offset).reshape(shape)
