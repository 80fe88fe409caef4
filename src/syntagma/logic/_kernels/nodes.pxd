cpdef enum:
    NAME, APPLY, LAMBDA, QUANTIFIER, CHAIN, PLAIN, IMPLY, BOX, MERGE

cdef class Node:
    cdef readonly int kind
    cdef readonly str name
    cdef readonly tuple bound
    cdef readonly tuple parts
    cdef readonly long size
    cdef readonly bint has_box
    cdef readonly int _tail  # Operands after the last sign.
    cdef readonly object _declared  # A name's type, once checked.
    cdef int depth
    cdef unsigned long long mask  # A bit for each name that may be free, so most parts need no visit.
    cdef bint reducible
    cdef bint exports  # It has referents that stay in scope after it.
    cdef object known_unbound
    cdef object known_key

    cpdef frozenset[str] unbound(self)
    cdef object key(self)

cpdef int sort_of(str name)
cpdef Node leaf(str name, object declared=*, object cls=*)
cpdef Node build(object cls, int kind, tuple bound, tuple parts)
