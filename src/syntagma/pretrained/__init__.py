"""Pretrained transformers, from a model hub or a folder. This needs the `pretrained` extra."""

from syntagma.pretrained.encoder import Encoder
from syntagma.pretrained.loading import TASKS, Pretrained, load

__all__ = ["TASKS", "Encoder", "Pretrained", "load"]
