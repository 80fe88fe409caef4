"""Document planning by rhetorical operators, after Hovy, and the trees that it makes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.nlg.checks import DEEPEST, check_all, check_setting, too_deep
from syntagma.nlg.content import Fact, Link, Message, Span, as_pool, check_messages


class Operator(NamedTuple):
    """How a kind of link becomes a rhetorical relation, and the words that signal it."""

    relation: str
    nucleus: str = "first"  # The side of the link that matters more: first, second or both.
    conjunction: str | None = None  # Joins the satellite to the nucleus in one sentence.
    adverb: str | None = None  # Opens the later of two sentences.
    satellite_first: bool = False  # In two sentences.
    fronted: bool = False  # In one.
    when: Callable[[Link], bool] | None = None


# Those that come first bind tighter.
OPERATORS = (
    Operator("condition", "second", "if", "in that case", satellite_first=True, fronted=True),
    Operator("cause", "second", "because", "as a result", satellite_first=True),
    Operator("purpose", "first", "so that", "that way"),
    Operator("circumstance", "second", "when", "at that time", satellite_first=True),
    Operator("concession", "second", "although", "even so", satellite_first=True, fronted=True),
    Operator("elaboration"),
    Operator("evidence", "second", adverb="indeed"),
    Operator("example", adverb="for example"),
    Operator("result", adverb="as a result"),
    Operator("background", "second", satellite_first=True),
    Operator("contrast", "both", "but", "however"),
    Operator("sequence", "both", adverb="then"),
    Operator("joint", "both"),
)


@dataclass(frozen=True, init=False, repr=False)
class RST(Span):
    """A rhetorical relation between two spans of text. It prints as that text.

    >>> print(RST("concession", "We went out.", "It was cold."))
    Although it was cold, we went out.
    """

    operator: Operator
    nucleus: Message
    satellite: Message  # A second nucleus, if the relation has two.

    def __init__(self, relation: str | Operator, nucleus: Message, satellite: Message) -> None:
        if not isinstance(relation, Operator):
            known = {each.relation: each for each in OPERATORS}
            check_setting("relation", relation, known)
            relation = known[relation]
        check_messages("relation", nucleus, satellite)
        self.__dict__.update(operator=relation, nucleus=nucleus, satellite=satellite)

    @property
    def relation(self) -> str:
        return self.operator.relation

    @property
    def nuclei(self) -> list[Message]:
        """The messages that are left when every satellite is cut: a summary."""
        spans = [self.nucleus, self.satellite][: 2 if self.operator.nucleus == "both" else 1]
        return [x for span in spans for x in (span.nuclei if isinstance(span, RST) else [span])]

    def to_svg(self) -> str:
        from syntagma.nlg.pictures import rst_svg

        return rst_svg(self)

    _repr_svg_ = to_svg

    def draw(self) -> Path:
        """Open the picture, or save it and say where if there is no screen."""
        from syntagma.core.screen import show

        return show(self.to_svg(), "rst")

    def __str__(self) -> str:
        from syntagma.nlg.microplanner import write

        return write(self)

    def __repr__(self) -> str:
        return f"RST({self.relation!r}, {self.nucleus!r}, {self.satellite!r})"


class Expansion(NamedTuple):
    relation: str
    nucleus: str
    satellite: str


class RhetoricalPlanner:
    """Grows a tree from a goal, by attaching each link that an operator finds for it."""

    def __init__(self, operators: Iterable[Operator] = OPERATORS) -> None:
        self.operators = tuple(check_all("planner", operators, Operator, "operators"))
        for each in self.operators:
            check_setting("nucleus", each.nucleus, ("first", "second", "both"))

    def plan(self, content: Iterable[Fact | Link], goal: Message | None = None) -> Message:
        """Return the tree that supports `goal`, or with no goal one that holds all the content."""
        return self._planned(content, goal, [])

    def steps(self, content: Iterable[Fact | Link], goal: Message | None = None) -> Rows[Expansion]:
        record: list[tuple[str, Message, Message]] = []
        self._planned(content, goal, record)
        return Rows(Expansion._fields, [Expansion(*map(str, each)) for each in record])

    def _planned(
        self,
        content: Iterable[Fact | Link],
        goal: Message | None,
        record: list[tuple[str, Message, Message]],
    ) -> Message:
        pool = as_pool(content)
        below: dict[Message, list[tuple[Operator, Message]]] = defaultdict(list)
        for link in pool.links:
            check_setting("relation", link.relation, [each.relation for each in self.operators])
            for each in self.operators:
                if each.relation == link.relation and (not each.when or each.when(link)):
                    head, other = (link.first, link.second)[
                        :: -1 if each.nucleus == "second" else 1
                    ]
                    below[head].append((each, other))
                    break
        said: set[Message] = set()

        def grown(message: Message, depth: int) -> Message:
            if depth > DEEPEST:
                raise too_deep()
            said.add(message)
            tree: Message = message
            links = sorted(below.get(message, []), key=lambda x: self.operators.index(x[0]))
            for number, (operator, other) in enumerate(links):
                record.append((operator.relation, message, other))
                # What was said is said again, but bare, so that no link is lost and cycles end.
                tree = RST(
                    operator, tree, other if other in said else grown(other, depth + number + 1)
                )
            return tree

        if goal is not None:
            return grown(goal, 0)
        satellites = {other for links in below.values() for _, other in links}
        messages = [*below, *(each for each in pool if isinstance(each, Fact))]
        roots = sorted(messages, key=satellites.__contains__)
        trees = [grown(root, 0) for root in roots if root not in said]
        if not trees:
            raise ArgumentError("there is nothing to plan", fix="Give facts or links")
        while len(trees) > 1:
            pairs = (trees[i : i + 2] for i in range(0, len(trees), 2))
            trees = [RST("joint", *pair) if pair[1:] else pair[0] for pair in pairs]
        return trees[0]

    def __repr__(self) -> str:
        return f"<RhetoricalPlanner of {len(self.operators)} operators>"
