"""A table that numbers sequences of integers in the order of their first use."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints


@cython.cclass
class Keys:
    """Key `k` is `items[starts[k] : starts[k + 1]]`."""

    def __init__(self) -> None:
        self.items, self.starts, self.slots = Ints(), Ints(), Ints()
        self.starts.add(1)
        self.starts.data[0] = 0
        self.clear()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def clear(self) -> cython.int:
        self.count = self.items.size = 0
        self.starts.size = 1
        return self.spread(256)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def spread(self, size: cython.int) -> cython.int:
        """Place the keys in `size` slots, which is a power of two."""
        self.slots.size = 0
        self.slots.add(size)
        memset(self.slots.data, 255, size * cython.sizeof(cython.int))
        starts: cython.p_int = self.starts.data
        k: cython.int
        for k in range(self.count):
            self.slots.data[self.slot(self.items.data + starts[k], starts[k + 1] - starts[k])] = k
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def slot(self, key: cython.p_int, size: cython.int) -> cython.int:
        """Return the slot that holds a key's number, or else the one with -1 where it belongs."""
        mixed: cython.ulonglong = 1
        factor: cython.ulonglong = 0x5851F42D4C957F2D
        i: cython.int
        for i in range(size):
            mixed = (mixed + cython.cast(cython.uint, key[i])) * factor
            mixed ^= mixed >> 32
        at: cython.int = mixed & (self.slots.size - 1)
        while self.slots.data[at] >= 0:
            bounds: cython.p_int = self.starts.data + self.slots.data[at]
            if bounds[1] - bounds[0] == size:
                i = 0
                while i < size and self.items.data[bounds[0] + i] == key[i]:
                    i += 1
                if i == size:
                    break
            at = (at + 1) & (self.slots.size - 1)
        return at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def number(self, key: cython.p_int, size: cython.int) -> cython.int:
        at: cython.int = self.slot(key, size)
        if self.slots.data[at] >= 0:
            return self.slots.data[at]
        first: cython.int = self.items.add(size)
        i: cython.int
        for i in range(size):
            self.items.data[first + i] = key[i]
        self.starts.add(1)
        self.slots.data[at] = self.count
        self.count += 1
        self.starts.data[self.count] = first + size
        if 2 * self.count > self.slots.size:
            self.spread(self.slots.size * (4 if self.count < 1_000_000 else 2))
        return self.count - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def triple(self, first: cython.int, second: cython.int, third: cython.int) -> cython.int:
        key = cython.declare(cython.int[3])
        key[0], key[1], key[2] = first, second, third
        return self.number(key, 3)
