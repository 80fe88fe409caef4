"""Pretrained transformers, from a model hub or a folder. This needs the `pretrained` extra."""

from syntagma.pretrained.base import shared
from syntagma.pretrained.classifier import Classifier
from syntagma.pretrained.encoder import Encoder
from syntagma.pretrained.fetching import fetch
from syntagma.pretrained.generator import Generator
from syntagma.pretrained.loading import TASKS, Pretrained, load
from syntagma.pretrained.reader import Extract, Reader

__all__ = [
    "TASKS",
    "Classifier",
    "Encoder",
    "Extract",
    "Generator",
    "Pretrained",
    "Reader",
    "fetch",
    "load",
    "shared",
]
