"""NLTK's path for `Template`."""

from syntagma.tag.brill_rules import Template

__all__ = ["Template"]
