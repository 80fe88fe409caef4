"""Finding the pairs and longer runs of words that attract one another."""

from syntagma.collocations.discovery import discover
from syntagma.collocations.finders import (
    BigramCollocationFinder,
    QuadgramCollocationFinder,
    TrigramCollocationFinder,
)
from syntagma.metrics.association import (
    BigramAssocMeasures,
    QuadgramAssocMeasures,
    TrigramAssocMeasures,
)

__all__ = [
    "BigramAssocMeasures",
    "BigramCollocationFinder",
    "QuadgramAssocMeasures",
    "QuadgramCollocationFinder",
    "TrigramAssocMeasures",
    "TrigramCollocationFinder",
    "discover",
]
