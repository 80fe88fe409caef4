"""Compiled feature extraction, tagging and learning."""
