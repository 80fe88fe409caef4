cdef int best_tree(const float[:, :] scores, int[:] heads) except? -1 nogil
