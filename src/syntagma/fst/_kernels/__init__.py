"""Compiled constructions and lookup."""
