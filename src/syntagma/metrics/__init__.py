"""Scores for predictions against gold annotation, and for the association of words."""

from syntagma.metrics.association import BigramAssocMeasures, TrigramAssocMeasures
from syntagma.metrics.scores import Score, Scores

__all__ = ["BigramAssocMeasures", "Score", "Scores", "TrigramAssocMeasures"]
