"""Feature dictionaries as numbers, and the classifiers that add up a weight for each feature."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.classify._kernels.featuresets import Summing, as_dict, encode
from syntagma.classify.api import ClassifierI, Examples, Features, LabelProbDist
from syntagma.classify.examples import Floats, labelled, sorted_places
from syntagma.core import container
from syntagma.core.rows import Rows
from syntagma.core.values import from_json, to_json
from syntagma.core.writing import StrPath

Pair = tuple[Any, Any]  # A feature's name and its value.


class Encoded(NamedTuple):
    """Example `i` has the pairs `features[ends[i]:ends[i + 1]]` and the label `targets[i]`."""

    labels: list[Any]
    targets: NDArray[np.intp]
    table: dict[Any, dict[Any, int]]
    pairs: list[Pair]
    ends: NDArray[np.int64]
    features: NDArray[np.int32]

    @classmethod
    def of(cls, examples: Examples) -> Self:
        items, labels, targets = labelled(examples, "features")
        table: dict[Any, dict[Any, int]] = {}
        pairs: list[Pair] = []
        ends = np.full(len(items) + 1, -1, np.int64)
        ends[0] = 0
        try:
            features = np.frombuffer(encode(items, table, pairs, ends), np.int32)
        except TypeError:
            row = int(ends.argmin())
            as_dict(items[row - 1], f"row {row}")
            raise
        return cls(labels, targets, table, pairs, ends, features)

    def counts(self) -> NDArray[np.intp]:
        """Return how often each pair occurs with each label."""
        width = len(self.labels)
        cells = self.targets.repeat(self.ends[1:] - self.ends[:-1])
        cells += np.multiply(self.features, width, dtype=np.intp)
        return np.bincount(cells, minlength=len(self.pairs) * width).reshape(-1, width)

    def owners(self) -> NDArray[np.intp]:
        """Return the number of each pair's name."""
        numbers = {name: i for i, name in enumerate(self.table)}
        return np.array([numbers[name] for name, _ in self.pairs], np.intp)


class AdditiveClassifier(Summing, ClassifierI):
    """A label's score, in bits, is a sum of weights.

    The weights have a row for each pair, then one for any other value of each of `names`, and
    last the start of the sum. `attested` marks the labels that each pair was seen with.
    """

    _KIND: ClassVar[str]

    def _set(
        self,
        labels: Sequence[Any],
        pairs: Sequence[Pair],
        names: Sequence[Any],
        weights: Floats,
        attested: NDArray[np.bool_],
        table: dict[Any, dict[Any, int]] | None = None,
    ) -> Self:
        self._labels, self._pairs, self._names = list(labels), pairs, names
        self._weights, self._attested = np.ascontiguousarray(weights, np.float64), attested
        shapes = (len(pairs) + len(names) + 1, len(labels)), (len(pairs), len(labels))
        if not labels or (weights.shape, attested.shape) != shapes or not (weights < np.inf).all():
            raise ValueError("the weights do not fit the features")
        if table is None:
            table = {}
            for row, (name, value) in enumerate(pairs):
                table.setdefault(name, {})[value] = row
        unseen = dict(zip(names, range(len(pairs), len(weights) - 1), strict=True))
        order = sorted_places(labels)[::-1]  # As in NLTK, the last label wins a tie.
        self._places = sorted(range(len(order)), key=order.__getitem__)
        self._use(table, unseen, [labels[i] for i in order], self._weights.take(order, 1))
        return self

    @classmethod
    def _of(cls, *parts: Any) -> Self:
        return cls.__new__(cls)._set(*parts)

    def _totals(self, featureset: Features, steps: list[Any]) -> list[float]:
        scores = self._scores(featureset, steps)
        return [scores[place] for place in self._places]

    def labels(self) -> list[Any]:
        return self._labels.copy()

    def prob_classify(self, featureset: Features) -> LabelProbDist:
        return LabelProbDist(self._labels, self._totals(featureset, []))

    def steps(self, featureset: Features) -> Rows[tuple[Any, ...]]:
        """Return what each known feature adds to each label, in bits. The best label is first."""
        used: list[Any] = []
        totals = self._totals(featureset, used)
        columns = sorted(sorted_places(self._labels), key=totals.__getitem__)[::-1]
        names, weights = used[::2], self._weights[[-1, *used[1::2]]][:, columns].tolist()
        guess = LabelProbDist(self._labels, totals)
        rows = [("(prior)", *weights[0])] * any(weights[0])
        rows += [
            (f"{n}={featureset[n]!r}", *row) for n, row in zip(names, weights[1:], strict=True)
        ]
        rows.append(("(total)", *(totals[column] for column in columns)))
        rows.append(("(probability)", *(guess.prob(self._labels[column]) for column in columns)))
        return Rows(["feature", *(str(self._labels[column]) for column in columns)], rows)

    def _contents(self) -> tuple[Any, container.Arrays]:
        data = to_json([self._labels, self._pairs, self._names])
        return data, {"weights": self._weights, "attested": self._attested}

    @classmethod
    def _of_contents(cls, data: Any, arrays: container.Arrays) -> Self:
        labels, pairs, names = from_json(data)
        return cls._of(labels, pairs, names, arrays["weights"].copy(), arrays["attested"] > 0)

    def save(self, path: StrPath) -> None:
        container.save(path, self._KIND, 1, *self._contents())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, cls._KIND, 1) as (data, arrays):
            return cls._of_contents(data, arrays)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._labels, self._pairs, self._names, self._weights, self._attested)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self._labels)} labels, {len(self._pairs):,} features>"
