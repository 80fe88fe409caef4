"""Probability distributions. Each takes its counts as they are when it is made."""

import math
import random
import statistics
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from syntagma.core._kernels.tally import Shares, positive
from syntagma.core.errors import ArgumentError
from syntagma.probability.counts import FreqDist


class ProbDist(ABC):
    """`bins` is the number of samples that could occur, seen or not."""

    def __init__(self, freqdist: Mapping[Any, int], bins: int | None = None) -> None:
        self._counts = positive(freqdist)
        self._total = sum(self._counts.values())
        self._bins = len(self._counts) if bins is None else bins
        if self._bins < len(self._counts):
            raise ArgumentError(f"bins is {bins}, but {len(self._counts)} samples were seen")

    @abstractmethod
    def prob(self, sample: Any) -> float: ...

    def logprob(self, sample: Any) -> float:
        """Return the logarithm to base 2."""
        probability = self.prob(sample)
        return math.log2(probability) if probability else -math.inf

    @cached_property
    def _freqdist(self) -> FreqDist:
        return FreqDist(self._counts)

    def freqdist(self) -> FreqDist:
        return self._freqdist

    def samples(self) -> list[Any]:
        return list(self._counts)

    def max(self) -> Any:
        return self.freqdist().max()

    def discount(self) -> float:
        """Return the probability that is kept for all the unseen samples together."""
        return self.prob(object()) * (self._bins - len(self._counts))

    def generate(self, *, seed: int | None = None) -> Any:
        """Draw one of the seen samples. With no `seed`, `random.seed` governs the draw."""
        samples = self.samples()
        if not samples:
            raise ArgumentError("nothing has been counted, so nothing can be drawn")
        choices = random.choices if seed is None else random.Random(seed).choices
        return choices(samples, [*map(self.prob, samples)])[0]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} based on {self._total} samples>"


def entropy(pdist: ProbDist) -> float:
    """Return the entropy in bits, over the samples that were seen."""
    return -sum(p * math.log2(p) for p in map(pdist.prob, pdist.samples()) if p)


class MLEProbDist(Shares, ProbDist):
    """Relative frequencies."""

    def __init__(self, freqdist: Mapping[Any, int], bins: int | None = None) -> None:
        super().__init__(freqdist, bins)
        self._share(self._counts, self._total)


class LidstoneProbDist(Shares, ProbDist):
    """Adds `gamma` to the count of every bin.

    >>> LidstoneProbDist(FreqDist("aab"), 0.5, bins=4).prob("z")
    0.1
    """

    def __init__(self, freqdist: Mapping[Any, int], gamma: float, bins: int | None = None) -> None:
        super().__init__(freqdist, bins)
        if gamma < 0 or not self._bins:
            raise ArgumentError(
                "gamma cannot be negative, and there must be a bin", fix="Pass bins"
            )
        self._share(self._counts, self._total + self._bins * gamma, gamma)


class LaplaceProbDist(LidstoneProbDist):
    """Adds one."""

    def __init__(self, freqdist: Mapping[Any, int], bins: int | None = None) -> None:
        super().__init__(freqdist, 1, bins)


class ELEProbDist(LidstoneProbDist):
    """Adds a half."""

    def __init__(self, freqdist: Mapping[Any, int], bins: int | None = None) -> None:
        super().__init__(freqdist, 0.5, bins)


class WittenBellProbDist(Shares, ProbDist):
    """Keeps for the unseen bins as much as the first occurrences of the seen ones had."""

    def __init__(self, freqdist: Mapping[Any, int], bins: int | None = None) -> None:
        super().__init__(freqdist, bins)
        kinds, unseen = len(self._counts), self._bins - len(self._counts)
        rest = (kinds or 1) / unseen if unseen else 0
        self._share(self._counts, self._total + kinds * bool(unseen), 0, rest)


class SimpleGoodTuringProbDist(ProbDist):
    """Gale and Sampson's (1995) method. By default there is one unseen bin.

    Where every sample occurs once, Turing's estimate would leave them nothing, so the unseen get
    the share of one more outcome.
    """

    def __init__(self, freqdist: Mapping[Any, int], bins: int | None = None) -> None:
        super().__init__(freqdist, len(freqdist) + 1 if bins is None else bins)
        spectrum = dict(sorted(FreqDist(self._counts.values()).items()))
        once = spectrum.get(1, 0)
        unseen = once / self._total if once < self._total else 1 / (self._total + 1)
        self._unseen = unseen if self._bins > len(self._counts) else 0
        adjusted = _adjusted_counts(spectrum)
        mass = sum(adjusted[r] * spectrum[r] for r in spectrum)
        self._by_count = {r: (1 - self._unseen) * adjusted[r] / mass for r in spectrum}

    def prob(self, sample: Any) -> float:
        if times := self._counts.get(sample, 0):
            return self._by_count[times]
        return self._unseen / (self._bins - len(self._counts) or 1)


def _adjusted_counts(spectrum: dict[int, int]) -> dict[int, float]:
    """Use Turing's estimates while they differ significantly from those of a fitted power law."""
    counts = list(spectrum)
    if len(counts) < 2:
        return {r: r for r in counts}
    gaps = zip([0, *counts], counts, [*counts[1:], 2 * counts[-1] - counts[-2]], strict=False)
    densities = [math.log(2 * spectrum[r] / (after - before)) for before, r, after in gaps]
    slope = statistics.linear_regression([*map(math.log, counts)], densities).slope
    adjusted, is_smooth = {}, False
    for r, here in spectrum.items():
        following = spectrum.get(r + 1, 0)
        smooth, turing = (r + 1) * ((r + 1) / r) ** slope, (r + 1) * following / here
        deviation = (r + 1) / here * math.sqrt(following * (1 + following / here))
        is_smooth = is_smooth or not following or abs(smooth - turing) <= 1.96 * deviation
        adjusted[r] = smooth if is_smooth else turing
    return adjusted


class ConditionalProbDist(dict[Any, ProbDist]):
    """A distribution for each condition, made by `probdist_factory(counts, *arguments)`."""

    def __init__(
        self,
        cfdist: Mapping[Any, FreqDist],
        probdist_factory: Callable[..., ProbDist],
        *arguments: Any,
        **options: Any,
    ) -> None:
        self._recipe = probdist_factory, arguments, options
        super().__init__({condition: self._make(counts) for condition, counts in cfdist.items()})

    def _make(self, counts: FreqDist) -> ProbDist:
        factory, arguments, options = self._recipe
        return factory(counts, *arguments, **options)

    def __missing__(self, condition: Any) -> ProbDist:
        return self._make(FreqDist())

    def conditions(self) -> list[Any]:
        return list(self)

    def __repr__(self) -> str:
        return f"<ConditionalProbDist with {len(self)} conditions>"
