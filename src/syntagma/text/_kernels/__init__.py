"""Compiled loops of the base layer."""
