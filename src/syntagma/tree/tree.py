"""The tree."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Self, TextIO

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.tree import pictures
from syntagma.tree._kernels import brackets as notation, transforms, walks
from syntagma.tree._kernels.nodes import Node

if TYPE_CHECKING:
    from pathlib import Path

    from syntagma.grammar.symbols import Production

Position = tuple[int, ...]

_LATEX = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}


class Tree(Node):
    """A label over a list of children, each a tree or a leaf. A tuple of indexes is a path.

    >>> tree = Tree.fromstring("(S (NP Sam) (VP (V saw) (NP Kim)))")
    >>> tree[1].label(), tree[1, 1, 0], tree.leaves(), tree.height()
    ('VP', 'Kim', ['Sam', 'saw', 'Kim'], 4)
    """

    __slots__ = ("__dict__", "__weakref__", "_label")

    @classmethod
    def fromstring(
        cls,
        s: str,
        brackets: str = "()",
        read_node: Callable[[str], Any] | None = None,
        read_leaf: Callable[[str], Any] | None = None,
        remove_empty_top_bracketing: bool = False,
    ) -> Self:
        """Read what `str` writes. `read_node` and `read_leaf` convert labels and leaves."""
        _check_brackets(brackets)
        tree: Self = notation.read(
            check_text(s).removeprefix("\ufeff"), brackets, cls, read_node, read_leaf, cls is Tree
        )
        if remove_empty_top_bracketing and tree._label == "" and len(tree) == 1:
            return tree.pop()  # type: ignore[no-any-return]
        return tree

    @classmethod
    def fromlist(cls, nested: Any) -> Any:
        """Read lists that each begin with a label, as `Synset.tree` gives. Labels become text."""

        def built(node: list[Any], items: list[Any]) -> Any:
            return cls(repr(node[0]), items[1:]) if len(node) > 1 else repr(node[0])

        return walks.fold(nested, list, built)

    @classmethod
    def convert(cls, tree: Any) -> Any:
        """Return a copy in which every subtree is of this class."""
        return walks.fold(tree, Tree, cls._like)

    @classmethod
    def _like(cls, tree: Tree, children: list[Any]) -> Self:
        return cls(tree._label, children)

    def label(self) -> Any:
        return self._label

    def set_label(self, label: Any) -> None:
        self._label = label

    def _owner(self, path: Position | list[int]) -> Tree:
        owner = self[path[:-1]]
        if not path or not isinstance(owner, Tree):
            raise IndexError(f"the path {tuple(path)} leads to no child")
        return owner

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, (tuple, list)):
            self._owner(index)[index[-1]] = value
        else:
            list.__setitem__(self, index, value)

    def __delitem__(self, index: Any) -> None:
        if isinstance(index, (tuple, list)):
            del self._owner(index)[index[-1]]
        else:
            list.__delitem__(self, index)

    def leaves(self) -> list[Any]:
        return walks.preorder(self, Tree, False, True)

    def pos(self) -> list[tuple[Any, Any]]:
        """Return each leaf with its parent's label."""
        return walks.tagged_leaves(self, Tree)

    def flatten(self) -> Tree:
        return Tree(self._label, self.leaves())

    def height(self) -> int:
        """Return the number of nodes on the longest path down, its leaf included."""
        return walks.height(self, Tree)

    def subtrees(self, filter: Callable[[Any], object] | None = None) -> Iterator[Any]:
        """Return this tree and those below it, or those of them that pass the `filter`."""
        trees = walks.preorder(self, Tree, True, False)
        return iter(trees) if filter is None else (tree for tree in trees if filter(tree))

    def treepositions(self, order: str = "preorder") -> list[Position]:
        """Return every node's path in `preorder`, `postorder` or `bothorder`, or the `leaves`'."""
        if order not in ("preorder", "postorder", "bothorder", "leaves"):
            fix = "Use preorder, postorder, bothorder or leaves"
            raise ArgumentError(f"there is no order {order!r}", fix=fix)
        before, after = order in ("preorder", "bothorder"), order in ("postorder", "bothorder")
        return walks.positions(self, Tree, before, after)

    def leaf_treeposition(self, index: int) -> Position:
        return self.treepositions("leaves")[index]

    def treeposition_spanning_leaves(self, start: int, end: int) -> Position:
        """Return the path of the lowest node over the leaves from `start` up to `end`."""
        paths = self.treepositions("leaves")[start:end]
        if not paths:
            raise ArgumentError(f"there are no leaves from {start} up to {end}")
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(paths[0], paths[-1], strict=False))
        return tuple(index for index, _ in shared)

    def productions(self) -> list[Production]:
        """Return the rule that each subtree uses."""
        return walks.productions(self, Tree, *_rule_makers())

    def leftmost_derivation(self) -> list[tuple[Any, ...]]:
        """Return the sentential forms, expanding the first unexpanded node each time.

        >>> Tree.fromstring("(S (A a) (B b))").leftmost_derivation()
        [('S',), ('A', 'B'), ('a', 'B'), ('a', 'b')]
        """
        return self._derivation(1)

    def rightmost_derivation(self) -> list[tuple[Any, ...]]:
        return self._derivation(-1)

    def _derivation(self, direction: int) -> list[tuple[Any, ...]]:
        forms, waiting = [(self._label,)], [self]
        done: list[Any] = []
        while waiting:
            node = waiting.pop()
            if isinstance(node, Tree):
                waiting += node[::-direction]
                labels = [x._label if isinstance(x, Tree) else x for x in reversed(waiting)]
                forms.append((*done, *labels)[::direction])
            else:
                done.append(node)
        return forms

    def chomsky_normal_form(
        self,
        factor: str = "right",
        horzMarkov: int | None = None,
        vertMarkov: int = 0,
        childChar: str = "|",
        parentChar: str = "^",
    ) -> None:
        """Make the tree binary, in place.

        New nodes remember `horzMarkov` siblings, and phrases name `vertMarkov` ancestors.
        """
        transforms.binarize(self, factor, horzMarkov, vertMarkov, childChar, parentChar)

    def un_chomsky_normal_form(
        self,
        expandUnary: bool = True,
        childChar: str = "|",
        parentChar: str = "^",
        unaryChar: str = "+",
    ) -> None:
        """Undo `chomsky_normal_form` and `collapse_unary`, in place."""
        transforms.unbinarize(self, childChar, parentChar, unaryChar if expandUnary else "")

    def collapse_unary(
        self, collapsePOS: bool = False, collapseRoot: bool = False, joinChar: str = "+"
    ) -> None:
        """Join each chain of only children into one node, such as `S+VP`, in place."""
        transforms.collapse_unary(self, collapsePOS, collapseRoot, joinChar)

    def pformat(
        self,
        margin: int = 70,
        indent: int = 0,
        nodesep: str = "",
        parens: Sequence[str] = "()",
        quotes: bool | Sequence[str] = False,
    ) -> str:
        """Return the tree in brackets, with lines broken to stay within `margin`.

        `parens` is a pair of strings. `quotes` is another, to go round each word, or else True.
        """
        opener, closer = _pair(parens, "brackets")
        marks = opener + closer if len(opener) == len(closer) == 1 else "  "
        pair = _pair(quotes, "quotes") if isinstance(quotes, (str, tuple, list)) and quotes else ()

        def text(value: Any) -> str:
            return notation.escaped(value, marks) if type(value) is str else _shown(value)

        def quoted(leaf: Any) -> str:
            if not isinstance(leaf, str):
                return text(leaf)
            return leaf.join(pair) if pair else repr(leaf)

        return notation.write(
            self,
            Tree,
            lambda tree: f"{opener}{text(tree._label)}{nodesep} ",
            lambda _: closer,
            quoted if quotes else text,
            min(margin, sys.maxsize),
            indent,
        )

    def pprint(self, stream: TextIO | None = None, **options: Any) -> None:
        print(self.pformat(**options), file=stream)

    def pformat_latex_qtree(self) -> str:
        """Return LaTeX for the `qtree` and `tikz-qtree` packages."""

        def text(value: Any) -> str:
            written = "".join(_LATEX.get(character, character) for character in _shown(value))
            return f"{{{written}}}" if re.search(r"[\s\[\]]|^[.!]|^$", written) else written

        opening = lambda tree: f"[.{text(tree._label)} "  # noqa: E731
        return "\\Tree " + notation.write(self, Tree, opening, lambda _: " ]", text, 70, 6)

    def to_text(self, unicodelines: bool = False, nodedist: int = 1) -> str:
        """Return the tree as text art. A larger `nodedist` spreads it out."""
        return pictures.text_art(self, Tree, _shown, unicodelines, max(nodedist, 1) + 1)

    def pretty_print(
        self, *, stream: TextIO | None = None, unicodelines: bool = False, nodedist: int = 1
    ) -> None:
        print(self.to_text(unicodelines, nodedist), end="\n\n", file=stream)

    def to_svg(self) -> str:
        return pictures.tree_svg([self], Tree, _shown)

    _repr_svg_ = to_svg

    def draw(self) -> Path:
        """Open the picture, or save it and say where if there is no screen."""
        from syntagma.core.screen import show

        return show(self.to_svg(), "tree")

    def copy(self, deep: bool = False) -> Self:
        if deep:
            return walks.fold(self, Tree, lambda tree, children: tree._like(tree, children))  # type: ignore[no-any-return]
        return self._like(self, list(self))

    def freeze(self) -> Tree:
        """Return a copy that cannot change, for use in a set or as a key."""
        from syntagma.tree.immutable import ImmutableTree

        return ImmutableTree.convert(self)  # type: ignore[no-any-return]

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle, and deep-copy, as a flat list."""
        rows = [
            (type(node), node._label, len(node), node._state())
            if isinstance(node, Tree)
            else (node,)
            for node in walks.preorder(self, Tree, True, True)
        ]
        return _from_rows, (rows,)

    def _state(self) -> dict[str, Any]:
        return dict(vars(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and walks.equal(self, other, Tree)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return self._order() < other._order() if isinstance(other, Tree) else NotImplemented

    def __gt__(self, other: Any) -> bool:
        return other < self if isinstance(other, Tree) else NotImplemented

    def _order(self) -> str:
        return Tree.pformat(self, sys.maxsize)

    def __repr__(self) -> str:
        opening = lambda tree: f"{type(tree).__name__}({tree._label!r}, ["  # noqa: E731
        return notation.write(self, Tree, opening, lambda _: "])", repr, sys.maxsize, 0, ", ")

    def __str__(self) -> str:
        return self.pformat()


def trees_svg(trees: Iterable[Tree]) -> str:
    """Return one picture of several trees, one below another."""
    return pictures.tree_svg(list(trees), Tree, _shown)


@cache
def _rule_makers() -> tuple[Any, Any]:
    """Grammars load only if they are needed."""
    from syntagma.grammar.symbols import Production, category_of

    return category_of, Production


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return "/".join(map(str, value))
    return value if isinstance(value, str) else repr(value)


def _pair(marks: Any, name: str) -> Sequence[str]:
    match [*marks] if isinstance(marks, str) else marks:
        case str(opener), str(closer):
            return opener, closer
    raise ArgumentError(f"the {name} are {marks!r}", fix="Pass two strings, or one such as '[]'")


def _check_brackets(brackets: str) -> None:
    if brackets == "()":
        return
    if not isinstance(brackets, str) or not len(brackets) == len(set(brackets.strip())) == 2:
        raise ArgumentError(
            f"the brackets are {brackets!r}", fix="Pass two characters, such as '[]'"
        )


def _from_rows(rows: list[tuple[Any, ...]]) -> Any:
    built: list[Any] = []
    for row in reversed(rows):
        if len(row) == 1:
            built.append(row[0])
        else:
            kind, label, size, state = row
            built.append(kind(label, [built.pop() for _ in range(size)]))
            for name, value in state.items():
                setattr(built[-1], name, value)
    return built[0]
