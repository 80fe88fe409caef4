"""A classifier of raw text, with scikit-learn's conventions."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise
from numbers import Real
from typing import Any, Self

import numpy as np

from syntagma import metrics
from syntagma.classify import learners
from syntagma.classify.api import LabelProbDist
from syntagma.classify.examples import (
    Floats,
    documents,
    joined,
    listed,
    numbered,
    sorted_places,
    unzipped,
)
from syntagma.classify.explanation import Evidence, Explanation
from syntagma.classify.textfeatures import UNSPACED, TextFeatures
from syntagma.core import container
from syntagma.core.arrays import Numbers, softmax
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows
from syntagma.core.values import from_json, to_json
from syntagma.core.writing import StrPath
from syntagma.vectors import CountVectorizer
from syntagma.vectors.estimator import Estimator
from syntagma.vectors.terms import Document

MODELS = ("svm", "logistic", "naive_bayes", "network")

_KIND = "text classifier"
_BATCH = 2000  # Texts at a time, which bounds the memory of a prediction.


class TextClassifier(Estimator):
    """Learns labels from texts in any script. docs/classifying.md describes the settings.

    >>> seen = [("cheap cheap pills", "spam"), ("cheap offer", "spam"), ("meeting offer", "ham")]
    >>> TextClassifier.train(seen, model="naive_bayes").prob_classify("cheap meeting")
    <ProbDist 'spam': 0.64, 'ham': 0.36>
    """

    _estimator_type = "classifier"

    def __init__(
        self,
        model: str = "svm",
        *,
        word_ngrams: tuple[int, int] | str | None = "auto",
        char_ngrams: tuple[int, int] | str | None = "auto",
        sentiment: bool = True,
        shape: bool = True,
        lowercase: bool = True,
        stop_words: str | Iterable[str] | None = None,
        language: str = "english",
        min_df: float = 1,
        class_weight: Mapping[Any, float] | str | None = "auto",
        C: float | None = None,
        alpha: float = 1.0,
        hidden: int = 32,
        epochs: int | None = None,
        seed: int = 0,
    ) -> None:
        self.model, self.word_ngrams, self.char_ngrams = model, word_ngrams, char_ngrams
        self.sentiment, self.shape = sentiment, shape
        self.lowercase, self.stop_words = lowercase, stop_words
        self.language, self.min_df, self.class_weight = language, min_df, class_weight
        self.C, self.alpha, self.hidden, self.epochs, self.seed = C, alpha, hidden, epochs, seed

    @classmethod
    def train(
        cls,
        data: Iterable[tuple[Document, Any]],
        *,
        report: learners.Report = None,
        **settings: Any,
    ) -> Self:
        """Return a classifier fitted to pairs of a text and its label."""
        return cls().set_params(**settings).fit(*unzipped(data, "text"), report=report)

    def fit(
        self, X: Iterable[Document], y: Iterable[Any], *, report: learners.Report = None
    ) -> Self:
        """Learn from texts and their labels, forgetting all that was learned before."""
        self._check_settings()
        texts, given = documents(X), _plain(y)
        if len(texts) != len(given):
            raise ArgumentError(f"there are {len(texts):,} texts but {len(given):,} labels")
        labels, targets = numbered(given)
        order = sorted_places(labels)
        labels, targets = [labels[i] for i in order], np.argsort(order)[targets]
        features, shares = self._new_features(), self._shares(labels, targets)
        rows = features.encode(texts, fit=True)
        if report:
            report(f"{len(texts):,} texts, {len(labels)} labels, {features.width:,} features")
        lesson = learners.Lesson(rows, targets, shares, len(features.measures), self.seed, report)
        if self.model == "naive_bayes":
            layers = learners.naive_bayes(lesson, self.alpha)
        elif self.model == "network":
            layers = learners.network(lesson, self.hidden, self.epochs)
        else:
            logistic = self.model == "logistic"
            layers = learners.linear(lesson, self.C or (30 if logistic else 1), logistic)
        return self._set(self.model, labels, features, layers)

    def _check_settings(self) -> None:
        if self.model not in MODELS:
            fix = choices(str(self.model), MODELS)
            raise ArgumentError(f"there is no model {self.model!r}", fix=fix)
        for name, value in ("C", 1 if self.C is None else self.C), ("alpha", self.alpha):
            if not isinstance(value, Real) or not 0 < value < math.inf:
                raise ArgumentError(f"{name} is {value!r}", fix="Pass a number above zero")
        check_count("hidden", self.hidden)
        check_count("epochs", 1 if self.epochs is None else self.epochs)
        check_count("seed", self.seed, 0)
        if not self.word_ngrams and not self.char_ngrams:
            raise ArgumentError("there are no features", fix="Set word_ngrams or char_ngrams")

    def _new_features(self) -> TextFeatures:
        scaled = self.model != "naive_bayes"
        shared: dict[str, Any] = {"lowercase": self.lowercase, "min_df": self.min_df}
        words: Any = (1, 1 + scaled) if self.word_ngrams == "auto" else self.word_ngrams
        letters: Any = self.char_ngrams
        if letters == "auto":
            letters = (1, 4) if scaled or not words else None
        own: dict[str, Any] = {"stop_words": self.stop_words, "language": self.language}
        return TextFeatures(
            words
            and CountVectorizer(
                ngram_range=words, punctuation=scaled, binary=scaled, **own, **shared
            ),
            letters
            and CountVectorizer(analyzer="char_wb", ngram_range=letters, binary=scaled, **shared),
            bool(self.sentiment) and scaled,
            bool(self.shape) and scaled,
            scaled,
        )

    def _shares(self, labels: list[Any], targets: Numbers) -> Numbers:
        wanted, sizes = self.class_weight, np.bincount(targets)
        if wanted is None or (wanted == "auto" and self.model == "naive_bayes"):
            return np.ones(len(targets))
        if wanted in ("auto", "balanced"):
            return (sizes.mean() / sizes)[targets]  # type: ignore[no-any-return]
        if not isinstance(wanted, Mapping) or not all(
            label in labels and isinstance(x, Real) and 0 < x < math.inf
            for label, x in wanted.items()
        ):
            fix = 'Pass "balanced", None, or a number above zero for some of the labels'
            raise ArgumentError(f"class_weight is {wanted!r}", fix=fix)
        return np.array([wanted.get(label, 1) for label in labels], float)[targets]

    def _set(
        self, model: str, labels: list[Any], features: TextFeatures, layers: list[Any]
    ) -> Self:
        self._model, self._labels, self._features = model, labels, features
        self._layers = [np.array(layer, np.float64) for layer in layers]
        kinds = {*map(type, labels)}
        alike = len(kinds) == 1 and kinds <= {str, int, float, bool}
        self.classes_ = np.array(labels) if alike else np.fromiter(labels, object)
        return self

    def _fitted(self) -> TextFeatures:
        if not hasattr(self, "classes_"):
            raise ArgumentError("the classifier has not been trained", fix="Call fit first")
        return self._features

    def _scores(self, texts: Iterable[Document]) -> Floats:
        features, listed = self._fitted(), documents(texts)
        first, *rest = self._layers
        out = np.empty((len(listed), len(self._labels)))
        for start in range(0, len(listed), _BATCH):
            scores = features.encode(listed[start : start + _BATCH]) @ first[:-1] + first[-1]
            for layer in rest:
                scores = scores.clip(0) @ layer[:-1] + layer[-1]
            out[start : start + _BATCH] = scores
        return out

    def _log_odds(self, scores: Floats) -> Floats:
        if self._model == "svm":  # On held-out text, this slope makes confidence match accuracy.
            return scores * (3.3 + 0.4 * math.log(len(self._labels)))
        each_alone = self._model == "logistic" and len(self._labels) > 2
        return -np.logaddexp(0, -scores) if each_alone else scores

    def decision_function(self, X: Iterable[Document]) -> Floats:
        """Return a score for each class or, of two classes, the second's lead over the first."""
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self._labels) == 2 else scores

    def predict(self, X: Iterable[Document]) -> Numbers:
        best = self._scores(X).argmax(1)
        return self.classes_[best]  # type: ignore[no-any-return]

    def predict_proba(self, X: Iterable[Document]) -> Floats:
        """Return a row for each text, with a column for each of `classes_`."""
        return softmax(self._log_odds(self._scores(X)))

    def score(self, X: Iterable[Document], y: Iterable[Any]) -> float:
        """Return the accuracy."""
        return metrics.accuracy(_plain(y), self.classify_many(X))

    def accuracy(self, data: Iterable[tuple[Document, Any]]) -> float:
        return self.score(*unzipped(data, "text"))

    def labels(self) -> list[Any]:
        self._fitted()
        return self._labels.copy()

    def classify(self, text: Document) -> Any:
        return self.classify_many([text])[0]

    def classify_many(self, texts: Iterable[Document]) -> list[Any]:
        return [self._labels[best] for best in self._scores(texts).argmax(1).tolist()]

    def prob_classify(self, text: Document) -> LabelProbDist:
        bits = self._log_odds(self._scores([text]))[0] / math.log(2)
        return LabelProbDist(self._labels, bits.tolist())

    def explain(self, text: Document, n: int | None = 10) -> Explanation:
        """Return the `n` features that weighed most. All of them sum to the label's lead."""
        scores = self._scores([text])
        best, rival = np.argsort(-scores[0], kind="stable")[:2].tolist()
        row, first = self._features.encode([text]), self._layers[0]
        direction, bias = np.zeros(len(self._labels)), 0.0
        direction[[best, rival]] = 1, -1
        for layer in self._layers[1:]:  # Around one text, the network is linear.
            awake = (row @ first[:-1] + first[-1])[0] > 0
            direction, bias = layer[:-1] @ direction * awake, layer[-1] @ direction
        found = self._features.named(text, row.indices, row.data * (first[row.indices] @ direction))
        found["(bias)"] = float(bias + first[-1] @ direction)
        ranked = sorted(found.items(), key=lambda pair: -abs(pair[1]))[:n]
        rows = (Evidence(*pair) for pair in ranked if pair[1])
        probability = softmax(self._log_odds(scores)).item(0, best)
        return Explanation(rows, joined(text), self._labels[best], self._labels[rival], probability)

    def steps(self, text: Document) -> Explanation:
        """As `explain`, with every feature."""
        return self.explain(text, None)

    def top_features(self, n: int = 10) -> Rows[tuple[Any, str, float]]:
        """Return the `n` terms that speak most for each label, against the mean label."""
        words, letters = self._fitted().terms
        terms = words + letters
        legible = [
            i for i, x in enumerate(terms) if i < len(words) or not words or UNSPACED.match(x)
        ]
        weights = self._layers[0][legible]
        for layer in self._layers[1:]:
            weights = weights @ layer[:-1]
        means, rows = weights.mean(1), []
        for label, column in zip(self._labels, weights.T, strict=True):
            leads = column - means
            best = np.argsort(-leads, kind="stable")[:n].tolist()
            rows += [(label, terms[legible[i]], leads.item(i)) for i in best if leads[i] > 0]
        return Rows(["label", "feature", "weight"], rows)

    def save(self, path: StrPath) -> None:
        features, settings = self._fitted(), self.get_params()
        weighted = isinstance(self.class_weight, Mapping)
        settings["class_weight"] = (
            [*settings["class_weight"].items()] if weighted else self.class_weight
        )
        if not isinstance(self.stop_words, str | None):
            settings["stop_words"] = sorted(self.stop_words)
        data = {
            "settings": {name: to_json(value) for name, value in settings.items()},
            "model": self._model,
            "labels": to_json(self._labels),
            "vectorizers": [x and x.to_arrays()[0] for x in (features.words, features.letters)],
            "measures": [features.sentiment, features.shape],
        }
        dtype = np.float32 if features.scaled else np.float64  # As they were learned.
        arrays = {f"layer {i}": layer.astype(dtype) for i, layer in enumerate(self._layers)}
        container.save(path, _KIND, 1, data, arrays)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, _KIND, 1) as (data, arrays):
            self = cls(**{name: from_json(value) for name, value in data["settings"].items()})
            if isinstance(self.class_weight, tuple):
                self.class_weight = dict(self.class_weight)
            model, labels = data["model"], [*from_json(data["labels"])]
            words, letters = (x and CountVectorizer.from_arrays(x, {}) for x in data["vectorizers"])
            sentiment, shape = map(bool, data["measures"])
            features = TextFeatures(words, letters, sentiment, shape, model != "naive_bayes")
            layers = [arrays[f"layer {i}"] for i in range(1 + (model == "network"))]
            sizes = [features.width, *(layer.shape[1] for layer in layers[:-1]), len(labels)]
            if model not in MODELS or len(labels) < 2 or not (words or letters):
                raise ValueError("it lacks a model, labels or features")
            for layer, (inputs, outputs) in zip(layers, pairwise(sizes), strict=True):
                if layer.shape != (inputs + 1, outputs) or not np.isfinite(layer).all():
                    raise ValueError("its weights do not fit its features")
            return self._set(model, labels, features, layers)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        texts = InputTags(two_d_array=False, string=True)
        return Tags("classifier", TargetTags(True), None, ClassifierTags(), input_tags=texts)


def _plain(labels: Iterable[Any]) -> list[Any]:
    return [x.item() if isinstance(x, np.generic) else x for x in listed(labels, "labels")]
