"""For each known word, the common words that it may have been typed for."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import permutations
from typing import NamedTuple, Self

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.spell.channel import NAT
from syntagma.spell.lexicon import UNIT, Candidate, Lexicon
from syntagma.spell.tokens import folded

# The cost, in nats, of typing one word of a set for another, and what any other real word adds to
# the cost of its edits. Both are set high, so that correct text stays as it is.
_CONFUSED = 4.5
_CAUTION = 5.0
_USUAL, _RARE = 8.0, 11.0
_COMMON = 5000  # Only so many words are seen often enough for their contexts to tell.
_NEAREST = 4
_AHEAD = 6  # By how many nats a word may lead its neighbour, out of context.
_FARTHEST = 10  # In nats.


class Confusions(NamedTuple):
    """The rows for word `w` are from `firsts[w]` to `firsts[w + 1]`."""

    firsts: Numbers
    meant: Numbers
    costs: Numbers

    @classmethod
    def find(
        cls, lexicon: Lexicon, sets: Iterable[Sequence[str]], accepted: Collection[str]
    ) -> Self:
        """`sets` are words that writers mix up. An `accepted` word stands for no other."""
        listed: dict[int, dict[int, float]] = defaultdict(dict)
        for words in sets:
            numbers = {lexicon.find(folded(word)) for word in words} - {-1}
            for typed, meant in permutations(sorted(numbers), 2):
                listed[typed][meant] = _CONFUSED
        common = np.sort(np.argsort(lexicon.costs, kind="stable")[:_COMMON]).tolist()
        common = [word for word in common if lexicon.words[word].islower()] or common
        keys = "".join(lexicon.words[word].lower() + "\n" for word in common)
        trie = lexicon.trie_of(keys, np.rint(lexicon.costs[common] * (UNIT / NAT)).astype(np.uint8))
        sizes, rows, most = [0], [], int(_FARTHEST * UNIT)
        for typed, word in enumerate(map(str.lower, lexicon.words)):
            sources = {}
            if word not in accepted and len(word) > 1:
                limit = int(UNIT * (lexicon.cost(typed) + _AHEAD))
                for _, near, edits in trie.search(word, _NEAREST + 1, limit, limit, 24, 0, most):
                    other = lexicon.words[common[near]]
                    if edits and not _inflects(lexicon, word, other):
                        sources[common[near]] = edits / UNIT + _CAUTION
                sources |= listed.get(typed, {})
            sizes.append(len(sources))
            # The rarer a word, the less it means that its context was not seen in training.
            rarity = max(min(lexicon.cost(typed), _RARE) - _USUAL, 0) / 2
            rows += [(meant, cost + rarity) for meant, cost in sources.items()]
        meant, costs = np.array(rows).reshape(-1, 2).T
        return cls(np.cumsum(sizes), meant.astype(np.int32), np.rint(NAT * costs).astype(np.uint8))

    def check(self, size: int) -> None:
        """Raise `ValueError` unless this fits a lexicon of `size` words."""
        fits = self.firsts.shape == (size + 1,) and np.diff(self.firsts).min() >= 0
        fits = fits and self.meant.shape == self.costs.shape == (self.firsts[-1],)
        if (
            not fits
            or self.meant.dtype != np.int32
            or ((self.meant < 0) | (self.meant >= size)).any()
        ):
            raise ValueError("the confusions do not fit the words")

    def renumbered(self, numbers: Numbers, size: int, accepted: Numbers) -> "Confusions":
        """Return these for `size` words, among which the old ones have the rising `numbers`."""
        typed = np.repeat(numbers, np.diff(self.firsts))
        kept = ~np.isin(typed, accepted)
        firsts = np.searchsorted(typed[kept], np.arange(size + 1))
        return Confusions(firsts, numbers[self.meant[kept]], self.costs[kept])

    def of(self, word: int, lexicon: Lexicon) -> list[Candidate]:
        rows = slice(self.firsts.item(word), self.firsts.item(word + 1))
        pairs = zip(self.meant[rows].tolist(), self.costs[rows].tolist(), strict=True)
        return [Candidate(meant, -1, cost / NAT, lexicon.cost(meant)) for meant, cost in pairs]


def _inflects(lexicon: Lexicon, word: str, other: str) -> bool:
    """A wrong ending is a matter of grammar, which three words of context cannot judge."""
    short, long = sorted([word, other], key=len)
    return (
        len(short) > 2
        and long.startswith(short)
        and long[len(short) :] in lexicon.facts["affixes"][1]
    )
