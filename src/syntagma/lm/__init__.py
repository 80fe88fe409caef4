"""N-gram language models of words or characters."""

from syntagma.lm import preprocessing
from syntagma.lm.api import LanguageModel
from syntagma.lm.counter import NgramCounter
from syntagma.lm.models import (
    MLE,
    AbsoluteDiscountingInterpolated,
    KneserNeyInterpolated,
    Laplace,
    Lidstone,
    ModifiedKneserNey,
    StupidBackoff,
    WittenBellInterpolated,
)
from syntagma.lm.vocabulary import Vocabulary

__all__ = [
    "MLE",
    "AbsoluteDiscountingInterpolated",
    "KneserNeyInterpolated",
    "LanguageModel",
    "Laplace",
    "Lidstone",
    "ModifiedKneserNey",
    "NgramCounter",
    "StupidBackoff",
    "Vocabulary",
    "WittenBellInterpolated",
    "preprocessing",
]
