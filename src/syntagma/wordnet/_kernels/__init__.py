"""Compiled look-up and similarity."""
