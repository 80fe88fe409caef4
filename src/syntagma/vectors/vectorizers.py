"""Documents as sparse rows of counts or TF-IDF weights, with scikit-learn's conventions."""

import importlib.util
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from numbers import Integral, Real
from typing import Any, Self

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count, check_tokens
from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.vectors._kernels.counting import Terms, document_frequencies, tally, weigh
from syntagma.vectors.estimator import Estimator, defaults
from syntagma.vectors.sparse import SparseMatrix
from syntagma.vectors.terms import Analyzer, Document, Documents, Numbered, stemmer_name

_NORMS = {None: 0, "l1": 1, "l2": 2}


@cache
def _has_scipy() -> bool:
    return importlib.util.find_spec("scipy") is not None


class CountVectorizer(Estimator):
    """Counts each document's terms. A document is a raw text or a list of tokens.

    `analyzer` is "word", "char", or "char_wb" for characters within words. A token with no letter
    or digit counts only with `punctuation`. `stop_words` is a language or a list, and `stemmer` is
    "porter", "lancaster", "snowball", "lemma", a stemmer or a function. `min_df` and `max_df` are
    numbers of documents if whole, and shares of them if floats.

    >>> vectorizer = CountVectorizer()
    >>> vectorizer.fit_transform(["A rose is a rose.", "Is it?"]).toarray().tolist()
    [[2, 1, 0, 2], [0, 1, 1, 0]]
    >>> vectorizer.terms_
    ['a', 'is', 'it', 'rose']
    """

    terms_: list[str]

    def __init__(
        self,
        *,
        analyzer: str = "word",
        ngram_range: tuple[int, int] = (1, 1),
        lowercase: bool = True,
        punctuation: bool = False,
        stop_words: str | Iterable[str] | None = None,
        language: str = "english",
        stemmer: Any = None,
        tokenizer: Callable[[str], Iterable[str]] | None = None,
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
        vocabulary: Iterable[str] | None = None,
        binary: bool = False,
    ) -> None:
        self.analyzer, self.ngram_range, self.language = analyzer, ngram_range, language
        self.lowercase, self.punctuation, self.stop_words = lowercase, punctuation, stop_words
        self.stemmer, self.tokenizer, self.binary = stemmer, tokenizer, binary
        self.min_df, self.max_df, self.max_features = min_df, max_df, max_features
        self.vocabulary = vocabulary

    def __setattr__(self, name: str, value: Any) -> None:
        """A generator would be empty by the second `fit`, and a new setting outdates the old."""
        if name in defaults(Analyzer):
            vars(self).pop("_analyzer", None)
        super().__setattr__(name, list(value) if isinstance(value, Iterator) else value)

    def fit(self, documents: Documents, y: object = None) -> Self:
        """Learn the terms. `y` is for scikit-learn's pipelines, and is not used."""
        self._fit(documents)
        return self

    def transform(self, documents: Documents) -> Any:
        """As `encode`, but gives a SciPy matrix, which scikit-learn needs, if SciPy is there."""
        return self._exported(self.encode(documents))

    def fit_transform(self, documents: Documents, y: object = None) -> Any:
        return self._exported(self.fit_encode(documents))

    def encode(self, documents: Documents) -> SparseMatrix:
        """Return a row for each document. Terms that `fit` did not keep are left out."""
        return self._matrix(self._analyzer.read(documents, self._table))

    def fit_encode(self, documents: Documents) -> SparseMatrix:
        return self._matrix(self._fit(documents))

    def analyze(self, document: Document) -> list[str]:
        """Return a document's terms, known or not: the shortest n-grams first, in order."""
        table = Terms([])
        found = self._new_analyzer().read([document], table, grow=True)
        return table.names(found.terms.astype(np.int64))

    def get_feature_names_out(self, input_features: object = None) -> Numbers:
        return np.array(self._fitted_terms(), object)

    def inverse_transform(self, matrix: Any) -> list[Numbers]:
        """Return the terms that each row has."""
        rows = SparseMatrix.of(matrix)
        return np.split(self.get_feature_names_out()[rows.indices], rows.indptr[1:])[:-1]

    @cached_property
    def vocabulary_(self) -> dict[str, int]:
        """The column of each term."""
        return {term: column for column, term in enumerate(self.terms_)}

    def to_arrays(self) -> tuple[dict[str, Any], dict[str, Numbers]]:
        """Return JSON data and arrays, for a model that holds a vectorizer to save."""
        if self.tokenizer is not None:
            raise ArgumentError("a file cannot hold a tokenizer", fix="Pass lists of tokens")
        settings = {
            name: value.item() if isinstance(value, np.generic) else value
            for name, value in self.get_params().items()
        }
        settings |= {
            "stop_words": sorted(self._analyzer.stop_words) or None,  # A named list may change.
            "stemmer": stemmer_name(self.stemmer, self.language),
            "ngram_range": [*map(int, self.ngram_range)],
            "vocabulary": None if self.vocabulary is None else self._fitted_terms(),
        }
        return {"tfidf": False, "settings": settings, "terms": self._fitted_terms()}, {}

    @classmethod
    def from_arrays(cls, data: dict[str, Any], arrays: container.Arrays) -> Self:
        """Undo `to_arrays`. Content that does not fit raises a `ValueError`."""
        kind: Any = TfidfVectorizer if data["tfidf"] else CountVectorizer
        if not issubclass(kind, cls):
            raise ValueError(f"it holds a {kind.__name__}")
        self: Self = kind(**data["settings"])
        self.ngram_range = tuple(self.ngram_range)  # type: ignore[assignment]
        self._set_terms(self._checked_terms(data["terms"]), self._new_analyzer())
        self._restore(arrays)
        return self

    def save(self, path: StrPath) -> None:
        container.save(path, "vectorizer", 1, *self.to_arrays())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, "vectorizer", 1) as (data, arrays):
            return cls.from_arrays(data, arrays)

    def _new_analyzer(self) -> Analyzer:
        return Analyzer(**{name: getattr(self, name) for name in defaults(Analyzer)})

    @cached_property
    def _analyzer(self) -> Analyzer:
        return self._new_analyzer()

    @cached_property
    def _table(self) -> Terms:
        return Terms(self._fitted_terms())

    def _fitted_terms(self) -> list[str]:
        if not hasattr(self, "terms_"):
            if self.vocabulary is None or isinstance(self, TfidfVectorizer):
                raise ArgumentError("this vectorizer knows no terms yet", fix="Call fit first")
            self.terms_ = self._checked_terms(self.vocabulary)
        return self.terms_

    def _checked_terms(self, terms: Iterable[str]) -> list[str]:
        if isinstance(terms, dict | set | frozenset):
            terms = sorted(terms, key=terms.get if isinstance(terms, dict) else None)  # type: ignore[arg-type,unused-ignore]
        listed = check_tokens(terms)
        if not listed or len(set(listed)) < len(listed):
            raise ArgumentError("the vocabulary is empty or repeats a term", fix="List each once")
        for term in listed if self.lowercase and self.stemmer is None else ():
            if term != term.lower():
                fix = "Write it in lower case, or pass lowercase=False"
                raise ArgumentError(f"the term {term!r} would never be found", fix=fix)
        return listed

    def _set_terms(self, terms: list[str], analyzer: Analyzer) -> None:
        for stale in ("_table", "vocabulary_"):
            vars(self).pop(stale, None)
        self.terms_, self._analyzer = terms, analyzer

    def _fit(self, documents: Documents) -> Numbered:
        analyzer = self._new_analyzer()
        fixed = [] if self.vocabulary is None else self._checked_terms(self.vocabulary)
        table = Terms(fixed)
        found = analyzer.read(documents, table, grow=not fixed)
        count = len(found.bounds) - 1
        if not count:
            raise ArgumentError("there are no documents to learn from", fix="Pass at least one")
        frequencies = document_frequencies(*found, len(table))
        if fixed:
            self._learn(frequencies, count)
            self._set_terms(fixed, analyzer)
            return found
        chosen = table.in_order(self._choose(found, frequencies))
        if self.max_features is not None:  # Of equally frequent terms, the first by spelling win.
            totals = frequencies if self.binary else np.bincount(found.terms)
            ranked = np.argsort(-totals[chosen], kind="stable")
            chosen = chosen[np.sort(ranked[: self.max_features])]
        self._learn(frequencies[chosen], count)
        self._set_terms(table.names(chosen), analyzer)
        return found.kept(chosen, len(table))

    def _choose(self, found: Numbered, frequencies: Numbers) -> Numbers:
        count = len(found.bounds) - 1
        if self.max_features is not None:
            check_count("max_features", self.max_features)
        if not len(frequencies):
            fix = "Check the texts, the stop words and ngram_range"
            raise ArgumentError(f"none of the {count:,} documents has a term", fix=fix)
        least, most = (
            _documents(name, getattr(self, name), count) for name in ("min_df", "max_df")
        )
        chosen = np.flatnonzero((least <= frequencies) & (frequencies <= most))
        if not len(chosen):
            cause = f"no term is in at least {least:g} and at most {most:g} of {count:,} documents"
            raise ArgumentError(cause, fix="Lower min_df or raise max_df")
        return chosen

    def _learn(self, frequencies: Numbers, documents: int) -> None:
        """Plain counts need nothing beyond the terms."""

    def _restore(self, arrays: container.Arrays) -> None:
        """Nor do they save anything more."""

    def _matrix(self, found: Numbered) -> SparseMatrix:
        data, indices, indptr = tally(*found)
        if self.binary:
            data.fill(1)
        return SparseMatrix(data, indices, indptr, (len(indptr) - 1, len(self.terms_)))

    def _exported(self, matrix: SparseMatrix) -> Any:
        if not _has_scipy():
            return matrix
        exported = matrix.to_scipy()
        if not isinstance(self, TfidfVectorizer):
            exported.data = exported.data.astype(np.int64)
        return exported

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        texts = InputTags(two_d_array=False, string=True)
        return Tags(None, TargetTags(required=False), TransformerTags([]), input_tags=texts)

    def __getstate__(self) -> dict[str, Any]:
        derived = ("_analyzer", "_table", "vocabulary_")
        return {name: value for name, value in vars(self).items() if name not in derived}


def _documents(name: str, limit: Any, count: int) -> float:
    if not isinstance(limit, Real) or not 0 <= float(limit) <= (
        np.inf if isinstance(limit, Integral) else 1
    ):
        fix = "Pass a whole number of documents, or a share from 0.0 to 1.0"
        raise ArgumentError(f"{name} is {limit!r}", fix=fix)
    return float(limit) * (1 if isinstance(limit, Integral) else count)


class TfidfVectorizer(CountVectorizer):
    """Weighs counts by `ln((1 + documents) / (1 + df)) + 1`, and scales each row to unit length.

    It also takes the settings of `CountVectorizer`.

    >>> TfidfVectorizer().fit_transform(["red rose", "red wine"]).toarray().round(2).tolist()
    [[0.58, 0.81, 0.0], [0.58, 0.0, 0.81]]
    """

    idf_: Numbers

    def __init__(
        self,
        *,
        norm: str | None = "l2",
        use_idf: bool = True,
        smooth_idf: bool = True,
        sublinear_tf: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__()
        self.norm, self.use_idf = norm, use_idf
        self.smooth_idf, self.sublinear_tf = smooth_idf, sublinear_tf
        self.set_params(**settings)

    def to_arrays(self) -> tuple[dict[str, Any], dict[str, Numbers]]:
        return super().to_arrays()[0] | {"tfidf": True}, {"idf": self.idf_}

    def _learn(self, frequencies: Numbers, documents: int) -> None:
        if self.norm not in _NORMS:
            raise ArgumentError(f"norm is {self.norm!r}", fix='Pass "l2", "l1" or None')
        extra = int(self.smooth_idf)
        rarity = np.log((documents + extra) / np.maximum(frequencies + extra, 1)) + 1
        self.idf_ = rarity if self.use_idf else np.ones(len(frequencies))

    def _restore(self, arrays: container.Arrays) -> None:
        self.idf_ = np.ascontiguousarray(arrays["idf"], np.float64)
        if self.idf_.shape != (len(self.terms_),) or self.norm not in _NORMS:
            raise ValueError("its weights do not fit its terms")

    def _matrix(self, found: Numbered) -> SparseMatrix:
        rows = super()._matrix(found)
        if len(self.idf_) != rows.shape[1]:
            raise ArgumentError(f"idf_ has {len(self.idf_)} weights for {rows.shape[1]} terms")
        weigh(rows.data, rows.indices, rows.indptr, self.idf_, self.sublinear_tf, _NORMS[self.norm])
        return rows
