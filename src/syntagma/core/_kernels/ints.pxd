cimport cython

@cython.final
cdef class Ints:
    cdef int* data
    cdef int size
    cdef int room

    cdef int add(self, int count) except? -1 nogil
