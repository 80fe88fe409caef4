"""Compiled parsers, and the algorithms on their forests."""
