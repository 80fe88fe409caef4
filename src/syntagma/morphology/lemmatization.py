"""The lemma of a word out of context, with or without its part of speech."""

import math
import re
from functools import lru_cache

from syntagma.core.errors import ArgumentError
from syntagma.morphology.guessing import guess_reading
from syntagma.morphology.lexicon import Lexicon, Reading
from syntagma.morphology.tags import BASES, CLASSES, OF_PENN, OF_UPOS, OF_WORDNET, word_class

_PLURAL_BIAS = 10  # With no tag, "leaves" is of leaf, as it is in NLTK.
_OWN_LEMMAS = frozenset("more most less least people data".split())  # As in Universal Dependencies.
_RELATED = {
    "N": [["N"], ["PROPN"]],
    "V": [["V", "MOD"]],
    "AUX": [["V", "MOD"]],
    "PRON": [["PRON", "DET"]],
    "PART": [["PART", "ADV"]],
}
_TAGS = {
    **{kind: kind for kind in CLASSES},
    **OF_UPOS,
    **{pos.upper(): kind for pos, kind in OF_WORDNET.items()},
    **OF_PENN,
    "J": "ADJ",  # The first letter of a Penn tag.
    "PRT": "PART",
    "AUX": "AUX",
    **dict.fromkeys("X SYM PUNCT FW LS ADD AFX GW HYPH NFP XX".split(), "OTHER"),
}
# Bare V, ADJ and ADV are any form of the class, so Penn's base forms need names of their own.
_TAGS |= {"VB": "V+", "JJ": "ADJ+", "RB": "ADV+"}
# Punctuation, -LRB-, and the first letter of any other Penn tag.
_OTHER = re.compile(r"\W+|-[A-Z]+-|[CDEFILMPTUW]")


@lru_cache(512)
def read_pos(pos: str) -> str:
    """Return the class, or the class and the features, that a Penn, UD or WordNet tag gives."""
    name = pos.strip().upper()
    if name in _TAGS:
        return _TAGS[name]
    if name in ("", "_"):
        return ""
    if _OTHER.fullmatch(name):
        return "OTHER"
    fix = "Pass a Penn tag such as VBD, a UD tag such as VERB, one of n, v, a and r, or none"
    raise ArgumentError(f"{pos!r} is not a part of speech", fix=fix)


def lemma_of(lexicon: Lexicon, word: str, tag: str) -> str:
    """Return a word's lemma, given what `read_pos` made of its tag or the empty string."""
    readings = lexicon.readings(word)
    if not readings and word.islower():  # A name in text that was put in lower case.
        names = lexicon.exact_readings(word.capitalize())
        readings = [Reading(weight, lemma.lower(), own) for weight, lemma, own in names]
    if not tag:
        found = readings or guess_reading(lexicon, word)
        return _likeliest(word, found) if found else word
    kind = word_class(tag)
    if kind == "PROPN":
        return _of_name(lexicon, word, tag, readings)
    for kinds in _RELATED.get(kind, [[kind]]):
        if fitting := [each for each in readings if word_class(each.tag) in kinds]:
            if kind == "PRON":
                return _of_pronoun(word, tag, fitting)
            return _likeliest(word, [each for each in fitting if _agrees(each.tag, tag)] or fitting)
    if kind in BASES and _may_be_inflected(word, tag, readings):
        for _, lemma, _ in guess_reading(lexicon, word if kind == "N" else _lowered(word), kind):
            # A tagger seldom takes a noun or an adjective for a verb form that it is not.
            if not readings or tag.startswith("V+") or (len(lemma) > 3 and lexicon.readings(lemma)):
                return lemma
    return word.lower() if readings and readings[0].lemma.islower() and kind != "OTHER" else word


def _of_pronoun(word: str, tag: str, readings: list[Reading]) -> str:
    """An object has its subject as lemma. A possessive or a reflexive is its own."""
    fitting = [each for each in readings if each.tag.endswith("POSS") == tag.endswith("POSS")]
    best = (fitting or readings)[0]
    return word.lower() if best.tag.endswith(("POSS", "INDEP", "REFL")) else best.lemma


def _agrees(own: str, asked: str) -> bool:
    own = own.removesuffix("+SHORT")
    if asked == "V+PRES":
        return own in ("V", "V+PRES", "V+1SG")
    return own == asked.removesuffix("+") and "+" in asked


def _likeliest(word: str, readings: list[Reading]) -> str:
    """Return the lemma whose readings weigh most. A pronoun and a modal's past are their own."""
    if (lower := word.lower()) in _OWN_LEMMAS:
        return lower
    shares: dict[str, float] = {}
    bias = _PLURAL_BIAS
    for weight, lemma, tag in readings:
        share = math.exp(-weight)
        if tag == "N+PL" and lemma != word:
            share, bias = share * bias, 1
        elif tag == "MOD+PAST" or (tag.startswith("PRON+") and tag != "PRON+NOM"):
            lemma = lower
        shares[lemma] = shares.get(lemma, 0) + share
    return lemma if len(shares) == 1 else max(shares, key=shares.__getitem__)


def _may_be_inflected(word: str, tag: str, readings: list[Reading]) -> bool:
    """Return whether to guess at a word that has no reading in the class of its tag."""
    if tag in ("N+SG", "V+", "V+PRES", "ADJ+", "ADV+"):
        return False
    if any(word_class(each.tag) not in ("N", "V", "ADJ") for each in readings):
        return False
    if tag in ("ADJ", "ADV"):
        return not readings and word.endswith(("ier", "est"))
    return tag != "N" or not (word.istitle() or word.isupper())


def _lowered(word: str) -> str:
    return word.lower() if word.istitle() or word.isupper() else word


def _of_name(lexicon: Lexicon, word: str, tag: str, readings: list[Reading]) -> str:
    names = [each for each in readings if word_class(each.tag) == "PROPN"]
    if tag == "PROPN+PL":
        plurals = [each for each in names if each.tag == tag] or guess_reading(lexicon, word, "N")
        return plurals[0].lemma if plurals else word
    plural = tag == "PROPN" and names and readings[0].tag == "PROPN+PL"
    return readings[0].lemma if plural else word
