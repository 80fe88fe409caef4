"""How likely each state of a hidden Markov model is to give each word, seen or not."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import packed, ranges
from syntagma.tag.api import Shelf
from syntagma.tag.lexicon import Lexicon
from syntagma.tag.trellis import FORBIDDEN

Table = NDArray[np.floating[Any]]


class Emissions(NamedTuple):
    """The probability of each row of `lexicon` from each of its states, plus `floor` from all.

    The first `seen` rows are the model's symbols.
    """

    lexicon: Lexicon
    probabilities: NDArray[np.float64]
    seen: int
    floor: float = 0

    @classmethod
    def of(cls, words: Sequence[Any], table: Table) -> Self:
        """`table` has a row for each word, and lastly for anything else."""
        allowed = table > 0
        allowed[~allowed.any(1)] = True  # What no state gives is tagged by its context alone.
        return cls(Lexicon.of(words, allowed), table[allowed].astype(float), len(words))

    def logarithms(self) -> NDArray[np.float32]:
        """Return the scores to search with. Those of a row that no state gives are all 0."""
        positive, starts = self.probabilities > 0, self.lexicon.starts
        if positive.all():
            return np.log(self.probabilities).astype(np.float32)
        is_given = np.repeat(np.logical_or.reduceat(positive, starts[:-1]), np.diff(starts))
        scores = np.log(self.probabilities, out=FORBIDDEN * is_given, where=positive)
        return scores.astype(np.float32)

    def cells(self, rows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return the place in `rows` and in `probabilities` of each listed state of `rows`."""
        firsts = self.lexicon.starts[rows]
        sizes = self.lexicon.starts[rows + 1] - firsts
        return np.repeat(np.arange(len(rows)), sizes), ranges(firsts, sizes)

    def table(self, rows: NDArray[np.int64], size: int) -> NDArray[np.float64]:
        """Return the probability of each of `rows` from every state."""
        table, (places, cells) = np.full((len(rows), size), float(self.floor)), self.cells(rows)
        table[places, self.lexicon.states[cells]] += self.probabilities[cells]
        return table

    def split(self, groups: NDArray[np.int64], states: NDArray[np.int32]) -> Self:
        """Give row `r` the state `states[groups[r], tag]` in place of each tag."""
        owners = self.lexicon.owners()
        moved = states[groups[owners], self.lexicon.states]
        order = np.argsort(packed(owners, moved), kind="stable")
        values = self.probabilities / np.bincount(moved, self.probabilities)[moved]
        lexicon = self.lexicon._replace(states=moved[order])
        return self._replace(lexicon=lexicon, probabilities=values[order])

    def with_floor(self, least_steps: float) -> Self:
        """Let every state give every word, so rarely that a search of the listed ones is exact.

        `least_steps` is the most that changing one state can cost in transitions.
        """
        return self._replace(floor=float(self.probabilities.min() * least_steps / 2))

    def stored(self, shelf: Shelf) -> dict[str, Any]:
        arrays = self.lexicon.stored(shelf), shelf.put(self.probabilities)
        return dict(zip(self._fields, [*arrays, self.seen, self.floor], strict=True))

    @classmethod
    def restored(cls, data: Any, shelf: Shelf, size: int) -> Self:
        lexicon = Lexicon.restored(data["lexicon"], shelf, size)
        values = np.array(shelf[data["probabilities"]], np.float64)
        if values.shape != lexicon.states.shape or not 0 <= values.min() <= values.max() < 2:
            raise ValueError("the probabilities do not fit the lexicon")
        return cls(lexicon, values, int(data["seen"]), float(data["floor"]))
