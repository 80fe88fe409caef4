"""A tree's children: reading them by an index or a path, and giving them their parents."""

from collections.abc import Iterable
from typing import Any

import cython
from cython.cimports.cpython.list import PyList_GET_SIZE, PyList_SetSlice

from syntagma.core.errors import ArgumentError, ArgumentTypeError

_item = list.__getitem__


@cython.cclass
class Node(list):  # type: ignore[type-arg]
    """The base of all trees. It has no fields, so a kernel may make one without `__init__`."""

    def __init__(self, node: Any, children: Iterable[Any] | None = None) -> None:
        if children is None or isinstance(children, str):
            fix = "Pass a list of children, or read brackets with Tree.fromstring"
            raise ArgumentTypeError("a tree needs a label and its children", fix=fix)
        self._label = node
        PyList_SetSlice(self, 0, PyList_GET_SIZE(self), _listed(children))

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, (tuple, list)):
            return _child(self, index)
        node: Any = self
        for step in index:
            if not isinstance(node, Node):
                raise IndexError(f"the path {tuple(index)} goes below a leaf")
            node = _child(node, step)
        return node


@cython.cfunc
def _listed(children: Any) -> Any:
    return children if type(children) is list else list(children)


@cython.cfunc
def _child(tree: Any, index: Any) -> Any:
    if type(index) is int and 0 <= index < PyList_GET_SIZE(tree):
        return cython.cast(list, tree)[cython.cast(cython.Py_ssize_t, index)]
    return _item(tree, index)


@cython.ccall
def places(parent: Any, child: object) -> list[int]:
    """Return where this very object is in a list."""
    size = PyList_GET_SIZE(parent) if isinstance(parent, list) else 0
    return [i for i in range(size) if cython.cast(list, parent)[i] is child]


def position(tree: Any) -> tuple[int, ...]:
    """Return the path to a tree that knows its `_parent`."""
    path: list[int] = []
    while (parent := tree._parent) is not None:
        path.append(places(parent, tree)[0])
        tree = parent
    path.reverse()
    return tuple(path)


@cython.ccall
def subtrees_among(children: Any, kind: Any, above: list[Any]) -> list[Any]:
    """Return the children that are trees. Each must be of `kind`, and none among those `above`."""
    trees = [child for child in children if isinstance(child, Node)]
    for tree in trees:
        if not isinstance(tree, kind):
            cause = f"a {kind.__name__}'s subtrees must be of its own class"
            raise ArgumentTypeError(cause, fix=f"Call {kind.__name__}.convert on it")
        for each in above:
            if each is tree:
                raise ArgumentError("a tree cannot be put inside itself", fix="Insert a copy of it")
    return trees


def reparent(parent: Any, kind: Any, root: Any, leaving: Any, coming: Any) -> None:
    """Move the `_parent` of each subtree that leaves or comes, or else that of none."""
    trees = subtrees_among(coming, kind, [root])
    freed: list[Any] = [child for child in leaving if isinstance(child, Node)]
    for tree in freed:
        tree._parent = None
    for taken in range(len(trees)):
        if trees[taken]._parent is not None:
            for tree in trees[:taken]:
                tree._parent = None
            for tree in freed:
                tree._parent = parent
            raise ArgumentError("this subtree has a parent already", fix="Insert a copy of it")
        trees[taken]._parent = parent
