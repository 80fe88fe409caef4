"""Trees as text art and as SVG, from one layout."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from syntagma.core.drawing import element, label, reads_leftward, svg, text_width
from syntagma.core.errors import LimitError
from syntagma.core.tables import cells
from syntagma.tree._kernels import walks

LARGEST_TEXT = 100_000_000  # Characters.

_SIZE, _LEVEL, _MARGIN = 14, 42, 8
_INK = "#6b86c9"


@dataclass
class _Box:
    """A node, and the room that it and all below it take."""

    text: str
    width: float
    centre: float  # From the box's left edge, until `_placed` makes it absolute.
    is_leaf: bool
    height: int = 0
    children: list["_Box"] = field(default_factory=list)
    left: float = 0  # From the parent's left edge, likewise.
    depth: int = 0


def _placed(
    tree: Any, kind: Any, shown: Callable[[Any], str], measure: Callable[[str], float], gap: float
) -> list[_Box]:
    """Return the boxes, root first. Each label is centred over its first and last child."""

    def box(value: Any, is_leaf: bool = True) -> _Box:
        text = " ".join(shown(value).split())
        return _Box(text, measure(text), measure(text) / 2, is_leaf)

    def parent(node: Any, children: list[_Box]) -> _Box:
        result = box(node.label(), False)
        result.children = children = children or [box("ε")]
        right = -gap
        for child in children:
            child.left, right = right + gap, right + gap + child.width
        centre = (children[0].centre + children[-1].left + children[-1].centre) / 2
        shift = max(0, result.width / 2 - centre)
        for child in children:
            child.left += shift
        result.centre, result.width = centre + shift, max(right, centre + result.width / 2) + shift
        result.height = 1 + max(child.height for child in children)
        return result

    boxes: list[_Box] = [walks.fold(tree, kind, parent, box)]
    for each in boxes:
        each.centre += each.left
        for child in each.children:
            child.left, child.depth = child.left + each.left, each.depth + 1
        boxes += each.children
    return boxes


def text_art(tree: Any, kind: Any, shown: Callable[[Any], str], unicode: bool, gap: int) -> str:
    boxes = _placed(tree, kind, shown, lambda text: max(cells(text), 1), gap)
    root = boxes[0]
    if 2 * root.height * root.width > LARGEST_TEXT:
        raise LimitError("this tree is too large for text art", fix="Print it in brackets")
    rows: list[list[tuple[int, str]]] = [[] for _ in range(2 * root.height + 1)]
    for box in boxes:
        row, column = 2 * (root.height - box.height), int(box.centre - 0.25)
        rows[row].append((max(0, column - (cells(box.text) - 1) // 2), box.text))
        if not box.children:
            continue
        columns = [int(child.centre - 0.25) for child in box.children]
        rows[row + 1].append((columns[0], _branches(columns, column, unicode)))
        for child, child_column in zip(box.children, columns, strict=True):
            for between in range(row + 2, 2 * (root.height - child.height)):
                rows[between].append((child_column, "│" if unicode else "|"))
    return "\n".join(map(_line, rows))


def _branches(children: list[int], parent: int, unicode: bool) -> str:
    if len(children) == 1:
        return "│" if unicode else "|"
    line = ["─" if unicode else "_"] * (children[-1] - children[0] + 1)
    if unicode:
        for column in children:
            line[column - children[0]] = "┬"
        line[0], line[-1] = "┌", "┐"
    line[parent - children[0]] = "|" if not unicode else "┼" if parent in children else "┴"
    return "".join(line)


def _line(pieces: list[tuple[int, str]]) -> str:
    line, used = [], 0
    for column, text in sorted(pieces):
        line.append(" " * (column - used) + text)
        used = max(column, used) + cells(text)
    return "".join(line)


def tree_svg(trees: list[Any], kind: Any, shown: Callable[[Any], str]) -> str:
    lines, texts = [], []
    top, width = float(_MARGIN), 0.0
    for tree in trees:
        boxes = _placed(tree, kind, shown, lambda text: text_width(text, _SIZE), 14)
        if reads_leftward(box.text for box in boxes if box.is_leaf):
            for box in boxes:
                box.centre = boxes[0].width - box.centre
        for box in boxes:
            x, y = box.centre + _MARGIN, top + box.depth * _LEVEL + _SIZE
            weight = {"font_style": "italic"} if box.is_leaf else {"font_weight": "600"}
            texts.append(label(box.text, x, y, _SIZE, **weight))
            for child in box.children:
                lines.append(f"M{x:.1f} {y + 6}L{child.centre + _MARGIN:.1f} {y + _LEVEL - _SIZE}")
        top, width = top + boxes[0].height * _LEVEL + 3 * _SIZE, max(width, boxes[0].width)
    branches = element("path", d="".join(lines), fill="none", stroke=_INK, stroke_width=1.3)
    return svg(branches + "".join(texts), width + 2 * _MARGIN, max(top - _SIZE, 1), "Tree")
