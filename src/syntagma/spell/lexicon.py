"""The words that a speller knows, and the search for those that a typed word may stand for."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.lm import LanguageModel
from syntagma.spell._kernels.search import Trie
from syntagma.spell.channel import INITIAL, NAT, Edits, for_alphabet, plain_cost
from syntagma.spell.tokens import folded, without_clitic

LONGEST = 48
# Rare words are misspelt more often than common ones. So the edits, which were counted among
# misspellings, weigh more than the word's probability: a nat of it is this many of their units.
UNIT = 0.7 * NAT
_WIDTH, _HASTE = 48, 3
_AFFIXES = 40
_STEM = 4
_PRODUCTIVE = 10.0  # The forms of a commoner word are all known, so it is no likelier a stem.
_SHAPES = 30_000  # N-grams of letters.
_LARGE = 2000
_OWN = 13 * NAT  # The most that a word costs once a user has added it.


class Candidate(NamedTuple):
    """What may have been meant: a word, or two. Costs are negative natural logarithms."""

    word: int  # -1 for an unknown word, left as it is.
    second: int  # -1 unless a space was left out.
    channel: float
    prior: float


class Lexicon:
    """`words` are in the order of their folded forms, and `costs` in eighths of a nat.

    `shapes` is a model of their letters, which tells how much a string looks like a word.
    """

    def __init__(
        self, words: str, costs: NDArray[np.uint8], shapes: LanguageModel, facts: dict[str, Any]
    ) -> None:
        self.text, self.costs, self.shapes, self.facts = words, costs, shapes, facts
        self.words = words.split("\n")[:-1]
        self.edits: Edits = facts["edits"]
        self.letters = frozenset(facts["usual letters"])
        self._affixes = [{str(a): float(c) for a, c in side.items()} for side in facts["affixes"]]
        self.trie = self.trie_of(words.lower(), np.rint(costs * (UNIT / NAT)).astype(np.uint8))
        self.find = self.trie.find

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.text, self.costs, self.shapes, self.facts)

    @classmethod
    def of(cls, counts: Mapping[str, float], edits: Edits) -> Self:
        """`counts` has each word once, as it is usually written."""
        words = sorted(counts, key=str.lower)
        weights = np.array([counts[word] for word in words], float)
        costs = np.minimum(np.rint(-NAT * np.log(weights / weights.sum())), 255).astype(np.uint8)
        keys = [word.lower() for word in words]
        letters = Counter("".join(keys))
        facts = {
            "alphabet": "\n" + "".join(letter for letter, _ in letters.most_common()),
            "usual letters": "'" + "".join(_usual(letters)),
            "affixes": _affixes(keys),
            "edits": edits,
        }
        shapes = LanguageModel.train(keys, order=5, unit="character")
        if sum(shapes.sizes) > _SHAPES + len(letters):
            shapes = shapes.pruned(size=_SHAPES + len(letters))
        return cls("\n".join([*words, ""]), costs, shapes, facts)

    def with_words(self, added: Mapping[str, str]) -> "Lexicon":
        """`added` has each word by its folded form."""
        words, costs, new = np.array(self.words, object), self.costs.copy(), []
        for key, word in sorted(added.items()):
            if (number := self.find(key)) < 0:
                new.append(word)
            elif costs[number] >= _OWN:
                words[number], costs[number] = word, _OWN
        places = [bisect(self.words, word.lower(), key=str.lower) for word in new]
        text = "\n".join([*np.insert(words, places, np.array(new, object)).tolist(), ""])
        alphabet = "".join(dict.fromkeys(self.facts["alphabet"] + "".join(added)))
        facts = self.facts | {"alphabet": alphabet}
        return Lexicon(text, np.insert(costs, places, _OWN), self.shapes, facts)

    def trie_of(self, words: str, costs: NDArray[np.uint8]) -> Trie:
        alphabet = "".join(dict.fromkeys(self.facts["alphabet"] + "".join(self.edits)))
        edits = for_alphabet(self.edits, alphabet[1:])
        return Trie(words, costs, alphabet, edits, plain_cost(self.edits, alphabet), INITIAL)

    def number(self, word: str) -> int:
        """Return the number of a word, or of what comes before its 's or 'll, or -1."""
        key = folded(word)
        number: int = self.find(key)
        return self.find(folded(without_clitic(word))) if number < 0 and "'" in key else number

    def is_foreign(self, key: str) -> bool:
        """A small lexicon may lack some letters of its own language, and a large one does not."""
        strange = sum(letter not in self.letters for letter in key)
        is_large = len(self.words) > _LARGE
        return 2 * strange > len(key) or (strange > 0 and is_large and not key.isascii())

    def cost(self, number: int) -> float:
        return self.costs.item(number) / NAT

    def sources(
        self, key: str, count: int, margin: float, limit: float, most: float = 99
    ) -> list[Candidate]:
        """Return the likeliest words, out of context, within `margin` of the best and `limit`.

        Their edits cost at `most` so much.
        """
        found = self.trie.search(
            key, count, int(margin * UNIT), int(limit * UNIT), _WIDTH, _HASTE, int(most * UNIT)
        )
        return [Candidate(word, -1, edits / UNIT, self.cost(word)) for _, word, edits in found]

    def novelty(self, key: str) -> float:
        """Return the cost of a new word's letters."""
        return -math.log(2) * self.shapes.logprob(key)

    def derivation(self, key: str) -> float:
        """Return the cost of an unknown word as a known one with an affix, or infinity."""
        best = math.inf
        prefixes, suffixes = self._affixes
        for size in range(1, min(len(key) - _STEM, 6) + 1):
            for cost, stem in [
                (prefixes.get(key[:size]), key[size:]),
                (suffixes.get(key[-size:]), key[:-size]),
            ]:
                if cost is not None and (number := self.find(stem)) >= 0:
                    best = min(best, cost + max(self.cost(number), _PRODUCTIVE))
        return best


def _usual(letters: Counter[str]) -> list[str]:
    """Leave out the letters that only a few borrowed words have."""
    least = letters.total() / max(2000, 40 * len(letters))
    return [letter for letter, count in letters.items() if count >= least]


def _affixes(words: list[str]) -> list[dict[str, float]]:
    """Return the commonest prefixes and suffixes that make words of words, with their costs."""
    known = set(words)
    before: Counter[str] = Counter()
    after: Counter[str] = Counter()
    for word in words:
        for size in range(1, min(len(word) - _STEM, 6) + 1):
            if size > 1 and word[size:] in known:
                before[word[:size]] += 1
            if word[:-size] in known and (size > 1 or word[-1] not in "aeiouy"):
                after[word[-size:]] += 1
    return [
        {
            affix: round(math.log(len(words) / count), 1)
            for affix, count in side.most_common(_AFFIXES)
            if count >= max(5, len(words) / 1500)
        }
        for side in (before, after)
    ]
