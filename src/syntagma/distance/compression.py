"""Normalised compression distance, after Cilibrasi and Vitányi (2005)."""

import bz2
import lzma
import os
import zlib
from collections.abc import Callable, Hashable, Iterable, Mapping, Sized
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError, choices
from syntagma.distance.matrix import DistanceMatrix

Compressor = str | Callable[[bytes], Sized]

_MEMORY = 2 << 30  # Bytes that threads may take in all. LZMA needs 12 for each of its input.
_WORTH_THREADS = 1 << 16  # Bytes to compress.


def _lzma(data: bytes) -> bytes:
    """The window fits the data: the usual one is too small for long texts, and slow to set up."""
    window = max(len(data), 4096)
    settings = {"id": lzma.FILTER_LZMA1, "preset": 6, "dict_size": window, "pb": 0}
    return lzma.compress(data, lzma.FORMAT_RAW, filters=[settings])


# Each with the most bytes across which it finds what two texts share.
_COMPRESSORS: dict[str, tuple[Callable[[bytes], bytes], int]] = {
    "lzma": (_lzma, 1 << 28),
    "zlib": (lambda data: zlib.compress(data, 9), 32_506),
    "bz2": (bz2.compress, 899_000),
}


def _bytes(item: object) -> bytes:
    if isinstance(item, str):
        return item.encode("utf-8", "surrogatepass")
    if isinstance(item, bytes | bytearray | memoryview):
        return bytes(item)
    fix = "Read the file first" if isinstance(item, os.PathLike) else "Pass a string or bytes"
    raise ArgumentTypeError(f"expected text or bytes, but got {type(item).__name__}", fix=fix)


def _measure(compressor: Compressor, longest: int) -> Callable[[bytes], int]:
    """Return the compressed size, less the header, which would make short texts look alike."""
    if callable(compressor):
        compress = compressor
    elif compressor not in _COMPRESSORS:
        fix = choices(str(compressor), _COMPRESSORS)
        raise ArgumentError(f"there is no compressor {compressor!r}", fix=fix)
    else:
        compress, window = _COMPRESSORS[compressor]
        if longest > window:
            cause = f"{compressor} sees {window:,} bytes at once, and two texts have {longest:,}"
            fix = "Compare shorter parts" if compressor == "lzma" else 'Use compressor="lzma"'
            raise LimitError(cause, fix=fix)
    header = len(compress(b""))
    return lambda data: len(compress(data)) - header


def _order(data: bytes) -> tuple[int, bytes]:
    """Two texts are always joined the same way round, which makes the distance symmetric."""
    return -len(data), data


def _distance(first: int, second: int, both: int) -> float:
    return max(both - min(first, second), 0) / max(first, second, 1)


def ncd(x: str | bytes, y: str | bytes, *, compressor: Compressor = "lzma") -> float:
    """Return (C(xy) - min(C(x), C(y))) / max(C(x), C(y)), where C is the compressed size.

    It is near 0 for the same text, and near 1 for texts that share nothing. `compressor` is
    `lzma`, `zlib`, `bz2`, or a function from bytes to bytes.

    >>> text = "All human beings are born free and equal in dignity and rights."
    >>> ncd(text, text.replace("human beings", "people")) < 0.4 < ncd(text, "Tous naissent libres")
    True
    """
    first, second = sorted([_bytes(x), _bytes(y)], key=_order)
    size = _measure(compressor, len(first) + len(second))
    return _distance(size(first), size(second), size(first + second))


def ncd_matrix(
    items: Mapping[Any, str | bytes] | Iterable[str | bytes],
    labels: Iterable[Hashable] | None = None,
    *,
    compressor: Compressor = "lzma",
    threads: int | None = None,
) -> DistanceMatrix:
    """Return `ncd` for each two items, and 0 on the diagonal. A mapping's keys are the labels.

    By default our own compressors use every core, and a function of yours one.
    """
    if isinstance(items, str | bytes):
        raise ArgumentTypeError("expected several texts, but got one", fix="Pass a list or a dict")
    if isinstance(items, Mapping):
        labels, items = list(items) if labels is None else labels, items.values()
    if not (texts := [*map(_bytes, items)]):
        raise ArgumentError("there are no items to compare")
    if threads is not None and threads < 1:
        raise ArgumentError(f"threads is {threads}", fix="Pass 1 or more")
    values = np.zeros((len(texts), len(texts)))
    labels = DistanceMatrix(values, labels).labels  # Bad labels fail before the work.
    order = sorted(range(len(texts)), key=lambda number: _order(texts[number]))
    longest = sum(len(texts[number]) for number in order[:2])
    size = _measure(compressor, longest)
    if threads is None:
        is_long = len(texts) * sum(map(len, texts)) > _WORTH_THREADS and not callable(compressor)
        threads = min(os.cpu_count() or 1, _MEMORY // (12 * longest) or 1) if is_long else 1

    def fill(task: tuple[int, list[int]]) -> None:
        first, others = task
        for other in others:
            distance = _distance(sizes[first], sizes[other], size(texts[first] + texts[other]))
            values[first, other] = values[other, first] = distance

    batch = _WORTH_THREADS // (longest + 500) + 1
    with ThreadPoolExecutor(threads) as pool:
        run: Any = pool.map if threads > 1 else map
        sizes = list(run(size, texts))
        for start in range(0, len(order), 64):  # Waiting tasks take memory.
            tasks = [
                (first, order[place : place + batch])
                for rank, first in enumerate(order[start : start + 64], start)
                for place in range(rank + 1, len(order), batch)
            ]
            list(run(fill, tasks))
    return DistanceMatrix(values, labels)
