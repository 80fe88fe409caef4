"""Words by the company they keep: windows, co-occurrence counts and PPMI."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers, packed, unpacked
from syntagma.core.checks import check_count, check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.vectors._kernels.counting import Terms, cooccur
from syntagma.vectors.sparse import SparseMatrix
from syntagma.vectors.svd import truncated_svd
from syntagma.vectors.terms import Analyzer
from syntagma.vectors.vocabulary import Vocabulary
from syntagma.vectors.words import WordVectors

Sentences = Iterable[Iterable[str]]


def one_hot(tokens: Iterable[str], vocabulary: Iterable[str] | None = None) -> Numbers:
    """Return a row for each token, with a 1 in its column. The default columns are sorted.

    >>> one_hot(["to", "be", "to"]).tolist()
    [[0, 1], [1, 0], [0, 1]]
    """
    listed = check_tokens(tokens)
    columns = Vocabulary(sorted(set(listed)) if vocabulary is None else vocabulary)
    rows = np.zeros((len(listed), len(columns.words)), np.int64)
    rows[range(len(listed)), [*map(columns.row, listed)]] = 1
    return rows


def cbow_examples(tokens: Iterable[str], window: int = 2) -> Rows[tuple[tuple[str, ...], str]]:
    """Return each word of a sentence after the neighbours from which CBOW predicts it.

    >>> cbow_examples(["a", "b", "c"], window=1)[1]
    (('a', 'c'), 'b')
    """
    check_count("window", window)
    words = check_tokens(tokens)
    examples = (
        ((*words[max(i - window, 0) : i], *words[i + 1 : i + 1 + window]), word)
        for i, word in enumerate(words)
    )
    return Rows(["Context", "Word"], examples if len(words) > 1 else ())


def skipgram_pairs(tokens: Iterable[str], window: int = 2) -> Rows[tuple[str, str]]:
    """Return each word of a sentence with each neighbour that skip-gram predicts from it.

    >>> list(skipgram_pairs(["a", "b", "c"], window=1))
    [('a', 'b'), ('b', 'a'), ('b', 'c'), ('c', 'b')]
    """
    examples = cbow_examples(tokens, window)
    return Rows(["Word", "Context"], ((word, each) for near, word in examples for each in near))


class Stream(NamedTuple):
    """Sentences as one run of numbers, which rank the words from the most frequent."""

    words: list[str]
    counts: Numbers
    tokens: Numbers
    owners: Numbers  # The sentence of each token.


def read_sentences(
    sentences: Sentences, min_count: int | None, lowercase: bool, punctuation: bool
) -> Stream:
    """With no `min_count`, a small text keeps its rare words."""
    if min_count is not None:
        check_count("min_count", min_count, 0)
    table = Terms([])
    analyzer = Analyzer(lowercase=lowercase, punctuation=punctuation)
    found = analyzer.read(_tokenized(sentences), table, grow=True)
    counts = np.bincount(found.terms, minlength=len(table))
    if not len(counts):
        raise ArgumentError("there are no words to learn from", fix="Pass some sentences")
    if min_count is None:
        min_count = 5 if len(found.terms) >= 100_000 else 2 if len(found.terms) >= 10_000 else 1
    chosen = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)]
    tokens, bounds = found.kept(chosen, len(table))
    sizes = np.diff(bounds)
    if sizes.max() < 2:
        cause = "no sentence has two words" + f" that occur {min_count} times" * (min_count > 1)
        raise ArgumentError(cause, fix="Pass more text" + ", or lower min_count" * (min_count > 1))
    owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    return Stream(table.names(chosen), counts[chosen], tokens, owners)


def _tokenized(sentences: Sentences) -> Iterator[Iterable[str]]:
    fix = "Pass each sentence as a list of tokens, such as word_tokenize gives"
    if isinstance(sentences, str) or not isinstance(sentences, Iterable):
        raise ArgumentTypeError(f"expected sentences, but got {type(sentences).__name__}", fix=fix)
    for row, sentence in enumerate(sentences, 1):
        if isinstance(sentence, str) or not isinstance(sentence, Iterable):
            found = "a string" if isinstance(sentence, str) else type(sentence).__name__
            raise ArgumentTypeError(f"this is {found}", at=f"sentence {row}", fix=fix)
        yield sentence


def ppmi(counts: Any, *, smoothing: float = 1) -> SparseMatrix:
    """Return `max(0, log2(P(row, column) / P(row) P(column)))` for a matrix of counts.

    The columns' totals are raised to the power `smoothing`: 0.75 makes rare contexts count less.

    >>> ppmi([[2, 0], [0, 2]]).toarray().tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """
    matrix = SparseMatrix.of(counts)
    if not (np.isfinite(matrix.data) & (matrix.data >= 0)).all():
        raise ArgumentError("a count is negative or not finite")
    contexts = matrix.sum(0) ** smoothing
    expected = matrix.sum(1)[matrix.rows] * contexts[matrix.indices] / contexts.sum()
    kept = np.flatnonzero(matrix.data > expected)
    indptr = np.searchsorted(kept, matrix.indptr).astype(np.int32)
    values = np.log2(matrix.data[kept] / expected[kept])
    return SparseMatrix(values, matrix.indices[kept], indptr, matrix.shape)


class Cooccurrences(Vocabulary):
    """How often each word is within `window` words of each other, in one sentence.

    The rows and columns of `counts` are `words`, from the most frequent.

    >>> near = Cooccurrences([["I", "like", "tea"], ["I", "like", "rain"]], window=1)
    >>> near["I", "like"], near["I", "tea"]
    (2, 0)
    """

    def __init__(
        self,
        sentences: Sentences,
        *,
        window: int = 2,
        min_count: int | None = 1,
        lowercase: bool = True,
        punctuation: bool = False,
    ) -> None:
        check_count("window", window)
        words, _, tokens, owners = read_sentences(sentences, min_count, lowercase, punctuation)
        super().__init__(words)
        places = unpacked(np.sort(packed(tokens, np.arange(len(tokens)))))[1]
        reach = min(window, np.bincount(owners).max())
        rows = cooccur(tokens, owners, places, len(words), reach)
        self.counts = SparseMatrix(*rows, (len(words), len(words)))

    def __getitem__(self, pair: tuple[str, str]) -> int:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise ArgumentTypeError(f"expected two words, but got {pair!r}")
        return int(self.counts[self.row(pair[0]), self.row(pair[1])])

    def ppmi(self, *, smoothing: float = 1) -> SparseMatrix:
        return ppmi(self.counts, smoothing=smoothing)

    def vectors(self, dimensions: int = 100, *, seed: int = 0) -> WordVectors:
        """Return the smoothed PPMI rows, reduced by SVD as Levy et al. (2015) advise."""
        check_count("dimensions", dimensions)
        if not (weights := self.ppmi(smoothing=0.75)).nnz:
            raise ArgumentError("no two words meet more often than by chance", fix="Pass more text")
        left, values, _ = truncated_svd(weights, dimensions, seed=seed)
        return WordVectors(self.words, left * np.sqrt(values))

    def __repr__(self) -> str:
        return f"<Cooccurrences: {len(self.words):,} words, {self.counts.nnz:,} pairs>"
