"""Multiple context-free grammars, whose categories derive tuples of strings."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, ClassVar, NamedTuple, Self

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import GrammarError
from syntagma.grammar.reader import ARROW
from syntagma.parse.deduction import Chart, Deduction, DeductiveParser, Item, Node, Rule, Var

_PREDICATE = re.compile(r"[ \t,]*(\w+)[ \t]*\(")
_SYMBOL = re.compile(r"""[ \t]*(?:(?P<end>[,)])|(?P<name>\w+)|'(?P<a>[^'\n]*)'|"(?P<b>[^"\n]*)")""")
_ARROW = re.compile(rf"[ \t]*(?:{ARROW}|<-|←|:-)(?:[ \t]*ε)?")
_END = re.compile(r"[ \t]*\.?[ \t]*(?:#.*)?(?:\r?\n|;|\Z)")


class MCFGRule(NamedTuple):
    """`category`'s strings are its `parts`: words, and variables for its daughters' strings."""

    category: Hashable
    parts: tuple[tuple[Any, ...], ...]
    daughters: tuple[tuple[Hashable, tuple[Var, ...]], ...] = ()


class MCFG:
    """Each variable of a rule stands once on its left and once on its right.

    >>> MCFG.fromstring("S(x y) -> A(x, y); A('a' x, 'b' y) -> A(x, y); A('a', 'b')")
    <MCFG with 3 rules>
    """

    def __init__(self, rules: Iterable[MCFGRule], start: Hashable) -> None:
        self.rules, self.start = list(dict.fromkeys(rules)), start
        symbols = (symbol for rule in self.rules for part in rule.parts for symbol in part)
        self.words = frozenset(symbol for symbol in symbols if not isinstance(symbol, Var))

    @classmethod
    def fromstring(cls, text: str, *, source: str = "<string>") -> Self:
        """Read rules. The first has the start. A name that is no variable is a word; ε is none."""
        cursor = Cursor(check_text(text), source, GrammarError)
        rules: list[MCFGRule] = []
        widths: dict[Hashable, int] = {}
        while cursor.position < cursor.end:
            if not cursor.take(_END):
                rules.append(_read_rule(cursor, widths))
                cursor.expect(_END, "the end of the rule", "Write one as in S(x y) -> A(x, y)")
        if not rules or len(rules[0].parts) != 1:
            raise cursor.error(
                "the first rule must derive one string", 0, fix="Begin as in S(x y) -> A(x, y)"
            )
        return cls(rules, rules[0].category)

    def __repr__(self) -> str:
        return f"<MCFG with {len(self.rules)} rules>"


def _read_rule(cursor: Cursor, widths: dict[Hashable, int]) -> MCFGRule:
    offset = cursor.place().offset
    predicates = [_read_predicate(cursor, widths)]
    if cursor.take(_ARROW):
        while _PREDICATE.match(cursor.text, cursor.position):
            predicates.append(_read_predicate(cursor, widths))
    (category, parts), *daughters = predicates
    given = [part for _, own in daughters for part in own]
    used = Counter(symbol for part in parts for symbol in part)
    if any(
        len(part) != 1 or not isinstance(part[0], Var) or used[part[0]] != 1 for part in given
    ) or len(set(given)) < len(given):
        fix = "Give each string on the right its own variable, and use it once on the left"
        raise cursor.error("this rule copies or drops a string", offset, fix=fix)
    spelled = tuple(
        tuple(s.name if isinstance(s, Var) and (s,) not in given else s for s in part)
        for part in parts
    )
    return MCFGRule(
        category, spelled, tuple((name, tuple(part[0] for part in own)) for name, own in daughters)
    )


def _read_predicate(
    cursor: Cursor, widths: dict[Hashable, int]
) -> tuple[str, list[tuple[Any, ...]]]:
    opening = cursor.expect(_PREDICATE, "a category and its strings", "Write one as in A(x, y)")
    parts: list[tuple[Any, ...]] = [()]
    while (symbol := cursor.expect(_SYMBOL, "a variable, a 'word', a comma or )"))["end"] != ")":
        if symbol["end"]:
            parts.append(())
        elif symbol["name"] != "ε" and symbol[symbol.lastgroup or 0]:
            parts[-1] += (Var(symbol["name"]) if symbol["name"] else symbol["a"] or symbol["b"],)
    if widths.setdefault(opening[1], len(parts)) != len(parts):
        cause = f"{opening[1]} has {len(parts)} strings here, but {widths[opening[1]]} before"
        raise cursor.error(
            cause, opening.start(1), len(opening[1]), "Give it the same number throughout"
        )
    return opening[1], parts


class MCFGParser(DeductiveParser):
    """Trees are derivations. A rule's own words come first, and then its daughters.

    >>> grammar = MCFG.fromstring("S(x y z) -> A(x, y, z); A(a x, b y, c z) -> A(x, y, z); A(,,)")
    >>> [MCFGParser(grammar).forest(list(text)).count() for text in ("aabbcc", "aabbc")]
    [1, 0]
    """

    _takes: ClassVar[type] = MCFG

    @property
    def _mcfg(self) -> MCFG:
        return self._grammar  # type: ignore[no-any-return]

    def _deduction(self) -> Deduction:
        return Deduction(map(_inference, self._mcfg.rules), self._node)

    def _node(self, item: Item) -> Node | None:
        """An item is a category and the bounds of each of its strings."""
        if item[0] == "position":
            return None
        return (item[0][0], *item[1:]) if len(item) == 3 else (item[0][0], -1, -1)

    def _axioms(self, length: int) -> Iterator[Item]:
        return (("position", i) for i in range(length + 1))

    def _goals(self, chart: Chart) -> list[Item]:
        return [((self._mcfg.start,), 0, len(chart.tokens))]

    def _describe(self, item: Item) -> str:
        if item[0] == "position":
            return f"position {item[1]}"
        spans = (f"{i}-{j}" for i, j in zip(item[1::2], item[2::2], strict=True))
        return f"{item[0][0]}({', '.join(spans)})"


def _inference(rule: MCFGRule) -> Rule:
    """Give each boundary between symbols a variable, so that strings that must touch do."""
    words: list[Item] = []
    empty: list[Item] = []
    bounds: dict[Var, tuple[Var, Var]] = {}
    conclusion: list[Any] = [(rule.category,)]  # In a tuple, lest it be taken for `word`.
    for number, part in enumerate(rule.parts):
        points = [Var(f"p{number}_{i}") for i in range(len(part) + 1)]
        conclusion += points[0], points[-1]
        empty += [] if part else [("position", points[0])]
        for symbol, start, end in zip(part, points, points[1:], strict=False):
            if isinstance(symbol, Var):
                bounds[symbol] = start, end
            else:
                words.append(("word", symbol, start, end))
    daughters = [
        ((name,), *(p for string in strings for p in bounds[string]))
        for name, strings in rule.daughters
    ]
    name = f"{rule.category} -> {' '.join(str(name) for name, _ in rule.daughters)}".rstrip(" ->")
    return Rule(name, [*words, *daughters], tuple(conclusion), empty)
