"""Finding models and outside resources, and fetching resources when asked to."""

from syntagma.data.downloading import available, download, installed
from syntagma.data.resources import find, load, path, shipped_languages, shipped_model, show_cfg

__all__ = [
    "available",
    "download",
    "find",
    "installed",
    "load",
    "path",
    "shipped_languages",
    "shipped_model",
    "show_cfg",
]
