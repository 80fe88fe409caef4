from syntagma.tokenize._kernels.source cimport Source

cdef Py_ssize_t after_address(
    Source source, Py_ssize_t start, Py_ssize_t* plain_until
) noexcept nogil
cdef Py_ssize_t after_rooted_path(Source source, Py_ssize_t start) noexcept nogil
