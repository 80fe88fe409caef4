"""Numbers of things, and times."""

import re
from typing import NamedTuple

from syntagma.morphology.numerals import cardinal
from syntagma.understand import vocabulary as en
from syntagma.understand.words import Word

_BOUNDS = {
    "at least": "at_least",
    "no less than": "at_least",
    "no fewer than": "at_least",
    "more than": "more_than",
    "over": "more_than",
    "at most": "at_most",
    "up to": "at_most",
    "no more than": "at_most",
    "not more than": "at_most",
    "less than": "fewer_than",
    "fewer than": "fewer_than",
    "under": "fewer_than",
    "exactly": "count",
    "only": "count",
    **dict.fromkeys(["about", "around", "roughly", "approximately", "some"], "about"),
    **dict.fromkeys(["almost", "nearly"], "nearly"),
}
_BOUND = re.compile(rf"\b({'|'.join(_BOUNDS)})(?: \W+)?$")
# In "ten or more".
_OPEN_ENDS = {"more": "at_least", "fewer": "at_most", "less": "at_most", "so": "about"}
_LIGHT = en.listed("in on at the of a")


class Amount(NamedTuple):
    relation: str
    value: str
    words: list[Word]


def amount_of(noun: Word) -> Amount | None:
    """Return how many there are of a noun, such as `at least three`."""
    head = noun if noun.upos == "NUM" else noun.first("nummod")
    if head is None or (en.YEAR.fullmatch(head.text) and noun.xpos != "NNS"):
        return None
    words = [head, *(kid for kid in head.all("compound", "flat", "nummod") if kid.upos == "NUM")]
    words = [each for word in words for each in {word, *word.all("compound", "nummod")}]
    words = sorted({word for word in words if word is head or word.upos == "NUM"}, key=_place)
    value = cardinal([word.lower for word in words])
    before = [word for word in noun.subtree() if 0 < words[0].index - word.index <= 4]
    bound = _BOUND.search(" ".join(word.lower for word in before))
    written = " ".join(word.lower for word in words) if value is None else str(value)
    for end in head.all("conj", "nmod") if head is not noun else ():
        whole = words + end.subtree()
        if end.lower in _OPEN_ENDS:
            return Amount(_OPEN_ENDS[end.lower], written, whole)
        if end.upos == "NUM":  # "Five to ten", "two or three"
            return Amount("range", " ".join(word.lower for word in whole), whole)
    degrees = [kid for kid in noun.all("amod") if kid.lower in ("more", "fewer", "less")]
    if degrees and degrees[0].index > head.index and _is_compared(noun):  # "Two more than Ann"
        return Amount(degrees[0].lower, written, [*words, degrees[0]])
    if not bound:
        return Amount("count", written, words)
    return Amount(_BOUNDS[bound[1]], written, before[-len(bound[0].split()) :] + words)


def _is_compared(noun: Word) -> bool:
    return any(word.lower == "than" for word in noun.clause.subtree() if word.index > noun.index)


def _place(word: Word) -> int:
    return word.index


def is_time(word: Word) -> bool:
    if any(kid.is_clause for kid in word.kids if kid.role in ("acl", "appos")):
        return False
    dated = word.entity in ("DATE", "TIME") or en.YEAR.fullmatch(word.text)
    return bool(dated) or (word.lemma in en.TIMES and word.entity != "PERSON")


def time_parts(words: list[Word]) -> frozenset[str]:
    """`On 6 August 1945` is `in 1945`, since it has all of its parts."""
    parts = {word.lemma for word in words if word.upos != "PUNCT"} - _LIGHT
    return frozenset(str(cardinal([part]) or part) for part in parts)
