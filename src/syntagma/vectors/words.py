"""A dense vector for each word: neighbours, analogies and similarity."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from syntagma.core import container
from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count, check_tokens
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.tokenize.scanning import word_tokenize
from syntagma.vectors import files
from syntagma.vectors.terms import Document
from syntagma.vectors.vocabulary import Vocabulary

if TYPE_CHECKING:
    from syntagma.vectors.evaluation import AnalogyScore, SimilarityScore

Query = str | Numbers  # A word, or a vector.
Ranked = Rows[tuple[str, float]]

_METHODS = ("skipgram", "cbow", "ppmi")


def unit(vectors: Numbers) -> Numbers:
    """Return a vector, or each row, at length 1. Zeros stay zeros."""
    if vectors.ndim == 1:
        return vectors / (math.sqrt(vectors.dot(vectors)) or 1.0)
    lengths = np.sqrt((vectors * vectors).sum(-1, keepdims=True))
    return vectors / np.where(lengths, lengths, 1)


def cosine(first: Any, second: Any) -> float:
    """Return the cosine of two vectors, dense or sparse. It is 0 if either is all zeros.

    >>> cosine([3, 4], [1, 0])
    0.6
    """
    a, b = _flat(first), _flat(second)
    if len(a) != len(b):
        raise ArgumentError(f"one vector has {len(a)} numbers, and the other {len(b)}")
    lengths = math.sqrt(a.dot(a)) * math.sqrt(b.dot(b))
    return min(max(float(a.dot(b)) / lengths, -1.0), 1.0) if lengths else 0.0


def _flat(vector: Any) -> Numbers:
    return np.asarray(vector.toarray() if hasattr(vector, "toarray") else vector, float).ravel()


def best(scores: Numbers, n: int) -> list[int]:
    """Return the places of the `n` highest finite scores. Of equal ones, the earlier is first."""
    check_count("n", n, 0)
    floor = np.partition(scores, -n)[-n] if 0 < n < len(scores) else -np.inf
    places = np.flatnonzero((scores >= floor) & (scores > -np.inf))
    return places[np.argsort(-scores[places], kind="stable")[:n]].tolist()  # type: ignore[no-any-return]


class WordVectors(Vocabulary):
    """Row `i` of `vectors` belongs to `words[i]`. A word that is missing is tried in lower case.

    >>> space = WordVectors(["man", "woman", "king", "queen"], [[1, 0], [1, 1], [3, 0], [3, 2]])
    >>> space.analogy("man", "woman", "King")[0][0], space.similarity("man", "king")
    ('queen', 1.0)
    """

    def __init__(self, words: Iterable[str], vectors: ArrayLike) -> None:
        super().__init__(words)
        try:
            self.vectors = np.ascontiguousarray(vectors, np.float32).view()
        except ValueError as error:
            raise ArgumentError("the vectors are not rows of equally many numbers") from error
        if self.vectors.ndim != 2 or len(self.vectors) != len(self) or not self.vectors.size:
            cause = f"there are {len(self):,} words, and vectors of shape {self.vectors.shape}"
            raise ArgumentError(cause, fix="Pass one row for each word")
        self.vectors.flags.writeable = False  # Their lengths are remembered.
        lengths = np.sqrt(np.einsum("ij,ij->i", self.vectors, self.vectors))
        for row in np.flatnonzero(~np.isfinite(lengths))[:1]:
            raise ArgumentError(f"the vector of {self.words[row]!r} is not finite")
        self._lengths = np.where(lengths, lengths, 1)

    @staticmethod
    def train(
        sentences: Iterable[Iterable[str]],
        *,
        method: str = "skipgram",
        dimensions: int = 100,
        window: int = 5,
        min_count: int | None = None,
        epochs: int | None = None,
        negative: int = 5,
        sample: float = 1e-3,
        rate: float = 0.05,
        lowercase: bool = True,
        punctuation: bool = False,
        threads: int = 1,
        seed: int = 0,
        report: Callable[[str], object] | None = None,
    ) -> "WordVectors":
        """Learn vectors from lists of tokens, by "skipgram", "cbow", or "ppmi" with an SVD.

        `min_count` and `epochs` are 5 on a large text; a small one keeps more words and is read
        more often. With more than one of `threads`, the result differs from run to run.
        """
        from syntagma.vectors import contexts, word2vec

        if method not in _METHODS:
            raise ArgumentError(f"there is no method {method!r}", fix=choices(method, _METHODS))
        sizes = {
            "dimensions": dimensions,
            "window": window,
            "negative": negative,
            "threads": threads,
        }
        for name, size in sizes.items():
            check_count(name, size)
        check_count("seed", seed, 0)
        reading: Any = {"min_count": min_count, "lowercase": lowercase, "punctuation": punctuation}
        if method == "ppmi":
            near = contexts.Cooccurrences(sentences, window=window, **reading)
            if report:
                report(f"Counted {near.counts.nnz:,} pairs of {len(near):,} words")
            return near.vectors(dimensions, seed=seed)
        stream = contexts.read_sentences(sentences, **reading)
        settings: Any = {"epochs": epochs, "sample": sample, "rate": rate, "seed": seed, **sizes}
        vectors = word2vec.train(stream, cbow=method == "cbow", report=report, **settings)
        return WordVectors(stream.words, vectors)

    @classmethod
    def read(cls, path: StrPath, *, limit: int | None = None, encoding: str | None = None) -> Self:
        """Read the first `limit` words of a word2vec, fastText `.vec` or GloVe file.

        The content tells the format, and the name the compression. Of a word that is listed twice,
        the first vector is kept.
        """
        return cls(*files.read(path, limit, encoding))

    def write(self, path: StrPath, format: str | None = None) -> None:
        """Write "word2vec" text, "binary" (the default for a name in `.bin`) or "glove"."""
        files.write(path, self.words, self.vectors, format)

    def save(self, path: StrPath) -> None:
        container.save(path, "word vectors", 1, {"words": self.words}, {"vectors": self.vectors})

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Open what `save` wrote, memory-mapped."""
        with container.load(path, "word vectors", 1) as (data, arrays):
            return cls(data["words"], arrays["vectors"])

    @property
    def dimensions(self) -> int:
        return int(self.vectors.shape[1])

    def __getitem__(self, words: str | Iterable[str]) -> Numbers:
        """Return the vector of a word, or a matrix for several."""
        one = isinstance(words, str) or not isinstance(words, Iterable)
        return self.vectors[self.row(words) if one else [*map(self.row, words)]]  # type: ignore[arg-type]

    def text_vector(self, text: Document, *, language: str = "english") -> Numbers:
        """Return the mean vector of the known words of a text, or zeros if it has none."""
        tokens = word_tokenize(text, language) if isinstance(text, str) else check_tokens(text)
        rows = [row for row in map(self.find, tokens) if row is not None]
        return self.vectors[rows].sum(0) / max(len(rows), 1)  # type: ignore[no-any-return]

    def similarity(self, first: Query, second: Query) -> float:
        """Return the cosine of two words or vectors."""
        return cosine(self._vector(first), self._vector(second))

    def relational_similarity(self, first: tuple[str, str], second: tuple[str, str]) -> float:
        """Return how alike the relations in two pairs are: the cosine of their offsets."""
        pairs = [check_tokens(first), check_tokens(second)]
        if {*map(len, pairs)} != {2}:
            raise ArgumentError(f"expected two pairs of words, but got {first} and {second}")
        return cosine(*(np.diff(unit(self[pair]), axis=0) for pair in pairs))

    def neighbours(self, query: Query, n: int = 10) -> Ranked:
        """Return the `n` other words that are nearest to a word or a vector, by cosine."""
        return self.most_similar([query], topn=n)

    def most_similar(
        self,
        positive: Query | Iterable[Query] = (),
        negative: Query | Iterable[Query] = (),
        topn: int = 10,
    ) -> Ranked:
        """Return the words nearest to the sum of `positive` less `negative`, as gensim does."""
        plus, minus = _listed(positive), _listed(negative)
        if not plus and not minus:
            raise ArgumentError("there is nothing to compare with", fix="Pass a word")
        signs = np.array([1] * len(plus) + [-1] * len(minus), np.float32)
        target = signs @ unit(np.array([*map(self._vector, plus + minus)]))
        return self._ranked(self.cosines(target), plus + minus, topn)

    def analogy(self, a: str, b: str, c: str, n: int = 1, *, method: str = "add") -> Ranked:
        """Complete "`a` is to `b` as `c` is to", by 3CosAdd or, with "mul", by 3CosMul."""
        return self._ranked(self.analogy_scores(self[a], self[b], self[c], method), [a, b, c], n)

    def cosines(self, vectors: Numbers) -> Numbers:
        """Return the cosine of a vector, or of each row of a matrix, with every word."""
        return unit(np.asarray(vectors, np.float32)) @ self.vectors.T / self._lengths

    def analogy_scores(self, a: Numbers, b: Numbers, c: Numbers, method: str = "add") -> Numbers:
        """Return every word's score as the answer to an analogy of vectors, or to each of many."""
        if method == "add":
            return self.cosines(unit(b) - unit(a) + unit(c))
        if method != "mul":
            raise ArgumentError(f"there is no method {method!r}", fix='Pass "add" or "mul"')
        a, b, c = ((1 + self.cosines(each)) / 2 for each in (a, b, c))
        return np.asarray(b * c / (a + 1e-6))  # Levy and Goldberg (2014).

    def evaluate_similarity(
        self, pairs: StrPath | Iterable[tuple[str, str, float]], *, encoding: str | None = None
    ) -> "SimilarityScore":
        """Correlate cosines with people's ratings, as in WordSim-353: two words and a number."""
        from syntagma.vectors.evaluation import score_similarity

        return score_similarity(self, pairs, encoding)

    def evaluate_analogies(
        self, path: StrPath, *, method: str = "add", encoding: str | None = None
    ) -> Rows["AnalogyScore"]:
        """Score each `: section` of a file of four words a line. The last row is the total."""
        from syntagma.vectors.evaluation import score_analogies

        return score_analogies(self, path, method, encoding)

    def plot(
        self, words: Iterable[str] | None = None, *, title: str = "", show: bool = True
    ) -> Any:
        """Draw some words, or the first 50, on their two principal components. Return the axes."""
        from syntagma.core import plots
        from syntagma.vectors.plotting import scatter

        listed = self.words[:50] if words is None else [*dict.fromkeys(check_tokens(words))]
        places = self.project(listed)
        scatter(axes := plots.current_axes(), listed, places, title)
        if show:
            plots.show(axes)
        return axes

    def project(self, words: Iterable[str]) -> Numbers:
        """Return the words' places on the first two principal components of their directions."""
        if not (listed := check_tokens(words)):
            raise ArgumentError("there are no words to place", fix="Pass at least one")
        points = unit(self[listed].astype(float))
        left, values, _ = np.linalg.svd(points - points.mean(0), full_matrices=False)
        return np.pad((left * values)[:, :2], [(0, 0), (0, max(2 - len(values), 0))])

    def _vector(self, query: Query) -> Numbers:
        if isinstance(query, str):
            return self[query]
        vector = np.asarray(query)
        if (
            vector.shape != (self.dimensions,)
            or vector.dtype.kind not in "iuf"
            or not np.isfinite(vector).all()
        ):
            cause = f"expected a word or {self.dimensions} finite numbers, but got {query!r:.60}"
            raise ArgumentError(cause)
        return vector.astype(np.float32)

    def _ranked(self, scores: Numbers, asked: list[Query], n: int) -> Ranked:
        scores[[self.row(each) for each in asked if isinstance(each, str)]] = -np.inf
        return Rows(["Word", "Score"], ((self.words[i], scores.item(i)) for i in best(scores, n)))

    def __repr__(self) -> str:
        return f"<WordVectors: {len(self):,} words, {self.dimensions} dimensions>"


def _listed(queries: Query | Iterable[Query]) -> list[Query]:
    is_vector = (
        isinstance(queries, np.ndarray) and queries.ndim == 1 and queries.dtype.kind in "iuf"
    )
    return [queries] if isinstance(queries, str) or is_vector else list(queries)  # type: ignore[list-item]
