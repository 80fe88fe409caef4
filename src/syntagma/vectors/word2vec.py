"""Skip-gram and CBOW: the passes, the sampling and the rate around the compiled trainer."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError
from syntagma.vectors._kernels.learning import LANES, MOST_NEGATIVES, Word2Vec
from syntagma.vectors.contexts import Stream

_STRETCH = 1 << 14  # Tokens between two changes of the rate.
_SEEN = 10_000_000  # By default, a small text is read until this many tokens have been seen.
_NEVER_SKIPPED = 100  # So that a small text does not lose most of its words.


def _epochs(tokens: int) -> int:
    """A classroom's few sentences need hundreds before the vectors leave their random start."""
    return max(5, min(_SEEN // tokens, 50), min(_SEEN // 100 // tokens, 500))


def train(
    stream: Stream,
    *,
    cbow: bool,
    dimensions: int,
    window: int,
    negative: int,
    epochs: int | None,
    sample: float,
    rate: float,
    threads: int,
    seed: int,
    report: Callable[[str], object] | None,
) -> Numbers:
    """Return a vector for each word of the stream."""
    _, counts, tokens, owners = stream
    epochs = _epochs(len(tokens)) if epochs is None else epochs
    check_count("epochs", epochs)
    if negative > MOST_NEGATIVES or not 0 < rate <= 1 or not sample >= 0:
        fix = f"Keep negative within {MOST_NEGATIVES}, rate from 0 to 1, and sample at 0 or more"
        raise ArgumentError(f"negative is {negative}, rate {rate} and sample {sample}", fix=fix)
    random = np.random.default_rng(seed)
    inputs, outputs = np.zeros((2, len(counts), dimensions + -dimensions % LANES), np.float32)
    inputs[:, :dimensions] = (2 * random.random((len(counts), dimensions), "f") - 1) / dimensions
    weights = counts**0.75
    copies = np.rint(weights * max(2 / weights.min(), (1 << 16) / weights.sum()))
    noise = np.repeat(np.arange(len(counts), dtype=np.int32), copies.astype(np.int64))
    ratios = max(sample * len(tokens), _NEVER_SKIPPED) / counts
    chances = np.sqrt(ratios) + ratios if sample else np.ones(len(counts))
    starts = range(0, len(tokens), _STRETCH)

    def learn(step: int, start: int, key: int) -> None:
        words = tokens[start : start + _STRETCH]
        kept = np.flatnonzero(np.random.default_rng(key).random(len(words)) < chances[words])
        left = 1 - step / (epochs * len(starts))
        trainer = Word2Vec(inputs, outputs, noise, min(window, _STRETCH), negative, cbow, key)
        trainer.train(words[kept], owners[start + kept], rate * max(left, 0.004))

    with ThreadPoolExecutor(threads) as pool:
        for epoch in range(epochs):
            keys = random.integers(1 << 63, size=len(starts)).tolist()
            steps, shuffled = count(epoch * len(starts)), random.permutation(starts)
            list((pool.map if threads > 1 else map)(learn, steps, shuffled, keys))
            if report:
                report(f"Epoch {epoch + 1} of {epochs}: {len(tokens):,} tokens")
    if not np.isfinite(inputs).all():
        raise ArgumentError(f"training diverged at a rate of {rate}", fix="Lower the rate")
    return inputs[:, :dimensions]
