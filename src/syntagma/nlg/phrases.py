"""Clauses and phrases: what to say, before it has forms and an order."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from math import isfinite
from numbers import Real
from typing import Any, Self, TypeAlias

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.nlg.checks import check_setting, check_word, one_or_more
from syntagma.nlg.words import GENDERS

TENSES = ("present", "past", "future")
ASPECTS = ("simple", "progressive", "perfect", "perfect progressive")
FORMS = ("finite", "imperative", "infinitive", "gerund", "predicate")
ROLES = ("subject", "object", "recipient", "complement")
ADVERBIAL_QUESTIONS = ("where", "when", "why", "how")

Given: TypeAlias = Any  # Text, a number, a phrase, or a list of them, which is joined by "and".


def part(value: Given) -> Part | None:
    if isinstance(value, str):
        return str.strip(value) or None
    if value is None or isinstance(value, Phrase):
        return value
    if isinstance(value, list | tuple):
        items = parts(value)
        return Coordination(items) if len(items) > 1 else items[0] if items else None
    if _is_number(value):
        return str(value)
    cause = f"a {type(value).__name__} cannot be part of a sentence"
    raise ArgumentTypeError(cause, fix="Pass text, a phrase or a list of them")


def _is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool) and isfinite(value)


def parts(values: Given) -> tuple[Part, ...]:
    return tuple(filter(None, map(part, one_or_more(values))))


class Phrase:
    """The base of all that `realise` takes. Phrases never change, and print as their text."""

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some settings changed."""
        this: Any = self
        return dataclasses.replace(this, **changes)  # type: ignore[no-any-return]

    def _set(self, **values: object) -> None:
        self.__dict__.update(values)

    def __str__(self) -> str:
        from syntagma.nlg.realiser import realise

        return realise(self)

    def __repr__(self) -> str:
        this: Any = self
        shown, in_turn = [], True
        for each in dataclasses.fields(this):
            value = getattr(self, each.name)
            if value == each.default or value == {}:
                in_turn = False
            else:
                shown.append(f"{each.name}=" * (bool(each.kw_only) or not in_turn) + repr(value))
        return f"{type(self).__name__}({', '.join(shown)})"


Part: TypeAlias = str | Phrase


@dataclass(frozen=True, repr=False)
class Clause(Phrase):
    """A verb with its participants, which keep their active roles in the passive.

    >>> kick = Clause("the man", "kick", "a ball", "on the beach", tense="past")
    >>> print(kick.replace(voice="passive"), kick.replace(question=True))
    A ball was kicked by the man on the beach. Did the man kick a ball on the beach?
    """

    subject: Given
    verb: str
    object: Given = None
    modifiers: Given = ()
    _: KW_ONLY
    recipient: Given = None
    complement: Given = None
    adverb: Given = None
    front: Given = ()
    particle: str | None = None
    tense: str = "present"
    aspect: str = "simple"
    voice: str = "active"
    modal: str | None = None
    negated: bool = False
    question: bool | str = False
    form: str = "finite"

    def __post_init__(self) -> None:
        self._set(
            **{role: part(getattr(self, role)) for role in (*ROLES, "adverb")},
            verb=check_word("verb", self.verb),
            modifiers=parts(self.modifiers),
            front=parts(self.front),
            particle=self.particle and check_word("particle", self.particle),
        )
        if self.negated not in (True, False):
            raise ArgumentTypeError(f"negated is {self.negated!r}", fix="Give True or False")
        check_setting("tense", self.tense, TENSES)
        check_setting("aspect", self.aspect, ASPECTS)
        check_setting("voice", self.voice, ("active", "passive"))
        check_setting("form", self.form, FORMS)
        if not isinstance(self.question, bool):
            check_setting("question", self.question, (*ROLES, *ADVERBIAL_QUESTIONS))
        if self.form not in ("finite", "predicate") and self.modal:
            raise ArgumentError(f"the {self.form} cannot have a modal", fix="Leave one out")
        if self.form == "imperative" and self.question:
            raise ArgumentError("an imperative cannot be a question", fix="Leave one out")

    @property
    def grammatical_subject(self) -> str:
        """The role that the verb agrees with."""
        if self.voice == "active":
            return "subject"
        return (
            "recipient"
            if self.recipient and not self.object and self.question != "object"
            else "object"
        )


@dataclass(frozen=True, repr=False)
class NP(Phrase):
    """A noun phrase.

    >>> print(And(NP("owl", "a", "old"), NP("mouse", count=3), NP("toy", owner="the children")))
    an old owl, three mice and the children's toy
    """

    noun: str
    determiner: str | None = None
    adjectives: Given = ()
    modifiers: Given = ()
    _: KW_ONLY
    plural: bool = False
    count: float | None = None
    owner: Given = None
    relative: Clause | None = None
    aside: bool = False  # The relative clause only adds to a known thing, and takes commas.
    gender: str | None = None

    def __post_init__(self) -> None:
        self._set(
            noun=check_word("noun", self.noun),
            adjectives=parts(self.adjectives),
            modifiers=parts(self.modifiers),
            owner=part(self.owner),
        )
        if self.gender is not None:
            check_setting("gender", self.gender, GENDERS)
        if self.determiner:
            check_word("determiner", self.determiner)
        if self.count is not None and not _is_number(self.count):
            raise ArgumentTypeError(f"the count is {self.count!r}", fix="Give a number")
        if not isinstance(self.relative, Clause | None):
            raise ArgumentTypeError("the relative is not a Clause", fix="Put text in modifiers")


class Name(NP):
    """A name, which keeps its form when it is plural."""


@dataclass(frozen=True, repr=False)
class PP(Phrase):
    """A preposition with its object, or a conjunction such as `because` with its clause."""

    preposition: str
    object: Given = None

    def __post_init__(self) -> None:
        self._set(preposition=check_word("preposition", self.preposition), object=part(self.object))


@dataclass(frozen=True, repr=False)
class Adjective(Phrase):
    """An adjective or an adverb, with a degree.

    >>> print(Adjective("big", "comparative", than="I", modifier="much"))
    much bigger than me
    """

    word: str
    degree: str = "positive"
    _: KW_ONLY
    than: Given = None
    modifier: str | None = None

    def __post_init__(self) -> None:
        self._set(word=check_word("adjective", self.word), than=part(self.than))
        if self.modifier:
            check_word("modifier", self.modifier)
        check_setting("degree", self.degree, ("positive", "comparative", "superlative"))
        if self.than and self.degree == "positive":
            self._set(degree="comparative")


@dataclass(frozen=True, repr=False)
class Coordination(Phrase):
    """Phrases or clauses, joined by a conjunction."""

    items: tuple[Part, ...]
    conjunction: str = "and"

    def __post_init__(self) -> None:
        self._set(items=parts(self.items), conjunction=check_word("conjunction", self.conjunction))
        if not self.items:
            raise ArgumentError("there is nothing to join", fix="Give at least one item")


def And(*items: Given) -> Coordination:
    """Join items with commas and `and`."""
    return Coordination(items[0] if len(items) == 1 else items)


def Or(*items: Given) -> Coordination:
    """Join items with commas and `or`."""
    return And(*items).replace(conjunction="or")


@dataclass(frozen=True, repr=False)
class Series(Phrase):
    """Parts of one sentence that are said in turn. A comma is a part."""

    items: tuple[Part, ...]

    def __post_init__(self) -> None:
        self._set(items=parts(self.items))


@dataclass(frozen=True, repr=False, eq=False)
class Entity(Phrase):
    """One thing in the world, which a `Microplanner` names, describes or calls by a pronoun.

    Two entities are never the same thing, however alike.
    """

    type: str | None = None
    attributes: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    name: str | None = None
    gender: str | None = None
    plural: bool = False
    known: bool = False  # The reader knows of it, so even its first mention is definite.

    def __post_init__(self) -> None:
        check_word("entity's type or name", self.name or self.type or "")
        if not isinstance(self.attributes, Mapping):
            fix = 'Write them as {"colour": "black"}'
            raise ArgumentTypeError("the attributes are not a mapping", fix=fix)
        self._set(attributes=dict(self.attributes))
        if self.gender is not None:
            check_setting("gender", self.gender, GENDERS)


def walk(value: Any) -> Iterator[Phrase]:
    """Yield every phrase in a phrase, or in a list of them."""
    if isinstance(value, tuple | list):
        for each in value:
            yield from walk(each)
    elif isinstance(value, Phrase):
        yield value
        this: Any = value
        for each in dataclasses.fields(this):
            yield from walk(getattr(value, each.name))
