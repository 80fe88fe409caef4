"""Scores for predictions against gold annotation."""

from syntagma.metrics.scores import Score, Scores

__all__ = ["Score", "Scores"]
