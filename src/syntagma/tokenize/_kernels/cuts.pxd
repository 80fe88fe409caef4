cimport cython

from syntagma.tokenize._kernels.source cimport Lexicon, Source

cpdef enum Script:
    HAN = 1
    HIRAGANA = 2
    KATAKANA = 4
    HANGUL = 8
    THAI = 16
    OTHER_UNSPACED = 32  # Lao, Khmer, Myanmar, Tibetan, Yi and the like.
    SPACED = 64  # Latin, Cyrillic, Devanagari and all the rest.

# What may happen before a character.
cdef enum:
    JOINED = 0  # No cut.
    INNER = 1  # A cut, or more of an unknown word.
    EDGE = 2  # A cut, or more of a known word.
    BREAK = 3  # A cut, or more of a word that the user has listed.
    BLANK = 4  # The character is a space, or the text has ended.

cdef int script_of(unsigned int point) noexcept nogil

@cython.final
cdef class Cuts:
    cdef str text
    cdef bytes store
    cdef unsigned char* marks
    cdef void* data
    cdef int kind
    cdef Py_ssize_t length
    cdef int scripts
    cdef bint has_unspaced
    cdef bint is_odd

    cdef bint mark_letters(self, Source source) noexcept nogil
    cdef object mark_tokens(self, Source source)
    cdef void open_word(self, Source source, Py_ssize_t start, Py_ssize_t end) noexcept nogil

cdef Cuts find_cuts(str text, Lexicon lexicon, int scripts)
