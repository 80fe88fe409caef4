"""Words that occur in the same places."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from syntagma.core.arrays import Numbers, distinct, packed, unpacked
from syntagma.core.errors import ArgumentError
from syntagma.core.strings import Labels


class Contexts:
    """A word's context is the word before it and the word after it."""

    def __init__(self, words: Labels) -> None:
        self._codes, self._names = words.codes, [*words.names, "*START*", "*END*"]
        self._padded = np.concatenate(
            [[len(words.names)], words.codes, [len(words.names) + 1]], dtype=np.int32
        )

    def _places(self, word: str) -> Numbers:
        return np.flatnonzero(
            self._codes == (self._names.index(word) if word in self._names else -1)
        )

    def _keys(self, places: Numbers) -> Numbers:
        return packed(self._padded[places], self._padded[places + 2])

    def _ranked(self, scores: Numbers, word: str) -> list[tuple[str, float]]:
        found = np.flatnonzero(scores > 0)
        pairs = zip(
            map(self._names.__getitem__, found.tolist()), scores[found].tolist(), strict=True
        )
        return sorted(
            (pair for pair in pairs if pair[0] != word), key=lambda pair: (-pair[1], pair[0])
        )

    def similar(self, word: str) -> list[tuple[str, float]]:
        """Score each other word by the number of distinct contexts that it shares."""
        own = self._places(word)
        before, after = np.zeros((2, len(self._names)), bool)
        before[self._padded[own]] = after[self._padded[own + 2]] = True
        places = np.flatnonzero(before.take(self._padded[:-2]) & after.take(self._padded[2:]))
        contexts, keys = np.unique(self._keys(own)), self._keys(places)
        numbers = contexts.searchsorted(keys).clip(0, max(len(contexts) - 1, 0))
        shared = contexts[numbers] == keys
        _, words = unpacked(distinct(packed(numbers[shared], self._codes[places[shared]])))
        return self._ranked(np.bincount(words), word)

    def common(self, words: Sequence[str]) -> list[tuple[tuple[str, str], int]]:
        """Return the contexts that all the words have, each with its uses by any of them."""
        keys = [self._keys(self._places(word)) for word in words]
        if missing := [word for word, own in zip(words, keys, strict=True) if not len(own)]:
            raise ArgumentError(f"the text does not have {' or '.join(map(repr, missing))}")
        uses = np.concatenate(keys)
        shared, counts = np.unique(
            uses[np.all([np.isin(uses, own) for own in keys], axis=0)], return_counts=True
        )
        named = [(self._names[i], self._names[j]) for i, j in zip(*unpacked(shared), strict=True)]
        return sorted(
            zip(named, counts.tolist(), strict=True), key=lambda pair: (-pair[1], pair[0])
        )

    @cached_property
    def _vectors(self) -> tuple[Numbers, Numbers, Numbers]:
        """Sparse unit vectors of positive PMI, over the words at each distance up to two."""
        codes, types = self._codes, len(self._names)
        sides = [
            pair for n in (1, 2) for pair in ((codes[:-n], codes[n:]), (codes[n:], codes[:-n]))
        ]
        pairs = [packed(own, other + side * types) for side, (own, other) in enumerate(sides)]
        keys, counts = np.unique(np.concatenate(pairs), return_counts=True)
        rows, columns = unpacked(keys)
        smoothed = np.bincount(columns, counts) ** 0.75  # Or rare contexts would count for most.
        chance = np.bincount(rows, counts)[rows] * smoothed[columns] / smoothed.sum()
        weights = np.log(counts / chance).clip(0)
        return rows, columns, weights / np.sqrt(np.bincount(rows, weights**2)).clip(1e-9)[rows]

    def neighbours(self, word: str, min_count: int) -> list[tuple[str, float]]:
        """Score each other word by the cosine between their vectors."""
        places = self._places(word)
        if not len(places):
            raise ArgumentError(f"the text does not have {word!r}")
        rows, columns, weights = self._vectors
        vector, own = np.zeros(4 * len(self._names)), rows == self._codes[places[0]]
        vector[columns[own]] = weights[own]
        cosines = np.bincount(rows, weights * vector[columns], len(self._names))
        return self._ranked(
            cosines * (np.bincount(self._codes, minlength=len(cosines)) >= min_count), word
        )
