"""Trees that know their parents."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any, Self, SupportsIndex

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.tree.tree import Position, Tree


class ParentedTree(Tree):
    """A tree whose subtrees each have one parent, through every change.

    >>> tree = ParentedTree.fromstring("(S (NP Sam) (VP sleeps))")
    >>> tree[1].parent().label(), tree[1].left_sibling().label(), tree[1].treeposition()
    ('S', 'NP', (1,))
    """

    __slots__ = ("_parent",)

    def __init__(self, node: Any, children: Iterable[Any] | None = None) -> None:
        self._parent: ParentedTree | None = None
        super().__init__(node, children)
        self._exchange([], list(self))

    def _exchange(self, leaving: list[Any], coming: list[Any]) -> None:
        """Check a change of children, and only then move the parents."""
        trees = [child for child in coming if isinstance(child, Tree)]
        freed, seen = set(map(id, leaving)), set()
        for tree in trees:
            if not isinstance(tree, ParentedTree):
                fix = "Call ParentedTree.convert on it"
                raise ArgumentTypeError(
                    "a ParentedTree's subtrees must be of its own class", fix=fix
                )
            if id(tree) in seen or (tree._parent is not None and id(tree) not in freed):
                raise ArgumentError("this subtree has a parent already", fix="Insert a copy of it")
            if tree is self.root():
                raise ArgumentError("a tree cannot be put inside itself", fix="Insert a copy of it")
            seen.add(id(tree))
        for children, parent in ((leaving, None), (trees, self)):
            for child in children:
                if isinstance(child, ParentedTree):
                    child._parent = parent

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            value = list(value)
            if index.step not in (None, 1) and len(value) != len(self[index]):
                raise ArgumentError("a slice with a step must be replaced by as many children")
            self._exchange(self[index], value)
        elif not isinstance(index, tuple | list):
            self._exchange([self[index]], [value])
        super().__setitem__(index, value)

    def __delitem__(self, index: Any) -> None:
        if not isinstance(index, tuple | list):
            self._exchange(self[index] if isinstance(index, slice) else [self[index]], [])
        super().__delitem__(index)

    def insert(self, index: SupportsIndex, child: Any) -> None:
        self[index:index] = [child]

    def append(self, child: Any) -> None:
        self.extend([child])

    def extend(self, children: Iterable[Any]) -> None:
        self[len(self) :] = children

    def __iadd__(self, children: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.extend(children)
        return self

    def __imul__(self, times: SupportsIndex) -> Self:
        self[:] = list(self) * times
        return self

    def pop(self, index: SupportsIndex = -1) -> Any:
        child = self[index]
        del self[index]
        return child

    def remove(self, child: Any) -> None:
        """Remove this very subtree if it is a child, and otherwise the first equal one."""
        own = isinstance(child, ParentedTree) and child._parent is self
        del self[child.parent_index() if own else self.index(child)]

    def clear(self) -> None:
        del self[:]

    def parent(self) -> ParentedTree | None:
        return self._parent

    def parent_index(self) -> int | None:
        if self._parent is None:
            return None
        return next(i for i, child in enumerate(self._parent) if child is self)

    def left_sibling(self) -> Any:
        return self._sibling(-1)

    def right_sibling(self) -> Any:
        return self._sibling(1)

    def _sibling(self, offset: int) -> Any:
        index, parent = self.parent_index(), self._parent
        if parent is None or index is None or not 0 <= index + offset < len(parent):
            return None
        return parent[index + offset]

    def root(self) -> ParentedTree:
        tree = self
        while tree._parent is not None:
            tree = tree._parent
        return tree

    def treeposition(self) -> Position:
        path, tree = [], self
        while tree._parent is not None:
            path.append(tree.parent_index() or 0)
            tree = tree._parent
        return tuple(reversed(path))

    def copy(self, deep: bool = True) -> Self:
        """Return a deep copy with no parent, since a child cannot have two."""
        return super().copy(deep=True)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        if self._parent is None:
            return super().__reduce__()
        return operator.getitem, (self.root(), self.treeposition())
