"""Generation, at NLTK's import path."""

from syntagma.grammar.generation import generate

__all__ = ["generate"]
