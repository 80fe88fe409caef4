"""Operations on arrays that NumPy lacks."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Numbers = NDArray[Any]


def packed(first: Numbers, second: Numbers) -> Numbers:
    """Return one key for each pair of 32-bit numbers. It is negative if either of them is."""
    return first.astype(np.int64, copy=False) << 32 | second  # type: ignore[no-any-return]


def unpacked(keys: Numbers) -> tuple[Numbers, Numbers]:
    return keys >> 32, keys & 0xFFFFFFFF


def distinct(numbers: Numbers) -> Numbers:
    """As `np.unique`, for numbers from 0 up, but quick where they come in sorted runs."""
    ordered = np.sort(numbers, kind="stable")
    return ordered[np.diff(ordered, prepend=-1) > 0]


def offsets_of(sizes: Numbers | Iterable[int], dtype: DTypeLike = np.int64) -> Numbers:
    """Return where each of some pieces starts when they are joined, and where the last ends.

    >>> offsets_of([2, 0, 3]).tolist()
    [0, 2, 2, 5]
    """
    numbers = sizes if isinstance(sizes, np.ndarray) else np.fromiter(sizes, dtype)
    offsets = np.zeros(len(numbers) + 1, dtype)
    numbers.cumsum(dtype=dtype, out=offsets[1:])
    return offsets


def ranges(starts: Numbers, sizes: Numbers) -> Numbers:
    """Return the numbers of many ranges, one range after another.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    return np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes)  # type: ignore[no-any-return]


def narrow(numbers: Numbers) -> Numbers:
    """Return numbers from 0 up in the smallest type that holds them."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def softmax(scores: Numbers, axis: int = -1) -> Numbers:
    raised = np.exp(scores - scores.max(axis, keepdims=True))
    return raised / raised.sum(axis, keepdims=True)  # type: ignore[no-any-return]
