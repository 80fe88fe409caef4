"""Labelled trees. Nothing here recurses, so a tree can be of any depth."""

from syntagma.tree.heads import CONTENT_HEADS, SYNTACTIC_HEADS, HeadRules
from syntagma.tree.parented import ParentedTree
from syntagma.tree.probabilistic import ProbabilisticTree
from syntagma.tree.tree import Tree

__all__ = [
    "CONTENT_HEADS",
    "SYNTACTIC_HEADS",
    "HeadRules",
    "ParentedTree",
    "ProbabilisticTree",
    "Tree",
]
