"""Expectation maximisation for hidden Markov models."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.decode.chains import Chain
from syntagma.tag.api import Report
from syntagma.tag.emissions import Emissions
from syntagma.tag.lexicon import numbered
from syntagma.tag.markov import logarithms

FIX = "Check that it has every symbol, and a path through them"

_UNSEEN = 1e-9  # What a model that starts at random keeps for symbols that it has not seen.
_CELLS = 1_000_000  # In the table of one batch.

Steps = NDArray[np.float64]


def checked(sequences: Iterable[Iterable[Any]]) -> list[list[Any]]:
    fix = "Pass sequences such as [['the', 'dog'], ...]"
    listed = []
    for number, sequence in enumerate(sequences, 1):
        if isinstance(sequence, str | bytes) or not isinstance(sequence, Iterable):
            cause = f"expected a list of symbols, but got {sequence!r:.40}"
            raise ArgumentTypeError(cause, at=f"sentence {number:,}", fix=fix)
        listed.append([tuple(token) if type(token) is list else token for token in sequence])
    if not numbered([token for sequence in listed for token in sequence], listed).names:
        raise ArgumentError("there are no symbols to train on", fix=fix)
    return listed


def random_start(symbols: Sequence[Any], size: int, seed: int) -> tuple[Steps, Emissions]:
    random = np.random.default_rng(seed)
    steps = np.ones((size + 1, size + 1))
    steps[:, :-1] = random.dirichlet([4] * size, size + 1)
    outputs = random.dirichlet([4] * len(symbols), size).T * (1 - _UNSEEN)
    return steps, Emissions.of(symbols, np.vstack([outputs, np.full(size, _UNSEEN)]))


def improved(
    steps: Steps,
    emissions: Emissions,
    sequences: list[NDArray[np.int64]],
    update_outputs: bool,
    epochs: int,
    least_gain: float | None,
    report: Report,
) -> tuple[Steps, Emissions]:
    """Return a model under which the sequences of lexicon rows are at least as likely."""
    size, tokens = len(steps) - 1, np.concatenate(sequences)
    lexicon, last = emissions.lexicon, -math.inf
    # A smoothed model keeps what it knows of the words that this data lacks.
    is_free = np.full(len(lexicon.starts) - 1, not lexicon.endings)
    is_free[-1], is_free[tokens] = False, True
    free = is_free[lexicon.owners()]
    masses = np.bincount(lexicon.states, emissions.probabilities * free, size)
    for number in range(1, epochs + 1):
        likelihood, followers, emitted = _expected(steps, emissions, sequences)
        if report:
            report(f"pass {number}: log2 likelihood {likelihood:,.4f}")
        totals = followers.sum(1, keepdims=True)
        steps = steps.copy()
        np.divide(followers, totals, out=steps[:, :-1], where=totals > 0)
        if update_outputs:
            totals = np.bincount(lexicon.states, emitted, size)[lexicon.states]
            values = emissions.probabilities.copy()
            np.divide(
                emitted * masses[lexicon.states], totals, out=values, where=free & (totals > 0)
            )
            emissions = emissions._replace(probabilities=values)
        if likelihood - last < (1e-6 * len(tokens) if least_gain is None else least_gain):
            break
        last = likelihood
    return steps, emissions


def _expected(
    steps: Steps, emissions: Emissions, sequences: list[NDArray[np.int64]]
) -> tuple[float, Steps, NDArray[np.float64]]:
    """Return the log2 likelihood, and the expected uses of each transition and emission."""
    size, chain = len(steps) - 1, Chain(logarithms(steps))
    likelihood, followers = 0.0, np.zeros((size + 1, size))
    emitted, lengths = np.zeros_like(emissions.probabilities), [*map(len, sequences)]
    batch = max(1, _CELLS * len(lengths) // (size * sum(lengths)))
    for first in range(0, len(sequences), batch):
        rows = np.concatenate(sequences[first : first + batch])
        scores = logarithms(emissions.table(rows, size))
        sums, marginals, counts = chain.forward_backward(scores, lengths[first : first + batch])
        if sums.min() == -math.inf:
            place = f"sentence {first + sums.argmin() + 1:,}"
            raise ArgumentError("the model gives it no probability", at=place, fix=FIX)
        places, cells = emissions.cells(rows)
        np.add.at(emitted, cells, marginals[places, emissions.lexicon.states[cells]])
        likelihood += sums.sum() / math.log(2)
        followers += counts[:, :-1]
    return likelihood, followers, emitted
