cdef extern from *:
    """
    #if defined(__GNUC__)
    #define syntagma_prefetch(address) __builtin_prefetch(address)
    #else
    #define syntagma_prefetch(address) ((void)0)
    #endif
    """
    void prefetch "syntagma_prefetch"(const void* address) noexcept nogil
    bint is_ascii "PyUnicode_IS_COMPACT_ASCII"(object text) noexcept
