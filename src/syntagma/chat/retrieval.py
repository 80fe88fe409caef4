"""Finding the stored text that is most like a new one, by TF-IDF of n-grams."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import regex

from syntagma.core.arrays import Numbers
from syntagma.vectors import TfidfVectorizer


class _View:
    """One kind of n-gram, with the texts that have each."""

    def __init__(self, texts: Sequence[str], settings: dict[str, Any]) -> None:
        self._vectorizer = TfidfVectorizer(**settings)
        self._postings = self._vectorizer.fit_encode(texts).T
        self._unseen = np.log(len(texts) + 1) + 1

    def cosines(self, text: str) -> Numbers:
        """A term that no stored text has counts against all of them, as the rarest would."""
        vectorizer = self._vectorizer
        terms = [vectorizer.vocabulary_.get(term, -1) for term in set(vectorizer.analyze(text))]
        known = np.array(sorted(term for term in terms if term >= 0), int)
        weights = vectorizer.idf_[known]
        length = np.sqrt(weights @ weights + terms.count(-1) * self._unseen**2) or 1
        rows = self._postings[known]
        products = rows.data * np.repeat(weights, np.diff(rows.indptr))
        scores: Numbers = np.bincount(rows.indices, products, rows.shape[1]) / length
        return scores


class Retriever:
    """Scores from 0 to 1. Words that carry meaning count most, and their letters forgive typing."""

    def __init__(self, texts: Sequence[str], language: str = "english") -> None:
        from syntagma.corpus import stopwords

        self._stop_words = frozenset(stopwords.words(language))
        content = [*map(self._content, texts)]
        self._letters = _View(content, {"analyzer": "char_wb", "ngram_range": (3, 4)})
        self._stems = _View(content, {"stemmer": "snowball", "language": language})
        self._phrases = _View(texts, {"ngram_range": (1, 2)})

    def _content(self, text: str) -> str:
        words = regex.findall(r"[\w']+", text.casefold())
        return " ".join([word for word in words if word not in self._stop_words] or words)

    def scores(self, text: str) -> Numbers:
        content = self._content(text)
        meaning = 0.45 * self._letters.cosines(content) + 0.35 * self._stems.cosines(content)
        scores: Numbers = meaning + 0.2 * self._phrases.cosines(text)
        return scores
