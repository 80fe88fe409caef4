"""Patterns over tokens and over dependency trees, matched on columns of numbers."""

from syntagma.patterns.matching import Found, find
from syntagma.patterns.syntax import Pattern
from syntagma.patterns.tokens import Column, Tokens

__all__ = ["Column", "Found", "Pattern", "Tokens", "find"]
