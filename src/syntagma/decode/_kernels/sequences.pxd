cdef int best_path(
    const float[:, :] scores, const float[:, ::1] transitions, int[:] path
) except? -1 nogil
