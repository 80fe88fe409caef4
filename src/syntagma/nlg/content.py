"""What a text may say: facts, the links between them, and the pool that holds them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from syntagma.core.errors import ArgumentTypeError
from syntagma.nlg.checks import check_all, one_or_more
from syntagma.nlg.phrases import Phrase


class Span:
    """The base of rhetorical trees, which are messages too."""


@dataclass(frozen=True, eq=False)
class Fact:
    """A clause, a rhetorical tree or a finished sentence, with its kind and what it is about."""

    kind: str
    content: Message
    about: Any = None

    def __post_init__(self) -> None:
        check_messages("fact", self.content)
        if not isinstance(self.about, Hashable):
            cause = f"a fact cannot be about a {type(self.about).__name__}"
            raise ArgumentTypeError(cause, fix="Give a name or an Entity")

    def __str__(self) -> str:
        return str(self.content)


Message = Fact | Span | Phrase | str


def check_messages(holder: str, *messages: object) -> None:
    check_all(holder, messages, Message, "a Clause or a sentence")


@dataclass(frozen=True)
class Link:
    """A relation between two messages: `Link("cause", a, b)` says that a causes b."""

    relation: str
    first: Message
    second: Message

    def __post_init__(self) -> None:
        check_messages("link", self.first, self.second)


class Pool:
    """Content that an application pushes in, or provides when a planner pulls it.

    >>> pool = Pool([Fact("identify", "Rex is a dog.")])
    >>> pool.provide("age", lambda topic: f"{topic} is four.")
    >>> [str(fact) for fact in pool.pull("identify") + pool.pull("age", "Rex")]
    ['Rex is a dog.', 'Rex is four.']
    """

    def __init__(self, content: Iterable[Fact | Link] = ()) -> None:
        self.links: list[Link] = []
        self._facts: dict[str, list[Fact]] = defaultdict(list)
        self._by_topic: dict[tuple[str, Any], list[Fact]] = defaultdict(list)
        self._providers: dict[str, Callable[[Any], Any]] = {}
        self.push(*one_or_more(content))

    def push(self, *content: Fact | Link) -> None:
        for each in content:
            if isinstance(each, Link):
                self.links.append(each)
            elif isinstance(each, Fact):
                self._facts[each.kind].append(each)
                self._by_topic[each.kind, each.about].append(each)
            else:
                cause = f"a pool cannot hold a {type(each).__name__}"
                raise ArgumentTypeError(cause, fix="Wrap it as Fact(kind, content)")

    def provide(self, kind: str, provider: Callable[[Any], Any]) -> None:
        """Have `provider(topic)` give a message, several or `None` when this kind is pulled."""
        self._providers[kind] = provider

    def pull(self, kind: str, about: Any = None) -> list[Fact]:
        """Return the facts of a kind: all of them, or those about a topic or about nothing."""
        if about is None:
            pushed = self._facts.get(kind, [])
        else:
            pushed = self._by_topic.get((kind, about), []) + self._by_topic.get((kind, None), [])
        made = self._providers[kind](about) if kind in self._providers else None
        messages = [made] if isinstance(made, Message) else made or []
        return pushed + [x if isinstance(x, Fact) else Fact(kind, x, about) for x in messages]

    def __iter__(self) -> Iterator[Fact | Link]:
        yield from (fact for facts in self._facts.values() for fact in facts)
        yield from self.links

    def __repr__(self) -> str:
        facts = sum(map(len, self._facts.values()))
        return f"<Pool of {facts} facts, {len(self.links)} links, {len(self._providers)} providers>"


def as_pool(content: Iterable[Fact | Link]) -> Pool:
    return content if isinstance(content, Pool) else Pool(content)
