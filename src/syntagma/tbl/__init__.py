"""NLTK's path for the parts of transformation-based learning."""

from syntagma.tag.brill_rules import Feature, Rule
from syntagma.tbl.template import Template

__all__ = ["Feature", "Rule", "Template"]
