"""Choosing the decoder's weights by minimum error rate training (Och), on a grid of steps."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.translate.decoder import Weights
from syntagma.translate.sacre import ORDER, statistics

Candidates = Iterable[tuple[tuple[str, ...], Numbers]]  # Words and their features, best first.

_STEPS = np.linspace(-1, 1, 21)
_SCALES = np.array([0.3, 0.3, 0.3, 0.3, 1.5, 0.4, 1.5, 1.5, 0.4, 0])  # Of each weight's steps.
_NEAR = np.array([1, 2, 3, 2, 1]) / 9  # A plateau is worth more than a spike.
_PASSES = 3


def _bleu(sums: Numbers) -> Numbers:
    rates = np.log((sums[..., :ORDER] + 0.1) / (sums[..., ORDER:-1] + 0.1)).mean(axis=-1)
    return 100 * np.exp(rates + np.minimum(0, 1 - sums[..., -1] / sums[..., ORDER]))  # type: ignore[no-any-return]


def _improved(weights: Weights, pools: Sequence[dict[bytes, list[int]]]) -> Weights:
    most = max(map(len, pools))
    features = np.zeros((len(pools), most, len(weights)))
    counts = np.zeros((len(pools), most, 2 * ORDER + 1))
    for row, pool in enumerate(pools):
        filled = np.arange(most) % len(pool)
        features[row] = np.frombuffer(b"".join(pool)).reshape(len(pool), -1)[filled]
        counts[row] = np.array([*pool.values()])[filled]
    now, rows = np.array(weights), np.arange(len(pools))
    for column in [*_SCALES.nonzero()[0]] * _PASSES:
        scores, slope = features @ now, features[..., column] * _SCALES[column]
        chosen = ((scores + step * slope).argmax(axis=1) for step in _STEPS)
        gains = _bleu(np.array([counts[rows, best].sum(axis=0) for best in chosen]))
        gains = np.convolve(np.pad(gains, 2, "edge"), _NEAR, "valid") - 0.15 * abs(_STEPS)
        now[column] += _STEPS[gains.argmax()] * _SCALES[column]
    return Weights(*now.round(3).tolist())


def tuned(
    weights: Weights,
    decode: Callable[[Weights], Iterable[Candidates]],
    references: Sequence[Sequence[str]],
    rounds: int,
    report: Callable[[str], object],
) -> Weights:
    """Return the best of the weights that were tried, the first among them."""
    pools: list[dict[bytes, list[int]]] = [{} for _ in references]
    tried: dict[Weights, float] = {}
    for number in range(rounds + 1):
        if number and (weights := _improved(weights, pools)) in tried:
            break
        total = np.zeros(2 * ORDER + 1)
        for candidates, reference, pool in zip(decode(weights), references, pools, strict=True):
            for rank, (words, features) in enumerate(candidates):
                counts = pool[features.tobytes()] = statistics(words, [reference])
                if not rank:
                    total += counts
        tried[weights] = float(_bleu(total))
        report(
            f"Tuning, round {number}: BLEU {tried[weights]:.1f} on {len(pools):,} held-out pairs"
        )
    return max(tried, key=tried.__getitem__)
