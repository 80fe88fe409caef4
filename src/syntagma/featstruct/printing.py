"""Feature structures as one line, and as attribute-value matrices."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from syntagma.core.cursor import DEEPEST
from syntagma.core.errors import LimitError
from syntagma.featstruct.values import SLASH, TYPE
from syntagma.logic.terms import Expression, Variable

Structure = dict[Any, Any] | list[Any]


def children(structure: Structure) -> list[tuple[Any, Any]]:
    """Return the features and their values, with the category and its slash first."""
    if isinstance(structure, list):
        return list(enumerate(structure))
    return sorted(
        structure.items(), key=lambda item: (item[0] != TYPE, item[0] != SLASH, str(item[0]))
    )


def references(root: Structure) -> Iterator[Structure]:
    """Yield each structure once for every arc that leads to it."""
    seen, stack = set(), [root]
    while stack:
        yield (structure := stack.pop())
        if id(structure) not in seen:
            seen.add(id(structure))
            values = structure if isinstance(structure, list) else structure.values()
            stack += [value for value in values if isinstance(value, (dict, list))]


class Printer:
    """Tags a shared structure `(1)` where it first occurs, and points to it afterwards."""

    def __init__(self, root: Structure) -> None:
        self._shared = {key for key, n in Counter(map(id, references(root))).items() if n > 1}
        self._tags: dict[int, str] = {}

    def _tag(self, structure: Structure, depth: int) -> str:
        if depth > 2 * DEEPEST:
            raise LimitError(
                f"a feature structure over {2 * DEEPEST} levels deep cannot be printed"
            )
        if id(structure) in self._shared:
            self._tags[id(structure)] = f"({len(self._tags) + 1})"
        return self._tags.get(id(structure), "")

    def line(self, value: Any, depth: int = 0) -> str:
        if not isinstance(value, (dict, list)):
            return _scalar(value)
        if id(value) in self._tags:
            return f"->{self._tags[id(value)]}"
        prefix, items, gap = self._tag(value, depth), [], None
        for name, child in children(value):
            if isinstance(value, list):
                items.append(self.line(child, depth + 1))
            elif name == TYPE and isinstance(child, str | Variable):
                prefix += str(child)
            elif name == SLASH and isinstance(child, dict) and id(child) not in self._shared:
                gap = child
            elif isinstance(child, bool):
                items.append(f"{'+' if child else '-'}{name}")
            else:
                sign = "" if id(child) in self._tags else "="
                items.append(f"{name}{sign}{self.line(child, depth + 1)}")
        slash = "" if gap is None else f"/{self.line(gap, depth + 1)}"
        return f"{prefix}[{', '.join(items)}]{slash}"

    def matrix(self, structure: dict[Any, Any], depth: int = 0) -> list[str]:
        tag = self._tag(structure, depth)
        width = max((len(str(name)) for name in structure), default=0)
        lines: list[str] = []
        for name, child in children(structure):
            label = str(name).ljust(width)
            if id(child) in self._tags:
                lines.append(f"{label} -> {self._tags[id(child)]}")
            elif isinstance(child, dict):
                gap = [""] if lines and lines[-1] else []
                lines += [*gap, *_headed(f"{label} = ", self.matrix(child, depth + 1)), ""]
            else:
                lines.append(f"{label} = {self.line(child, depth + 1)}")
        if lines and not lines[-1]:
            lines.pop()
        inside = max(map(len, lines), default=0)
        return _headed(tag and f"{tag} ", [f"[ {line:{inside}} ]" for line in lines] or ["[]"])


def _headed(heading: str, lines: list[str]) -> list[str]:
    middle = (len(lines) - 1) // 2
    return [(heading if i == middle else " " * len(heading)) + line for i, line in enumerate(lines)]


def _scalar(value: object) -> str:
    if isinstance(value, Variable):
        return value.name
    return f"<{value}>" if isinstance(value, Expression) else repr(value)
