"""A model as probabilities and backoff weights on a trie, whatever its smoothing was."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.lm._kernels.scoring import Coder, Scorer
from syntagma.lm.trie import END, Trie


class Table:
    """A word that has no node in a context gets the context's weight times its lower order's."""

    def __init__(
        self,
        ids: dict[str, int],
        trie: Trie,
        probabilities: Numbers,
        backoffs: Numbers,
        characters: bool,
    ) -> None:
        self.ids, self.names, self.characters = ids, list(ids), characters
        self.trie, self.probabilities, self.backoffs = trie, probabilities, backoffs
        self.ends = bool(probabilities[END])
        self.coder = Coder(ids, characters, self.ends)
        self.scorer = Scorer(self.coder, trie, probabilities, backoffs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.ids, self.trie, self.probabilities, self.backoffs, self.characters)

    def tiers(self, state: int) -> Iterator[tuple[Numbers, Numbers]]:
        """Yield the words of each order, from the highest, and their probabilities in a state.

        A word that a higher order has answered for gets 0.
        """
        weight, taken = 1.0, self.trie.words[:0]
        while True:
            among = self.trie.children(state)
            words, values = self.trie.words[among], weight * self.probabilities[among]
            values[taken if state < 0 else words.searchsorted(taken)] = 0
            yield words, values
            if state < 0 or not self.backoffs[state]:
                return
            weight, taken = weight * self.backoffs.item(state), words
            state = self.trie.shorter.item(state)

    def distribution(self, state: int) -> Numbers:
        found = np.zeros(len(self.names))
        for words, values in self.tiers(state):
            found[words] += values
        return found

    def masses(self, length: int, values: Numbers) -> Numbers:
        """Sum the values of the nodes of one length over each context."""
        contexts = len(self.trie.edges(length)) - 1
        return np.bincount(self.trie.parents(length), values, contexts)

    def lower(self, length: int) -> Numbers:
        """Return what the next lower order gives to each n-gram of this length."""
        return self.probabilities[self.trie.suffixes(length)]
