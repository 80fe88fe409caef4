cimport cython

from syntagma.core._kernels.ints cimport Ints
from syntagma.fst._kernels.keys cimport Keys

@cython.final
cdef class Splitter:
    cdef Keys trie
    cdef Ints symbols  # The symbol that ends at each node of the trie, or 0.
    cdef Ints branches  # Where each node's table is in `direct`: 0 for a leaf, and -1 for none.
    cdef Ints direct
    cdef Ints alone  # What a character is, if it begins no longer symbol, or else 0.

    cdef int child(self, int node, int code) noexcept
    cdef int split(self, str text, Ints out) except -1
