from syntagma.tokenize._kernels.source cimport Source

cdef Py_ssize_t after_symbol(Source source, Py_ssize_t start, bint group_stops) noexcept nogil
cdef Py_ssize_t after_phone_number(Source source, Py_ssize_t start, bint spaced) noexcept nogil
