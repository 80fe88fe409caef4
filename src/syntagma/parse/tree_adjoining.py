"""Tree-adjoining grammars, parsed as the MCFGs that they convert to."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import GrammarError, NotationError, Place
from syntagma.parse.deduction import Item, Node, Var
from syntagma.parse.mcfg import MCFG, MCFGParser, MCFGRule
from syntagma.tree import Tree
from syntagma.tree._kernels.walks import fold

_SITE_MARKS = ("!", "↓")
_FOOT = object()


class _Role(NamedTuple):
    """A category of the MCFG: a node `below` or `above` an adjunction, or any tree of a kind."""

    kind: str
    label: str
    node: int = -1

    def __repr__(self) -> str:
        return f"{self.label} {self.kind}" + (f" node {self.node}" if self.node >= 0 else " tree")


def _is_foot(leaf: Any) -> bool:
    return isinstance(leaf, str) and len(leaf) > 1 and leaf.endswith("*")


def _is_site(leaf: Any) -> bool:
    return isinstance(leaf, str) and len(leaf) > 1 and leaf.endswith(_SITE_MARKS)


def _label(tree: Tree) -> str:
    return str(tree.label()).removesuffix("@NA").removesuffix("@OA")


class TAG:
    """Elementary trees. `NP!` is a site for substitution, `VP*` a foot, and `ε` no word.

    A label that ends in `@NA` allows no adjunction, and one in `@OA` demands it.

    >>> TAG.fromstring("(S NP! (VP sleeps))  \\n (NP Sam) \\n (VP often VP*)")
    <TAG with 3 trees>
    """

    def __init__(self, trees: Iterable[Tree], start: str | None = None) -> None:
        self.trees = list(trees)
        for tree in self.trees:
            feet = list(filter(_is_foot, tree.leaves()))
            if feet not in ([], [f"{_label(tree)}*"]):
                fix = f"Give it at most one, which must be {_label(tree)}*"
                raise GrammarError(
                    f"the foot of {tree.pformat(10**6)} does not match its root", fix=fix
                )
        initial = [tree for tree in self.trees if not any(map(_is_foot, tree.leaves()))]
        if not initial:
            raise GrammarError("there is no initial tree", fix="Add one without a foot")
        self.start = start or _label(initial[0])
        self.words = self.mcfg.words

    @classmethod
    def fromstring(cls, text: str, *, source: str = "<string>") -> Self:
        """Read a tree in brackets from each line. The first initial tree's root is the start."""
        trees, offset = [], 0
        for line in check_text(text).split("\n"):
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    trees.append(Tree.fromstring(line))
                    cls([trees[-1], Tree("S", [])])
                except NotationError as error:
                    place = Place(source, text, offset + (error.column or 1) - 1)
                    raise GrammarError(error.cause, at=place, fix=error.fix) from error
            offset += len(line) + 1
        return cls(trees)

    @cached_property
    def mcfg(self) -> MCFG:
        """The same language. A node above a foot has two strings: before the foot and after it."""
        rules: list[MCFGRule] = []
        for tree in self.trees:
            top, width = fold(tree, Tree, lambda node, children: _convert(node, children, rules))
            strings = tuple(Var(name) for name in "xy"[:width])
            whole = _Role("initial" if width == 1 else "auxiliary", _label(tree))
            rules.append(MCFGRule(whole, tuple((each,) for each in strings), ((top, strings),)))
        return MCFG(rules, _Role("initial", self.start))

    def __repr__(self) -> str:
        return f"<TAG with {len(self.trees)} trees>"


def _convert(node: Tree, children: list[Any], rules: list[MCFGRule]) -> tuple[_Role, int]:
    """Add a node's rules, and return its category and its number of strings."""
    parts: list[list[Any]] = [[]]
    daughters: list[tuple[_Role, tuple[Var, ...]]] = []
    for child in children:
        if _is_foot(child):
            role, width = _Role("foot", child[:-1], len(rules)), 2
            rules.append(MCFGRule(role, ((), ())))
        elif _is_site(child):
            role, width = _Role("initial", child[:-1]), 1
        elif isinstance(child, tuple):
            role, width = child
        elif child == "ε":
            continue
        else:  # A word gets a category too, which keeps the children in order.
            role, width = _Role("word", child), 1
            rules.append(MCFGRule(role, ((child,),)))
        strings = tuple(Var(f"x{len(daughters)}_{i}") for i in range(width))
        daughters.append((role, strings))
        parts[-1].append(strings[0])
        parts += [[string] for string in strings[1:]]
    below, above = (_Role(kind, _label(node), len(rules)) for kind in ("below", "above"))
    rules.append(MCFGRule(below, tuple(map(tuple, parts)), tuple(daughters)))
    own = tuple(Var(name) for name in "xy"[: len(parts)])
    if not str(node.label()).endswith("@OA"):
        rules.append(MCFGRule(above, tuple((each,) for each in own), ((below, own),)))
    if not str(node.label()).endswith("@NA"):
        left, right = Var("left"), Var("right")
        around = ((left, *own, right),) if len(own) == 1 else ((left, own[0]), (own[1], right))
        rules.append(
            MCFGRule(
                above, around, ((_Role("auxiliary", _label(node)), (left, right)), (below, own))
            )
        )
    return above, len(parts)


class TAGParser(MCFGParser):
    """Yields derived trees, one for each derivation.

    >>> grammar = TAG.fromstring("(S NP! (VP sleeps)) \\n (NP Sam) \\n (VP often VP*)")
    >>> print(*TAGParser(grammar).parse("Sam often sleeps".split()))
    (S (NP Sam) (VP often (VP sleeps)))
    """

    _takes: ClassVar[type] = TAG

    @property
    def _mcfg(self) -> MCFG:
        return self._grammar.mcfg  # type: ignore[no-any-return]

    def _node(self, item: Item) -> Node | None:
        return None if item[0] != "position" and item[0][0].kind == "word" else super()._node(item)

    @staticmethod
    def _finish(derivation: Tree) -> Tree:
        """Build each node's tree. One with a foot comes with the list that holds the foot."""

        def derived(node: Tree, children: list[Any]) -> tuple[Any, Any]:
            kind, label, _ = node.label()
            if kind == "foot":
                return _FOOT, None
            if kind == "below":
                tree = Tree(label, [child for child, _ in children])
                holders = (tree if child is _FOOT else holder for child, holder in children)
                return tree, next((holder for holder in holders if holder is not None), None)
            if len(children) == 1:
                return children[0]  # type: ignore[no-any-return]
            (outer, holder), (inner, inner_holder) = children
            holder[next(i for i, child in enumerate(holder) if child is _FOOT)] = inner
            return outer, inner_holder

        return fold(derivation, Tree, derived, lambda word: (word, None))[0]  # type: ignore[no-any-return]
