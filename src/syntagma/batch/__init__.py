"""Analysing more text than one process can, into shards. A run that stops can be resumed."""

from syntagma.batch.driver import Report, annotate
from syntagma.doc.shards.reading import read_shards

__all__ = ["Report", "annotate", "read_shards"]
