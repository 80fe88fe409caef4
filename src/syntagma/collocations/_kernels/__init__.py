"""Compiled loops of the collocation finders."""
