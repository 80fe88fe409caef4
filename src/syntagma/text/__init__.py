"""Exploring a text by its words, and measuring it."""

from syntagma.text.measures import keyness, lexical_diversity, readability
from syntagma.text.profile import Profile
from syntagma.text.text import Text, TextCollection

__all__ = ["Profile", "Text", "TextCollection", "keyness", "lexical_diversity", "readability"]
