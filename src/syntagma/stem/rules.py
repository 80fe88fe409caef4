"""A rule that rewrites the end of a word."""

from enum import IntFlag, auto
from typing import NamedTuple

STOP = ASIDE = -1


class Test(IntFlag):
    """What must hold of the stem: the word less the letters that a rule cuts."""

    NONE = 0
    HAS_VOWEL = auto()
    AFTER_CONSONANT = auto()  # It ends in a consonant that is not its first letter.
    DOUBLED = auto()  # The letter that is cut repeats its last, a consonant but l, s or z.
    SHORT = auto()  # It has measure 1, and ends consonant, vowel, consonant but w, x or y.
    NOT_SHORT = auto()
    TWO_ARE_SHORT = auto()  # A vowel and a consonant alone count as short too.
    ACCEPTABLE = auto()  # It has two letters from a vowel on, or three with a vowel among them.
    INTACT = auto()  # No rule has fired yet.


class Rule(NamedTuple):
    """Rules are tried in order, from the current step on. Where one fits, it fires."""

    name: str
    ending: str
    cut: int
    added: str
    step: int
    then: int  # The step to go on from once it has fired.
    otherwise: int  # The same, if only the ending fits. ASIDE: only a jump leads to this rule.
    tests: Test = Test.NONE
    measure: int = 0  # The fewest times that a consonant must follow a vowel in the stem.
    length: int = 0  # The length that the word must have, if any.
