"""Distributions that are written down, and not estimated from counts."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from syntagma.core._kernels.tally import Shares
from syntagma.core.errors import ArgumentError
from syntagma.probability.estimates import ProbDist


class DictionaryProbDist(Shares, ProbDist):
    """The probability of each sample, or with `log` its logarithm to base 2.

    >>> DictionaryProbDist({"hot": 3, "cold": 1}, normalize=True).prob("hot")
    0.75
    """

    def __init__(
        self, prob_dict: Mapping[Any, float], log: bool = False, normalize: bool = False
    ) -> None:
        # Scaling the logarithms first keeps very small probabilities from all becoming 0.
        shift = max(prob_dict.values(), default=0) if log and normalize else 0
        given = {x: math.exp2(p - shift) if log else p for x, p in prob_dict.items()}
        total = math.fsum(given.values()) if normalize else 1
        if not total > 0 or not all(0 <= p <= total for p in given.values()):
            raise ArgumentError(
                "probabilities are from 0 to 1", fix="Pass normalize=True for counts"
            )
        self._given = given
        self._share(given, total)

    def samples(self) -> list[Any]:
        return list(self._given)

    def max(self) -> Any:
        return max(self._given, key=self.prob)

    def discount(self) -> float:
        return 0.0

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {len(self._given)} samples>"


class UniformProbDist(DictionaryProbDist):
    """The same probability for each of the samples."""

    def __init__(self, samples: Iterable[Any]) -> None:
        self._given = dict.fromkeys(samples, 1.0)
        if not self._given:
            raise ArgumentError("there are no samples")
        self._share(self._given, len(self._given))


class DictionaryConditionalProbDist(dict[Any, ProbDist]):
    """A given distribution for each condition."""

    def conditions(self) -> list[Any]:
        return list(self)
