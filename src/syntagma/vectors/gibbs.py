"""Collapsed Gibbs sampling for LDA: the passes around the compiled sampler."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from syntagma.core.arrays import Numbers, offsets_of
from syntagma.vectors._kernels.learning import LANES, resample
from syntagma.vectors.sparse import SparseMatrix

_STRETCH = 1 << 20  # Tokens between two chances for Ctrl-C.
_RESTART_TOKENS, _MOST_CHAINS = 20_000, 10
_HOT = 0.3  # The first beta. It falls to the true one, so that words do not settle too early.


def sample(
    matrix: SparseMatrix,
    topics: int,
    alpha: float,
    beta: float,
    epochs: int,
    seed: int,
    report: Callable[[str], object] | None,
) -> Numbers:
    """Return how many tokens of each word lie in each topic, on average over the last epochs.

    A small corpus is apt to settle badly, and cheap: it gets the likeliest of several chains.
    """
    random = np.random.default_rng(seed)
    repeats = matrix.data.astype(np.int64)
    words = np.repeat(matrix.indices, repeats)
    bounds = offsets_of(repeats, np.int32)[matrix.indptr]
    cuts = [0, *np.searchsorted(bounds, range(_STRETCH, len(words), _STRETCH)), len(bounds) - 1]
    chains = min(_RESTART_TOKENS // len(words) + 1, _MOST_CHAINS)
    averaged = max(epochs // 10, 1)
    heat = (1 - 2 * np.arange(1, epochs + 1) / epochs).clip(0)
    betas = (beta * max(_HOT / beta, 1) ** heat).astype(np.float32)
    # A short corpus runs many epochs in one call, until they are to be averaged.
    step = max(_STRETCH // len(words), 1)
    stops = [*range(0, epochs - averaged, step), *range(epochs - averaged, epochs + 1)]

    def chain(number: int) -> tuple[float, Numbers]:
        assigned = random.integers(topics, size=len(words), dtype=np.int32)
        by_word = _table(words, assigned, matrix.shape[1], topics + -topics % LANES)
        sizes, total = by_word.sum(0, np.int32), np.zeros(by_word.shape)
        seeds = random.integers(1 << 63, size=(epochs, len(cuts) - 1)).astype(np.longlong)
        for start, stop in pairwise(stops):
            for i, (first, last) in enumerate(pairwise(cuts)):
                part, turns = bounds[first : last + 1], (betas[start:stop], seeds[start:stop, i])
                resample(words, part, assigned, by_word, sizes, topics, alpha, *turns)
            if start >= epochs - averaged:
                total += by_word
            if report and number == chains - 1:
                for done in range(start, stop):
                    report(f"Pass {done + 1} of {epochs}: {len(words):,} tokens")
        if chains == 1:
            return 0, total
        by_document = _table(np.repeat(matrix.rows, repeats), assigned, len(matrix), topics)
        score = _log_gammas(by_word[:, :topics], beta) + _log_gammas(by_document, alpha)
        return score - _log_gammas(sizes[:topics], beta * matrix.shape[1]), total

    return max(map(chain, range(chains)), key=lambda each: each[0])[1][:, :topics] / averaged


def _table(rows: Numbers, columns: Numbers, height: int, width: int) -> Numbers:
    cells = np.bincount(rows.astype(np.int64) * width + columns, minlength=height * width)
    return cells.astype(np.int32).reshape(height, width)


def _log_gammas(counts: Numbers, prior: float) -> float:
    repeats = np.bincount(counts.ravel())
    values = repeats.nonzero()[0]
    return float(repeats[values] @ [math.lgamma(value + prior) for value in values.tolist()])
