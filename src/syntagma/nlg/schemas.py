"""Document planning by schemas, after McKeown."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.nlg.checks import check_all, one_or_more
from syntagma.nlg.content import Fact, Link, as_pool

_STEP = re.compile(r"[\w-]+(?:\|[\w-]+)*\??")


class Choice(NamedTuple):
    step: str
    kind: str
    fact: str


class Plan(list[list[Any]]):
    """Paragraphs, each a list of messages. It prints as its text."""

    @property
    def facts(self) -> list[Any]:
        return [fact for paragraph in self for fact in paragraph]

    def __str__(self) -> str:
        from syntagma.nlg.microplanner import write

        return write(self)


class Schema:
    """The kinds of fact that a text has, in order.

    `kind` takes all facts of the kind and needs one, `kind?` needs none, `this|that` takes the
    first kind that has any, and `/` begins a paragraph. A schema can be a step of another.

    >>> facts = [Fact("example", "Rex is one."), Fact("identify", "A collie is a dog.")]
    >>> print(Schema("identify attribute? example").plan(facts))
    A collie is a dog. Rex is one.
    """

    def __init__(self, *steps: "str | Schema | Iterable[str | Schema]") -> None:
        self.pattern: list[str] = []
        parts = [each for step in steps for each in one_or_more(step)]
        for step in check_all("schema", parts, str | Schema, "text or another Schema"):
            if isinstance(step, Schema):
                self.pattern += step.pattern
            else:
                tight = re.sub(r"\s*\|\s*", "|", step)
                self.pattern += tight.replace(",", " ").replace("/", " / ").split()
        for step in self.pattern or [""]:
            if step != "/" and not _STEP.fullmatch(step):
                fix = "Write kind, kind?, this|that or /"
                raise ArgumentError(f"{step!r} is not a step of a schema", fix=fix)

    def plan(self, content: Iterable[Fact | Link], about: Any = None) -> Plan:
        """Pick and order facts from a pool or a list. Kinds that the schema lacks go unsaid."""
        return self._planned(content, about, [])

    def steps(self, content: Iterable[Fact | Link], about: Any = None) -> Rows[Choice]:
        record: list[tuple[str, Fact]] = []
        self._planned(content, about, record)
        return Rows(Choice._fields, [Choice(step, x.kind, str(x)) for step, x in record])

    def _planned(
        self, content: Iterable[Fact | Link], about: Any, record: list[tuple[str, Fact]]
    ) -> Plan:
        pool, paragraphs = as_pool(content), Plan([[]])
        said: set[str] = set()
        for step in self.pattern:
            if step == "/":
                paragraphs.append([])
                continue
            kinds = step.rstrip("?").split("|")
            pulled = (pool.pull(kind, about) for kind in kinds if kind not in said)
            facts = next(filter(None, pulled), [])
            if not facts and not step.endswith("?") and said.isdisjoint(kinds):
                topic = "" if about is None else f" about {about}"
                cause = f"the schema needs a fact of the kind {step!r}{topic}, and there is none"
                raise ArgumentError(cause, fix=f"Add one, or write the step as {step + '?'!r}")
            said.update(fact.kind for fact in facts)
            paragraphs[-1] += facts
            record += [(step, fact) for fact in facts]
        return Plan(filter(None, paragraphs))

    def __repr__(self) -> str:
        return f"Schema({' '.join(self.pattern)!r})"
