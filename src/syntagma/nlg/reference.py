"""Choosing how to mention each entity: by name, by description or by pronoun."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from syntagma.morphology.analysis import analyze
from syntagma.morphology.numerals import ORDINALS
from syntagma.nlg.agreement import agreement, gender, pronoun_for
from syntagma.nlg.descriptions import Scene, introduction, noun_phrase
from syntagma.nlg.guessing import gender_of, is_plural_noun
from syntagma.nlg.phrases import NP, PP, Adjective, Clause, Coordination, Entity, Part
from syntagma.nlg.words import MASS, PRONOUNS

_FITTING = {
    "masculine": {"he"},
    "feminine": {"she"},
    "neuter": {"it"},
    "common": {"he", "she"},
    None: {"he", "she", "it"},
}
_MAY_BE_PERSON = re.compile("(?:[eo]r|ian|[ae]nt|[^f]ee|[^n]ess)$")
_ORDINALS = sorted(ORDINALS, key=ORDINALS.__getitem__)[:10]


def _is_doubtful(noun: str) -> bool:
    """A printer may be a person."""
    return noun not in MASS and gender_of(noun) == "neuter" and bool(_MAY_BE_PERSON.search(noun))


def _gender(entity: Entity) -> str | None:
    return None if not entity.gender and _is_doubtful(entity.type or "") else gender(entity)


def _fitting_text(text: str) -> set[str]:
    """Return every pronoun that could be taken to mean something in the text. Doubt counts."""
    found: set[str] = set()
    for word in re.findall(r"\w+", text):
        readings = analyze(word.lower())
        if word.lower() in PRONOUNS:
            found.add(PRONOUNS[word.lower()].subject)
        elif word == "and":
            found.add("they")
        elif readings and not re.search(r"\+(?:N|PROPN|V|ADJ)\b", readings[0]):
            continue
        elif word[0].isupper() or not word.isascii():
            found |= _FITTING[gender_of(word)] | {"they"}
        elif is_plural_noun(word):
            found.add("they")
        elif not readings or any("+N+" in each for each in readings):
            found |= _FITTING[None if _is_doubtful(word) else gender_of(word)]
    return found


class Discourse:
    """Remembers what a text has mentioned.

    An entity is a pronoun only if the last sentence or this one has mentioned it,
    and nothing else in the two sentences fits that pronoun.
    """

    def __init__(self, known: Iterable[Entity], order: Sequence[str], pronouns: bool) -> None:
        self.order, self.pronouns = order, pronouns
        self.alike: dict[str | None, Scene] = defaultdict(Scene)  # What the reader knows, by type.
        self.seen = dict.fromkeys(known)
        for entity in self.seen:
            self.alike[entity.type].things.append(entity)
        self.record: list[tuple[Entity, Part]] = []
        self.begin_paragraph()

    def begin_paragraph(self) -> None:
        self.earlier: dict[str, set[object]] = {}  # For each pronoun, all that it could mean.
        self.current: dict[str, set[object]] = {}

    def sentence(self, sentence: Part) -> Part:
        self.earlier, self.current = self.current, {}
        return self._said(sentence, None)  # type: ignore[no-any-return]

    def _note(self, thing: object, pronouns: Iterable[str]) -> None:
        for pronoun in pronouns:
            self.current.setdefault(pronoun, set()).add(thing)

    def _has_pronoun(self, entity: Entity) -> bool:
        return self.pronouns and (entity.plural or _gender(entity) not in (None, "common"))

    def _is_clear(self, entity: Entity) -> bool:
        if not self._has_pronoun(entity):
            return False
        word = pronoun_for(entity).subject
        meanings = self.earlier.get(word, set()) | self.current.get(word, set())
        return meanings == {entity}

    def _mention(self, entity: Entity, in_full: bool = False) -> Part:
        alike = self.alike[entity.type]
        said: Part
        if not in_full and self._is_clear(entity):
            said = pronoun_for(entity).subject
        elif entity.name:
            said = introduction(entity)
        elif entity in self.seen:
            said = self._described(entity, alike)
        else:
            said = introduction(entity)
            if isinstance(said, NP) and alike.trials(entity, self.order)[-1].left:
                said = said.replace(determiner="other" if agreement(said)[1] else "another")
            alike.things.append(entity)
        self.seen[entity] = None
        self._note(entity, {"they"} if agreement(entity)[1] else _FITTING[_gender(entity)])
        self.record.append((entity, said))
        return said

    def _described(self, entity: Entity, alike: Scene) -> NP:
        tried = alike.trials(entity, self.order)
        said = noun_phrase(entity, [each.attribute for each in tried if each.kept], "the")
        if not tried[-1].left:
            return said
        place = alike.alike(entity, tuple(each.attribute for each in tried))[id(entity)]
        if place < len(_ORDINALS):
            return said.replace(adjectives=(_ORDINALS[place], *said.adjectives))
        return said.replace(determiner=None, modifiers=(f"number {place + 1}", *said.modifiers))

    def _said(self, phrase: Any, subject: Part | None) -> Any:
        if isinstance(phrase, tuple):
            return tuple(self._said(each, subject) for each in phrase)
        if isinstance(phrase, str):
            self._note(phrase, _fitting_text(phrase))
            return phrase
        if isinstance(phrase, Entity):
            if phrase is subject:
                return pronoun_for(phrase).reflexive
            return self._mention(phrase)
        if isinstance(phrase, Clause):
            return self._clause(phrase, subject)
        if isinstance(phrase, NP):
            if (
                phrase.owner is subject
                and isinstance(subject, Entity)
                and not phrase.determiner
                and self._has_pronoun(subject)
            ):
                owner, own = pronoun_for(subject).subject, ["own"] * (not self._is_clear(subject))
                phrase = phrase.replace(adjectives=[*own, *phrase.adjectives])
            else:
                owner = self._said(phrase.owner, None)
            self._note(
                phrase,
                {"they"}
                if agreement(phrase)[1]
                else _fitting_text(phrase.noun) | _FITTING[gender(phrase)],
            )
            modifiers, relative = self._said((phrase.modifiers, phrase.relative), None)
            return phrase.replace(owner=owner, modifiers=modifiers, relative=relative)
        if isinstance(phrase, PP):
            return phrase.replace(object=self._said(phrase.object, subject))
        if isinstance(phrase, Adjective):
            return phrase.replace(than=self._said(phrase.than, subject))
        if phrase is None:
            return None
        if isinstance(phrase, Coordination) and not isinstance(phrase.items[0], Clause):
            items = [
                self._mention(x, True)
                if isinstance(x, Entity) and x is not subject
                else self._said(x, subject)
                for x in phrase.items
            ]
            self._note(phrase, {"they"})
            return phrase.replace(items=items)
        return phrase.replace(items=self._said(phrase.items, subject))

    def _clause(self, clause: Clause, outer: Part | None) -> Clause:
        first = clause.grammatical_subject
        subject = getattr(clause, first)
        changes = {"front": self._said(clause.front, None)}
        if clause.form != "predicate":
            changes[first] = self._said(subject, None)
        subject = subject or outer  # He wants to hurt himself.
        for role in ("object", "recipient", "complement", "subject", "modifiers"):
            if role != first:
                changes[role] = self._said(getattr(clause, role), subject)
        return clause.replace(**changes)
