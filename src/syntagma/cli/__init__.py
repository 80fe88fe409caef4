"""The `syntagma` command."""

from syntagma.cli.app import main

__all__ = ["main"]
