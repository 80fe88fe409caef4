"""Multiword expressions: recognising them by lemma, and across gaps."""

from syntagma.mwe.lexicon import Entry, Lexicon
from syntagma.mwe.recognition import Expression, find

__all__ = ["Entry", "Expression", "Lexicon", "find"]
