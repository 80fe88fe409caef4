"""What the CRF and the maximum entropy tagger share: weights that give probabilities."""

import math
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError
from syntagma.tag._kernels.features import Weights
from syntagma.tag.api import Report
from syntagma.tag.linear import LONGEST_PIECE, Examples, FeatureTagger, learned
from syntagma.tag.trellis import FORBIDDEN, by_tag
from syntagma.tag.util import TaggedSentences, check_sentence

_RATE = 0.3  # At the start. It falls evenly to nothing.
_LEAST = 0.002  # A smaller weight is dropped.
_UNSETTLED = 0.4  # An error in the probability of a training tag.
_EXERCISE = 200  # Tokens. With more, further epochs cost much and gain no accuracy.
_BATCH = 20_000  # Tokens, between shrinkings of the weights and chances to interrupt.


class LogLinearTagger(FeatureTagger):
    """Learns by stochastic gradient descent. A tagging's score is its log2 probability."""

    _most_extra: ClassVar[int]  # Passes for little data, past which accuracy gains nothing.

    @abstractmethod
    def _pieces(self, examples: Examples, edge: int) -> NDArray[np.int32]:
        """Return the stretches of tokens over which probabilities sum to one."""

    def _learn(
        self, sentences: TaggedSentences, l2: float, epochs: int | None, seed: int, report: Report
    ) -> Self:
        check_count("epochs", 1 if epochs is None else epochs)
        if not 0 <= l2 < math.inf:
            raise ArgumentError(f"l2 is {l2}", fix="Give 0 or more")
        examples, model = self._examples(sentences)
        size, tokens, steps = len(model.labels), len(examples.gold), model.transitions
        weights, pieces = Weights(size), self._pieces(examples, size)
        learner, random = self._learner(model, examples, weights), np.random.default_rng(seed)
        counts, cells = np.zeros(steps.shape), np.empty((2, LONGEST_PIECE, size))
        places = np.arange(len(pieces))
        parts = np.array_split(places, min(tokens // _BATCH + 1, len(pieces)))

        def anneal(epochs: int) -> float:
            for number in range(epochs):
                rates = (_RATE * (1 - (number + places / len(pieces)) / epochs)).astype(np.float32)
                shuffled, loss, worst = pieces[random.permutation(len(pieces))], 0.0, 0.0
                for part in parts:
                    batch, rate, factors = shuffled[part], rates[part], np.exp(steps, dtype=float)
                    lost, error = learner.descend(batch, rate, factors, counts, cells)
                    loss, worst = loss + lost, max(worst, error)
                    factor = 1 / (1 + l2 * rate.sum() / len(pieces))
                    weights.shrink(factor)
                    steps[steps > FORBIDDEN / 2] *= factor
                if report and not (epochs - number - 1) % (epochs // 20 + 1):
                    report(f"pass {number + 1} of {epochs}: loss {loss / tokens:.4f} a token")
            return worst

        extra = min(100_000 // tokens, 2_000)
        worst = anneal(epochs or 6 + min(extra, self._most_extra))
        # An exercise's conflicting examples take many small steps to give exact probabilities.
        if not epochs and tokens <= _EXERCISE and worst > _UNSETTLED:
            anneal(extra)
        return self._adopt(model._replace(weights=learned(weights, _LEAST)))

    def marginals(self, tokens: Iterable[Any]) -> list[dict[Any, float]]:
        """Return each tag's probability for each token, given the whole sentence."""
        table = self._scores(check_sentence(tokens))
        return by_tag(self._labels, self._chain.forward_backward(table).marginals)

    def _reported(self, scores: list[float], table: NDArray[Any]) -> list[float]:
        total = self._chain.forward_backward(table).log_sums.item()
        return [min(score - total, 0) / math.log(2) if len(table) else 0 for score in scores]
