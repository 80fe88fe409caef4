"""Topics by latent Dirichlet allocation."""

from collections.abc import Callable
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, Self

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.tokenize.languages import find_language
from syntagma.vectors import gibbs
from syntagma.vectors._kernels.learning import mix
from syntagma.vectors.sparse import SparseMatrix
from syntagma.vectors.terms import STOP_WORDS, Document, Documents
from syntagma.vectors.vectorizers import CountVectorizer
from syntagma.vectors.words import best

# Not function words, but they too turn up whatever the subject.
_TOPICLESS = """
    would could may might must shall cannot also yet even ever never always often still already
    much many every another either neither something anything nothing everything someone anyone
    one two three upon without within among though although however thus therefore whether since
    said say says get gets got go goes going went make makes made let like well really quite
    mr mrs ms mr. mrs. ms. dr. etc etc. e.g. i.e. oh yes
"""
_MOST_TOPICS = 10_000
_LARGE_VOCABULARY, _MANY_DOCUMENTS, _WIDESPREAD = 1000, 20, 0.6


class LDA:
    """Topics, each a distribution over words, of which a document is a mixture (Blei et al. 2003).

    They are numbered from the largest. `probabilities` has a row for each.

    >>> lda = LDA.train(["cats chase mice, cats purr", "stocks fell as stocks do"] * 5, topics=2)
    >>> [lda.top_words(topic, 1)[0][0] for topic in (0, 1)], int(lda.mixture("Mice!").argmax())
    (['cats', 'stocks'], 0)
    """

    def __init__(
        self, vectorizer: CountVectorizer, counts: Numbers, alpha: float, beta: float
    ) -> None:
        _check_priors(alpha, beta)
        fits = counts.ndim == 2 and counts.size and len(counts) == len(vectorizer.terms_)
        if not fits or not (np.isfinite(counts) & (counts >= 0)).all():
            raise ArgumentError("expected a row of counts for each term")
        self.vectorizer, self.alpha, self.beta, self._counts = vectorizer, alpha, beta, counts
        smoothed = np.ascontiguousarray(counts, np.float64) + beta
        self.probabilities: Numbers = (smoothed / smoothed.sum(0)).T

    @classmethod
    def train(
        cls,
        texts: Documents,
        *,
        topics: int = 10,
        epochs: int = 200,
        alpha: float = 0.1,
        beta: float = 0.01,
        seed: int = 0,
        report: Callable[[str], object] | None = None,
        **settings: Any,
    ) -> Self:
        """Learn from raw texts or lists of tokens. `settings` are those of `CountVectorizer`.

        English stop words are left out unless `stop_words` says otherwise. So, from a large
        vocabulary with no `min_df` or `max_df`, are numbers, lone letters, and the terms of only
        one document or of over 60% of them.
        """
        for name, value, least in [("topics", topics, 1), ("epochs", epochs, 1), ("seed", seed, 0)]:
            check_count(name, value, least)
        if topics > _MOST_TOPICS:
            raise LimitError(f"topics is {topics:,}", fix=f"Ask for at most {_MOST_TOPICS:,}")
        _check_priors(alpha, beta)
        vectorizer = CountVectorizer().set_params(**settings)
        if "stop_words" not in settings and find_language(vectorizer.language).code == "en":
            vectorizer.set_params(stop_words=[*STOP_WORDS, *_TOPICLESS.split()])
        matrix = vectorizer.fit_encode(texts)
        if matrix.sum(1).max() < 2:
            fix = "Pass a list of whole texts, or a list of lists of tokens"
            raise ArgumentError("no document has two terms", fix=fix)
        if not settings.keys() & {"min_df", "max_df", "vocabulary"}:
            matrix = _pruned(matrix, vectorizer)
        counts = gibbs.sample(matrix, topics, alpha, beta, epochs, seed, report)
        order = np.argsort(-counts.sum(0), kind="stable")
        return cls(vectorizer, counts[:, order].astype(np.float32), float(alpha), float(beta))

    @property
    def words(self) -> list[str]:
        return self.vectorizer.terms_

    def top_words(self, topic: int, n: int = 10) -> Rows[tuple[str, float]]:
        if not isinstance(topic, int | Integral) or topic not in range(len(self)):
            raise ArgumentError(f"there is no topic {topic!r}", fix=f"Pass 0 to {len(self) - 1}")
        row = self.probabilities[topic]
        return Rows(["Word", "Probability"], ((self.words[i], row.item(i)) for i in best(row, n)))

    def topics(self, n: int = 10) -> Rows[tuple[int, float, tuple[str, ...]]]:
        """Return each topic's number, share of the training text, and `n` likeliest words."""
        shares = (self._counts.sum(0, float) / self._counts.sum(dtype=float)).tolist()
        words = (tuple(word for word, _ in self.top_words(k, n)) for k in range(len(self)))
        return Rows(["Topic", "Share", "Words"], zip(range(len(self)), shares, words, strict=True))

    def transform(self, texts: Documents) -> Numbers:
        """Return each text's mixture of topics. With no known word, it is even."""
        return self._mixtures(self.vectorizer.encode(texts))

    def mixture(self, text: Document) -> Numbers:
        return self.transform([text])[0]  # type: ignore[no-any-return]

    def perplexity(self, texts: Documents) -> float:
        """Return the perplexity of half of each text's known words, given the other half."""
        matrix = self.vectorizer.encode(texts)
        held = np.diff(matrix.data.cumsum() // 2, prepend=0)  # Every second token.
        if not held.any():
            raise ArgumentError("the texts have fewer than two known words")
        mixtures, rows = self._mixtures(replace(matrix, data=matrix.data - held)), matrix.rows
        chances = sum(
            mixtures[rows, k] * row[matrix.indices] for k, row in enumerate(self.probabilities)
        )
        return float(np.exp(-(held @ np.log(chances)) / held.sum()))

    def coherence(self, texts: Documents, n: int = 10) -> float:
        """Return the mean NPMI, from -1 to 1, of each topic's top words occurring in one text."""
        check_count("n", n, 2)
        by_term = self.vectorizer.encode(texts).T
        if not by_term.nnz or len(self.words) < 2:
            raise ArgumentError("the texts have too few known words")
        scores = []
        for row in self.probabilities:
            present = (by_term[best(row, n)].toarray() > 0).astype(float)
            shares = present @ present.T / present.shape[1]
            a, b = np.triu_indices(len(shares), 1)
            both = shares[a, b]
            with np.errstate(all="ignore"):
                npmi = np.log(shares[a, a] * shares[b, b]) / np.log(both) - 1
            scores.append(np.select([both == 0, both == 1], [-1, 1], npmi).mean())
        return float(np.mean(scores))

    def _mixtures(self, matrix: SparseMatrix) -> Numbers:
        out = np.full((len(matrix), len(self)), 1 / len(self))
        chances = np.ascontiguousarray(self.probabilities.T)
        for start in range(0, len(matrix), 1000):  # So that Ctrl-C is heard.
            rows = matrix.indptr[start : start + 1001]
            mix(matrix.data, matrix.indices, rows, chances, self.alpha, out[start : start + 1000])
        return out

    def save(self, path: StrPath) -> None:
        data = {
            "vectorizer": self.vectorizer.to_arrays()[0],
            "alpha": self.alpha,
            "beta": self.beta,
        }
        container.save(path, "topics", 1, data, {"counts": self._counts})

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, "topics", 1) as (data, arrays):
            vectorizer = CountVectorizer.from_arrays(data["vectorizer"], arrays)
            return cls(vectorizer, arrays["counts"], data["alpha"], data["beta"])

    def __len__(self) -> int:
        return len(self.probabilities)

    def __repr__(self) -> str:
        return f"<LDA: {len(self)} topics, {len(self.words):,} words>"

    def _repr_html_(self) -> str:
        return self.topics()._repr_html_()


def _check_priors(alpha: float, beta: float) -> None:
    if not all(isinstance(prior, Real) and 1e-6 <= float(prior) <= 1e6 for prior in (alpha, beta)):
        raise ArgumentError(
            f"alpha is {alpha!r} and beta {beta!r}", fix="Pass positive numbers, such as 0.1"
        )


def _pruned(matrix: SparseMatrix, vectorizer: CountVectorizer) -> SparseMatrix:
    """Drop from both the terms that say little of any topic, if many others remain."""
    terms = vectorizer.terms_
    kept = np.array([any(map(str.isalpha, t)) and (len(t) > 1 or not t.isascii()) for t in terms])
    if len(matrix) >= _MANY_DOCUMENTS:
        spread = np.bincount(matrix.indices)
        kept &= (spread > 1) & (spread <= _WIDESPREAD * len(matrix))
    if len(terms) < _LARGE_VOCABULARY or kept.sum() < _LARGE_VOCABULARY // 10:
        return matrix
    vectorizer.set_params(vocabulary=[terms[i] for i in np.flatnonzero(kept)]).fit([""])
    by_term: SparseMatrix = matrix.T[kept]
    return by_term.T
