"""The probabilistic chart parser, at NLTK's import path."""

from syntagma.parse.viterbi import InsideChartParser

__all__ = ["InsideChartParser"]
