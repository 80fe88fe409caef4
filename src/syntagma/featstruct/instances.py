"""Variables such as `@x`, which stand for a new logical variable in each phrase that has them.

A parser marks a rule's graph with where the rule starts, so that two like phrases differ.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any

from syntagma.featstruct.values import evaluated, names_in
from syntagma.logic.terms import Variable, atom, fresh_names

if TYPE_CHECKING:
    from syntagma.featstruct.codec import Codec

_MARK = array("i", [-(2**31)]).tobytes()  # No graph ends with this.


def marked(graph: bytes, position: int) -> bytes:
    return graph + array("i", [position]).tobytes() + _MARK


def _split(graph: bytes) -> tuple[bytes, bytes]:
    return (graph[:-8], graph[-8:]) if graph.endswith(_MARK) else (graph, b"")


class Instantiating:
    """A unifier that carries a mark along, and names the `@` variables of a finished rule."""

    def __init__(self, unifier: Any, codec: Codec, taken: set[str]) -> None:
        self._unifier, self._codec, self._names = unifier, codec, fresh_names("z", taken)
        self._finished: dict[bytes, bytes] = {}
        self.clash = unifier.clash

    def unify(self, graph: bytes, feature: int, other: bytes, keep: bool) -> bytes | None:
        graph, mark = _split(graph)
        result: bytes | None = self._unifier.unify(graph, feature, other, keep)
        return result and result + mark

    def extract(self, graph: bytes, feature: int) -> bytes:
        graph, mark = _split(graph)
        result: bytes = self._unifier.extract(graph, feature)
        if mark and result + mark not in self._finished:
            self._finished[result + mark] = self._instance(result)
        return self._finished[result + mark] if mark else result

    def _instance(self, graph: bytes) -> bytes:
        structures: list[Any] = []

        def make(is_list: bool) -> Any:
            structures.append([] if is_list else {})
            return structures[-1]

        root, bindings = self._codec.decode(graph, make), dict[Variable, Any]()
        for structure in structures:
            for key in range(len(structure)) if isinstance(structure, list) else structure:
                for name in sorted(names_in(structure[key])):
                    if name.startswith("@") and Variable(name) not in bindings:
                        bindings[Variable(name)] = atom(next(self._names))
                structure[key] = evaluated(structure[key], bindings)
        return self._codec.encode(root)
