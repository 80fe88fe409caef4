cdef class Branches:
    cdef readonly str source
    cdef readonly list forms  # As they are written.
    cdef readonly list words  # In lower case.
    cdef readonly list lemmas, upos, xpos, relations, entities, heads, children, starts, ends
    cdef readonly list sentences
    cdef list numbers  # Of each word's sentence.
    cdef unsigned long long[::1] masks  # A bit for each relation that may lie below a word.
    cdef int[:, ::1] edges  # The first and the last word below each.

    cdef int find_edges(self, int size)
    cdef str word(self, int word)
    cdef str lemma(self, int word)
    cdef str tag(self, int word)
    cdef str penn(self, int word)
    cdef str relation(self, int word)
    cdef str entity(self, int word)
    cdef int head(self, int word)
    cdef list kids(self, int word)
    cpdef int sentence_of(self, int word)

    cpdef bint has(self, int word, str a, str b=*, str c=*, str d=*)
    cpdef list below(self, int word, str a, str b=*, str c=*, str d=*)
    cdef bint has_word(self, int word, str relation, frozenset[str] words)

    cpdef str text(self, int first, int stop)
    cpdef str marker(self, int word, str relation)
    cpdef (int, int) extent(self, int word)
    cpdef (int, int) phrase(self, int word, bint base=*)
    cdef bint is_clausal_adverb(self, int child, int word)
    cdef bint continues(self, int child, int head, bint base, bint nested)
    cpdef bint is_one_name(self, int first, int last)
    cpdef list conjuncts(self, int word)
    cpdef bint is_gapped(self, int word)

    cpdef bint is_passive(self, int word)
    cpdef list subjects(self, int word)
    cpdef int referent(self, int word)
