"""Trees that know their parents."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any, Self, SupportsIndex

from syntagma.core.errors import ArgumentError
from syntagma.tree._kernels.nodes import places, position, reparent, subtrees_among
from syntagma.tree.tree import Position, Tree


class _Watched(Tree):
    """Every change of children goes through `_exchange`."""

    __slots__ = ()

    def _exchange(self, leaving: list[Any], coming: list[Any]) -> None:
        """Check a change of children, and only then move the parents."""
        raise NotImplementedError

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
        own = places(self, child) if isinstance(child, Tree) else []
        del self[own[0] if own else self.index(child)]

    def clear(self) -> None:
        del self[:]


class ParentedTree(_Watched):
    """A tree whose subtrees each have one parent, through every change.

    >>> tree = ParentedTree.fromstring("(S (NP Sam) (VP sleeps))")
    >>> tree[1].parent().label(), tree[1].left_sibling().label(), tree[1].treeposition()
    ('S', 'NP', (1,))
    """

    __slots__ = ("_parent",)

    def __init__(self, node: Any, children: Iterable[Any] | None = None) -> None:
        self._parent: ParentedTree | None = None
        Tree.__init__(self, node, children)
        reparent(self, ParentedTree, self, (), self)

    def _exchange(self, leaving: list[Any], coming: list[Any]) -> None:
        reparent(self, ParentedTree, self.root(), leaving, coming)

    def parent(self) -> ParentedTree | None:
        return self._parent

    def parent_index(self) -> int | None:
        if self._parent is None:
            return None
        return places(self._parent, self)[0]  # type: ignore[no-any-return]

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
        return position(self)

    def copy(self, deep: bool = True) -> Self:
        """Return a deep copy with no parent, since a child cannot have two."""
        return super().copy(deep=True)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        if self._parent is None:
            return super().__reduce__()
        return operator.getitem, (self.root(), self.treeposition())


class MultiParentedTree(_Watched):
    """A tree whose subtrees may be shared, and know all their parents.

    >>> name = MultiParentedTree("NP", ["Sam"])
    >>> tree = MultiParentedTree("S", [name, MultiParentedTree("VP", ["saw", name])])
    >>> [each.label() for each in name.parents()], name.treepositions(tree)
    (['VP', 'S'], [(0,), (1, 1)])
    """

    __slots__ = ("_parents",)

    def __init__(self, node: Any, children: Iterable[Any] | None = None) -> None:
        self._parents: list[MultiParentedTree] = []  # Once for each place that it has in them.
        super().__init__(node, children)
        self._exchange([], list(self))

    def _exchange(self, leaving: list[Any], coming: list[Any]) -> None:
        above = self._above() if self._parents else [self]
        trees = subtrees_among(coming, MultiParentedTree, above)
        for child in leaving:
            if isinstance(child, MultiParentedTree):
                del child._parents[[*map(id, child._parents)].index(id(self))]
        for child in trees:
            child._parents.append(self)

    def _above(self) -> list[MultiParentedTree]:
        """Return this tree and its ancestors, each once."""
        found, seen = [self], {id(self)}
        for tree in found:
            found += [parent for parent in tree.parents() if id(parent) not in seen]
            seen.update(map(id, tree._parents))
        return found

    def parents(self) -> list[MultiParentedTree]:
        return list({id(parent): parent for parent in self._parents}.values())

    def parent_indices(self, parent: Tree) -> list[int]:
        return places(list(parent), self)  # type: ignore[no-any-return]

    def left_siblings(self) -> list[Any]:
        return [up[i - 1] for up in self.parents() for i in places(up, self) if i]

    def right_siblings(self) -> list[Any]:
        return [up[i + 1] for up in self.parents() for i in places(up, self) if i + 1 < len(up)]

    def roots(self) -> list[MultiParentedTree]:
        return [tree for tree in self._above() if not tree._parents]

    def treepositions(
        self, order: Tree | str = "preorder", *, root: Tree | None = None
    ) -> list[Position]:
        """Given a tree, return each path from it to this one. Otherwise, as for any tree."""
        order = order if root is None else root
        if isinstance(order, str):
            return super().treepositions(order)
        paths: list[Position] = []
        waiting: list[tuple[MultiParentedTree, Position]] = [(self, ())]
        while waiting:
            tree, path = waiting.pop()
            if tree is order:
                paths.append(path)
            else:
                waiting += [(up, (i, *path)) for up in tree.parents() for i in places(up, tree)]
        return sorted(paths)
