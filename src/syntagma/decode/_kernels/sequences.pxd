cimport cython

from syntagma.core._kernels.ints cimport Ints

cdef struct Node:
    int state
    int before  # The state that it must follow, or -1 for any.
    int row  # Of the transitions out of it.
    float total

cdef struct Column:
    int first
    int stop
    double best

@cython.final
cdef class Trellis:
    cdef const float[:, ::1] transitions
    cdef const int[:, ::1] pairs
    cdef const float[:, ::1] slack
    cdef Ints nodes
    cdef Ints columns
    cdef Ints spare
    cdef int states
    cdef int length

    cdef int start(self, int state) except -1 nogil
    cdef int advance(self, const int* states, const float* scores, int count) except -1 nogil
    cdef int after_one(
        self, Node* before, int live, const int* states, const float* scores, int count, float* top
    ) noexcept nogil
    cdef int after_two(
        self, Node* before, int live, const int* states, const float* scores, int count, float* top
    ) noexcept nogil
    cdef void finish(self, int state, int* path) noexcept nogil
    cdef int fill(self, const float[:, :] scores) except -1 nogil

cdef double posterior(
    double* cells, Py_ssize_t length, double[:, ::1] factors, int start, int end, double least,
    double[:, ::1] counts, double* spare
) noexcept nogil

cdef struct Edge:
    Py_ssize_t source
    Py_ssize_t target
    double score

cdef struct Arrival:
    double total
    Py_ssize_t source

@cython.final
cdef class Lattice:
    cdef Arrival* arrivals
    cdef Py_ssize_t size
    cdef Py_ssize_t room

    cdef int extend(self, Py_ssize_t size) except? -1 nogil
    cdef void add(self, Edge* edges, Py_ssize_t count) noexcept nogil
