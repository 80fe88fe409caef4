"""Putting the layers of analysis on a `Doc`."""

from syntagma.pipeline.layers import LAYERS
from syntagma.pipeline.pipeline import Pipeline, analyze

__all__ = ["LAYERS", "Pipeline", "analyze"]
