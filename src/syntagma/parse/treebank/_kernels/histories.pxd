cimport cython

from syntagma.core._kernels.ints cimport Ints

ctypedef unsigned long long Key

cdef enum:
    NOTHING = -1  # Above the root, or past the last child.
    SHAPES = 4

cdef struct Slot:
    Key key  # 0 in a free slot.
    int count
    int kinds

cdef struct Phrase:
    int label
    int shape
    int head  # The position of the head word.
    int tag  # Of the head word.

cdef struct Node:
    Phrase phrase
    int parent  # A row, or -1.
    int after  # The first row that is not in this subtree.
    int start
    int end
    int head_child  # A row, or -1 for a tag or a word.

cdef inline Key mixed(Key so_far, Key value) noexcept nogil:
    cdef Key both = (so_far * 0xD6E8FEB86659FD93ULL + value + 1) * 0x9E3779B97F4A7C15ULL
    return (both ^ (both >> 29)) * 0xBF58476D1CE4E5B9ULL | 1

cdef inline Key joined(Key history, Key first, Key second) noexcept nogil:
    return mixed(mixed(history, first), second)

cdef inline Key name_of(Phrase phrase) noexcept nogil:
    return phrase.label * SHAPES + phrase.shape

@cython.final
cdef class Table:
    cdef Slot* slots
    cdef size_t mask
    cdef int shift
    cdef readonly int size

    cdef Slot* find(self, Key key) noexcept nogil
    cdef int make_room(self) except? -1 nogil
    cdef Slot* place(self, Key key) noexcept nogil

@cython.final
cdef class Model:
    cdef Table counts
    cdef const int[:, ::1] ranks
    cdef const int[::1] kinds
    cdef const int[:, ::1] words
    cdef const double[:, ::1] emissions
    cdef bint is_counting
    cdef Ints children
    cdef double uniform

    cdef int push(self, Phrase phrase) except? -1 nogil
    cdef int build(self, int label, Phrase* phrase) noexcept nogil
    cdef double refined(self, double lower, Key history, Key event) except? -1 nogil
    cdef Key lemma(self, Phrase phrase) noexcept nogil
    cdef double expansion(self, int above, Phrase phrase, int middle) except? 1 nogil
    cdef double tag_prior(self, Phrase phrase) except? -1 nogil
    cdef double dependent(self, Phrase child, Key side, Key tag, Key word, Key last) except? -1 nogil
    cdef double opening(self, Phrase root) except? 1 nogil
    cdef int gather(self, Node* nodes, int row) except? -1 nogil
