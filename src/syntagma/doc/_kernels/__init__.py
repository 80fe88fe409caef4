"""Compiled loops over the words of a document."""
