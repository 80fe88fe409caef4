cimport cython

ctypedef unsigned long long Key

cdef struct Slot:
    Key key  # 0 in a free slot.
    int count
    int kinds

cdef struct Phrase:
    int label
    int shape
    int head  # The position of the head word.
    int tag  # Of the head word.

cdef struct Node:
    Phrase phrase
    int parent  # A row, or -1.
    int after  # The first row that is not in this subtree.
    int start
    int end
    int head_child  # A row, or -1 for a tag or a word.

cdef struct Item:  # A node of the rescored forest.
    double merit  # The inside score, and guesses for what depends on the nodes above.
    double inside
    Key key  # Items with the same key behave alike from here up.
    Phrase phrase
    int left
    int right
    int number
    int is_run  # If so, it stands for the phrases of the items `left` and `right`.

cdef struct Pair:
    double merit
    int left
    int right

cdef inline Key mixed(Key so_far, Key value) noexcept nogil:
    cdef Key both = (so_far * 0xD6E8FEB86659FD93ULL + value + 1) * 0x9E3779B97F4A7C15ULL
    return (both ^ (both >> 29)) * 0xBF58476D1CE4E5B9ULL | 1

@cython.final
cdef class Table:
    cdef Slot* slots
    cdef size_t mask
    cdef int shift
    cdef readonly int size

    cdef Slot* find(self, Key key) noexcept nogil
    cdef int make_room(self) except? -1 nogil
    cdef Slot* place(self, Key key) noexcept nogil
