"""Trees that cannot change, and so can be keys."""

from typing import Any, NoReturn

from syntagma.core.errors import ArgumentError
from syntagma.tree.tree import Tree


class ImmutableTree(Tree):
    """`Tree.freeze` makes one.

    >>> len({Tree.fromstring(text).freeze() for text in ["(NP (N Sam))", "(NP  (N Sam) )"]})
    1
    """

    __slots__ = ("_hash",)

    def __init__(self, node: Any, children: Any = None) -> None:
        super().__init__(node, children)
        for i, child in enumerate(self):
            if isinstance(child, Tree) and not isinstance(child, ImmutableTree):
                list.__setitem__(self, i, child.freeze())
        self._hash = hash((node, *self))

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash


def _refuse(self: ImmutableTree, *_: object, **__: object) -> NoReturn:
    raise ArgumentError("this tree is frozen", fix="Change what Tree.convert makes of it")


for _name in """
    __setitem__ __delitem__ __iadd__ __imul__ append clear extend insert pop remove reverse
    set_label sort
""".split():
    setattr(ImmutableTree, _name, _refuse)
