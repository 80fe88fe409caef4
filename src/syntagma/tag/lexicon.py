"""Training sentences as numbers, and the states that each word may take."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import offsets_of
from syntagma.core.errors import ArgumentTypeError, LimitError
from syntagma.core.strings import Labels
from syntagma.core.values import from_json, to_json
from syntagma.tag._kernels.labelling import SPELLING_CLASSES
from syntagma.tag._kernels.pairs import column
from syntagma.tag.api import Shelf
from syntagma.tag.util import Tagged

MOST_TAGS = 3_000


def numbered(items: list[Any], sentences: Sequence[Sequence[Any]]) -> Labels:
    """Number the tokens or the tags of `sentences`."""
    try:
        return Labels.of(items)
    except TypeError:
        rows = (number for number, sentence in enumerate(sentences, 1) for _ in sentence)
        for item, number in zip(items, rows, strict=True):
            try:
                hash(item)
            except TypeError:
                cause = f"{item!r:.40} cannot be a token or a tag"
                fix = "Use strings or tuples"
                raise ArgumentTypeError(cause, at=f"sentence {number:,}", fix=fix) from None
        raise


def numbered_tags(sentences: list[Tagged]) -> Labels:
    tags = numbered(column(sentences, 1), sentences)
    if len(tags.names) > MOST_TAGS:
        cause = f"there are {len(tags.names):,} different tags, and the limit is {MOST_TAGS:,}"
        raise LimitError(cause, fix="Check that each pair is (token, tag), in that order")
    return tags


def neighbours(
    codes: NDArray[np.int32], sentences: Sequence[Sequence[Any]], edge: int
) -> NDArray[np.int32]:
    """Return the codes with `edge` before, between and after the sentences that have any."""
    sizes = [*map(len, filter(None, sentences))]
    states = np.full(len(codes) + len(sizes) + 1, edge, np.int32)
    states[np.arange(1, len(sizes) + 1).repeat(sizes) + np.arange(len(codes))] = codes
    return states


def tally(
    rows: NDArray[Any], columns: NDArray[Any], shape: tuple[int, int], dtype: Any = np.float64
) -> NDArray[Any]:
    """Count the pairs of a row and a column."""
    counts = np.zeros(shape, dtype)
    np.add.at(counts.ravel(), rows.astype(np.int64) * shape[1] + columns, dtype(1))
    return counts


class Lexicon(NamedTuple):
    """Row `r` has the ascending states `states[starts[r] : starts[r + 1]]`, and is never empty.

    A word that is not in `rows` goes by its class's `endings`, if any, or else has the last row.
    """

    rows: dict[Any, int]
    endings: list[dict[str, int]]
    starts: NDArray[np.int32]
    states: NDArray[np.int32]

    @classmethod
    def of(cls, words: Sequence[Any], allowed: NDArray[np.bool_]) -> Self:
        """The first rows of `allowed` are those of `words`."""
        starts = offsets_of(allowed.sum(1), np.int32)
        rows = dict(zip(words, range(len(words)), strict=True))
        return cls(rows, [], starts, allowed.nonzero()[1].astype(np.int32))

    def owners(self) -> NDArray[np.int64]:
        """Return the row of each of `states`."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def stored(self, shelf: Shelf) -> dict[str, Any]:
        arrays = {"starts": shelf.put(self.starts), "states": shelf.put(self.states)}
        return {"words": [*map(to_json, self.rows)], "endings": self.endings, **arrays}

    @classmethod
    def restored(cls, data: Any, shelf: Shelf, size: int) -> Self:
        starts, states = (np.array(shelf[data[name]], np.int32) for name in ("starts", "states"))
        rows = {from_json(word): row for row, word in enumerate(data["words"])}
        endings = [{key: int(row) for key, row in each.items()} for each in data["endings"]]
        lexicon, count = cls(rows, endings, starts, states), len(starts) - 1
        if not (
            starts.ndim == states.ndim == 1
            and len(rows) == len(data["words"]) < count
            and (starts[0], starts[-1]) == (0, len(states))
            and (starts[1:] > starts[:-1]).all()
            and 0 <= states.min() <= states.max() < size
            and (np.diff(lexicon.owners() * size + states) > 0).all()
            and len(endings) in (0, SPELLING_CLASSES)
            and all(0 <= row < count for each in endings for row in each.values())
        ):
            raise ValueError("the lexicon does not fit the tags")
        return lexicon
