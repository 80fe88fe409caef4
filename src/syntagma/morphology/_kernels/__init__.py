"""Compiled loops of morphology."""
