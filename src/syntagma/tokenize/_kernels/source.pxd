cimport cython

# Declared again, since Cython's own declarations ask for the GIL, which neither needs.
cdef extern from "Python.h" nogil:
    unsigned int read_point "PyUnicode_READ"(int kind, void* data, Py_ssize_t index)
    unsigned int lower_point "Py_UNICODE_TOLOWER"(unsigned int point)

cdef extern from "Python.h":
    bint is_ascii "PyUnicode_IS_ASCII"(object text)

# Codes of a sketch, for the characters that no ASCII one can stand for.
cpdef enum Code:
    SMALL_LETTER = 128
    CAPITAL_LETTER
    CASELESS_LETTER
    MARK
    JOINER
    EMOJI
    FLAG_HALF
    STOP
    OPENER
    CLOSER
    ELLIPSIS
    DASH
    BULLET
    SYMBOL
    PARAGRAPH_SEPARATOR

# Bits of `Source.traits`, which is indexed by code.
cdef enum:
    SPACE = 1
    LOWER = 2
    UPPER = 4
    LETTER = 8
    DIGIT = 16
    ALPHANUMERIC = 24
    COMBINING = 32
    WORD = 56
    BREAKING = 64
    TERMINAL = 128

# What a lexicon can say of a word.
cpdef enum Role:
    TITLE = 1
    ABBREVIATION = 2
    CLOSING_ABBREVIATION = 4
    BEFORE_NUMBER = 8
    BEFORE_LOWER = 16
    IF_CAPITALISED = 32
    STARTER = 64
    CONNECTIVE = 128
    SPEECH_VERB = 256
    BOUND_PREFIX = 512
    UNIT = 1024
    DOMAIN = 2048
    CLITIC = 4096
    ELIDED = 8192
    FUSED = 16384
    CALENDAR = 32768

@cython.final
cdef class Lexicon:
    cdef unsigned long long[::1] keys
    cdef int[::1] roles
    cdef Py_ssize_t mask
    cdef readonly bint dotted_ordinals

    cdef Py_ssize_t slot(self, unsigned long long key) noexcept nogil

@cython.final
cdef class Source:
    cdef str text
    cdef bytes sketch
    cdef Lexicon lexicon
    cdef const unsigned char* codes
    cdef const unsigned char* traits
    cdef void* data
    cdef int kind
    cdef Py_ssize_t length
    cdef long long* rows

    cdef object reserve(self, Py_ssize_t count)
    cdef list[str] slices(self, Py_ssize_t count)
    cdef bytes packed(self, Py_ssize_t count)
    cdef int roles(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int abbreviation(self, Py_ssize_t start, Py_ssize_t dot) noexcept nogil
    cdef Py_ssize_t skip(self, Py_ssize_t position, int traits) noexcept nogil

cdef inline bint ends_korean_sentence(Source source, Py_ssize_t dot) noexcept nogil:
    """Say whether a period after a word is between da, yo, jyo or kka and more Hangul."""
    cdef unsigned int last = read_point(source.kind, source.data, dot - 1)
    return last in (0xB2E4, 0xC694, 0xC8E0, 0xAE4C) and (
        0xAC00 <= read_point(source.kind, source.data, dot + 1) <= 0xD7A3
    )
