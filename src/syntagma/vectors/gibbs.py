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
    passes: int,
    seed: int,
    report: Callable[[str], object] | None,
) -> Numbers:
    """Return how many tokens of each word lie in each topic, on average over the last passes.

    A small corpus is apt to settle badly, and cheap: it gets the likeliest of several chains.
    """
    random = np.random.default_rng(seed)
    repeats = matrix.data.astype(np.int64)
    words = np.repeat(matrix.indices, repeats)
    bounds = offsets_of(repeats, np.int32)[matrix.indptr]
    cuts = [0, *np.searchsorted(bounds, range(_STRETCH, len(words), _STRETCH)), len(bounds) - 1]
    chains = min(_RESTART_TOKENS // len(words) + 1, _MOST_CHAINS)
    averaged = max(passes // 10, 1)

    def chain(number: int) -> tuple[float, Numbers]:
        assigned = random.integers(topics, size=len(words), dtype=np.int32)
        by_word = _table(words, assigned, matrix.shape[1], topics + -topics % LANES)
        sizes, total = by_word.sum(0, np.int32), np.zeros((matrix.shape[1], topics))
        for done in range(passes):
            now = beta * max(_HOT / beta, 1) ** max(1 - 2 * (done + 1) / passes, 0)
            for first, last in pairwise(cuts):
                key = random.integers(1 << 63)
                resample(
                    words,
                    bounds[first : last + 1],
                    assigned,
                    by_word,
                    sizes,
                    topics,
                    alpha,
                    now,
                    key,
                )
            if done >= passes - averaged:
                total += by_word[:, :topics]
            if report and number == chains - 1:
                report(f"Pass {done + 1} of {passes}: {len(words):,} tokens")
        if chains == 1:
            return 0, total
        by_document = _table(np.repeat(matrix.rows, repeats), assigned, len(matrix), topics)
        score = _log_gammas(by_word[:, :topics], beta) + _log_gammas(by_document, alpha)
        return score - _log_gammas(sizes[:topics], beta * matrix.shape[1]), total

    return max(map(chain, range(chains)), key=lambda each: each[0])[1] / averaged


def _table(rows: Numbers, columns: Numbers, height: int, width: int) -> Numbers:
    cells = np.bincount(rows.astype(np.int64) * width + columns, minlength=height * width)
    return cells.astype(np.int32).reshape(height, width)


def _log_gammas(counts: Numbers, prior: float) -> float:
    values, repeats = np.unique(counts, return_counts=True)
    return float(repeats @ [math.lgamma(value + prior) for value in values])
