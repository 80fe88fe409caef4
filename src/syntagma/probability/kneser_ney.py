"""Kneser and Ney's (1995) estimate of the last word of a trigram."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.probability.counts import FreqDist
from syntagma.probability.estimates import ProbDist


class KneserNeyProbDist(ProbDist):
    """`prob((a, b, c))` is the probability of `c` after `a b`, from counts of trigrams.

    Each seen trigram gives up `discount`. The unseen words share that by the number of contexts
    in which they follow `b`, and then in which they follow anything. `lm` has other orders.

    >>> KneserNeyProbDist(FreqDist([("a", "b", "c"), ("a", "b", "d")])).prob(("a", "b", "c"))
    0.125
    """

    def __init__(
        self, freqdist: Mapping[Any, int], bins: int | None = None, discount: float = 0.75
    ) -> None:
        super().__init__(freqdist, bins)
        self._followers: defaultdict[tuple[Any, Any], list[Any]] = defaultdict(list)
        for trigram in self._counts:
            self._followers[_checked(trigram)[:2]].append(trigram[2])
        self._pairs = FreqDist(trigram[1:] for trigram in self._counts)
        self._middles = FreqDist(trigram[1] for trigram in self._counts)
        self._firsts = FreqDist(first for first, _ in self._pairs.keys())  # noqa: SIM118
        self._lasts = FreqDist(last for _, last in self._pairs.keys())  # noqa: SIM118
        self.set_discount(discount)

    def discount(self) -> float:
        """Return what each seen trigram gives up."""
        return self._discount

    def set_discount(self, discount: float) -> None:
        if not 0 <= discount <= 1:
            raise ArgumentError(f"the discount is {discount}, but must be from 0 to 1")
        self._discount = discount
        self._contexts: dict[tuple[Any, Any], tuple[int, float]] = {}

    def prob(self, sample: Any) -> float:
        first, second, word = _checked(sample)
        if (first, second) not in self._followers:
            return self._after(second, word)
        total, weight = self._context(first, second)
        if times := self._counts.get((first, second, word)):
            return (times - self._discount) / total
        return weight * self._after(second, word)

    def _after(self, second: Any, word: Any) -> float:
        alone = float(self._lasts.freq(word))
        if second not in self._middles:
            return alone
        kept = max(self._pairs[second, word] - self._discount, 0)
        return float((kept + self._discount * self._firsts[second] * alone) / self._middles[second])

    def _context(self, first: Any, second: Any) -> tuple[int, float]:
        """Return how often two words were followed, and the weight that makes their sum 1."""
        if (first, second) not in self._contexts:
            seen = self._followers[first, second]
            total = sum(self._counts[first, second, word] for word in seen)
            left = 1 - sum(self._after(second, word) for word in seen)
            weight = self._discount * len(seen) / total / left if left > 1e-12 else 0
            self._contexts[first, second] = total, weight
        return self._contexts[first, second]


def _checked(trigram: Any) -> tuple[Any, ...]:
    if not isinstance(trigram, tuple | list) or len(trigram) != 3:
        raise ArgumentTypeError(f"expected three words, but got {trigram!r}", fix="Count trigrams")
    return tuple(trigram)
