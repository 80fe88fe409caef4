"""What the classifiers share: checks on training data, probabilities, and labels in files."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.classify._kernels.featuresets import unzip
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.strings import Labels

Floats = NDArray[np.float64]


def listed(items: Iterable[Any], what: str) -> list[Any]:
    if type(items) is list:
        return items.copy()
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        cause = f"expected a list of {what}, but got {type(items).__name__}"
        raise ArgumentTypeError(cause, fix="Put it in a list")
    if getattr(items, "ndim", 1) > 1 and hasattr(items, "columns"):  # It would give their names.
        raise ArgumentTypeError(f"expected a list of {what}, but got a table", fix="Pass a column")
    return list(items)


def documents(texts: Iterable[Any]) -> list[Any]:
    found = listed(texts, "texts")
    for number, text in enumerate(found, 1):
        if not isinstance(text, str) and not (
            isinstance(text, list | tuple) and all(isinstance(token, str) for token in text)
        ):
            cause = f"expected a text or its tokens, but got {reprlib.repr(text)}"
            raise ArgumentTypeError(cause, at=f"row {number}")
    return found


def joined(document: str | Iterable[str]) -> str:
    return document if isinstance(document, str) else " ".join(document)


def unzipped(pairs: Iterable[Any], what: str) -> tuple[list[Any], list[Any]]:
    rows = listed(pairs, f"({what}, label) pairs")
    if not rows:
        raise ArgumentError("there are no examples", fix=f"Pass ({what}, label) pairs")
    items, labels = unzip(rows)
    if len(items) < len(rows):
        cause = f"expected ({what}, label), but got {reprlib.repr(rows[len(items)])}"
        raise ArgumentTypeError(cause, at=f"row {len(items) + 1}")
    return items, labels


def numbered(labels: Sequence[Any]) -> tuple[list[Any], NDArray[np.intp]]:
    """Return the distinct labels, in order of appearance, and each example's number among them."""
    if not labels:
        raise ArgumentError("there are no examples", fix="Pass some of each class")
    try:
        numbers, found = Labels.of(labels)
    except TypeError:
        row = 0
        with suppress(TypeError):
            for label in labels:
                hash(label)
                row += 1
        cause, fix = f"the label is a {type(labels[row]).__name__}", "Give one string or number"
        raise ArgumentTypeError(cause, at=f"row {row + 1}", fix=fix) from None
    for number, label in enumerate(found):
        if not isinstance(label, str) and str(label) in ("nan", "<NA>"):  # An empty cell.
            at = f"row {(numbers == number).argmax() + 1}"
            raise ArgumentError("the label is missing", at=at, fix="Label the row or drop it")
    if len(found) < 2:
        cause = f"every example has the label {labels[0]!r}"
        raise ArgumentError(cause, fix="Add examples of another class")
    return list(found), numbers.astype(np.intp)


def labelled(pairs: Iterable[Any], what: str) -> tuple[list[Any], list[Any], NDArray[np.intp]]:
    items, labels = unzipped(pairs, what)
    return items, *numbered(labels)


def sorted_places(labels: Sequence[Any]) -> list[int]:
    """Return the places of the labels in their order, or as they come if they have none."""
    with suppress(TypeError):
        return sorted(range(len(labels)), key=labels.__getitem__)
    return list(range(len(labels)))
