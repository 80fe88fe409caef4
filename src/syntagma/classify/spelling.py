"""A language's profile: its common words, and a model of how its other words are spelled.

The spelling model is an n-gram model with absolute discounting, rewritten as one weight for each
n-gram, so that the log probability of a word is a plain sum.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from syntagma.classify._kernels.languages import ORDER, UNITS, UNKNOWN_COST, key

_DISCOUNT = 0.8
_SPELLED = 15_000  # The most words whose spelling is counted.


class Profile(NamedTuple):
    """Natural logarithms: a word's probability, and what an n-gram adds to an unlisted word's."""

    words: dict[str, float]
    ngrams: dict[str, float]

    @classmethod
    def of(cls, counts: Mapping[str, float], most_words: int, most_ngrams: int) -> "Profile":
        ranked = sorted(counts, key=lambda word: (-counts[word], word))
        total = sum(counts.values())
        rarest = counts[ranked[-1]]
        # The words not yet met are about as likely as the rarest ones together (Good and Turing).
        unmet = sum(count for count in counts.values() if count == rarest) / total
        kept = 1 - min(max(unmet, 0.02), 0.6)
        listed = {word: kept * counts[word] / total for word in ranked[:most_words]}
        ngrams = _weights(ranked[:_SPELLED], most_ngrams)
        ngrams[" "] = ngrams.get(" ", 0) + math.log(1 - sum(listed.values()))
        return cls({word: math.log(share) for word, share in listed.items()}, ngrams)

    def entries(self) -> dict[int, int]:
        """Return a weight of one byte for each key."""
        found = {
            key(g, False): max(-127, min(round(UNITS * w), 127)) for g, w in self.ngrams.items()
        }
        for word, weight in self.words.items():
            found[key(word, True)] = max(-127, min(round(UNITS * weight), -1))
        return found


def _weights(words: Iterable[str], most: int) -> dict[str, float]:
    padded = [f" {word} " for word in words]
    counts = Counter("".join(word[1:] for word in padded))
    total = counts.total()
    for n in range(2, ORDER + 1):
        counts.update([word[i : i + n] for word in padded for i in range(len(word) - n + 1)])
    # An n-gram is no commoner than its parts, so they are kept with it.
    ranked = sorted(counts, key=lambda gram: (-counts[gram], len(gram), gram))
    kept = sorted(ranked[:most], key=len)
    shares = {g: (counts[g] - _DISCOUNT) / (counts[g[:-1]] if g[:-1] else total) for g in kept}
    left: defaultdict[str, float] = defaultdict(lambda: 1.0)
    for gram, share in shares.items():
        left[gram[:-1]] -= share
    probabilities: dict[str, float] = {}
    weights = {}
    for gram in kept:
        lower = left[gram[:-1]] * probabilities[gram[1:]] if gram[1:] else math.exp(-UNKNOWN_COST)
        probabilities[gram] = shares[gram] + lower
        weights[gram] = math.log(probabilities[gram] / lower * left[gram])
    return weights
