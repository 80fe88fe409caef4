"""Labelled trees."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any


class Tree(list[Any]):
    """A label over a list of children, each a tree or a leaf.

    >>> tree = Tree("S", [Tree("PERSON", [("Asha", "NNP")]), ("sings", "VBZ")])
    >>> print(tree)
    (S (PERSON Asha/NNP) sings/VBZ)
    >>> tree[0].label(), tree.leaves()
    ('PERSON', [('Asha', 'NNP'), ('sings', 'VBZ')])
    """

    def __init__(self, node: Any, children: Iterable[Any] = ()) -> None:
        super().__init__(children)
        self._label = node

    def label(self) -> Any:
        return self._label

    def set_label(self, label: Any) -> None:
        self._label = label

    def _walk(self) -> Iterator[tuple[Any, "Tree"]]:
        """Yield each node below this one, with its parent, in the order of the text."""
        stack = [(child, self) for child in reversed(self)]
        while stack:
            node, parent = stack.pop()
            yield node, parent
            if isinstance(node, Tree):
                stack += [(child, node) for child in reversed(node)]

    def leaves(self) -> list[Any]:
        return [node for node, _ in self._walk() if not isinstance(node, Tree)]

    def pos(self) -> list[tuple[Any, Any]]:
        """Return each leaf with its parent's label."""
        return [
            (node, parent._label) for node, parent in self._walk() if not isinstance(node, Tree)
        ]

    def subtrees(self, filter: "Callable[[Tree], object] | None" = None) -> "Iterator[Tree]":
        """Return this tree and those below it, or those of them that pass the `filter`."""
        trees = [self, *(node for node, _ in self._walk() if isinstance(node, Tree))]
        return (tree for tree in trees if filter is None or filter(tree))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._label == other._label and list.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"Tree({self._label!r}, {super().__repr__()})"

    def __str__(self) -> str:
        children = ("/".join(map(str, c)) if isinstance(c, tuple) else str(c) for c in self)
        return f"({' '.join([str(self._label), *children])})"
