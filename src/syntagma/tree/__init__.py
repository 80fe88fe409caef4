"""Labelled trees. Nothing here recurses, so a tree can be of any depth."""

from syntagma.tree.heads import CONTENT_HEADS, SYNTACTIC_HEADS, HeadRules
from syntagma.tree.immutable import ImmutableTree
from syntagma.tree.parented import MultiParentedTree, ParentedTree
from syntagma.tree.prettyprinter import TreePrettyPrinter
from syntagma.tree.probabilistic import ProbabilisticTree
from syntagma.tree.tree import Tree

chomsky_normal_form = Tree.chomsky_normal_form
un_chomsky_normal_form = Tree.un_chomsky_normal_form
collapse_unary = Tree.collapse_unary

__all__ = [
    "CONTENT_HEADS",
    "SYNTACTIC_HEADS",
    "HeadRules",
    "ImmutableTree",
    "MultiParentedTree",
    "ParentedTree",
    "ProbabilisticTree",
    "Tree",
    "TreePrettyPrinter",
    "chomsky_normal_form",
    "collapse_unary",
    "un_chomsky_normal_form",
]
