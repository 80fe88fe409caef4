cdef extern from "Python.h":
    """
    #ifdef __GNUC__
    #define syntagma_prefetch(address) __builtin_prefetch(address)
    #else
    #define syntagma_prefetch(address) ((void)(address))
    #endif
    #define syntagma_known_hash(text) (((PyASCIIObject*)(text))->hash)
    """
    void prefetch "syntagma_prefetch"(const void* address) noexcept nogil
    Py_hash_t known_hash "syntagma_known_hash"(object text) noexcept
    Py_ssize_t PyUnicode_GET_LENGTH(object text) noexcept
    bint is_compact_ascii "PyUnicode_IS_COMPACT_ASCII"(object text) noexcept
    void untrack "PyObject_GC_UnTrack"(void* held)

cdef inline Py_hash_t text_code(object text):
    """Python hashes a string's bytes, which two strings of different widths may share."""
    cdef Py_hash_t code = known_hash(text)
    return (hash(text) if code == -1 else code) ^ PyUnicode_GET_LENGTH(text)
