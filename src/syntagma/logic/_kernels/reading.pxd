cdef bint is_name(str text) except? -1
