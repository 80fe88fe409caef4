"""Counts, and probabilities estimated from them."""

from syntagma.probability.counts import ConditionalFreqDist, FreqDist
from syntagma.probability.estimates import (
    ConditionalProbDist,
    ELEProbDist,
    LaplaceProbDist,
    LidstoneProbDist,
    MLEProbDist,
    ProbDist,
    SimpleGoodTuringProbDist,
)

__all__ = [
    "ConditionalFreqDist",
    "ConditionalProbDist",
    "ELEProbDist",
    "FreqDist",
    "LaplaceProbDist",
    "LidstoneProbDist",
    "MLEProbDist",
    "ProbDist",
    "SimpleGoodTuringProbDist",
]
