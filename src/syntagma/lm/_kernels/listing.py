"""The lines of an ARPA file as numbers, with no string made for a word of an n-gram."""

from collections.abc import Iterator

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.string import memcpy
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys, append

MOST_BACKOFF = cython.declare(cython.double, 99)
_POWERS = cython.declare(cython.double[15])
_POWERS[:] = [10.0**exponent for exponent in range(15)]


@cython.cfunc
def _number(text: cython.p_char, size: cython.Py_ssize_t) -> cython.double:
    """Up to 15 digits and their power of ten are exact, so their quotient is rounded rightly."""
    digits: cython.longlong = 0
    point: cython.Py_ssize_t = 0  # The place after it.
    is_negative: cython.bint = text[0] == ord("-")
    if not is_negative + (text[size - 1] == ord(".")) < size <= 15:
        return float(text[:size])
    i: cython.Py_ssize_t
    for i in range(is_negative, size):
        if ord("0") <= text[i] <= ord("9"):
            digits = 10 * digits + (text[i] - ord("0"))
        elif text[i] == ord(".") and not point:
            point = i + 1
        else:
            return float(text[:size])
    return (-digits if is_negative else digits) / _POWERS[size - point if point else 0]


@cython.final
@cython.cclass
class Lines:
    """Reads blocks of UTF-8 that each end a line. The first `names` are given."""

    names = cython.declare(list, visibility="readonly")
    number = cython.declare(cython.Py_ssize_t, visibility="readonly")  # Of the last line read.
    blocks: object
    block: bytes
    at: cython.Py_ssize_t
    fields: Ints  # The start and the size of each on the last line.
    words: Keys
    key: Ints

    def __init__(self, blocks: Iterator[bytes], names: list[str]) -> None:
        self.blocks, self.block, self.names = blocks, b"", []
        self.fields, self.words, self.key = Ints(), Keys(), Ints()
        for name in names:
            spelling: bytes = name.encode()
            self.word(spelling, len(spelling), True)

    @cython.cfunc
    def advance(self) -> cython.int:
        """Split the next line that is not blank, and return its number of fields, or 0."""
        self.fields.size = 0
        while not self.fields.size:
            if self.at >= len(self.block):
                PyErr_CheckSignals()
                self.block, self.at = next(self.blocks, b""), 0  # type: ignore[call-overload]
                if not self.block:
                    return 0
            text: cython.p_char = self.block
            at: cython.Py_ssize_t = self.at
            while text[at] != ord("\n"):
                start = at
                while cython.cast(cython.uchar, text[at]) > 32 or text[at] not in b" \t\n":
                    at += 1
                if at > start:
                    append(self.fields, start)
                    append(self.fields, at - start)
                at += text[at] != ord("\n")
            self.at, self.number = at + 1, self.number + 1
        return self.fields.size // 2

    @cython.cfunc
    def word(self, text: cython.p_char, size: cython.int, is_new: cython.bint) -> cython.int:
        self.key.size = 0
        self.key.add(size // 4 + 2)
        self.key.data[0], self.key.data[self.key.size - 1] = size, 0
        memcpy(self.key.data + 1, text, size)
        code: cython.int = self.words.slots.data[self.words.slot(self.key.data, self.key.size)]
        if code >= 0:
            return code
        name = text[:size].decode("utf-8", "surrogatepass")
        if not is_new:
            raise KeyError(name)
        self.names.append(name)
        return self.words.number(self.key.data, self.key.size)

    def last(self) -> str:
        """Return the last line read, in lower case, or nothing at the end of the file."""
        if not self.fields.size:
            return ""
        return self.block[self.fields.data[0] : self.at].decode("utf-8", "replace").strip().lower()

    def line(self) -> str | None:
        return self.last() if self.advance() else None

    def ngrams(self, length: cython.int) -> tuple[bytes, bytes]:
        """Read as far as a heading. Return the words' numbers, and two logarithms for each line.

        A bad line raises `ValueError`, and a word that no 1-gram had `KeyError`.
        """
        codes, logs = Ints(), Ints()
        count: cython.int
        i: cython.int
        while count := self.advance():
            text: cython.p_char = self.block
            fields = self.fields.data
            if text[fields[0]] == ord("\\"):
                break
            if not length + 1 <= count <= length + 2:
                raise ValueError
            first = logs.add(4)
            pair = cython.cast(cython.p_double, logs.data + first)
            pair[0], pair[1] = _number(text + fields[0], fields[1]), 0
            if count == length + 2:
                pair[1] = _number(text + fields[2 * count - 2], fields[2 * count - 1])
            if not (pair[0] <= 1e-4 and pair[1] < MOST_BACKOFF):
                raise ValueError
            for i in range(1, length + 1):
                append(codes, self.word(text + fields[2 * i], fields[2 * i + 1], length == 1))
        return codes.to_bytes(), logs.to_bytes()
