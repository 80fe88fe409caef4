cdef inline void add_scaled(float* target, float* source, float scale, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(size):
        target[i] += scale * source[i]
