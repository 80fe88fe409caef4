"""Compiled decoders, which other kernels call directly."""
