"""Kneser and Ney's (1995) estimate of the last word of a trigram."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.probability.counts import FreqDist
from syntagma.probability.estimates import ProbDist
from syntagma.util import Index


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
        self._totals: dict[tuple[Any, ...], int] = {}
        for trigram, times in self._counts.items():
            context = _checked(trigram)[:2]
            self._totals[context] = self._totals.get(context, 0) + times
        self.set_discount(discount)

    @cached_property
    def _lower(self) -> "_Continuations":
        return _Continuations(self._counts)

    def discount(self) -> float:
        """Return what each seen trigram gives up."""
        return self._discount

    def set_discount(self, discount: float) -> None:
        if not 0 <= discount <= 1:
            raise ArgumentError(f"the discount is {discount}, but must be from 0 to 1")
        self._discount = discount
        self._weights: dict[tuple[Any, ...], float] = {}

    def prob(self, sample: Any) -> float:
        if type(sample) is tuple and (times := self._counts.get(sample)):
            return (times - self._discount) / self._totals[sample[:2]]  # type: ignore[no-any-return]
        if (trigram := _checked(sample)) in self._counts:
            return self.prob(trigram)
        after = self._lower.after(trigram[1], trigram[2], self._discount)
        return after * self._weight(trigram[:2]) if trigram[:2] in self._totals else after

    def _weight(self, context: tuple[Any, ...]) -> float:
        """Return the weight of the unseen words that makes a context's sum 1."""
        if context not in self._weights:
            seen = self._lower.followers[context]
            left = 1 - sum(self._lower.after(context[1], word, self._discount) for word in seen)
            freed = self._discount * len(seen) / self._totals[context]
            self._weights[context] = freed / left if left > 1e-12 else 0
        return self._weights[context]


class _Continuations:
    """The numbers of contexts that words have, which only unseen trigrams need."""

    def __init__(self, trigrams: Collection[Any]) -> None:
        self.followers = Index((trigram[:2], trigram[2]) for trigram in trigrams)
        self._pairs = FreqDist(trigram[1:] for trigram in trigrams)
        self._middles = FreqDist(trigram[1] for trigram in trigrams)
        self._firsts = FreqDist(first for first, _ in self._pairs.keys())  # noqa: SIM118
        self._lasts = FreqDist(last for _, last in self._pairs.keys())  # noqa: SIM118

    def after(self, second: Any, word: Any, discount: float) -> float:
        alone = float(self._lasts.freq(word))
        if second not in self._middles:
            return alone
        kept = max(self._pairs[second, word] - discount, 0)
        return float((kept + discount * self._firsts[second] * alone) / self._middles[second])


def _checked(trigram: Any) -> tuple[Any, ...]:
    if not isinstance(trigram, (tuple, list)) or len(trigram) != 3:
        raise ArgumentTypeError(f"expected three words, but got {trigram!r}", fix="Count trigrams")
    return tuple(trigram)
