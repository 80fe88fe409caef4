from syntagma.tokenize._kernels.source cimport Source

cpdef enum Style:
    CLITICS = 1  # do + n't, Ana + 's, can + not
    ELISIONS = 2  # l' + eau
    HYPHENS = 4  # self + - + driving
    TREEBANK = 8  # and + / + or, 10 + km, and !!! whole
    PHONES = 16  # (555) 010-2030 whole
    RUNS = 32  # Only runs of word characters, and of other characters.
    NO_PUNCTUATION = 64  # With RUNS, only the first kind.
    SPACES = 128  # Only runs between spaces.
    CASUAL = 256  # #2020 and @1 whole

cdef int some_words(Source source, Py_ssize_t* position) except? -1
