"""The compiled clustering."""
