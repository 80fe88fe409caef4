"""The compiled unifier."""
