cimport cython

from syntagma.extract._kernels.branches cimport Branches

@cython.final
cdef class Status:
    cdef readonly bint negated
    cdef readonly tuple outer  # What a conjunct shares.
    cdef readonly tuple own  # From the clause's auxiliaries and adverbs.

@cython.final
cdef class Scopes:
    cdef Branches parse
    cdef list known

    cpdef Status status(self, int word)
    cdef Status inherited(self, int word)
    cdef Status adverbial(self, int word, Status above)
    cdef tuple described(self, int word, int noun, tuple outer)

cdef tuple context(str kind, str text)
cdef tuple without(tuple contexts, str kind)
cdef tuple closing_source(Branches parse, int first, int stop)
cpdef bint is_nobody(Branches parse, int word)
cdef bint is_never(Branches parse, int word)
cdef bint is_view(Branches parse, int word)
cdef bint is_content(Branches parse, int word)
