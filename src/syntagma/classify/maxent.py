"""The maximum entropy classifier, which is multinomial logistic regression."""

import math
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, Self

import numpy as np

from syntagma.classify._kernels.linear import gather, scatter
from syntagma.classify.api import Examples, Features
from syntagma.classify.examples import Floats
from syntagma.classify.features import AdditiveClassifier, Encoded
from syntagma.classify.optimise import minimise
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Printed, Rows

_CUTOFFS = ("max_iter", "min_ll", "min_lldelta", "max_acc", "count_cutoff", "bernoulli")


class _Likelihood:
    """The mean loss of the weights that `attested` marks. It keeps the latest fit."""

    def __init__(self, data: Encoded, attested: Any, sigma: float) -> None:
        self.data, self.cells, self.penalty = data, np.flatnonzero(attested.T), sigma and sigma**-2
        self.weights = np.zeros(attested.T.shape)
        self.scores = np.empty((len(data.labels), len(data.targets)))
        self.right = data.targets * len(data.targets) + np.arange(len(data.targets))
        self.mean = 0.0

    def __call__(self, point: Floats) -> tuple[float, Floats]:
        data, scores, size = self.data, self.scores, len(self.right)
        self.weights.flat[self.cells] = point
        gather(data.ends, data.features, self.weights, scores)
        scores -= scores.max(0)
        errors = np.exp(scores)
        totals = errors.sum(0)
        self.mean = float(scores.take(self.right).mean() - np.log(totals).mean())
        errors /= totals
        errors.reshape(-1)[self.right] -= 1
        slope = np.zeros_like(self.weights)
        scatter(data.ends, data.features, errors, slope)
        loss = self.penalty * float(point @ point) / (2 * size) - self.mean
        return loss, (slope.take(self.cells) + self.penalty * point) / size

    def accuracy(self) -> float:
        return float((self.scores.argmax(0) == self.data.targets).mean())


class MaxentClassifier(AdditiveClassifier):
    """Has a weight for each name, value and label that were seen together.

    >>> seen = [({"before": "the"}, tag) for tag in "NNNV"]
    >>> MaxentClassifier.train(seen, trace=0).prob_classify({"before": "the"})
    <ProbDist 'N': 0.75, 'V': 0.25>
    """

    _KIND = "maximum entropy classifier"
    ALGORITHMS = ("GIS", "IIS", "MEGAM", "TADM", "LBFGS")

    def __init__(self, *unused: object) -> None:
        raise ArgumentError("this classifier is not built by hand", fix="Call its train or load")

    @classmethod
    def train(
        cls,
        train_toks: Examples,
        algorithm: str | None = None,
        trace: int = 3,
        encoding: None = None,
        labels: Iterable[Any] | None = None,
        gaussian_prior_sigma: float = 0,
        *,
        report: Callable[[str], object] | None = None,
        **cutoffs: float,
    ) -> Self:
        """Every `algorithm` seeks the same optimum, so all are L-BFGS. A sigma of 0 is no prior.

        Training stops after `max_iter` passes (100), or on reaching `min_ll` or `max_acc`, or on a
        gain under `min_lldelta`. A feature seen under `count_cutoff` times is left out.
        """
        if algorithm is not None and (name := str(algorithm).upper()) not in cls.ALGORITHMS:
            fix = choices(name, cls.ALGORITHMS)
            raise ArgumentError(f"there is no algorithm {algorithm!r}", fix=fix)
        for name in cutoffs.keys() - _CUTOFFS:
            raise ArgumentError(f"there is no setting {name}", fix=choices(name, _CUTOFFS))
        if encoding is not None:
            raise ArgumentError("an encoding cannot be given", fix="Put its features in the data")
        if not gaussian_prior_sigma >= 0:
            raise ArgumentError("gaussian_prior_sigma cannot be negative")
        data = Encoded.of(train_toks)
        if labels is not None:
            allowed = dict.fromkeys(labels)
            for label in (label for label in data.labels if label not in allowed):
                raise ArgumentError(f"the label {label!r} is not among labels", fix="Add it")
            data.labels.extend([label for label in allowed if label not in data.labels])
        counts = data.counts()
        attested = (counts > 0) & (counts.sum(1, keepdims=True) >= cutoffs.get("count_cutoff", 0))
        fit = _Likelihood(data, attested, gaussian_prior_sigma)
        passes, before = max(int(cutoffs.get("max_iter", 100)), 0), -math.inf
        if trace > 0:
            print(f"  ==> Training ({passes} iterations)")
        if trace > 2:
            print(f"\n      Iteration    Log Likelihood    Accuracy\n      {'-' * 39}")
        for number, _ in enumerate(islice(minimise(fit, np.zeros(len(fit.cells))), passes + 1)):
            if trace > 2:
                print(f"{number + 1:14}    {fit.mean:14.5f}    {fit.accuracy():9.3f}")
            if report and number:
                report(f"pass {number}: log likelihood {fit.mean:.5f}")
            if (
                fit.mean >= -abs(cutoffs.get("min_ll", 1e-4))
                or abs(fit.mean - before) < abs(cutoffs.get("min_lldelta", 0))
                or ("max_acc" in cutoffs and fit.accuracy() >= cutoffs["max_acc"])
            ):
                break
            before = fit.mean
        if trace > 2:
            print(f"{'Final':>14}    {fit.mean:14.5f}    {fit.accuracy():9.3f}")
        bits = np.pad(fit.weights.T / math.log(2), [(0, 1), (0, 0)])
        return cls._of(data.labels, data.pairs, [], bits, attested, data.table)

    def weights(self) -> Floats:
        """Return the weights, in bits, in the order in which their features were met."""
        return self._weights[:-1][self._attested]

    def most_informative_features(self, n: int = 10) -> list[int]:
        """Return the places of the strongest of `weights`."""
        return np.argsort(-abs(self.weights()), kind="stable")[:n].tolist()  # type: ignore[no-any-return]

    def show_most_informative_features(
        self, n: int = 10, show: str = "all"
    ) -> Printed[tuple[Any, ...]]:
        """Print and return the strongest weights: `all`, or only the `pos` or the `neg` ones."""
        weights, cells = self.weights(), np.argwhere(self._attested)
        if show not in (keys := {"all": abs(weights), "pos": weights, "neg": -weights}):
            raise ArgumentError(f"cannot show {show!r}", fix=choices(show, keys))
        rows = [
            (weights.item(i), *self._pairs[cells[i, 0]], self._labels[cells[i, 1]])
            for i in np.argsort(-keys[show], kind="stable")[:n]
            if keys[show][i] > 0
        ]
        return Printed(
            rows, "\n".join("{:8.3f} {}=={!r} and label is {!r}".format(*r) for r in rows)
        )

    def explain(self, featureset: Features, columns: int = 4) -> Printed[tuple[Any, ...]]:
        """Print and return `steps`, for the likeliest labels."""
        steps = self.steps(featureset)
        shown = Rows(steps.header[: columns + 1], (row[: columns + 1] for row in steps))
        return Printed(shown, shown)


ConditionalExponentialClassifier = MaxentClassifier
