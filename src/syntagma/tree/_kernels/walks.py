"""Walks over trees. A tree is any list that has a `_label`; all else is a leaf."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.list import (
    PyList_Check,
    PyList_GET_ITEM,
    PyList_GET_SIZE,
    PyList_GetSlice,
)
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Realloc
from cython.cimports.cpython.object import PyObject, PyObject_TypeCheck, PyTypeObject
from cython.cimports.cpython.type import PyType_GenericNew
from cython.cimports.syntagma.core._kernels.memory import prefetch, untrack

from syntagma.core.errors import LimitError

MOST_NODES = cython.declare(cython.Py_ssize_t, 50_000_000)
MOST_CATEGORIES = cython.declare(cython.Py_ssize_t, 4096)

_categories = cython.declare(dict, {})  # By label. A treebank's many rules share a few objects.

_Waiting = cython.struct(node=cython.pointer[PyObject], depth=cython.Py_ssize_t)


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
    return PyList_Check(node) and PyObject_TypeCheck(
        node, cython.cast(cython.pointer[PyTypeObject], kind)
    )


@cython.cfunc
def _walk(
    root: Any, kind: Any, found: list[Any], trees: cython.bint, leaves: cython.bint
) -> cython.Py_ssize_t:
    """Add nodes to `found` and return the height. No Python runs here, so nodes are borrowed."""
    stack: cython.pointer[_Waiting] = cython.NULL
    room: cython.Py_ssize_t = 0
    waiting: cython.Py_ssize_t = 0
    seen: cython.Py_ssize_t = 0
    depth: cython.Py_ssize_t = 1
    deepest: cython.Py_ssize_t = 1
    node = root
    try:
        while True:
            deepest = max(deepest, depth)
            if _is_tree(node, kind):
                size = PyList_GET_SIZE(node)
                seen = _counted(seen + size)
                if waiting + size > room:
                    room = 2 * (waiting + size) + 24
                    larger = PyMem_Realloc(stack, room * cython.sizeof(_Waiting))
                    if not larger:
                        raise MemoryError
                    stack = cython.cast(cython.pointer[_Waiting], larger)
                for i in range(size - 1, -1, -1):
                    stack[waiting].node, stack[waiting].depth = PyList_GET_ITEM(node, i), depth + 1
                    prefetch(stack[waiting].node)
                    waiting += 1
                if trees:
                    found.append(node)
            elif leaves:
                found.append(node)
            if not waiting:
                return deepest
            waiting -= 1
            node, depth = cython.cast(object, stack[waiting].node), stack[waiting].depth
    finally:
        PyMem_Free(stack)


def preorder(root: Any, kind: Any, trees: cython.bint, leaves: cython.bint) -> list[Any]:
    """Return the trees, the leaves or both, with parents before their children."""
    found: list[Any] = []
    _walk(root, kind, found, trees, leaves)
    return found


def height(root: Any, kind: Any) -> int:
    return _walk(root, kind, [], False, False)


def productions(root: Any, kind: Any, category: Callable[[Any], Any], rule: Any) -> list[Any]:
    """Return a `rule` for each subtree, with the `category` of each label. None needs checking."""
    rules: list[Any] = []
    for tree in preorder(root, kind, True, False):
        label, children = tree._label, PyList_GetSlice(tree, 0, PyList_GET_SIZE(tree))
        is_plain: cython.bint = type(label) is str and len(children) > 0
        for i in range(len(children)):
            child = children[i]
            if _is_tree(child, kind):
                child = child._label
                children[i] = _category(child, category)
            is_plain &= type(child) is str
        right: object = tuple(children)
        made = PyType_GenericNew(rule, (), None)
        made._lhs, made._rhs = _category(label, category), right
        if is_plain:  # Strings make no cycles, so the collector need never look.
            untrack(cython.cast(cython.p_void, right))
            untrack(cython.cast(cython.p_void, made))
        rules.append(made)
    return rules


@cython.cfunc
def _category(label: object, category: Callable[[Any], Any]) -> Any:
    if type(label) is not str:  # Hashing a feature structure would freeze it.
        return category(label)
    found = _categories.get(label)
    if found is None:
        if len(_categories) >= MOST_CATEGORIES:
            _categories.clear()
        found = _categories[label] = category(label)
    return found


def positions(root: Any, kind: Any, before: cython.bint, after: cython.bint) -> list[Any]:
    """Return the path of each leaf, and of each tree `before` or `after` those of its children."""
    found: list[Any] = []
    stack: list[tuple[Any, tuple[int, ...]]] = [(root, ())]
    seen: cython.Py_ssize_t = 0
    path: tuple[int, ...]
    while stack:
        node, path = stack.pop()
        if before or not _is_tree(node, kind):
            found.append(path)
        if _is_tree(node, kind):
            seen = _counted(seen + len(node))
            if after:
                stack.append((None, path))
            for i in range(len(node) - 1, -1, -1):
                stack.append((cython.cast(list, node)[i], path + (i,)))  # noqa: RUF005
    return found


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
