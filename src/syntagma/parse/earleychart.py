"""Earley's parsers, at NLTK's import path."""

from syntagma.parse.chart import EarleyChartParser
from syntagma.parse.featurechart import FeatureEarleyChartParser

__all__ = ["EarleyChartParser", "FeatureEarleyChartParser"]
