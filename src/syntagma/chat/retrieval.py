"""Finding the stored text that is most like a new one, by TF-IDF of n-grams."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from syntagma.classify.language_names import code_of, name_of
from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, SyntagmaError
from syntagma.corpus import stopwords
from syntagma.stem import SnowballStemmer
from syntagma.vectors import TfidfVectorizer

_WORD = regex.compile(r"(?V1)\p{Han}|[[\w']--\p{Han}]+")
_SHORTEST_ROOT = 5  # Letters. A shorter word is too like others to be guessed from a misspelling.


class _View:
    """One kind of n-gram, with the texts that have each."""

    def __init__(self, texts: Sequence[list[str]], **settings: Any) -> None:
        self._vectorizer = TfidfVectorizer(tokenizer=str.split, **settings)
        self._postings = self._vectorizer.fit_encode([*map(" ".join, texts)]).T
        self._unseen = np.log(len(texts) + 1) + 1

    def scores(self, words: list[str], *, shares: bool = False) -> Numbers:
        """Return each text's cosine with the words, or the share of their weight that it has.

        A term that no text has counts against all of them, as the rarest would.
        """
        vectorizer = self._vectorizer
        terms = [
            vectorizer.vocabulary_.get(t, -1) for t in set(vectorizer.analyze(" ".join(words)))
        ]
        known = np.array(sorted(term for term in terms if term >= 0), int)
        weights, rows = vectorizer.idf_[known], self._postings[known]
        square = weights @ weights + terms.count(-1) * self._unseen**2 or 1
        own = np.repeat(weights, np.diff(rows.indptr))
        products = own * own / square if shares else own * rows.data / np.sqrt(square)
        return np.bincount(rows.indices, products, rows.shape[1])


class Retriever:
    """Scores from 0 to 1: the geometric mean of a cosine and of the query's share that is found.

    The words `beside` a text, such as its answer, count towards the second only.
    """

    def __init__(
        self, texts: Sequence[str], beside: Sequence[str] = (), language: str = "english"
    ) -> None:
        self._stop_words, self._stemmer = frozenset[str](), None
        name = name_of(code_of(language)).lower()
        with suppress(SyntagmaError):  # A language may have either, or neither.
            self._stop_words = frozenset(stopwords.words(name))
        with suppress(SyntagmaError):
            self._stemmer = SnowballStemmer(name)
        words = [*map(_words, texts)]
        if not any(words):
            raise ArgumentError("there are no words to match", fix="Give questions or examples")
        stems = [*map(self._stems, words)]
        others = [self._stems(_words(each)) for each in beside] or [[]] * len(stems)
        wider = [own + other for own, other in zip(stems, others, strict=True)]
        self._phrases = _View(words, ngram_range=(1, 2))
        self._content, self._wider = _View(stems), _View(wider)
        self._known = {stem for each in wider for stem in each}
        self._spellings = {w: None for each in words for w in each if w not in self._stop_words}

    def _stems(self, words: list[str]) -> list[str]:
        content = [word for word in words if word not in self._stop_words] or words
        return [*map(self._stemmer.stem, content)] if self._stemmer else content

    def _respelled(self, word: str) -> str:
        """Take an unknown word for a stored one that is a slip away, or that begins it."""
        if len(word) < _SHORTEST_ROOT or word in self._stop_words:
            return word
        if self._stems([word])[0] in self._known:
            return word
        alike = [each for each in self._spellings if each[0] == word[0]]
        near = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=1 + len(word) // 9)
        starts = (word[:size] for size in range(min(len(word), 30), _SHORTEST_ROOT - 1, -1))
        return near[0] if near else next(filter(self._spellings.__contains__, starts), word)

    def scores(self, text: str) -> Numbers:
        stems = self._stems(words := self._asked(text))
        cosines = 0.7 * self._content.scores(stems) + 0.3 * self._phrases.scores(words)
        scores: Numbers = np.sqrt(cosines * self._wider.scores(stems, shares=True))
        return scores

    def swaps_a_word(self, text: str, stored: str, beside: str) -> bool:
        """Say whether each text has a word that the other lacks, as in `DVDs` for `books`."""
        asked, own = set(self._stems(self._asked(text))), set(self._stems(_words(stored)))
        return bool(own - asked and asked - own - set(self._stems(_words(beside))))

    def _asked(self, text: str) -> list[str]:
        joined = regex.sub(r"\b\w++-\w+", self._unhyphenated, text)
        return [*map(self._respelled, _words(joined))]

    def _unhyphenated(self, match: Any) -> str:
        closed = match[0].replace("-", "").casefold()
        return str(closed if closed in self._spellings else match[0])


def _words(text: str) -> list[str]:
    found = _WORD.findall(text.casefold().replace("’", "'"))
    return [word.strip("'").removesuffix("'s") for word in found if any(map(str.isalnum, word))]
