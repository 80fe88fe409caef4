"""Naive Bayes over features that each take one of several values."""

from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np

from syntagma.classify.api import Examples
from syntagma.classify.features import AdditiveClassifier, Encoded, Pair
from syntagma.core.rows import Printed
from syntagma.probability import ELEProbDist, FreqDist, ProbDist


class NaiveBayesClassifier(AdditiveClassifier):
    """NLTK's model. A feature that a training example lacks has the value `None` there.

    >>> names = [({"last": "a"}, "female"), ({"last": "a"}, "female"), ({"last": "k"}, "male")]
    >>> NaiveBayesClassifier.train(names).prob_classify({"last": "a"})
    <ProbDist 'female': 0.847, 'male': 0.153>
    """

    _KIND = "naive Bayes classifier"

    def __init__(
        self, label_probdist: ProbDist, feature_probdist: Mapping[tuple[Any, Any], ProbDist]
    ) -> None:
        """Take P(label), and P(value | label, name) under each key `(label, name)`."""
        labels = list(label_probdist.samples())
        seen = {
            (label, name, v): 0
            for (label, name), d in feature_probdist.items()
            for v in d.samples()
        }
        pairs = list(dict.fromkeys(key[1:] for key in seen))
        names = list(dict.fromkeys(name for name, _ in pairs))

        def bits(label: Any, name: Any, value: Any) -> float:
            given = feature_probdist.get((label, name))
            return -np.inf if given is None else given.logprob(value)

        rows = [*pairs, *((name, object()) for name in names)]
        weights = [[bits(label, *row) for label in labels] for row in rows]
        weights.append([*map(label_probdist.logprob, labels)])
        attested = np.array([[(label, *pair) in seen for label in labels] for pair in pairs], bool)
        self._set(labels, pairs, names, np.array(weights), attested.reshape(-1, len(labels)))

    @classmethod
    def train(
        cls, labeled_featuresets: Examples, estimator: Callable[..., ProbDist] = ELEProbDist
    ) -> Self:
        """`estimator` makes a distribution from counts and `bins`. The default adds a half."""
        data = Encoded.of(labeled_featuresets)
        labels, table, pairs, names = data.labels, data.table, data.pairs, list(data.table)
        counts, owners, sizes = data.counts(), data.owners(), np.bincount(data.targets)
        missing = sizes - np.array([np.bincount(owners, c, len(names)) for c in counts.T]).T
        lacking = np.nonzero(missing.any(1))[0]
        rows = []
        for number in lacking.tolist():
            rows.append(table[names[number]].setdefault(None, len(pairs)))
            if rows[-1] == len(pairs):
                pairs.append((names[number], None))
        # The last rows are for values that were never seen.
        counts = np.concatenate(
            [counts, np.zeros((len(pairs) - len(counts) + len(names), len(labels)), np.intp)]
        )
        if rows:
            counts[rows] += missing[lacking].astype(np.intp)
            owners = data.owners()
        if estimator is not ELEProbDist:
            given = {
                (label, name): estimator(
                    FreqDist(
                        {v: n for v, row in values.items() if (n := counts.item(row, column))}
                    ),
                    bins=len(values),
                )
                for name, values in table.items()
                for column, label in enumerate(labels)
            }
            return cls(estimator(FreqDist(dict(zip(labels, sizes.tolist(), strict=True)))), given)
        bins = np.bincount(owners, minlength=len(names))
        shares = (counts + 0.5) / (sizes + np.concatenate([bins[owners], bins])[:, None] / 2)
        prior = (sizes + 0.5) / (len(data.targets) + len(labels) / 2)
        weights = np.log2(np.concatenate([shares, prior[None]]))
        return cls._of(labels, pairs, names, weights, counts[: len(pairs)] > 0, table)

    def _informative(self, n: int) -> list[int]:
        bits = self._weights[: len(self._pairs)]
        most = np.where(self._attested, bits, -np.inf).max(1)
        gaps = np.round(np.where(self._attested, bits, np.inf).min(1) - most, 11)
        near = np.flatnonzero(gaps <= np.sort(gaps)[:n].max(initial=-np.inf))

        def key(row: int) -> tuple[Any, ...]:
            name, value = self._pairs[row]
            return gaps.item(row), str(name), value in (None, False, True), str(value).lower()

        return sorted(near.tolist(), key=key)[:n]

    def most_informative_features(self, n: int = 100) -> list[Pair]:
        """Rank names and values by the ratio of their highest to their lowest probability."""
        return [self._pairs[row] for row in self._informative(n)]

    def show_most_informative_features(self, n: int = 10) -> Printed[tuple[Any, ...]]:
        """Print and return each name and value, its best and worst label, and their ratio."""
        rows = []
        for row in self._informative(n):
            bits = self._weights[row].tolist()
            seen = np.flatnonzero(self._attested[row]).tolist()
            if len(seen) > 1:
                best, *_, worst = sorted(seen, key=lambda i: (-bits[i], str(self._labels[i])))
                ratio = 2 ** (bits[best] - bits[worst])
                rows.append((*self._pairs[row], self._labels[best], self._labels[worst], ratio))
        lines = ["{!s:>24} = {!r:14} {!s:>6.6} : {!s:6.6} = {:8.1f} : 1.0".format(*r) for r in rows]
        return Printed(rows, "\n".join(["Most Informative Features", *lines]))
