# A word of a batch, with its place in the dependency tree. `phrases.describe` fills these in.

cdef enum:  # Kinds of relation, in the order of `heads.RELATION_KINDS`.
    SUBJECT = 1
    PASSIVE = 2
    OBJECT = 4
    RECEIVER = 8
    CLAUSE = 16
    CONTROLLED = 32
    COPULA = 64
    CASE = 128
    MARK = 256
    CONJUNCT = 512
    APPOSITION = 1024
    PARTICLE = 2048
    DETERMINER = 4096
    POSSESSOR = 8192
    FLAT = 16384
    COMPOUND = 32768
    TITLE = 65536
    PUNCTUATION = 131072

cdef enum:  # Parts of speech, in the order of `heads.PARTS`.
    OTHER, NOUN, VERB, AUX, ADJ, PROPN, PRON, NUM, DET

cdef enum:  # What a treebank's own tag shows, in the order of `heads.SHAPES`.
    PLAIN, PLURAL, RELATIVE, OPENER, CLOSER, OPEN_QUOTE, CLOSE_QUOTE

cdef enum:  # Types of mention, in the order of `heads.TYPES`.
    HE, SHE, IT, THEY, ME, YOU, WE, POINTING, VAGUE, NAMED, DEFINITE, POSSESSED, INDEFINITE, BARE
    NUMERAL, GROUP

cdef enum:
    REFLEXIVE = 3  # Among `heads.USES`.
    QUANTIFIER = 4

cdef struct Word:  # Other words are given by their rows in the batch, or -1.
    int index  # Among all the words being analysed, or -1 if a later window reads it.
    int head
    int depth
    int start  # Of its sentence.
    int stop
    int relation
    int kind
    int doubt  # From 0 to 3: how unsure the parser is of its head.
    int tag
    int part
    int shape
    int entity  # 0, or 1 for a place, 2 for a person, 3 for an organisation.
    int key  # Of the lemma, or of the form if it is a name or a function word.
    int entry  # See `heads.entry`.
    int below  # The kinds of its dependents.
    int marker  # The key of its preposition or conjunction.
    int particle
    int subject
    int object
    int[2] edges  # Of its subtree, less the punctuation at the ends.
    int[2] tops  # The highest words whose subtrees begin and end with it.

cdef struct Phrase:  # One whose edges are wanted.
    int head
    int predicate  # The phrase cannot hold it. A mention has -2.
    int context  # Its label, or whether it is a whole coordination.
    int frame

cdef inline int mixed(unsigned int a, unsigned int b) noexcept nogil:
    cdef unsigned int both = (a * 31u + b + 1u) * 2654435761u
    return (both ^ (both >> 15)) & 0x7FFFFFFF

cdef inline int bucket(int distance) noexcept nogil:
    """Number the distances 0 to 4, and longer ones by their logarithm, up to 15."""
    cdef int number = min(distance, 4)
    while distance > 4 and number < 15:
        distance, number = distance * 2 // 3, number + 1
    return number
