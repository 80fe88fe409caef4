"""N-grams as a trie in two arrays, and counting them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Self

import numpy as np

from syntagma.core.arrays import Numbers, offsets_of
from syntagma.core.errors import LimitError
from syntagma.lm._kernels import counting

START, END, UNKNOWN = range(3)  # The numbers of the marks, in every model.
START_MARK, END_MARK = "<s>", "</s>"
MOST = 2**31 - 1


class Trie:
    """Nodes are numbered by length and then by their words, so a word's number is its node.

    The n-grams of length `k` are the nodes from `bounds[k - 1]` up to `bounds[k]`. Those that
    extend `node` by a word are from `starts[node]` up to `starts[node + 1]`, and `words` has each
    one's last word. Every part of an n-gram is a node too: `shorter` has, for all but the longest,
    the one without the first word.
    """

    def __init__(self, words: Numbers, starts: Numbers, bounds: Sequence[int]) -> None:
        self.words, self.starts, self.bounds = words, starts, list(bounds)
        self.depth = len(bounds) - 1
        self.shorter = np.full(bounds[-2], -1, np.int32)
        for length in range(2, self.depth):
            self.shorter[self.level(length)] = self.suffixes(length)

    def level(self, length: int) -> slice:
        return slice(self.bounds[length - 1], self.bounds[length])

    def length(self, node: int) -> int:
        return bisect_right(self.bounds, node)

    def children(self, node: int) -> slice:
        if node < 0:
            return self.level(1)
        return slice(*self.starts[node : node + 2].tolist()) if node < self.bounds[-2] else slice(0)

    def edges(self, length: int) -> Numbers:
        """Return the first node of this length for each context, and then the end."""
        if length == 1:
            return np.array(self.bounds[:2], np.int32)
        return self.starts[self.bounds[length - 2] : self.bounds[length - 1] + 1]

    def parents(self, length: int) -> Numbers:
        """Return the context of each node of this length, counted from the first such context."""
        sizes = np.diff(self.edges(length))
        return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)

    def suffixes(self, length: int) -> Numbers:
        if length == 2:
            return self.words[self.level(2)]
        contexts = self.level(length - 1)
        found = np.empty(self.bounds[length] - contexts.stop, np.int32)
        if not counting.link(
            self.words, self.starts, contexts.start, self.shorter[contexts], found
        ):
            raise ValueError("an n-gram lacks its suffix")
        return found

    def opening(self, length: int) -> int:
        """Return how many n-grams of this length open a sentence. They come first."""
        stop = START + 1
        for _ in range(length - 1):
            stop = self.starts.item(stop)
        return stop - self.bounds[length - 1]

    def find(self, codes: Iterable[int]) -> int | None:
        node = -1
        for code in codes:
            among = self.children(node)
            node = bisect_left(self.words, code, among.start or 0, among.stop)
            if node == among.stop or self.words[node] != code:
                return None
        return node

    def rows(self, length: int, nodes: Numbers | None = None) -> Numbers:
        """Return the words of some nodes of this length, or of all."""
        nodes = np.arange(*self.bounds[length - 1 : length + 1]) if nodes is None else nodes
        rows = np.empty((len(nodes), length), np.int32)
        for column in reversed(range(length)):
            rows[:, column] = self.words[nodes]
            if column:
                nodes = self.starts.searchsorted(nodes.astype(np.int32), "right") - 1
        return rows

    def cut(self, depth: int) -> Self:
        if depth >= self.depth:
            return self
        inner, size = self.bounds[depth - 1 : depth + 1]
        return type(self)(self.words[:size], self.starts[: inner + 1], self.bounds[: depth + 1])

    def only(self, kept: Numbers) -> Self:
        """Keep all the words, and the n-grams that a mask names. It must name their parts too."""
        before = offsets_of(kept, np.int32)
        bounds = list(dict.fromkeys(before[self.bounds].tolist()))
        firsts = self.starts[:-1][kept[: self.bounds[-2]]][: bounds[-2]]
        return type(self)(self.words[kept], np.append(before[firsts], before[-1]), bounds)

    @staticmethod
    def check(words: Numbers, starts: Numbers, types: int) -> None:
        """Raise `ValueError` if the words of a saved trie are out of range or out of order."""
        rising = np.ones(len(words) + 1, bool)
        rising[1:-1] = words[1:] > words[:-1]
        rising[starts] = True
        in_range = words[0] == START and words[1:].min() > START and words.max() < types
        if not (in_range and rising.all()):
            raise ValueError("its n-grams are out of order")


def _levels(codes: Numbers, types: int, order: int) -> Iterator[tuple[Numbers, ...]]:
    """Yield the starts, words and counts of each length, and the node that ends at each place."""
    counts = np.zeros(types, np.int32)
    counting.tally(codes, counts)
    yield np.empty(0, np.int32), np.arange(types, dtype=np.int32), counts, codes
    by_word = np.empty(len(codes), np.int32)
    by_word, nodes = by_word[: counting.sort_places(codes, counts.copy(), by_word)], codes.copy()
    for _ in range(order - 1):
        starts = np.zeros(len(counts) + 1, np.int32)
        words, counts = np.empty_like(by_word), np.empty_like(by_word)
        size = counting.extend(codes, by_word, nodes, starts, words, counts)
        if not size:
            return
        words, counts = words[:size].copy(), counts[:size].copy()
        yield starts[:-1], words, counts, nodes


def _joined(starts: Sequence[Numbers], words: Sequence[Numbers]) -> Trie:
    bounds = [0, *accumulate(map(len, words))]
    if bounds[-1] > MOST:
        raise LimitError(f"there are more than {MOST:,} n-grams", fix="Lower the order")
    firsts = [each + bound for each, bound in zip(starts, bounds, strict=False)]
    return Trie(
        np.concatenate(words), np.concatenate([*firsts, bounds[-1:]], dtype=np.int32), bounds
    )


def counted(codes: Numbers, types: int, order: int) -> tuple[Trie, Numbers]:
    """Count the n-grams of sentences that each open with the start mark."""
    starts, words, counts = zip(*(each[:3] for each in _levels(codes, types, order)), strict=True)
    return _joined(starts, words), np.concatenate(counts)


def listed(tables: Sequence[Numbers], types: int) -> tuple[Trie, list[Numbers]]:
    """Return a trie of the n-grams in the rows of some tables, and the node of each row."""
    spans = [*pairwise([0, *accumulate(table.size + len(table) for table in tables)])]
    codes = np.full(spans[-1][1], -1, np.int32)  # The rows, with -1 after each.
    for table, (start, stop) in zip(tables, spans, strict=True):
        codes[start:stop].reshape(-1, table.shape[1] + 1)[:, :-1] = table
    found = [np.empty(0, np.int32) for _ in tables]
    starts: list[Numbers] = []
    words: list[Numbers] = []
    order = max(table.shape[1] for table in tables)
    for length, (firsts, last, _, nodes) in enumerate(_levels(codes, types, order), 1):
        for i, (table, (start, stop)) in enumerate(zip(tables, spans, strict=True)):
            if table.shape[1] == length:
                found[i] = nodes[start + length - 1 : stop : length + 1] + sum(map(len, words))
        starts.append(firsts)
        words.append(last)
    return _joined(starts, words), found
