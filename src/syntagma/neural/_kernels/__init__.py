"""Compiled loops on either side of the network."""
