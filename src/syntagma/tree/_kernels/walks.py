"""Walks over trees. A tree is any list that has a `_label`; all else is a leaf."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.object import PyObject_TypeCheck, PyTypeObject

from syntagma.core.errors import LimitError

MOST_NODES = cython.declare(cython.Py_ssize_t, 50_000_000)


@cython.cfunc
def _counted(trees: cython.Py_ssize_t) -> cython.Py_ssize_t:
    if trees > MOST_NODES:
        raise LimitError(f"the tree has over {MOST_NODES:,} nodes", fix="Does it contain itself?")
    return trees + 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_tree(node: object, kind: Any) -> cython.bint:
    """`isinstance` would also look for a `__class__` on each leaf."""
    return PyObject_TypeCheck(node, cython.cast(cython.pointer[PyTypeObject], kind))


def preorder(root: Any, kind: Any, trees: cython.bint, leaves: cython.bint) -> list[Any]:
    """Return the trees, the leaves or both, with parents before their children."""
    result, stack = [], [root]
    seen: cython.Py_ssize_t = 0
    while stack:
        node = stack.pop()
        if _is_tree(node, kind):
            seen = _counted(seen + len(node))
            if trees:
                result.append(node)
            for i in range(len(node) - 1, -1, -1):
                stack.append(cython.cast(list, node)[i])
        elif leaves:
            result.append(node)
    return result


def height(root: Any, kind: Any) -> int:
    level: list[Any] = [root]
    levels: cython.Py_ssize_t = 0
    seen: cython.Py_ssize_t = 0
    while level:
        below: list[Any] = []
        for node in level:
            if _is_tree(node, kind):
                for i in range(len(node)):
                    below.append(cython.cast(list, node)[i])
        level, levels, seen = below, levels + 1, _counted(seen + len(below))
    return levels


def places(parent: Any, child: object) -> list[int]:
    """Return where this very object is among a tree's children."""
    return [i for i in range(len(parent)) if cython.cast(list, parent)[i] is child]


def fold(
    root: Any,
    kind: Any,
    of_tree: Callable[[Any, list[Any]], Any],
    of_leaf: Callable[[Any], Any] | None = None,
) -> Any:
    """Compute a value for each tree from the values of its children."""
    values: list[Any] = []
    for node in reversed(preorder(root, kind, True, True)):
        if _is_tree(node, kind):
            values.append(of_tree(node, [values.pop() for _ in range(len(node))]))
        else:
            values.append(of_leaf(node) if of_leaf else node)
    return values[0]


def tagged_leaves(root: Any, kind: Any) -> list[tuple[Any, Any]]:
    result, stack = [], [(root, None)]
    seen: cython.Py_ssize_t = 0
    while stack:
        node, label = stack.pop()
        if _is_tree(node, kind):
            label, seen = node._label, _counted(seen + len(node))
            for i in range(len(node) - 1, -1, -1):
                stack.append((cython.cast(list, node)[i], label))
        else:
            result.append((node, label))
    return result


def equal(first: Any, second: Any, kind: Any) -> bool:
    stack = [(first, second)]
    while stack:
        a, b = stack.pop()
        if a is b:
            continue
        if not (_is_tree(a, kind) and _is_tree(b, kind)):
            if _is_tree(a, kind) or _is_tree(b, kind) or a != b:
                return False
        elif len(a) == len(b) and a._label == b._label:
            for i in range(len(a)):
                stack.append((cython.cast(list, a)[i], cython.cast(list, b)[i]))
        else:
            return False
    return True
