"""Readings for words that the lexicon lacks."""

import re

from syntagma.morphology.casing import is_latin, recase
from syntagma.morphology.compounds import split_head
from syntagma.morphology.lexicon import PREFIXES, Lexicon, Reading
from syntagma.morphology.spelling import repair
from syntagma.morphology.tags import SUFFIXES, word_class

_POS = {"N": "n", "PROPN": "n", "V": "v", "ADJ": "a", "ADV": "a"}
# What a word with no tag is taken for. A prefix may stand before any irregular verb: outswam.
_CLASS = re.compile(
    r"(?P<ADJ>.*(?<!if)ie(?:r|st))"
    r"|(?P<N>.*(?:(?<!i[sz]e)(?<!ifie)s|men|children|people|[ml]ice|geese|teeth|feet))"
    rf"|(?P<V>.*(?:s|ed|ing|['’]d)|(?:{'|'.join(sorted(PREFIXES))}).*)"
)
_ACRONYM = re.compile(r"[A-Z][A-Z0-9&.]+(?=(?:['’]?s|(?<=[SXZ])es|['’]?ed|['’]d|['’]?ing)$)")
_STEM = re.compile(r"(?=...).*[aeiouyà-ÿ]")  # Three letters, one of them a vowel.


def guess_reading(lexicon: Lexicon, word: str, wanted: str | None = None) -> list[Reading]:
    """Return the readings of a word as an inflected form of one lemma, or none.

    `wanted` is a word class. With none, the ending decides, a capital marks a name, and a
    hyphenated participle such as "state-owned" is an adjective.
    """
    if wanted is None:
        is_name = word[:1].isupper() and not _ACRONYM.match(word)
        front, hyphen, _ = word.partition("-")
        is_adjective = hyphen and front not in PREFIXES and not word.endswith(("s", "men"))
        likely = None if is_name or is_adjective else _CLASS.fullmatch(word)
        return guess_reading(lexicon, word, likely.lastgroup) if likely else []
    before, head, after = split_head(word, wanted)
    if acronym := _ACRONYM.match(head):
        found = _by_suffix(acronym[0], head.replace("’", "'").replace("'d", "ed"), wanted)
    elif is_latin(head):
        guesses = _guess(lexicon, head.lower(), wanted)
        found = [Reading(weight, recase(lemma, head), tag) for weight, lemma, tag in guesses]
    else:
        return []
    return [Reading(weight, before + lemma + after, tag) for weight, lemma, tag in found]


def _guess(lexicon: Lexicon, word: str, wanted: str) -> list[Reading]:
    pos = _POS[wanted]
    if known := _of_class(lexicon, word, wanted):  # The head of a compound.
        return [each for each in known if each.lemma == known[0].lemma != word]
    candidates = lexicon.spelling.candidates(word, pos, _STEM.match)
    for stem in candidates:  # A word of another class, as in "architected".
        if len(stem) > 3 and lexicon.is_common(stem):
            return _by_suffix(stem, word, wanted)
    for front, tail in lexicon.tails(word):
        known = [each for each in _of_class(lexicon, tail, wanted) if len(each.lemma) > 2]
        lemma = known[0].lemma if known else ""
        # Hurtled is not hurt and led.
        plain = len(tail) > 4 and tail.startswith(lemma[:3])
        if known and (front in PREFIXES or (lexicon.is_common(lemma) and (plain or pos == "n"))):
            own = (each for each in known if each.lemma == lemma != tail)
            return [each._replace(lemma=front + lemma) for each in own]
    if not candidates or lexicon.spelling.repairs[pos].guess(word) == repair(word, word):
        return []
    return _by_suffix(candidates[0], word, wanted)


def _of_class(lexicon: Lexicon, word: str, wanted: str) -> list[Reading]:
    return [each for each in lexicon.exact_readings(word) if word_class(each.tag) == wanted]


def _by_suffix(lemma: str, word: str, wanted: str) -> list[Reading]:
    written = "s" if word.endswith("men") else word
    return [
        Reading(0, lemma, tag)
        for tag, suffix in SUFFIXES.items()
        if word_class(tag) == wanted and written.endswith(suffix)
    ]
