"""Trees with probabilities."""

import math
from collections.abc import Iterable
from typing import Any, Self

from syntagma.core.errors import ArgumentError
from syntagma.tree.tree import Tree


class ProbabilisticTree(Tree):
    """A tree and its probability, which is kept as a logarithm so that it cannot underflow.

    >>> print(ProbabilisticTree("S", ["a"], prob=0.25), ProbabilisticTree("S", [], logprob=-2000))
    (S a) (p=0.25) (S ) (p=8.70981e-603)
    """

    __slots__ = ("_logprob",)

    def __init__(
        self,
        node: Any,
        children: Iterable[Any] | None = None,
        *,
        prob: float | None = None,
        logprob: float = 0.0,
    ) -> None:
        super().__init__(node, children)
        self._logprob = logprob
        if prob is not None:
            self.set_prob(prob)

    @classmethod
    def _like(cls, tree: Tree, children: list[Any]) -> Self:
        return cls(tree.label(), children, logprob=getattr(tree, "_logprob", 0.0))

    def _state(self) -> dict[str, Any]:
        return {**super()._state(), "_logprob": self._logprob}

    def prob(self) -> float:
        return math.exp2(self._logprob)

    def logprob(self) -> float:
        """Return the logarithm of the probability, to base 2."""
        return self._logprob

    def set_prob(self, prob: float) -> None:
        if not prob >= 0:
            raise ArgumentError(f"a probability cannot be {prob}")
        self._logprob = math.log2(prob) if prob else -math.inf

    def set_logprob(self, logprob: float) -> None:
        self._logprob = logprob

    def __repr__(self) -> str:
        return f"{super().__repr__()} (p={written_probability(self._logprob)})"

    def __str__(self) -> str:
        return f"{self.pformat(margin=60)} (p={written_probability(self._logprob)})"


def written_probability(logprob: float) -> str:
    """Write a probability to six digits, even one too small for a float."""
    if logprob > -1000 or logprob == -math.inf:
        return f"{math.exp2(logprob):.6g}"
    exponent, fraction = divmod(logprob * math.log10(2), 1)
    return f"{10**fraction:.6g}e{exponent:.0f}"
