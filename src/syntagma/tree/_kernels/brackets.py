r"""Trees in brackets. A backslash protects a bracket, a space or a backslash in a label or leaf."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.list import PyList_Append
from cython.cimports.cpython.type import PyType_GenericNew

from syntagma.core.errors import NotationError, Place
from syntagma.tree._kernels.walks import preorder

DEEPEST_INDENT = cython.declare(cython.int, 200)  # Past it, layout would be mostly spaces.


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_special(c: cython.Py_UCS4, opener: cython.Py_UCS4, closer: cython.Py_UCS4) -> cython.bint:
    return c in (opener, closer) or c.isspace()


@cython.final
@cython.cclass
class _Reader:
    text: str
    position: cython.Py_ssize_t
    opener: cython.Py_UCS4
    closer: cython.Py_UCS4

    @cython.cfunc
    def next_visible(self) -> cython.bint:
        text, position = self.text, self.position
        while position < len(text) and text[position].isspace():
            position += 1
        self.position = position
        return position < len(text)

    @cython.cfunc
    def word(self) -> str:
        text, start, word = self.text, self.position, ""
        end = start
        while end < len(text) and not _is_special(text[end], self.opener, self.closer):
            if (
                text[end] == "\\"
                and end + 1 < len(text)
                and (text[end + 1] == "\\" or _is_special(text[end + 1], self.opener, self.closer))
            ):
                word += text[start:end]
                start = end = end + 1
            end += 1
        self.position = end
        return word + text[start:end] if word else text[start:end]


def read(
    text: str,
    brackets: str,
    kind: Any,
    read_node: Callable[[str], Any] | None,
    read_leaf: Callable[[str], Any] | None,
    is_plain: cython.bint = False,
) -> Any:
    """Read the one tree in `text`. If `kind` `is_plain`, its `__init__` need not run."""
    reader = _Reader()
    reader.text, reader.opener, reader.closer = text, brackets[0], brackets[1]
    top: list[Any] = []
    children: Any = top  # If `kind` is plain, they are the tree itself.
    stack: list[Any] = []  # For each open tree: its siblings, its label and its start.
    while reader.next_visible():
        start = reader.position
        if not stack and (top or text[start] != reader.opener):
            cause = "there is more after the end of the tree" if top else f"expected {brackets[0]}"
            raise NotationError(cause, at=Place("<string>", text, start), fix="Check the brackets")
        if text[start] == reader.opener:
            reader.position += 1
            reader.next_visible()
            label: Any = reader.word()
            stack.append(children)
            stack.append(read_node(label) if read_node else label)
            stack.append(start)
            children = PyType_GenericNew(kind, (), None) if is_plain else []
        elif text[start] == reader.closer:
            reader.position += 1
            stack.pop()
            label, tree = stack.pop(), children
            if is_plain:
                tree._label = label
            children = stack.pop()
            PyList_Append(children, tree if is_plain else kind(label, tree))
        else:
            PyList_Append(children, read_leaf(reader.word()) if read_leaf else reader.word())
    if not top:
        cause = "this bracket is never closed" if stack else "there is no tree here"
        place = Place("<string>", text, stack[len(stack) - 1] if stack else 0)
        raise NotationError(cause, at=place, fix="Write a tree as in (S (NP Sam) (VP sleeps))")
    return top[0]


def escaped(word: str, brackets: str) -> str:
    opener: cython.Py_UCS4 = brackets[0]
    closer: cython.Py_UCS4 = brackets[1]
    pieces, start = [], 0
    for i in range(len(word)):
        following: cython.Py_UCS4 = word[i + 1] if i + 1 < len(word) else closer
        if _is_special(word[i], opener, closer) or (
            word[i] == "\\" and (following == "\\" or _is_special(following, opener, closer))
        ):
            pieces.append(word[start:i])
            start = i
    return "\\".join([*pieces, word[start:]]) if pieces else word


def write(
    root: Any,
    kind: Any,
    opening: Callable[[Any], str],
    closing: Callable[[Any], str],
    leaf: Callable[[Any], str],
    margin: cython.Py_ssize_t,
    indent: cython.Py_ssize_t,
    separator: str = " ",
) -> str:
    """Put a tree on one line if it fits within `margin`, and otherwise each child on its own."""
    nodes = preorder(root, kind, True, True)
    texts = [opening(node) if isinstance(node, kind) else leaf(node) for node in nodes]
    ends = [closing(node) if isinstance(node, kind) else "" for node in nodes]
    widths = [0] * len(nodes)
    unclaimed: list[Any] = []
    for i in range(len(nodes) - 1, -1, -1):
        width: cython.Py_ssize_t = len(texts[i]) + len(ends[i])
        if isinstance(nodes[i], kind):
            width += max(len(nodes[i]) - 1, 0)
            for _ in range(len(nodes[i])):
                width += unclaimed.pop()
        widths[i] = width
        unclaimed.append(width)
    pieces: list[str] = []
    stack: list[list[Any]] = []  # For each open tree: children to come, their separator, its end.
    for i in range(len(nodes)):
        if not isinstance(nodes[i], kind):
            pieces.append(texts[i])
        elif not nodes[i]:
            pieces.append(texts[i] + ends[i])
        else:
            depth: cython.Py_ssize_t = indent + 2 * len(stack)
            broken = widths[i] + depth >= margin and depth < DEEPEST_INDENT
            broken = broken and (not stack or stack[len(stack) - 1][1] != separator)
            gap = "\n" + " " * (depth + 2) if broken else separator
            pieces.append(texts[i].removesuffix(" ") + gap if broken else texts[i])
            stack.append([len(nodes[i]), gap, ends[i]])
            continue
        while stack:
            parent = stack[len(stack) - 1]
            parent[0] -= 1
            if parent[0]:
                pieces.append(parent[1])
                break
            pieces.append(stack.pop()[2])
    return "".join(pieces)
