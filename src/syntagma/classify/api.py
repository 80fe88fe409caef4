"""What every classifier of feature dictionaries can do."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from syntagma.classify.examples import listed, sorted_places
from syntagma.probability import ProbDist

Features = Mapping[Any, Any]
Examples = Iterable[tuple[Features, Any]]


class LabelProbDist(ProbDist):
    """The probability of each label, from scores that are logarithms to base 2."""

    def __init__(self, labels: Iterable[Any], scores: list[float]) -> None:
        most = max(scores)
        if most == -math.inf:  # Every label is ruled out, so none is favoured.
            scores, most = [0.0] * len(scores), 0
        total = most + math.log2(sum([2.0 ** (score - most) for score in scores]))
        self._logs = {label: s - total for label, s in zip(labels, scores, strict=True)}

    def prob(self, sample: Any) -> float:
        return math.exp2(self.logprob(sample))

    def logprob(self, sample: Any) -> float:
        return self._logs.get(sample, -math.inf)

    def samples(self) -> list[Any]:
        return list(self._logs)

    def max(self) -> Any:
        labels = self.samples()
        return max((labels[i] for i in reversed(sorted_places(labels))), key=self.logprob)

    def discount(self) -> float:
        return 0.0

    def __repr__(self) -> str:
        likeliest = sorted(self._logs, key=self.logprob, reverse=True)
        shown = ", ".join(f"{label!r}: {self.prob(label):.3g}" for label in likeliest[:8])
        return f"<ProbDist {shown}{', ...' * (len(likeliest) > 8)}>"


class ClassifierI:
    """A subclass defines `labels`, and `classify` or `classify_many`."""

    def labels(self) -> list[Any]:
        raise NotImplementedError(f"{type(self).__name__} does not define labels")

    def classify(self, featureset: Features) -> Any:
        if type(self).classify_many is ClassifierI.classify_many:
            raise NotImplementedError(f"{type(self).__name__} does not define classify")
        return self.classify_many([featureset])[0]

    def prob_classify(self, featureset: Features) -> ProbDist:
        if type(self).prob_classify_many is ClassifierI.prob_classify_many:
            raise NotImplementedError(f"{type(self).__name__} gives no probabilities")
        return self.prob_classify_many([featureset])[0]

    def classify_many(self, featuresets: Iterable[Features]) -> list[Any]:
        return [*map(self.classify, listed(featuresets, "feature dictionaries"))]

    def prob_classify_many(self, featuresets: Iterable[Features]) -> list[ProbDist]:
        return [*map(self.prob_classify, listed(featuresets, "feature dictionaries"))]
