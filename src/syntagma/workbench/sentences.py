"""The types of an analysed sentence. They describe what `Doc.to_jsonl` writes."""

from typing import Self

from pydantic import ConfigDict

from syntagma import doc
from syntagma.workbench.messages import Markup, Record


class Token(Record):
    """It has only the fields of the layers that ran."""

    model_config = ConfigDict(extra="allow")

    id: int
    """From 1 in each sentence."""
    text: str
    start: int
    end: int
    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: dict[str, str] | None = None
    head: int | None = None
    """The `id` of its head, or 0 for the root."""
    deprel: str | None = None
    entity: str | None = None
    sense: str | None = None
    brackets: str | None = None
    roleset: str | None = None
    arguments: str | None = None
    coref: str | None = None
    tag_confidence: float | None = None
    head_confidence: float | None = None


class Stretch(Record):
    text: str
    start: int
    end: int


class Entity(Stretch):
    label: str


class Sentence(Stretch):
    model_config = ConfigDict(extra="allow")

    space_before: str = ""
    space_after: str
    tokens: list[Token]
    entities: list[Entity] | None = None


class Argument(Entity):
    role: str


class Predicate(Record):
    roleset: str
    token: int
    """The `id` of its word."""
    arguments: list[Argument]

    @classmethod
    def all_in(cls, sentence: doc.Sentence) -> list[Self]:
        return [
            cls(
                roleset=each.roleset,
                token=each.token.index - sentence[0].index + 1,
                arguments=[Argument.model_validate(x, from_attributes=True) for x in each],
            )
            for each in sentence.predicates
        ]


class Mention(Stretch):
    sentence: int
    """From 0."""


class Chain(Record):
    id: int
    main: str
    mentions: list[Mention]

    @classmethod
    def all_in(cls, document: doc.Doc) -> list[Self]:
        def mention(span: doc.Span) -> Mention:
            number = span[0].sentence.number
            return Mention(text=span.text, start=span.start, end=span.end, sentence=number)

        return [
            cls(id=chain.id, main=chain.main.text, mentions=[*map(mention, chain)])
            for chain in document.chains
        ]


class DrawnSentence(Sentence):
    pictures: dict[str, Markup]
    """By layer: entities, dependencies, constituents, roles and coref."""
    predicates: list[Predicate]
