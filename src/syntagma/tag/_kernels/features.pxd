cimport cython

from syntagma.core._kernels.ints cimport Ints

cdef struct Entry:
    Py_hash_t code
    int first  # Of a word's states in the lexicon.
    int count

cdef struct Row:
    unsigned int key  # 0 in a free slot.
    int first
    int size

@cython.final
cdef class Extractor:
    cdef const int[:, ::1] templates
    cdef object function
    cdef readonly int columns
    cdef int width

    cdef int describe(self, list tokens, Ints attributes) except -1
    cdef int extract(self, list tokens, Py_ssize_t i, Ints attributes, Ints keys) except -1

@cython.final
cdef class Weights:
    cdef Ints slots
    cdef Ints tags
    cdef Ints values
    cdef Ints means
    cdef unsigned int mask
    cdef unsigned int count
    cdef int states
    cdef bint is_averaged

    cdef int spread(self, unsigned int size) except -1 nogil
    cdef Row* find(self, unsigned int key) noexcept nogil
    cdef void fetch(self, const int* keys, int count) noexcept nogil
    cdef void score(self, const int* keys, int count, float* scores) noexcept nogil
    cdef int move(self, Row* row, int room) except -1 nogil
    cdef int reserve(self, unsigned int key, int size) except -1 nogil
    cdef int cell(self, unsigned int key, int tag) except -1 nogil
    cdef int change(
        self, const int* keys, int count, int tag, float step, float share
    ) except -1 nogil
    cdef void add(self, const int* keys, int count, const float* steps) noexcept nogil
