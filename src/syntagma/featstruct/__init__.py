"""Feature structures, and their unification."""

from syntagma.featstruct.structures import FeatList, FeatStruct, subsumes, unify
from syntagma.featstruct.values import SLASH, TYPE, FeatureValueSet, FeatureValueTuple

__all__ = [
    "SLASH",
    "TYPE",
    "FeatList",
    "FeatStruct",
    "FeatureValueSet",
    "FeatureValueTuple",
    "subsumes",
    "unify",
]
