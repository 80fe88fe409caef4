cimport cython

from syntagma.core._kernels.ints cimport Ints

@cython.final
cdef class Keys:
    cdef Ints items
    cdef Ints starts
    cdef Ints slots
    cdef int count

    cdef int clear(self) except -1 nogil
    cdef int spread(self, int size) except -1 nogil
    cdef int slot(self, int* key, int size) noexcept nogil
    cdef int number(self, int* key, int size) except -1 nogil
    cdef int triple(self, int first, int second, int third) except -1 nogil

cdef inline int append(Ints numbers, int number) except -1 nogil:
    if numbers.size < numbers.room:
        numbers.size += 1
    else:
        numbers.add(1)
    numbers.data[numbers.size - 1] = number
    return 0
