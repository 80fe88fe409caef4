"""Checks on the documents and the ids that users pass."""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from os import PathLike, fspath
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.search.segment import Id

Documents = Iterable[tuple[Any, str]] | Mapping[Any, str]

_PAIRS = "Pass (id, text) pairs, such as `enumerate(texts)`"


def check_id(name: object) -> Id:
    if isinstance(name, str | PathLike):
        return check_text(fspath(name))
    if isinstance(name, Integral):
        return int(name)
    raise ArgumentTypeError(f"{name!r} cannot be an id", fix="Use a string or a whole number")


def pairs(documents: Any) -> Iterator[tuple[Id, str]]:
    """Yield pairs of an id and a text. No id may come twice."""
    if isinstance(documents, str | bytes | PathLike) or not isinstance(documents, Iterable):
        raise ArgumentTypeError(f"the documents are one {type(documents).__name__}", fix=_PAIRS)
    seen: set[Id] = set()
    for number, pair in enumerate(documents.items() if hasattr(documents, "items") else documents):
        try:
            name, text = [] if isinstance(pair, str | bytes | dict) else pair
        except (TypeError, ValueError):
            cause = f"document {number + 1} is a {type(pair).__name__}, not a pair"
            raise ArgumentTypeError(cause, fix=_PAIRS) from None
        if type(name) is not str and type(name) is not int:
            name = check_id(name)
        if name in seen:
            raise ArgumentError(f"two documents have the id {name!r}", fix="Give each its own")
        seen.add(name)
        try:
            text = check_text(text)
        except ArgumentTypeError as error:
            raise ArgumentTypeError(error.cause, at=f"document {name!r}", fix=error.fix) from None
        yield name, text
