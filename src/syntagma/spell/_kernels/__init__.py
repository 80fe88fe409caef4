"""Compiled loops of spelling."""
