"""Words that occur in the same places."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from syntagma.core.errors import ArgumentError
from syntagma.core.strings import Labels
from syntagma.patterns.tokens import Numbers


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
        return self._padded[places].astype(np.int64) << 32 | self._padded[places + 2]  # type: ignore[no-any-return]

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
        pairs = np.sort(numbers[shared] << 32 | self._codes[places[shared]])
        return self._ranked(np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] & 0xFFFFFFFF), word)

    def common(self, words: Sequence[str]) -> list[tuple[tuple[str, str], int]]:
        """Return the contexts that all the words have, each with its uses by any of them."""
        keys = [self._keys(self._places(word)) for word in words]
        if missing := [word for word, own in zip(words, keys, strict=True) if not len(own)]:
            raise ArgumentError(f"the text does not have {' or '.join(map(repr, missing))}")
        uses = np.concatenate(keys)
        shared, counts = np.unique(
            uses[np.all([np.isin(uses, own) for own in keys], axis=0)], return_counts=True
        )
        named = [(self._names[key >> 32], self._names[key & 0xFFFFFFFF]) for key in shared.tolist()]
        return sorted(
            zip(named, counts.tolist(), strict=True), key=lambda pair: (-pair[1], pair[0])
        )

    @cached_property
    def _vectors(self) -> tuple[Numbers, Numbers, Numbers]:
        """Sparse unit vectors of positive PMI, over the words at each distance up to two."""
        codes, types = self._codes.astype(np.int64), len(self._names)
        pairs = [codes[:-1] << 32 | codes[1:], codes[1:] << 32 | codes[:-1] + types]
        pairs += [
            codes[:-2] << 32 | codes[2:] + 2 * types,
            codes[2:] << 32 | codes[:-2] + 3 * types,
        ]
        keys, counts = np.unique(np.concatenate(pairs), return_counts=True)
        rows, columns = keys >> 32, keys & 0xFFFFFFFF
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
