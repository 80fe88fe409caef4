"""The treebank transforms, in place."""

from typing import Any

import cython

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.tree._kernels.nodes import Node

_kind = cython.declare(type, Node)


@cython.cfunc
def _checked(tree: Any) -> Any:
    if not isinstance(tree, _kind):
        cause = f"expected a Tree, but got {type(tree).__name__}"
        raise ArgumentTypeError(cause, fix="Read brackets with Tree.fromstring")
    return tree


@cython.cfunc
def _subtrees(tree: Any) -> list[Any]:
    return [child for child in cython.cast(list, tree) if isinstance(child, _kind)]


@cython.cfunc
def _detached(tree: Any) -> list[Any]:
    """Take a tree's children, so that they are free to get another parent."""
    children = list(tree)
    tree.clear()
    return children


@cython.wraparound(True)
def binarize(
    root: Any,
    factor: str,
    siblings: int | None,
    ancestors: int,
    child_sign: str,
    parent_sign: str,
) -> None:
    if factor not in ("left", "right"):
        raise ArgumentError(f"the factor is {factor!r}", fix="Use 'left' or 'right'")
    stack: list[tuple[Any, list[str]]] = [(_checked(root), [])]
    while stack:
        tree, above = stack.pop()
        label, suffix = str(tree._label), ""
        if above and tree and isinstance(tree[0], _kind):
            suffix = f"{parent_sign}<{'-'.join(above)}>"
            tree.set_label(label + suffix)
        stack += [(child, [label, *above][:ancestors]) for child in _subtrees(tree)]
        if len(tree) <= 2:
            continue
        children = _detached(tree)
        names = [str(child._label if isinstance(child, _kind) else child) for child in children]
        kept = len(names) if siblings is None else siblings
        for i in range(1, len(children) - 1):
            covered = (
                names[i : i + kept]
                if factor == "right"
                else names[max(len(names) - i - kept, 0) : -i]
            )
            inner = type(tree)(f"{label}{child_sign}<{'-'.join(covered)}>{suffix}", [])
            tree.extend([children[i - 1], inner] if factor == "right" else [inner, children[-i]])
            tree = inner
        tree.extend(children[-2:] if factor == "right" else children[:2])


def unbinarize(root: Any, child_sign: str, parent_sign: str, unary_sign: str) -> None:
    stack: list[Any] = [_checked(root)]
    while stack:
        tree = stack.pop()
        below = _subtrees(tree)
        own = str(tree._label)
        is_plain = "<" not in own and not (unary_sign and unary_sign in own)
        if is_plain and "<" not in "".join([str(child._label) for child in below]):
            stack += below
            continue
        children, waiting = [], _detached(tree)[::-1]
        while waiting:
            child = waiting.pop()
            if isinstance(child, _kind) and f"{child_sign}<" in str(child._label):
                waiting += _detached(child)[::-1]
            else:
                children.append(child)
        if isinstance(tree._label, str):
            label = tree._label.partition(f"{parent_sign}<")[0]
            chain = label.split(unary_sign) if unary_sign else [label]
            first, *rest = chain if all(chain) else [label]  # A tag may itself be `+`.
            tree.set_label(first)
            for label in rest:
                tree.append(type(tree)(label, []))
                tree = tree[0]
        tree.extend(children)
        stack += _subtrees(children)


def collapse_unary(root: Any, tags_too: bool, root_too: bool, sign: str) -> None:
    stack = [root[0] if len(_checked(root)) == 1 and not root_too else root]
    while stack:
        tree = stack.pop()
        if not isinstance(tree, _kind):
            continue
        labels = []
        while len(tree) == 1 and isinstance(child := tree[0], _kind):
            if not tags_too and not (child and isinstance(child[0], _kind)):
                break
            labels.append(child._label)
            tree.extend(_detached(tree.pop()))
        if labels:
            tree.set_label(sign.join(map(str, [tree._label, *labels])))
        stack += _subtrees(tree)
