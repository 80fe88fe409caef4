"""When a clause says that something is so."""

from syntagma.understand.vocabulary import listed
from syntagma.understand.words import Word

FINITE = ("VBD", "VBZ", "VBP", "MD")
_UNMARKED = listed("put cut hit let read set shut hurt cost beat quit spread split")
_ENDING = listed("stop finish")


def is_past(word: Word) -> bool:
    finite = word.first("aux", "cop") or word
    if finite is word and word.xpos not in FINITE and word.role in ("conj", "xcomp") and word.head:
        return is_past(word.head)
    return (
        finite.xpos == "VBD" or finite.lower == "could" or (finite is word and word.xpos == "VBN")
    )


def is_progressive(word: Word) -> bool:
    helpers = [kid.lower for kid in word.all("aux") if kid.lemma == "be"]
    return "being" in helpers or (word.xpos == "VBG" and bool(helpers))


def tense_of(word: Word) -> str:
    """Return `past`, `present`, or nothing where the form does not tell."""
    helpers = word.all("aux", "cop")
    if word.role == "xcomp" and word.xpos == "VBG" and word.head and word.head.lemma in _ENDING:
        return tense_of(word.head) and "past"  # One who has stopped running is not running.
    finite = helpers[0] if helpers else word
    if finite.xpos not in FINITE:
        shares = word.role == "conj" or (word.role == "xcomp" and word.marker() == "to")
        return tense_of(word.head) if shares and word.head and not helpers else ""
    if finite.xpos == "MD" or (finite is word and word.lower in _UNMARKED):
        return ""
    if finite.xpos == "VBD" or (helpers and finite.lemma == "have" and word.xpos == "VBN"):
        return "past"
    # "Is written" and "has been ill" speak of both times.
    return "" if helpers and (word.xpos == "VBN" or finite.lemma == "have") else "present"
