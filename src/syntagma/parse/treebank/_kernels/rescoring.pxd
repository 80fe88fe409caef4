from syntagma.parse.treebank._kernels.histories cimport Key, Phrase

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
