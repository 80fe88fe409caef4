"""The counts of a model, in a trie, read as NLTK's are."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.strings import Labels
from syntagma.lm.trie import END, END_MARK, MOST, START, START_MARK, UNKNOWN, Trie, listed
from syntagma.probability import ConditionalFreqDist, FreqDist

Counted = tuple[Trie, Numbers]


class Given(NamedTuple):
    """N-grams as they were given: a table for each length, and the count of each row."""

    names: Sequence[str]
    tables: list[tuple[Numbers, Numbers]]


def given(text: Iterable[Iterable[Any]]) -> Given:
    """Count the n-grams in a list of them for each sentence."""
    found: Counter[tuple[str, ...]] = Counter()
    fix = "Pass the n-grams of each sentence, as padded_everygram_pipeline gives them"
    for row, sentence in enumerate(text, 1):
        grams = list(sentence) if isinstance(sentence, Iterable) else [sentence]
        for kind in set(map(type, grams)):
            if not issubclass(kind, tuple):
                cause = f"expected n-grams as tuples, but got a {kind.__name__}"
                raise ArgumentTypeError(cause, at=f"sentence {row}", fix=fix)
        before = len(found)
        try:
            found.update(grams)
            "".join(map("".join, islice(reversed(found), len(found) - before)))
        except TypeError as error:
            cause = "an n-gram holds something other than strings"
            raise ArgumentTypeError(cause, at=f"sentence {row}", fix=fix) from error
    codes, names = Labels.of(chain.from_iterable(found))
    lengths = np.fromiter(map(len, found), int, len(found))
    counts, stops = np.fromiter(found.values(), int, len(found)), lengths.cumsum()
    tables = [
        (codes[stops[lengths == length, None] + np.arange(-length, 0)], counts[lengths == length])
        for length in sorted({*map(len, found)} - {0})
    ]
    return Given(names, tables)


def _unpadded(rows: Numbers, counts: Numbers, order: int) -> Iterator[tuple[Numbers, Numbers]]:
    """Cut n-grams at the start of their sentence, and drop those that predict padding."""
    if rows.min() > END:
        yield rows[:, -order:], counts
        return
    lengths = np.full(len(rows), min(rows.shape[1], order))
    for back in range(rows.shape[1], 1, -1):
        marks = rows[:, -back]
        lengths = np.where(marks <= END, np.minimum(lengths, back - (marks == END)), lengths)
    if rows.shape[1] > 1:
        lengths[(rows[:, -1] == START) | (rows[:, -2] == END)] = 0
    for length in (np.bincount(lengths)[1:].nonzero()[0] + 1).tolist():
        yield rows[lengths == length, -length:], counts[lengths == length]


def from_ngrams(raw: Given, ids: Mapping[str, int], order: int) -> Counted:
    """Put n-grams in a trie, as if each sentence had one mark at each end."""
    numbers = np.array([ids.get(name, UNKNOWN) for name in raw.names], np.int32)
    tables = [(numbers[rows], weights) for rows, weights in raw.tables]
    parts = [(i, *part) for i, table in enumerate(tables) for part in _unpadded(*table, order)]
    trie, nodes = listed([rows for _, rows, _ in parts] or [np.empty((0, 1), np.int32)], len(ids))
    counts = np.zeros(len(trie.words), np.int32)
    for i, (rows, _) in enumerate(tables):  # Each length that was given tells of the same words.
        told = np.zeros(len(counts), np.int32)
        for (source, _, weights), found in zip(parts, nodes, strict=False):
            if source == i:
                np.add.at(told, found, weights.astype(np.int32))
        if rows.shape[1] == 1 and len(tables) > 1 and tables[1][0].shape[1] == 2:
            pairs, weights = tables[1]
            told[:UNKNOWN] -= [weights[(pairs == mark).all(axis=1)].sum() for mark in (START, END)]
        np.maximum(counts, told, out=counts)
    for length in range(trie.depth, 1, -1):  # The lower orders may not have been given.
        implied = np.bincount(trie.suffixes(length), counts[trie.level(length)], len(counts))
        level = trie.level(length - 1)
        counts[level] = np.maximum(counts[level], implied[level])
    return trie, counts


def merged(pieces: Sequence[Counted]) -> Counted:
    levels = [(trie, counts, n) for trie, counts in pieces for n in range(1, trie.depth + 1)]
    types = max(trie.bounds[1] for trie, _ in pieces)
    whole, nodes = listed([trie.rows(n) for trie, _, n in levels], types)
    total = np.zeros(whole.bounds[-1], np.int32)
    for found, (trie, counts, n) in zip(nodes, levels, strict=True):
        total[found] += counts[trie.level(n)]
    return whole, total


class NgramCounter:
    """`counts["a"]` counts a word, `counts[["a"]]` what follows a context, and `counts[2]` bigrams.

    Each sentence counts as having one mark at each end, however it was padded.

    >>> counts = NgramCounter([[("a",), ("a", "b"), ("b",)]])
    >>> counts["a"], counts[["a"]]["b"], counts.N()
    (1, 1, 3)
    """

    def __init__(self, ngram_text: Iterable[Iterable[tuple[str, ...]]] | None = None) -> None:
        self.ids = {START_MARK: START, END_MARK: END}
        self.names = list(self.ids)
        self._pieces: list[Counted] = []
        self._views: dict[Any, Any] = {}
        if ngram_text is not None:
            self.update(ngram_text)

    def update(self, ngram_text: Iterable[Iterable[tuple[str, ...]]]) -> None:
        raw = given(ngram_text)
        ids = {name: code for code, name in enumerate(dict.fromkeys([*self.ids, *raw.names]))}
        self.add(from_ngrams(raw, ids, MOST), ids)

    def add(self, piece: Counted, ids: dict[str, int]) -> None:
        """Add counts whose words are numbered as before. Small pieces wait to be merged."""
        self.ids, self.names, self._views = ids, list(ids), {}
        self._pieces = [*self._pieces, piece]
        if sum(len(counts) for _, counts in self._pieces) > 3 * len(self._pieces[0][1]):
            self.whole()

    def whole(self) -> Counted:
        pieces = self._pieces or [from_ngrams(given([]), self.ids, 1)]
        whole = pieces[0] if len(pieces) == 1 else merged(pieces)
        self._pieces = [whole] if self._pieces else []
        return whole

    def N(self) -> int:
        return int(self.whole()[1].sum())

    @property
    def unigrams(self) -> FreqDist:
        return self._following(-1)

    def _following(self, node: int | None) -> FreqDist:
        trie, counts = self.whole()
        among = slice(0) if node is None else trie.children(node)
        pairs = zip(trie.words[among].tolist(), counts[among].tolist(), strict=True)
        if (found := self._views.get(node)) is None:
            found = FreqDist({self.names[word]: count for word, count in pairs if count})
            if len(found) > 20:  # Reading one count of a common context must not list them all.
                self._views[node] = found
        return found

    def _of_length(self, length: int) -> ConditionalFreqDist:
        trie, counts = self.whole()
        if (found := self._views.get((length,))) is None:
            found = ConditionalFreqDist()
            if length <= trie.depth:
                rows = np.array(self.names, object)[trie.rows(length)].tolist()
                for row, count in zip(rows, counts[trie.level(length)].tolist(), strict=True):
                    if count:
                        found[tuple(row[:-1])][row[-1]] = count
            self._views[length,] = found
        return found

    def __getitem__(self, key: int | str | Sequence[str]) -> Any:
        if isinstance(key, str):
            return self.whole()[1].item(self.ids[key]) if key in self.ids else 0
        if isinstance(key, int):
            if key < 1:
                raise ArgumentError(f"there are no n-grams of length {key}")
            return self.unigrams if key == 1 else self._of_length(key)
        codes = [self.ids.get(word, -1) for word in key]
        while codes[:2] == [START, START]:
            del codes[0]
        return self._following(self.whole()[0].find(codes))

    def __len__(self) -> int:
        return self.whole()[0].depth

    def __iter__(self) -> Iterator[int]:
        return iter(range(1, len(self) + 1))

    def __repr__(self) -> str:
        return f"<NgramCounter with {len(self)} ngram orders and {self.N()} ngrams>"
