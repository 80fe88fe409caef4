"""A tree's two pictures, as an object."""

from syntagma.core.errors import ArgumentTypeError
from syntagma.tree.tree import Tree


class TreePrettyPrinter:
    """Draws a tree as `Tree.to_text` and `Tree.to_svg` do."""

    def __init__(self, tree: Tree) -> None:
        if not isinstance(tree, Tree):
            cause = f"expected a Tree, but got {type(tree).__name__}"
            raise ArgumentTypeError(cause, fix="Read brackets with Tree.fromstring")
        self.tree = tree

    def text(self, nodedist: int = 1, unicodelines: bool = False) -> str:
        return self.tree.to_text(unicodelines, nodedist) + "\n"

    def svg(self) -> str:
        return self.tree.to_svg()

    __str__, _repr_svg_ = text, svg

    def __repr__(self) -> str:
        return f"TreePrettyPrinter({self.tree!r})"
