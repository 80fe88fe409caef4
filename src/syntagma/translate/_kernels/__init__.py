"""Compiled loops of the aligners, the decoder and the scores."""
