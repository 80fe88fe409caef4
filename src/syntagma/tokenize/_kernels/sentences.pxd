# How sure the rules are that a sentence starts at a place.
cpdef enum Start:
    NO
    LIKELY
    SURE
    PARAGRAPH
