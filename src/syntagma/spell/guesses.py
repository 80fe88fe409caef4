"""The candidates for one word, before its context is known."""

import enum
import math
import re
from typing import NamedTuple

from syntagma.spell.lexicon import LONGEST, Candidate, Lexicon

# All are costs, in nats. An unknown word is kept unless a candidate costs less than it does.
_UNKNOWN = 9.0  # That a word is correct but unknown.
_ABBREVIATED = 5.5  # That it is an abbreviation, if it has no vowel.
_LETTER = 2.6  # The most for each of its letters.
_NAME_LETTER = 2.1  # The same in a name, which need not look like a word.
_DERIVED = 3.0  # That an affix is added to a known word.
_COMPOUND = 1.0  # That two words make one.
_NEW = 18.0  # The least that a compound costs. A likelier one would be known.
_SPACE = 4.5  # That a space is left out.
_SHORT = 7.5  # A rarer word of one or two letters is not run into another.
_GRAMMAR = 6.0  # A commoner word is no part of a compound,
_RARE = 14.0  # and nor is a rarer one.
_EDITS = 12.5  # In a text, the edits to a word cost at most this, and a nat for each letter.
_CANDIDATES = 8
_LONG, _UNHEARD = 7, 17.5  # Any shorter string is near some word as rare as this.
_MARGIN = 5.0  # How far behind the best a candidate may be, for its context to bring it back.
_ABBREVIATION = re.compile("[b-df-hj-np-tv-xz]+")


class Doubt(enum.Enum):
    """What else an unknown word may be, and so by how much a correction must win."""

    ALONE = -5.0  # It is the whole text, so someone has asked about it.
    NONE = 0.0
    COMPOUND = 3.0
    NAME = 5.0


class Guess(NamedTuple):
    own: float  # The cost of the word as it stands.
    candidates: list[Candidate]  # The best first.

    @property
    def least(self) -> float:
        return min(self.own, total(self.candidates[0])) if self.candidates else self.own

    @property
    def is_wrong(self) -> bool:
        return self.least < self.own


def total(candidate: Candidate) -> float:
    return candidate.channel + candidate.prior


def run_together(lexicon: Lexicon, key: str) -> tuple[list[Candidate], float]:
    """Return the pairs of words that `key` may be, and its cost as a compound."""
    pairs, compound = [], math.inf
    for _, first, second in lexicon.trie.halves(key):
        costs = lexicon.cost(first), lexicon.cost(second)
        sizes = len(lexicon.words[first]), len(lexicon.words[second])
        if max(costs) < _RARE and "'" not in key[sizes[0] - 1 : sizes[0] + 1]:
            if min(costs) > _GRAMMAR and min(sizes) > 2:
                compound = min(compound, max(sum(costs) + _COMPOUND, _NEW))
            if all(size > 2 or cost < _SHORT for size, cost in zip(sizes, costs, strict=True)):
                pairs.append(Candidate(first, second, _SPACE, sum(costs)))
    return pairs, compound


def _is_heard_of(candidate: Candidate, lexicon: Lexicon) -> bool:
    most = _UNHEARD if lexicon.words[candidate.word].islower() else _RARE
    return candidate.second >= 0 or candidate.prior < most


def guess(lexicon: Lexicon, key: str, doubt: Doubt) -> Guess:
    """Weigh an unknown word. One that is too short, too long or in other letters has no guesses."""
    if not 1 < len(key) <= LONGEST or lexicon.is_foreign(key):
        return Guess(math.inf, [])
    pairs, compound = run_together(lexicon, key)
    if _ABBREVIATION.fullmatch(key):
        own = _ABBREVIATED + _LETTER * len(key)
    else:
        own = _UNKNOWN + min(lexicon.novelty(key), _LETTER * (len(key) + 1))
    own = min(own, lexicon.derivation(key) + _DERIVED, compound) - doubt.value
    if doubt is Doubt.NAME:
        own = min(own, (own + _NAME_LETTER * (len(key) + 1)) / 2)
    margin, most = (_MARGIN / 2, own) if doubt is Doubt.ALONE else (_MARGIN, _EDITS + len(key))
    candidates = lexicon.sources(key, _CANDIDATES, margin, own + 2, most) + pairs
    if doubt is Doubt.NAME:  # Names have many spellings, so one never replaces another.
        common = (each for each in candidates if each.second < 0 and each.prior < _RARE)
        candidates = [each for each in common if lexicon.words[each.word].islower()]
    elif doubt is not Doubt.ALONE and len(key) < _LONG:
        candidates = [each for each in candidates if _is_heard_of(each, lexicon)]
    return Guess(own, sorted(candidates, key=total))
