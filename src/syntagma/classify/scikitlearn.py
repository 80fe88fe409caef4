"""Any scikit-learn estimator as a classifier of feature dictionaries."""

import importlib
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from syntagma.classify._kernels.featuresets import as_dict
from syntagma.classify.api import ClassifierI, Examples, Features, LabelProbDist
from syntagma.classify.examples import labelled, listed, sorted_places
from syntagma.core import container
from syntagma.core.checks import require
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.core.values import from_json, to_json
from syntagma.core.writing import StrPath
from syntagma.probability import ProbDist

_KIND = "scikit-learn classifier"
# The estimators whose whole state is numbers, and the modules that have them.
_SAVED = {
    "naive_bayes": "BernoulliNB ComplementNB GaussianNB MultinomialNB",
    "linear_model": "LogisticRegression Perceptron SGDClassifier",
    "svm": "LinearSVC",
}
_MODULES = {name: module for module, names in _SAVED.items() for name in names.split()}


class SklearnClassifier(ClassifierI):
    """A feature that is a number or a boolean is one column. A string has one for each value."""

    def __init__(self, estimator: Any, dtype: Any = float, sparse: bool = True) -> None:
        require("learn", "sklearn")
        self._clf, self._dtype, self._sparse = estimator, dtype, sparse
        self._labels: list[Any] = []
        self._vectorizer: Any = None

    def _new_vectorizer(self) -> Any:
        module = importlib.import_module("sklearn.feature_extraction")
        return module.DictVectorizer(dtype=np.dtype(self._dtype).type, sparse=self._sparse)

    def train(self, labeled_featuresets: Examples) -> Self:
        items, labels, targets = labelled(labeled_featuresets, "features")
        vectorizer, order = self._new_vectorizer(), sorted_places(labels)
        matrix = vectorizer.fit_transform(_dicts(items))
        self._clf.fit(_narrow(matrix), np.argsort(order)[targets])
        self._vectorizer, self._labels = vectorizer, [labels[i] for i in order]
        return self

    def _apply(self, method: str, featuresets: Iterable[Features]) -> Any:
        self._check_trained()
        sets = _dicts(listed(featuresets, "feature dictionaries"))
        return getattr(self._clf, method)(_narrow(self._vectorizer.transform(sets))) if sets else []

    def _check_trained(self) -> None:
        if not self._labels:
            raise ArgumentError("the classifier has not been trained", fix="Call train first")

    def labels(self) -> list[Any]:
        return self._labels.copy()

    def classify_many(self, featuresets: Iterable[Features]) -> list[Any]:
        return [self._labels[number] for number in self._apply("predict", featuresets)]

    def prob_classify_many(self, featuresets: Iterable[Features]) -> list[ProbDist]:
        with np.errstate(divide="ignore"):
            rows = np.log2(self._apply("predict_proba", featuresets)).tolist()
        return [LabelProbDist(self._labels, row) for row in rows]

    def steps(self, featureset: Features) -> Rows[tuple[str, float]]:
        """Return the columns that the estimator is given, other than zeros."""
        self._check_trained()
        row = self._vectorizer.transform(_dicts([featureset]))
        columns = self._vectorizer.inverse_transform(row)[0]
        return Rows(["column", "value"], ((name, float(x)) for name, x in columns.items()))

    def save(self, path: StrPath) -> None:
        """Save a naive Bayes or linear estimator. Others can only be pickled."""
        self._check_trained()
        if (name := type(self._clf).__name__) not in _MODULES:
            fix = f"Pickle it, or use one of {', '.join(_MODULES)}"
            raise ArgumentTypeError(f"a {name} cannot be saved as arrays", fix=fix)
        state = {key: x for key, x in vars(self._clf).items() if key != "_loss_function_"}
        arrays = {key: x for key, x in state.items() if isinstance(x, np.ndarray)}
        plain = {key: x for key, x in state.items() if key not in arrays}
        data = {
            "estimator": name,
            "state": {key: to_json(x) for key, x in plain.items() if not isinstance(x, dict)},
            "labels": to_json(self._labels),
            "columns": to_json(self._vectorizer.feature_names_),
            "settings": [np.dtype(self._dtype).name, self._sparse],
        }
        container.save(path, _KIND, 1, data, arrays)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        require("learn", "sklearn")
        with container.load(path, _KIND, 1) as (data, arrays):
            module = importlib.import_module(f"sklearn.{_MODULES[data['estimator']]}")
            self = cls(getattr(module, data["estimator"])(), *data["settings"])
            vars(self._clf).update(data["state"], **{k: x.copy() for k, x in arrays.items()})
            self._labels, self._vectorizer = [*from_json(data["labels"])], self._new_vectorizer()
            names = self._vectorizer.feature_names_ = [*from_json(data["columns"])]
            self._vectorizer.vocabulary_ = {name: i for i, name in enumerate(names)}
            return self

    def __repr__(self) -> str:
        return f"<SklearnClassifier({self._clf!r})>"


def _dicts(items: list[Any]) -> list[dict[Any, Any]]:
    return [x if type(x) is dict else as_dict(x, f"row {n}") for n, x in enumerate(items, 1)]


def _narrow(matrix: Any) -> Any:
    """Some estimators refuse 64-bit indices, which the vectorizer may give."""
    if hasattr(matrix, "indptr") and matrix.nnz < 2**31:
        matrix.indices, matrix.indptr = matrix.indices.astype("i4"), matrix.indptr.astype("i4")
    return matrix
