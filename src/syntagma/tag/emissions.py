"""How likely each state of a hidden Markov model is to give each word, seen or not."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import packed, ranges
from syntagma.core.strings import Labels
from syntagma.tag._kernels.labelling import spelling_class
from syntagma.tag.api import Shelf
from syntagma.tag.lexicon import SPELLING_CLASSES, Lexicon
from syntagma.tag.trellis import FORBIDDEN

Table = NDArray[np.floating[Any]]

_RARE = 10  # Unseen words are taken to be like those seen at most so often.
_LONGEST_ENDING = 5
_ENDING_PRIOR = 4.0  # In words: the weight of the next shorter ending.
_FAMILY_PRIOR = 0.6  # In tokens: the weight of the ending, against the word in other cases.
_WORD_PRIOR = 0.35  # In tokens: the weight of both, against the word itself.
_UNSEEN = 0.1  # The count of a word that was seen only in another case.
_LEAST = 0.01  # A state with a smaller share of a word is not listed for it.


class Emissions(NamedTuple):
    """The probability of each row of `lexicon` from each of its states, plus `floor` from all.

    The first `seen` rows are the model's symbols.
    """

    lexicon: Lexicon
    probabilities: NDArray[np.float64]
    seen: int
    floor: float = 0

    @classmethod
    def of(cls, words: Sequence[Any], table: Table, endings: Sequence[dict[str, int]] = ()) -> Self:
        """`table` has a row for each word, each ending, and lastly for anything else."""
        allowed = table > 0
        allowed[~allowed.any(1)] = True  # What no state gives is tagged by its context alone.
        return cls(Lexicon.of(words, allowed, endings), table[allowed].astype(float), len(words))

    def logarithms(self) -> NDArray[np.float32]:
        """Return the scores to search with. Those of a row that no state gives are all 0."""
        positive, starts = self.probabilities > 0, self.lexicon.starts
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


def smoothed(words: Sequence[Any], counts: Table) -> Emissions:
    """Estimate emissions from each word's count of each tag.

    P(tag | word) backs off to the word in other cases, and then to its ending (Brants 2000).
    Bayes's rule turns it round.
    """
    totals = counts.sum(1)
    is_rare = totals <= max(_RARE, totals.min())
    words, counts, families = _with_other_cases(words, counts)
    totals = counts.sum(1, keepdims=True)
    endings, guesses, sizes, rows = _by_ending(words, counts, np.flatnonzero(is_rare), len(words))
    table = guesses[rows]
    relatives = _summed(counts, families, families.max() + 1)[families] - counts
    relatives *= np.minimum(1, 2 / np.maximum(relatives.sum(1, keepdims=True), 1))
    for evidence, prior in [(relatives, _FAMILY_PRIOR), (counts, _WORD_PRIOR)]:
        table = (evidence + prior * table) / (evidence.sum(1, keepdims=True) + prior)
    table = np.concatenate([table, guesses])
    is_listed = table >= np.minimum(_LEAST, table.max(1, keepdims=True))
    is_listed[: len(words)] |= counts > 0
    table *= is_listed * np.concatenate([np.maximum(totals, _UNSEEN), _UNSEEN * sizes[:, None]])
    masses = table.sum(0, dtype=np.float64)
    found = Emissions.of(words, table, endings)
    values = found.probabilities / masses[found.lexicon.states]
    return Emissions(found.lexicon, values, len(is_rare))


def _summed(table: Table, groups: NDArray[Any], size: int) -> Table:
    """Add up the rows of each group. Most cells are 0."""
    rows, columns = np.divmod(cells := np.flatnonzero(table > 0), table.shape[1])
    sums = np.zeros((size, table.shape[1]), np.float32)
    np.add.at(sums.ravel(), groups[rows] * np.int64(table.shape[1]) + columns, table.take(cells))
    return sums


def _with_other_cases(words: Sequence[Any], counts: Table) -> tuple[list[Any], Table, Any]:
    """Add each word's other cases with no counts, and number the families that they make."""
    strings = [word for word in words if isinstance(word, str)]
    common = [words[row] for row in np.flatnonzero(counts.sum(1) > 2).tolist()]
    others = [*map(str.lower, strings), *map(str.capitalize, strings)]
    others += (word.upper() for word in common if isinstance(word, str))
    every = [*dict.fromkeys([*words, *others])]
    padded = np.zeros((len(every), counts.shape[1]), np.float32)
    padded[: len(words)] = counts
    return every, padded, case_families(every)


def case_families(words: Iterable[Any]) -> NDArray[np.int32]:
    """Give one number to the words that differ only in case."""
    return Labels.of([word.lower() if isinstance(word, str) else word for word in words]).codes


def _by_ending(
    words: Sequence[Any], counts: Table, rare: NDArray[np.int64], first_row: int
) -> tuple[list[dict[str, int]], Table, NDArray[Any], NDArray[np.int64]]:
    """Return the rows of endings, their tags' shares and their sizes, and each word's ending.

    An ending needs two rare words. The last row is for all of them together.
    """
    shares = counts[rare] / counts[rare].sum(1, keepdims=True)
    everything = (shares.sum(0) + counts.sum(0) / counts.sum()) / (len(rare) + 1)
    texts = [str.__str__(word) if isinstance(word, str) else "" for word in words]
    kinds = np.fromiter(map(spelling_class, texts), int, len(texts))
    lengths = np.fromiter(map(len, texts), int, len(texts))
    backwards = np.array([text[::-1] for text in texts], f"U{_LONGEST_ENDING}")
    letters = backwards.view(np.int32).reshape(len(texts), -1)
    endings: list[dict[str, int]] = [{} for _ in range(SPELLING_CLASSES)]
    guesses, rows = everything[None].astype(np.float32), np.zeros(len(words), int)
    live = np.flatnonzero([isinstance(word, str) for word in words])
    places = np.full(len(words), -1)
    places[rare] = np.arange(len(rare))
    for length in range(_LONGEST_ENDING + 1):
        live = live[lengths[live] >= length]
        keys = packed(rows[live], letters[live, length - 1]) if length else kinds[live]
        keys, codes = np.unique(keys, return_inverse=True)
        support = np.bincount(codes[places[live] >= 0], minlength=len(keys))
        kept, is_live = np.flatnonzero(support >= 2), support[codes] >= 2
        live, codes = live[is_live], ((support >= 2).cumsum() - 1)[codes[is_live]]
        is_rare = places[live] >= 0
        sums = _summed(shares[places[live[is_rare]]], codes[is_rare], len(kept))
        examples = np.zeros_like(kept)
        examples[codes] = live
        parents, rows[live] = rows[examples], len(guesses) + codes
        named = zip(examples.tolist(), kinds[examples].tolist(), strict=True)
        for row, (word, kind) in enumerate(named, first_row + len(guesses) - 1):
            endings[kind][texts[word][len(texts[word]) - length :]] = row
        found = (sums + _ENDING_PRIOR * guesses[parents]) / (support[kept, None] + _ENDING_PRIOR)
        guesses = np.concatenate([guesses, found.astype(np.float32)])
    sizes = np.bincount(rows[rare], minlength=len(guesses)) + 1
    return endings, np.roll(guesses, -1, 0), np.roll(sizes, -1), rows - 1
