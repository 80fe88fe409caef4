"""Cutting passages into windows, and grouping windows into batches."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from syntagma.neural.layout import WINDOW

# Each row is a window's start, its end, its passage's end, and how far it was read.
Windows = NDArray[np.int32]
RunAll = Callable[[Callable[[Windows], None], Iterable[Windows]], Iterable[None]]

_BATCH_WORDS = 384  # Enough to share the cost of each step, and few enough to stay in cache.
_BATCH_WINDOWS = 4


def run_passages(
    starts: list[int], size: int, run: Callable[[Windows], None], run_all: RunAll
) -> None:
    """Call `run` on batches until it has read every passage. A long one takes several rounds."""
    passages = list(zip(starts, [*starts[1:], size], strict=False))
    while passages:
        passages.sort(key=lambda passage: passage[0] - passage[1])
        rows = [(start, min(stop, start + WINDOW), stop, 0) for start, stop in passages]
        windows = np.array(rows, np.int32)
        for _ in run_all(run, _batches(windows, [end - start for start, end, _, _ in rows])):
            pass
        passages = [(read, stop) for _, _, stop, read in windows.tolist() if read < stop]


def _batches(windows: Windows, lengths: list[int]) -> Iterator[Windows]:
    """Group windows, longest first. Padding is cheaper than a call, but only up to a point."""
    first = 0
    while first < len(lengths):
        stop = first + 1
        limit = min(len(lengths), first + max(_BATCH_WINDOWS, _BATCH_WORDS // lengths[first]))
        while stop < limit and 3 * lengths[stop] + 8 > lengths[first]:
            stop += 1
        yield windows[first:stop]
        first = stop
