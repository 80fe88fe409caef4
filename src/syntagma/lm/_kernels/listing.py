"""The lines of an ARPA file as numbers, with no string made for a word of an n-gram."""

from collections.abc import Iterator

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.string import memcpy
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys
from cython.cimports.syntagma.lm._kernels.scoring import spelled

MOST_BACKOFF = cython.declare(cython.double, 99)
_MIX = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_POWERS = cython.declare(cython.double[15])
_POWERS[:] = [10.0**exponent for exponent in range(15)]

# The key is that of `spelled`, or 0 if the field holds a control character.
Field = cython.struct(key=cython.ulonglong, start=cython.int, size=cython.int)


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
    block: bytes  # With eight spare bytes, which `spelled` may read.
    at: cython.Py_ssize_t
    room: Ints
    fields: cython.pointer[Field]  # Of the last line, in `room`.
    count: cython.int
    words: Keys
    key: Ints
    recent_keys: cython.ulonglong[4096]  # Most words are common ones, and are found here.
    recent_codes: cython.int[4096]

    def __init__(self, blocks: Iterator[bytes], names: list[str]) -> None:
        self.blocks, self.block, self.names = blocks, b"", []
        self.room, self.words, self.key = Ints(), Keys(), Ints()
        for name in names:
            spelling: bytes = name.encode()
            self.word(spelling, len(spelling), True)

    @cython.cfunc
    def advance(self) -> cython.int:
        """Split the next line that is not blank, and return its number of fields, or 0."""
        self.count = 0
        while not self.count:
            if self.at + 8 >= len(self.block):
                PyErr_CheckSignals()
                block = next(self.blocks, b"")  # type: ignore[call-overload]
                if not block:
                    return 0
                if len(block) >= 1 << 30:
                    raise MemoryError
                self.block, self.at = block + bytes(8), 0
            text: cython.p_uchar = self.block
            at: cython.int = self.at
            while True:
                if 4 * self.count == self.room.size:
                    self.room.add(4)
                    self.fields = cython.cast(cython.pointer[Field], self.room.data)
                field = self.fields + self.count
                field.start = at
                at += spelled(text + at, cython.address(field.key))
                while text[at] not in b" \t\n":
                    at, field.key = at + 1, 0
                field.size = at - field.start
                self.count += field.size > 0
                if text[at] == ord("\n"):
                    break
                at += 1
            self.at, self.number = at + 1, self.number + 1
        return self.count

    @cython.cfunc
    @cython.inline
    def code(self, field: cython.pointer[Field], is_new: cython.bint) -> cython.int:
        slot: cython.Py_ssize_t = field.key * _MIX >> 52
        if not field.key or self.recent_keys[slot] != field.key:
            text: cython.p_char = self.block
            self.recent_codes[slot] = self.word(text + field.start, field.size, is_new)
            self.recent_keys[slot] = field.key
        return self.recent_codes[slot]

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
        if not self.count:
            return ""
        return self.block[self.fields.start : self.at].decode("utf-8", "replace").strip().lower()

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
            first, last = self.fields[0], self.fields[count - 1]
            if text[first.start] == ord("\\"):
                break
            if not length + 1 <= count <= length + 2:
                raise ValueError
            at = logs.add(4)
            pair = cython.cast(cython.p_double, logs.data + at)
            pair[0] = _number(text + first.start, first.size)
            pair[1] = _number(text + last.start, last.size) if count == length + 2 else 0
            if not (pair[0] <= 1e-4 and pair[1] < MOST_BACKOFF):
                raise ValueError
            at = codes.add(length)
            for i in range(length):
                codes.data[at + i] = self.code(self.fields + i + 1, length == 1)
        return codes.to_bytes(), logs.to_bytes()
