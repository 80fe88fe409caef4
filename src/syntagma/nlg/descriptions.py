"""Noun phrases that introduce a thing, or that tell it from others."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.nlg.checks import check_all, one_or_more
from syntagma.nlg.guessing import is_plural
from syntagma.nlg.phrases import NP, Entity, Name, Part
from syntagma.nlg.words import MASS, PREPOSITIONS

PREFERRED = ("type", "colour", "color", "size")
_BEFORE_NOUN = "opinion size age shape * colour color origin material purpose".split()
_THINGS = "entities, or mappings of attributes"

Thing = Entity | Mapping[str, str]


class Trial(NamedTuple):
    attribute: str
    value: str
    ruled_out: int
    left: int
    kept: bool


def _properties(thing: Thing) -> Mapping[str, Any]:
    return {"type": thing.type, **thing.attributes} if isinstance(thing, Entity) else thing


def noun_phrase(thing: Thing, attributes: Iterable[str], determiner: str | None) -> NP:
    """Adjectives take the usual order of English. A value such as `on the mat` follows the noun."""
    known = _properties(thing)
    names = sorted(attributes, key=lambda x: _BEFORE_NOUN.index(x if x in _BEFORE_NOUN else "*"))
    values = [str(known[name]) for name in names if name != "type" and known[name] is not None]
    after = [x for x in values if " " in x and x.partition(" ")[0] in PREPOSITIONS]
    before = [x for x in values if x not in after]
    entity = thing if isinstance(thing, Entity) else Entity("thing")
    noun = known.get("type") or "one"
    return NP(noun, determiner, before, after, plural=entity.plural, gender=entity.gender)


def introduction(entity: Entity) -> Part:
    """Return the name, or else all that is known of the thing."""
    if entity.name:
        return (
            Name(entity.name, plural=entity.plural, gender=entity.gender)
            if entity.plural
            else entity.name
        )
    noun = entity.type or ""
    indefinite = "some" if entity.plural or is_plural(noun) else None if noun in MASS else "a"
    determiner = "the" if entity.known else indefinite
    return noun_phrase(entity, entity.attributes, determiner)


class Scene:
    """Things that a description must rule out, indexed by each list of attributes that is tried."""

    def __init__(self, things: Iterable[Thing] = ()) -> None:
        self.things = list(things)
        self._indexes: dict[tuple[str, ...], tuple[int, dict[object, dict[int, int]]]] = {}

    def alike(self, target: Thing, names: tuple[str, ...]) -> dict[int, int]:
        """Return the rank, by `id`, of each thing that has the target's values for the names."""

        def values(thing: Thing) -> object:
            return tuple(map(repr, map(_properties(thing).get, names)))

        done, index = self._indexes.get(names, (0, {}))
        for thing in self.things[done:]:
            ranks = index.setdefault(values(thing), {})
            ranks.setdefault(id(thing), len(ranks))
        self._indexes[names] = len(self.things), index
        return index.get(values(target), {})

    def trials(self, target: Thing, order: Sequence[str]) -> list[Trial]:
        def count(names: tuple[str, ...]) -> int:
            alike = self.alike(target, names)
            return len(alike) - (id(target) in alike)

        known, rivals = _properties(target), count(())
        tried: list[Trial] = []
        for name in dict.fromkeys([*order, *known]):
            if known.get(name) is not None and (rivals or name == "type"):
                left = count((*(each.attribute for each in tried), name))
                is_kept = left < rivals or name == "type"
                tried.append(Trial(name, known[name], rivals - left, left, is_kept))
                rivals = left
        return tried


class Describer:
    """Dale and Reiter's incremental algorithm. Attributes that `order` lacks are tried last."""

    def __init__(self, order: Sequence[str] = PREFERRED) -> None:
        self.order = tuple(check_all("order", order, str, "the names of attributes"))

    def describe(self, target: Thing, context: Iterable[Thing]) -> NP:
        tried = self.steps(target, context)
        if not tried or tried[-1].left:
            cause = f"nothing tells {noun_phrase(target, _properties(target), 'the')} from the rest"
            raise ArgumentError(cause, fix="Give it an attribute in which it differs")
        return noun_phrase(target, [each.attribute for each in tried if each.kept], "the")

    def steps(self, target: Thing, context: Iterable[Thing]) -> Rows[Trial]:
        """Return each attribute that was tried, and how many other things it ruled out."""
        header = ["attribute", "value", "ruled out", "left", "kept"]
        things = check_all("scene", [target, *one_or_more(context)], Entity | Mapping, _THINGS)
        return Rows(header, Scene(things[1:]).trials(target, self.order))

    def __repr__(self) -> str:
        return f"Describer({self.order})"


def describe(target: Thing, context: Iterable[Thing], *, order: Sequence[str] = PREFERRED) -> NP:
    """Return a definite noun phrase that fits `target` and nothing else in `context`.

    >>> dogs = [{"type": "dog", "colour": colour, "size": "small"} for colour in ["black", "white"]]
    >>> print(describe(dogs[0], dogs))
    the black dog
    """
    return Describer(order).describe(target, context)
