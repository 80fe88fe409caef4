"""The counts of a model, in a trie, read as NLTK's are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.lm.trie import END, END_MARK, START, START_MARK, Trie, listed
from syntagma.probability import ConditionalFreqDist, FreqDist

Counted = tuple[Trie, Numbers]


def raw_counts(text: Iterable[Iterable[Any]]) -> Counter[tuple[str, ...]]:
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
    found.pop((), None)
    return found


def from_ngrams(raw: Mapping[tuple[int, ...], int], types: int, order: int) -> Counted:
    """Put numbered n-grams in a trie, as if each sentence had one mark at each end."""
    by_length: dict[int, dict[tuple[int, ...], int]] = defaultdict(dict, {1: {(START,): 0}})
    for gram, count in raw.items():
        if len(gram) == 1:
            count = max(count - raw.get(gram * 2, 0), 0) if gram[0] <= END else count
        elif gram[-1] == START or gram[-2] == END:
            continue
        elif min(gram) <= END:
            mark = max((i for i, code in enumerate(gram[:-1]) if code <= END), default=0)
            gram = gram[mark + (gram[mark] == END) :]
        same = by_length[len(gram := gram[-order:])]
        same[gram] = max(count, same.get(gram, 0))
    trie, nodes = listed([np.array(list(grams), np.int32) for grams in by_length.values()], types)
    counts = np.zeros(trie.bounds[-1], np.int32)
    for found, grams in zip(nodes, by_length.values(), strict=True):
        counts[found] = list(grams.values())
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
        raw, ids = raw_counts(ngram_text), dict(self.ids)
        coded = {tuple(ids.setdefault(w, len(ids)) for w in gram): n for gram, n in raw.items()}
        self.add(from_ngrams(coded, len(ids), max(map(len, raw), default=1)), ids)

    def add(self, piece: Counted, ids: dict[str, int]) -> None:
        """Add counts whose words are numbered as before. Small pieces wait to be merged."""
        self.ids, self.names, self._views = ids, list(ids), {}
        self._pieces = [*self._pieces, piece]
        if sum(len(counts) for _, counts in self._pieces) > 3 * len(self._pieces[0][1]):
            self.whole()

    def whole(self) -> Counted:
        pieces = self._pieces or [from_ngrams({}, len(self.ids), 1)]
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
