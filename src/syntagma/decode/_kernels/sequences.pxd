cimport cython

cdef int best_path(
    const float[:, :] scores, const float[:, ::1] transitions, int[:] path
) except? -1 nogil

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
