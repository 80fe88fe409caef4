"""Compiled loops for counting and for learning vectors."""
