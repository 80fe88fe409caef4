"""Latent semantic analysis: terms and documents in one space of a few dimensions."""

from collections.abc import Callable
from functools import cached_property
from numbers import Integral
from typing import Any, Self

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.vectors.svd import truncated_svd
from syntagma.vectors.terms import Document, Documents
from syntagma.vectors.vectorizers import CountVectorizer, TfidfVectorizer
from syntagma.vectors.words import WordVectors, best, unit

_WEIGHTINGS = {"tfidf": TfidfVectorizer, "counts": CountVectorizer}


class LSA:
    """The truncated SVD of a matrix of documents by terms (Deerwester et al. 1990).

    `documents` has a row for each training document, and `axes` one for each term.

    >>> texts = ["car engine", "automobile engine", "banana fruit"]
    >>> lsa = LSA.train(texts, dimensions=2, weighting="counts")
    >>> (lsa.singular_values**2).round(9).tolist(), round(lsa.similarity("car", "automobile"), 6)
    ([3.0, 2.0], 1.0)
    """

    def __init__(
        self,
        vectorizer: CountVectorizer,
        singular_values: Numbers,
        axes: Numbers,
        documents: Numbers,
    ) -> None:
        self.vectorizer, self.singular_values, self.documents = (
            vectorizer,
            singular_values,
            documents,
        )
        self.axes = np.ascontiguousarray(axes, np.float64)
        rank = singular_values.shape
        if axes.shape != (len(vectorizer.terms_), *rank) or documents.shape[1:] != rank:
            raise ArgumentError("the arrays do not fit the terms or one another")

    @classmethod
    def train(
        cls,
        texts: Documents,
        *,
        dimensions: int = 100,
        weighting: str = "tfidf",
        seed: int = 0,
        report: Callable[[str], object] | None = None,
        **settings: Any,
    ) -> Self:
        """Learn up to `dimensions` from "tfidf" or "counts". `settings` go to the vectorizer."""
        check_count("dimensions", dimensions)
        if weighting not in _WEIGHTINGS:
            fix = choices(weighting, _WEIGHTINGS)
            raise ArgumentError(f"there is no weighting {weighting!r}", fix=fix)
        vectorizer = _WEIGHTINGS[weighting]().set_params(**settings)
        matrix = vectorizer.fit_encode(texts)
        if report:
            report("Counted {1:,} terms in {0:,} documents".format(*matrix.shape))
        _, values, right = truncated_svd(matrix, dimensions, seed=seed)
        axes = np.ascontiguousarray(right.T)
        return cls(vectorizer, values, axes, matrix @ axes)

    def transform(self, texts: Documents) -> Numbers:
        """Fold in new documents. One with no known term is all zeros."""
        return self.vectorizer.encode(texts) @ self.axes

    @cached_property
    def word_vectors(self) -> WordVectors:
        """The terms, with each dimension scaled by its singular value."""
        return WordVectors(self.vectorizer.terms_, self.axes * self.singular_values)

    def similarity(self, first: str, second: str) -> float:
        """Return the cosine of two terms."""
        return self.word_vectors.similarity(self._term(first), self._term(second))

    def neighbours(self, term: str, n: int = 10) -> Rows[tuple[str, float]]:
        return self.word_vectors.neighbours(self._term(term), n)

    def similar_documents(self, query: Document | int, n: int = 10) -> Rows[tuple[int, float]]:
        """Rank the training documents by their cosine with a text, or with one of their numbers."""
        if isinstance(query, int | Integral):
            if not 0 <= query < len(self.documents):
                raise ArgumentError(f"there is no document {query} among {len(self.documents):,}")
            vector = self.documents[int(query)]
        else:
            vector = self.transform([query])[0]
        scores = self._directions @ unit(vector)
        if isinstance(query, int | Integral):
            scores[int(query)] = -np.inf
        found = best(scores, n) if vector.any() else []
        return Rows(["Document", "Score"], ((row, scores.item(row)) for row in found))

    @cached_property
    def _directions(self) -> Numbers:
        return unit(self.documents)

    def _term(self, word: str) -> str:
        """A word is known by its stem, if the vectorizer stems."""
        terms = [] if word in self.word_vectors else self.vectorizer.analyze([word])
        return terms[0] if len(terms) == 1 else word

    def save(self, path: StrPath) -> None:
        data, arrays = self.vectorizer.to_arrays()
        arrays |= {"values": self.singular_values, "axes": self.axes, "documents": self.documents}
        container.save(path, "lsa", 1, {"vectorizer": data}, arrays)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, "lsa", 1) as (data, arrays):
            vectorizer = CountVectorizer.from_arrays(data["vectorizer"], arrays)
            return cls(vectorizer, arrays["values"], arrays["axes"], arrays["documents"])

    def __repr__(self) -> str:
        terms, rank = self.axes.shape
        return f"<LSA: {len(self.documents):,} documents, {terms:,} terms, {rank} dimensions>"
