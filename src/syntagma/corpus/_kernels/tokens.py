"""Splitting text at spaces, and converting each distinct token only once."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from cython.cimports.libc.string import memcmp

MOST_SLOTS = cython.declare(cython.int, 1 << 18)


@cython.final
@cython.cclass
class Memo:
    """Remembers `convert(token, separator)` for recent tokens, by a hash of their bytes."""

    separator: str
    convert: object
    table: list[Any]  # A token and then its value, for each slot.
    read: cython.Py_ssize_t  # Characters so far, with which the table grows.

    def __init__(self, separator: str, convert: Callable[[str, str], Any]) -> None:
        self.separator, self.convert, self.table = separator, convert, []

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self.separator, self.convert)

    def split(self, text: str) -> list[Any]:
        convert: Any = self.convert
        if PyUnicode_KIND(text) != 1:
            return [convert(token, self.separator) for token in text.split()]
        self.read += len(text)
        slots: cython.Py_ssize_t = 1 << 12 if self.read < 100_000 else MOST_SLOTS
        if len(self.table) != 2 * slots:
            self.table = [""] * (2 * slots)
        table, result = self.table, []
        slots = len(table) // 2  # Another thread may have replaced it.
        data = cython.cast(cython.p_uchar, PyUnicode_DATA(text))
        length: cython.Py_ssize_t = len(text)
        end: cython.Py_ssize_t = 0
        while end < length:
            start = end
            code: cython.uint = 0
            while end < length and not _is_space(data[end]):
                code = code * 31 + data[end]
                end += 1
            if end > start:
                code *= 0x3779B1
                slot: cython.Py_ssize_t = 2 * ((code >> 14) & (slots - 1))
                known = table[slot]
                if PyUnicode_GET_LENGTH(known) == end - start and not memcmp(
                    PyUnicode_DATA(known), data + start, end - start
                ):
                    result.append(table[slot + 1])
                else:
                    token = text[start:end]
                    value = convert(token, self.separator)
                    table[slot], table[slot + 1] = token, value
                    result.append(value)
            end += 1
        return result


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_space(byte: cython.Py_UCS4) -> cython.bint:
    return (byte <= " " or byte > "~") and byte.isspace()
