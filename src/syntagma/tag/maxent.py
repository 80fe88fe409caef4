"""The maximum entropy tagger (Ratnaparkhi 1996)."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.tag.api import Report
from syntagma.tag.linear import Examples, Features
from syntagma.tag.loglinear import LogLinearTagger
from syntagma.tag.util import Tagged, TaggedSentences, check_sentence


class MaxentTagger(LogLinearTagger):
    """Gives a probability to each tag, from the token's features and the tag before it.

    >>> tagger = MaxentTagger.train([[("fish", "N")]] * 3 + [[("fish", "V")]], l2=0)
    >>> round(tagger.marginals(["fish"])[0]["N"], 2)
    0.75
    """

    _most_extra = 20

    @classmethod
    def train(
        cls,
        sentences: TaggedSentences,
        *,
        features: Features = None,
        l2: float = 0.2,
        epochs: int | None = None,
        seed: int = 0,
        report: Report = None,
    ) -> Self:
        """The loss has `l2 / 2` times the sum of the squared weights added to it."""
        return cls(features)._learn(sentences, l2, epochs, seed, report)

    def _pieces(self, examples: Examples, edge: int) -> NDArray[np.int32]:
        pieces = examples.pieces(edge, 1)
        pieces[:, 3] = -1
        return pieces

    def _scores(self, tokens: list[Any]) -> NDArray[Any]:
        """A token's normaliser depends on the tag before it, so it goes into that tag's score."""
        table = super()._scores(tokens).astype(np.float64)
        table -= table.max(1, keepdims=True)
        sums = np.exp(table) @ np.exp(self._chain.transitions[:, :-1].T, dtype=np.float64)
        normalisers = np.log(np.maximum(sums, 1e-300))
        table[:-1] -= normalisers[1:, :-1]
        table[:1] -= normalisers[:1, -1:]
        return table

    def tag(self, tokens: Iterable[Any]) -> Tagged:
        table = self._scores(listed := check_sentence(tokens))
        return self._paired(listed, self._chain.best_path(table).tolist())
