cdef inline void add_scaled(float* target, const float* source, float scale, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(size):
        target[i] += scale * source[i]

cdef inline float dot(const float* a, const float* b, Py_ssize_t size) noexcept nogil:
    """Sum in 16 lanes, which a compiler may vectorise. `size` is a multiple of 16."""
    cdef float lanes[16]
    cdef Py_ssize_t lane, block
    for lane in range(16):
        lanes[lane] = a[lane] * b[lane]
    for block in range(16, size, 16):
        for lane in range(16):
            lanes[lane] += a[block + lane] * b[block + lane]
    for lane in range(4):
        lanes[lane] += lanes[lane + 4] + lanes[lane + 8] + lanes[lane + 12]
    return lanes[0] + lanes[1] + lanes[2] + lanes[3]

cdef inline int argmax(const float* scores, Py_ssize_t count) noexcept nogil:
    cdef int best = 0, i
    cdef float top = scores[0]
    for i in range(1, count):
        if scores[i] > top:
            best, top = i, scores[i]
    return best
