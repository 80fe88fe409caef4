"""Compiled charts and models of the treebank parsers."""
