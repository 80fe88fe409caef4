"""Feature structures as one line, and as attribute-value matrices."""

from itertools import pairwise
from typing import Any

from syntagma.core.cursor import DEEPEST
from syntagma.core.errors import LimitError
from syntagma.featstruct.values import SLASH, TYPE
from syntagma.logic.terms import Expression, Variable

Structure = dict[Any, Any] | list[Any]

_FIRST = {TYPE: (0, ""), SLASH: (1, "")}
_STRUCTURES = (dict, list)


def children(structure: Structure) -> list[tuple[Any, Any]]:
    """Return the features and their values, with the category and its slash first."""
    if isinstance(structure, list):
        return list(enumerate(structure))
    if len(structure) < 2:
        return [*structure.items()]
    return sorted(structure.items(), key=lambda item: _FIRST.get(item[0]) or (2, str(item[0])))


def references(root: Structure) -> list[Structure]:
    """Return each structure once for every arc that leads to it."""
    seen, found = set(), [root]
    for structure in found:
        if id(structure) not in seen:
            seen.add(id(structure))
            for value in structure if isinstance(structure, list) else structure.values():
                if isinstance(value, _STRUCTURES):
                    found.append(value)
    return found


class Printer:
    """Tags a shared structure `(1)` where it first occurs, and points to it afterwards."""

    def __init__(self, root: Structure) -> None:
        keys = sorted(map(id, references(root)))
        self._shared = {key for key, following in pairwise(keys) if key == following}
        self._tags: dict[int, str] = {}

    def _tag(self, structure: Structure, depth: int) -> str:
        if depth > 2 * DEEPEST:
            cause = f"a feature structure over {2 * DEEPEST} levels deep cannot be printed"
            raise LimitError(cause)
        if id(structure) not in self._shared:
            return ""
        return self._tags.setdefault(id(structure), f"({len(self._tags) + 1})")

    def line(self, value: Any, depth: int = 0) -> str:
        if not isinstance(value, _STRUCTURES):
            return _scalar(value)
        if id(value) in self._tags:
            return f"->{self._tags[id(value)]}"
        prefix, items, gap = self._tag(value, depth), [], None
        if isinstance(value, list):
            return f"{prefix}[{', '.join([self.line(child, depth + 1) for child in value])}]"
        for name, child in children(value):
            if name == TYPE and isinstance(child, str | Variable):
                prefix += str(child)
            elif type(child) is str or type(child) is int:
                items.append(f"{name}={child!r}")
            elif type(child) is bool:
                items.append(f"{'+' if child else '-'}{name}")
            elif name == SLASH and isinstance(child, dict) and id(child) not in self._shared:
                gap = child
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
        return str(value)
    return f"<{value}>" if isinstance(value, Expression) else repr(value)
