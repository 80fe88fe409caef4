cimport cython

cdef extern from "Python.h" nogil:
    bint is_alphanumeric "Py_UNICODE_ISALNUM"(unsigned int point)
    bint is_space "Py_UNICODE_ISSPACE"(unsigned int point)
    bint is_upper "Py_UNICODE_ISUPPER"(unsigned int point)
    bint is_lower "Py_UNICODE_ISLOWER"(unsigned int point)

# What an entry of the lexicon does. docs/sentiment.md describes each.
cpdef enum Role:
    PLAIN
    LEANING
    OPINION
    COMPARATIVE
    EXPECTED
    FILLER
    SCALE
    MORE
    EXCESS
    ENOUGH
    NEGATOR
    INABILITY
    AND
    PAUSE
    BUT
    CONCESSION
    CONDITION
    WISH

# The rules that can change a value, as bits.
cpdef enum Rule:
    NAME = 1
    ADVERB = 2
    SCALED = 4
    CAPITALS = 8
    STRETCHED = 16
    EXCESSIVE = 32
    NEGATED = 64
    UNSURPASSED = 128
    WISHED = 256
    SUPPOSED = 512
    CONCEDED = 1024
    BEFORE_BUT = 2048
    AFTER_BUT = 4096
    ASKED = 8192
    EXCLAIMED = 16384
    UNSUPPORTED = 32768

@cython.final
cdef class Table:
    cdef unsigned long long[::1] slots
    cdef unsigned short[::1] seeds
    cdef unsigned long long size, groups

    cdef bint place(self, list group) except -1
    cdef unsigned long long group_of(self, unsigned long long key) noexcept nogil
    cdef unsigned long long slot_of(self, unsigned long long key) noexcept nogil
    cdef int find(self, unsigned long long key) noexcept nogil
