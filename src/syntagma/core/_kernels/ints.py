"""A growing array of integers, for other kernels."""

import cython
from cython.cimports.libc.stdlib import free, realloc

LARGEST = cython.declare(cython.int, 1_000_000_000)


@cython.cclass
class Ints:
    def __init__(self) -> None:
        self.data = cython.NULL
        self.size = self.room = 0

    def __dealloc__(self) -> None:
        free(self.data)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def add(self, count: cython.int) -> cython.int:
        """Make room for `count` more, and return the position of the first. `data` may move."""
        if self.size + count > self.room:
            room: cython.int = 2 * (self.size + count) + 256
            data = cython.cast(cython.p_int, cython.NULL)
            if self.size + count < LARGEST:
                data = cython.cast(
                    cython.p_int, realloc(self.data, room * cython.sizeof(cython.int))
                )
            if not data:
                with cython.gil:
                    raise MemoryError
            self.data, self.room = data, room
        self.size += count
        return self.size - count

    def to_bytes(self) -> bytes:
        size = self.size * cython.sizeof(cython.int)
        return cython.cast(cython.p_char, self.data)[:size] if size else b""
