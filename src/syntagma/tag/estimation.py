"""The default first-order hidden Markov model of tagged sentences."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.tag.emissions import Emissions
from syntagma.tag.lexicon import neighbours, tally
from syntagma.tag.markov import Counts

_OFTEN = 50  # A word has states of its own for the tags that it has so often,
_MOST_OWN = 100  # and the commonest words have so many in all.
_PRIOR = 10  # In tokens: the weight of a tag's transitions, against those of one of its states.


def followers(codes: NDArray[np.int32], counts: Counts, size: int) -> NDArray[np.float64]:
    """Count each state after each, and in the last row at the start."""
    states = neighbours(codes, counts.sentences, size)
    return tally(states[:-1], states[1:], (size + 1, size + 1))[:, :-1]


def estimated(counts: Counts) -> tuple[list[Any], NDArray[np.float64], Emissions]:
    """Return each state's tag, the transitions and the emissions.

    What comes before and after `to` or `have` is not what its tag suggests, so the commonest words
    have states of their own (Pla and Molina 2004). With little data there is one for each tag.
    """
    size, (emissions, families) = len(counts.labels), counts.smoothed()
    groups, states = _own_states(counts, families, len(emissions.lexicon.starts) - 1)
    tags = np.zeros(states.max() + 1, int)
    tags[states] = np.arange(size)
    codes = states[groups[counts.word_codes], counts.tag_codes]
    uses = np.bincount(codes, minlength=len(tags)) + 0.5
    overall = np.bincount(tags, uses)
    coarse = _blended(followers(counts.tag_codes, counts, size), overall / overall.sum(), 1)
    spread = coarse[np.append(tags, [size])][:, tags] * uses / overall[tags]
    steps = np.ones((len(tags) + 1,) * 2)
    steps[:, :-1] = _blended(followers(codes, counts, len(tags)), spread, _PRIOR)
    emissions = emissions.split(groups, states).with_floor(steps.min() ** 2)
    return [counts.labels[tag] for tag in tags], steps, emissions


def _blended(counts: NDArray[Any], prior: NDArray[Any], weight: float) -> NDArray[Any]:
    return (counts + weight * prior) / (counts.sum(1, keepdims=True) + weight)  # type: ignore[no-any-return]


def _own_states(
    counts: Counts, families: NDArray[np.int32], rows: int
) -> tuple[NDArray[Any], NDArray[np.int32]]:
    """Return the group of each of the lexicon's `rows`, and each group's state for each tag."""
    size = len(counts.labels)
    pairs = families[counts.word_codes].astype(np.int64) * size + counts.tag_codes
    keys, uses = np.unique(pairs, return_counts=True)
    is_part = np.bincount(counts.tag_codes)[keys % size] - uses >= _OFTEN
    order = np.argsort(-uses, kind="stable")
    owners, tags = np.divmod(keys[order[((uses >= _OFTEN) & is_part)[order]][:_MOST_OWN]], size)
    numbers = np.zeros(rows, int)
    numbers[owners] = np.arange(len(owners)) + 1
    states = np.tile(np.arange(size, dtype=np.int32), (len(owners) + 1, 1))
    states[numbers[owners], tags] = size + np.arange(len(tags))
    numbers[: len(families)] = numbers[families]
    return numbers, states
