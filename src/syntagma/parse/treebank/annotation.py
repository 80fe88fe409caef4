"""A treebank made binary and annotated with parents, as a table of its distinct subtrees."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from syntagma.core.garbage import collector_paused
from syntagma.core.strings import StringTable
from syntagma.parse.treebank.binary import Ints, children_first
from syntagma.parse.treebank.cleaning import ROOTS, is_tag, spelling
from syntagma.tree import Tree

# Labels may hold `|`, `^` and `+`, so control characters stand for them until a name is shown.
_CHILD, _PARENT, _JOIN = "\x1c", "\x1d", "\x1e"
_SIGNS = str.maketrans(_CHILD + _PARENT + _JOIN, "|^+")


class Subtrees(NamedTuple):
    """Each distinct subtree, after its children. A tag has no children, and its word as `rule`."""

    names: list[str]  # Of the symbols.
    chains: list[list[str]]  # The treebank's labels that each symbol stands for.
    start: int
    rules: Ints
    words: list[str]
    symbol: Ints
    rule: Ints
    left: Ints  # -1 under a unary rule.
    right: Ints
    uses: Ints


def _chain(label: str) -> list[str]:
    own = label.partition(_PARENT)[0]
    return [] if _CHILD in own else own.split(_JOIN)


def _annotated(tree: Tree, vertical: int, horizontal: int | None) -> list[Tree]:
    """Transform a cleaned tree, and return its nodes."""
    if tree.label() not in ROOTS:
        tree = Tree(f"{_CHILD}START", [tree])
    for node in tree.subtrees(lambda node: len(node) > 1 and str in map(type, node)):
        node[:] = [
            child if isinstance(child, Tree) else Tree(f"{_CHILD}<{child}>", [child])
            for child in node
        ]
    tree.collapse_unary(joinChar=_JOIN)
    tree.chomsky_normal_form("right", horizontal, vertical - 1, _CHILD, _PARENT)
    return list(tree.subtrees())


def _without_cycles(nodes: list[Tree]) -> None:
    """Set a tag apart where it is an only child and its label may itself have an only child."""
    unary = [node for node in nodes if len(node) == 1 and not is_tag(node)]
    parents = {node.label() for node in unary}
    for node in unary:
        if node[0].label() in parents and (is_tag(node[0]) or node[0].label() in ROOTS):
            node[0].set_label(f"{node[0].label()}{_PARENT}<{node.label()}>")


def subtrees_of(trees: Sequence[Tree], vertical: int, horizontal: int | None) -> Subtrees:
    """Use up cleaned trees. Chains of only children become one node, such as `S+VP`."""
    symbols, words = StringTable(), StringTable()
    rules: dict[tuple[int, int, int], int] = {}
    numbers: dict[tuple[int, int, int, int], int] = {}
    uses: list[int] = []
    done: list[tuple[int, int]] = []  # The symbol and number of subtrees that await a parent.
    with collector_paused():
        nodes = [node for tree in trees for node in _annotated(tree, vertical, horizontal)]
        _without_cycles(nodes)
        for node in reversed(nodes):
            symbol, (first, *rest) = symbols[node.label()], node
            if isinstance(first, str):
                key = symbol, words[spelling(first)], -1, -1
            else:
                left = done.pop() if rest else (-1, -1)
                right = done.pop()
                rule = rules.setdefault((symbol, left[0], right[0]), len(rules))
                key = symbol, rule, left[1], right[1]
            uses.append(numbers.setdefault(key, len(numbers)))
            done.append((symbol, uses[-1]))
    ordered, new = children_first(np.array([*rules], np.int32).reshape(-1, 3), len(symbols))
    labels = [label for _, label in sorted(zip(new, symbols, strict=True))]
    old, *columns = np.array([*numbers], np.int32).T.copy()
    return Subtrees(
        [label.translate(_SIGNS).replace("|START", "START") for label in labels],
        [*map(_chain, labels)],
        new[done[0][0]],
        ordered,
        [*words],
        np.array(new, np.int32)[old],
        columns[0],
        columns[1],
        columns[2],
        np.bincount(uses).astype(np.int32),
    )
