"""Compiled loops for indexing and ranking."""
