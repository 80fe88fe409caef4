"""Compiled loops of stemming."""
