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
    WittenBellProbDist,
    entropy,
)
from syntagma.probability.given import (
    DictionaryConditionalProbDist,
    DictionaryProbDist,
    UniformProbDist,
)
from syntagma.probability.kneser_ney import KneserNeyProbDist

__all__ = [
    "ConditionalFreqDist",
    "ConditionalProbDist",
    "DictionaryConditionalProbDist",
    "DictionaryProbDist",
    "ELEProbDist",
    "FreqDist",
    "KneserNeyProbDist",
    "LaplaceProbDist",
    "LidstoneProbDist",
    "MLEProbDist",
    "ProbDist",
    "SimpleGoodTuringProbDist",
    "UniformProbDist",
    "WittenBellProbDist",
    "entropy",
]
