cdef int best_tree(const float[:, :] scores, int[:] heads) except? -1 nogil
cdef int best_nesting(const float[:, :] gains, int[:, ::1] spans) except? -1 nogil
