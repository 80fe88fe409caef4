"""Treebanks as they are published, made fit to learn from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.garbage import collector_paused
from syntagma.tree import Tree
from syntagma.tree._kernels.walks import fold

ROOTS = ("ROOT", "TOP", "VROOT")

_FUNCTIONS = re.compile(r"(?<=.)(?!-(?i:bar)\b)[-=|].*")  # N-bar is a category.
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_BRACKET = re.compile("|".join(_BRACKETS))
_QUOTES = str.maketrans("‘’“”", "''\"\"")


def spelling(word: str) -> str:
    """Return the form under which a word is counted, so that `(` is the treebank's `-LRB-`."""
    plain = word if word.isascii() else unicodedata.normalize("NFC", word).translate(_QUOTES)
    return _BRACKET.sub(lambda found: _BRACKETS[found[0]], plain) if "B-" in plain else plain


def is_tag(tree: Tree) -> bool:
    return len(tree) == 1 and not isinstance(tree[0], Tree)


@lru_cache(4096)
def _category(label: str) -> str:
    return _FUNCTIONS.sub("", label)


def _rebuilt(tree: Tree, children: list[Any]) -> Tree | None:
    label, kept = str(tree.label()), [child for child in children if child is not None]
    if label == "-NONE-" or not kept:
        return None
    return Tree(label if len(kept) == 1 and isinstance(kept[0], str) else _category(label), kept)


def clean(tree: Tree) -> Tree | None:
    """Return a copy without function tags, traces and an empty root, or None if it has no words.

    >>> print(clean(Tree.fromstring("( (S (NP-SBJ-1 (-NONE- *)) (VP-TPC (VB Go))) )")))
    (S (VP (VB Go)))
    """
    copy: Tree | None = fold(tree, Tree, _rebuilt)
    while copy and not copy.label() and len(copy) == 1 and isinstance(copy[0], Tree):
        copy = copy[0]
    if copy and not copy.label():
        copy.set_label(ROOTS[0])
    return copy


def cleaned(trees: Iterable[Tree]) -> list[Tree]:
    """Check and clean a treebank. If any tree has a root such as `ROOT`, all get the same one."""
    if not isinstance(trees, Iterable) or isinstance(trees, Tree | str):
        trees = [trees]
    result = []
    with collector_paused():
        for number, tree in enumerate(trees, 1):
            if not isinstance(tree, Tree):
                cause = f"expected a Tree, but got a {type(tree).__name__}"
                fix = "Read a file with read_trees, or a string with Tree.fromstring"
                raise ArgumentTypeError(cause, at=f"tree {number}", fix=fix)
            if not all(isinstance(leaf, str) for leaf in tree.leaves()):
                fix = "Write each word under its tag, as in (NN dog)"
                raise ArgumentTypeError("a leaf is not a string", at=f"tree {number}", fix=fix)
            if copy := clean(tree):
                result.append(copy)
    if not result:
        raise ArgumentError("the treebank has no trees with words")
    roots = Counter(tree.label() for tree in result if tree.label() in ROOTS)
    for root, _ in roots.most_common(1):
        return [Tree(root, tree if tree.label() in ROOTS else [tree]) for tree in result]
    return result
