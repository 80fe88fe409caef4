"""Putting the layers of analysis on a `Doc`."""

from syntagma.pipeline.layers import LAYERS
from syntagma.pipeline.pipeline import Pipeline, analyze
from syntagma.pipeline.splitting import read_sentences, read_split

__all__ = ["LAYERS", "Pipeline", "analyze", "read_sentences", "read_split"]
