"""Compiled loops of the language models."""
