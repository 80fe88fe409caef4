"""The types of terms: `e`, `t`, `v` for events, `<a,b>` for functions and `?` for any."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import SyntagmaError
from syntagma.logic.notation import LogicalExpressionException


class TypeException(SyntagmaError, TypeError):
    """A term is not well typed."""


class InconsistentTypeHierarchyException(TypeException):
    """A name is used with two types."""


class IllegalTypeException(TypeException):
    """A term stands where its type cannot."""


class Type:
    """A type.

    >>> Type.fromstring("<e,?>").resolve(Type.fromstring("<?,t>"))
    <e,t>
    """

    @staticmethod
    def fromstring(s: str) -> Type:
        return _written_as(check_text(s))

    def resolve(self, other: Type) -> Type | None:
        """Return the type that is both, or None if there is none."""
        if ANY_TYPE in (self, other):
            return other if self == ANY_TYPE else self
        if isinstance(self, ComplexType) and isinstance(other, ComplexType):
            first, second = self.first.resolve(other.first), self.second.resolve(other.second)
            return ComplexType(first, second) if first and second else None
        return self if self == other else None

    def matches(self, other: Type) -> bool:
        return self.resolve(other) is not None


@dataclass(frozen=True, repr=False)
class BasicType(Type):
    letter: str

    def __repr__(self) -> str:
        return self.letter


@dataclass(frozen=True, repr=False)
class ComplexType(Type):
    first: Type
    second: Type

    def __repr__(self) -> str:
        return f"<{self.first},{self.second}>"


_BASIC = {letter: BasicType(letter) for letter in "etv?"}
ENTITY_TYPE, TRUTH_TYPE, EVENT_TYPE, ANY_TYPE = _BASIC.values()
Signature = Mapping[str, Type | str]
read_type = Type.fromstring


@lru_cache(1 << 10)
def of_letters(letters: str | tuple[Any, Any]) -> Type:
    """Return `<e,t>` for `("e", "t")`. Most names have one of a few types."""
    if isinstance(letters, tuple):
        return ComplexType(*map(of_letters, letters))
    return _BASIC.get(letters) or BasicType(letters)


@lru_cache(1 << 10)
def _written_as(text: str) -> Type:
    """A signature gives the same few types over and over."""
    cursor = Cursor(text, "<string>", LogicalExpressionException)
    found = _read(cursor)
    cursor.expect(re.compile(r"\s*\Z"), "the end of the type")
    return found


def _read(cursor: Cursor) -> Type:
    sign = cursor.expect(re.compile(r"\s*([etv?<⟨])"), "e, t, v, ? or <")[1]
    if sign not in "<⟨":
        return _BASIC[sign]
    with cursor.nested():
        first = _read(cursor)
        cursor.expect(re.compile(r"\s*,"), "a comma")
        second = _read(cursor)
    cursor.expect(re.compile(r"\s*[>⟩]"), ">")
    return ComplexType(first, second)
