"""Each smoothing, as a way from counts to a table of probabilities and backoff weights."""

from typing import NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.lm._kernels import counting
from syntagma.lm.trie import END, START, Trie

_SAFE_DISCOUNTS = (0.5, 1.0, 1.5)
_LEAST = 1e-150


class Smoothing(NamedTuple):
    """What the lower order is given in each context."""

    discount: float | None = 0  # From each count. None estimates three for each order.
    per_type: float = 0  # For each word seen there.
    gamma: float = 0  # For each word of the vocabulary. The lower order is then uniform.
    continuations: bool = False  # Whether a lower order counts the distinct words before it.
    alpha: float = 0  # The fixed weight of Stupid Backoff.


def modified_discounts(counts: Numbers) -> tuple[float, ...]:
    """Return Chen and Goodman's discounts for 1, 2 and more, or fixed ones if those are unusable.

    >>> modified_discounts(np.array([1, 1, 2], np.int32))
    (0.5, 1.0, 1.5)
    """
    having = np.zeros(5, np.int32)
    counting.tally(counts, having)
    if not having[1:].all():
        return _SAFE_DISCOUNTS
    n = having.tolist()
    found = tuple(k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k] for k in (1, 2, 3))
    return found if min(found) > 0 else _SAFE_DISCOUNTS


def estimate(
    trie: Trie, counts: Numbers, smoothing: Smoothing, order: int, ends: bool
) -> tuple[Numbers, Numbers]:
    """Return a probability for each node, and a backoff weight for each that can be a context."""
    probabilities, backoffs = np.empty(trie.bounds[-1]), np.ones(trie.bounds[-2])
    outcomes = trie.bounds[1] - 1 - (not ends)
    suffixes = longer = np.empty(0, np.int32)
    for length in range(1, trie.depth + 1):
        level, edges = trie.level(length), trie.edges(length)
        own, values, opening = counts[level].copy(), probabilities[level], trie.opening(length)
        suffixes, longer = longer, trie.suffixes(length + 1) if length < trie.depth else longer[:0]
        if smoothing.continuations and length < order:
            before = np.zeros(level.stop, np.int32)
            counting.tally(longer, before)
            own[opening:] = np.minimum(own, np.maximum(before[level], 1))[opening:]
        if smoothing.gamma and length < order:
            own[opening:] = 0
        if length == 1:
            values[:], weights = 1 / outcomes, np.empty(1)
            values[START] = own[START] = 0
            values[END] *= ends
        else:
            weights = backoffs[trie.level(length - 1)]
            for at in range(0, len(values), 1 << 20):  # Indexing copies its indices as 64 bits.
                values[at : at + (1 << 20)] = probabilities[suffixes[at : at + (1 << 20)]]
        discount = smoothing.discount
        discounts = np.array(
            [0, *(modified_discounts(own) if discount is None else [discount] * 3)]
        )
        added = smoothing.gamma * outcomes
        counting.interpolate(
            edges, own, discounts.astype(float), smoothing.per_type, added, values, weights
        )
    if smoothing.alpha:
        _back_off_stupidly(trie, probabilities, smoothing.alpha, order, counts, ends)
        backoffs[:] = 1
    return probabilities, backoffs


def penalty(alpha: float, missing: int) -> float:
    return max(alpha**missing, _LEAST)


def _back_off_stupidly(
    trie: Trie, scores: Numbers, alpha: float, order: int, counts: Numbers, ends: bool
) -> None:
    """The weight applies in unseen contexts too, so it goes into the scores of the lower orders."""
    words = slice(END + (not ends), trie.bounds[1])
    scores[words][scores[words] == 0] = alpha / counts[words].sum()
    for length in range(1, trie.depth + 1):
        level = scores[trie.level(length)]
        level[trie.opening(length) :] *= penalty(alpha, order - length)
        if length > 1 and not level.all():  # Only the opening of a longer n-gram, never counted.
            level[level == 0] = scores[trie.suffixes(length)[level == 0]]
