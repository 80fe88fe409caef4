"""Words as sequences of morphemes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from syntagma.core.checks import check_text
from syntagma.morphology.casing import is_latin, recase
from syntagma.morphology.guessing import guess_reading
from syntagma.morphology.lexicon import PREFIXES, Lexicon, english
from syntagma.morphology.spelling import LONGEST_WORD
from syntagma.morphology.tags import SUFFIXES, word_class

Morphemes = list[tuple[str, int]]  # Each with the place where it starts in the written word.

_PIECES = re.compile(r"([-‐_\s]+|(?<=\w)(?i:['’](?:s|re|ve|ll|d|m)|n['’]t)\b)")
# For each suffix, the classes that it attaches to and the classes that it makes.
_DERIVATIONS = {
    suffix: (bases.split(), results.split())
    for suffixes, bases, results in [
        ("ness ity", "ADJ", "N"),
        ("ly", "ADJ N", "ADV ADJ"),
        ("er or ment ation ion ance ence ee age", "V", "N"),
        ("ing", "V", "ADJ N"),
        ("ed", "V N", "ADJ"),
        ("able ive", "V", "ADJ N"),
        ("ful less", "N V", "ADJ N"),
        ("al", "N V ADJ", "ADJ N"),
        ("y ous ic like ish", "N ADJ", "ADJ"),
        ("ship hood dom ism ist ery arian", "N ADJ", "N ADJ"),
        ("ize ise en", "N ADJ", "V"),
    ]
    for suffix in suffixes.split()
}
_NEGATIVES = ("in", "im", "il", "ir")  # These go on adjectives and nouns.
_PREFIXES = sorted([*PREFIXES, *_NEGATIVES, "en"], key=lambda prefix: (-len(prefix), prefix))
_SHORTEST_BASE = 3
_LONG = 11  # A known word must be longer than this to be built on one that is not known.
_MOST_AFFIXES = 8
_NEW_STEMS = 2  # How many layers of a new word may be new too: un-google-able.


class Split(NamedTuple):
    """A word as a base with one affix."""

    prefix: str
    base: str
    suffix: str
    word_class: str  # Of the base.

    def __str__(self) -> str:
        return "+".join(filter(None, self[:3]))


def segment(word: str, *, surface: bool = False) -> list[str]:
    """Return a word's morphemes by its likeliest reading, as they are spelled on their own.

    With `surface`, return the slices of the word instead. An irregular form is not divided from
    its stem, and neither are the stems of a compound that is written as one word.

    >>> segment("unhappiness"), segment("foxes"), segment("corner")
    (['un', 'happy', 'ness'], ['fox', 's'], ['corner'])
    >>> segment("unhappiness", surface=True), segment("foxes", surface=True)
    (['un', 'happi', 'ness'], ['fox', 'es'])
    """
    lexicon, found = english(), []
    for piece in _PIECES.split(check_text(word)):
        if is_latin(piece) and len(piece) == len(piece.lower()) <= LONGEST_WORD:
            morphemes = _morphemes(lexicon, piece)
            stops = [start for _, start in morphemes[1:]]
            for (morpheme, start), stop in zip(morphemes, [*stops, None], strict=True):
                written = piece[start:stop]
                found.append(written if surface else recase(morpheme, written or morpheme))
        elif surface or piece.strip("-‐_"):
            found.append(piece)
    return [each for each in found if each.strip()]


def _morphemes(lexicon: Lexicon, word: str) -> Morphemes:
    lower = word.lower()
    readings = lexicon.readings(word) or guess_reading(lexicon, word)
    if not readings:  # With a capital it is a name, unless it is plainly built as words are.
        derived = _derived(lexicon, lower)
        return [(lower, 0)] if word.istitle() and len(derived) < 3 else derived
    _, lemma, tag = readings[0]
    lemma, suffix = lemma.lower(), SUFFIXES.get(tag)
    derived = _derived(lexicon, lemma, word_class(tag))
    if lemma == lower:
        return derived
    spellings = lexicon.spelling.splits(lower)
    regular = any(
        stem == lemma and mark != "UMLAUT" and written in (suffix, "es")
        for stem, mark, written in spellings
    )
    if suffix and (regular or lemma + suffix == lower):
        inserted = suffix == "s" and lower.endswith("es") and not lemma.endswith("e")
        return [*derived, (suffix, len(lower) - len(suffix) - inserted)]
    start = derived[-1][1]  # An irregular form keeps its prefixes: re-wrote.
    if lower[:-1].startswith(lemma[:start]):
        return [*derived[:-1], (lower[start:], start)]
    return [(lower, 0)]


def splits(lexicon: Lexicon, word: str, kind: str | None) -> Iterator[Split]:
    """Yield each way in which a word of a class, or of any, could be a base with one affix."""
    by_suffix = [
        Split("", stem, suffix, base)
        for stem, _, suffix in lexicon.spelling.splits(word)
        if suffix in _DERIVATIONS and len(stem) >= _SHORTEST_BASE
        for base in _DERIVATIONS[suffix][0]
        if kind is None or kind in _DERIVATIONS[suffix][1]
    ]
    # The shortest suffix is the outermost. A singer is of sing, the commoner, and not of singe.
    yield from sorted(by_suffix, key=lambda each: (len(each.suffix), lexicon.weight(each.base)))
    for prefix in _PREFIXES:
        base = word.removeprefix(prefix)
        if base != word and (len(base) >= _SHORTEST_BASE or base in ("do", "go")):
            for own in [kind] if kind else ["ADJ", "V", "N"]:
                if own != "V" or prefix not in _NEGATIVES:
                    yield Split(prefix, base, "", own)


def has_base(lexicon: Lexicon, split: Split) -> bool:
    """Return whether the base is known. A participle serves as an adjective: un-broken."""
    if lexicon.has(split.base, split.word_class):
        return True
    tags = {each.tag for each in lexicon.exact_readings(split.base)}
    return split.word_class == "ADJ" and bool(tags & {"V+PASTPART", "V+PRESPART"})


def _derived(
    lexicon: Lexicon,
    word: str,
    kind: str | None = None,
    affixes: int = _MOST_AFFIXES,
    new_stems: int = _NEW_STEMS,
) -> Morphemes:
    if not affixes or kind not in (None, "N", "V", "ADJ", "ADV"):
        return [(word, 0)]
    possible = [s for s in splits(lexicon, word, kind) if str(s) not in lexicon.false_splits]
    known = next((split for split in possible if has_base(lexicon, split)), None)
    may_be_new = new_stems and not known and not lexicon.is_common(word)
    for prefix, base, suffix, own in [known] if known else possible if may_be_new else []:
        inner = _derived(lexicon, base, own, affixes - 1, new_stems - 1 if may_be_new else 0)
        if known or (len(inner) > 1 and (len(word) > _LONG or not lexicon.exact_readings(word))):
            if suffix:
                return [*inner, (suffix, len(word) - len(suffix))]
            return [(prefix, 0), *((morpheme, start + len(prefix)) for morpheme, start in inner)]
    return [(word, 0)]
