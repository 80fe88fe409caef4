"""The person, number and gender of phrases."""

from syntagma.nlg.guessing import gender_of, is_only_plural, is_plural
from syntagma.nlg.phrases import NP, Coordination, Entity, Part
from syntagma.nlg.words import GENDERS, PRONOUNS, Pronoun, pronoun_in


def agreement(phrase: Part | None) -> tuple[int, bool]:
    """Return the person of a phrase, and whether it is plural."""
    if isinstance(phrase, NP):
        if phrase.count is not None:
            return 3, phrase.count not in (1, -1)
        if phrase.plural:
            return PRONOUNS[phrase.noun].person if phrase.noun in PRONOUNS else 3, True
        if phrase.noun not in PRONOUNS:
            text = f"{phrase.determiner or ''} {phrase.noun}"
            return 3, is_plural(text) or is_only_plural(phrase.noun)
        phrase = phrase.noun
    if isinstance(phrase, str):
        own = pronoun_in(phrase.rpartition(" or ")[2].rpartition(" nor ")[2])  # The nearest one.
        return (own.person, own.plural) if own else (3, is_plural(phrase))
    if isinstance(phrase, Coordination):
        if phrase.conjunction != "and" or len(phrase.items) == 1:
            return agreement(phrase.items[-1])  # The nearest one decides.
        return min(agreement(item)[0] for item in phrase.items), True
    return 3, isinstance(phrase, Entity) and phrase.plural


def gender(phrase: Part | None) -> str | None:
    """Return the gender of a phrase, or `None` if nothing shows it."""
    if isinstance(phrase, NP):
        return phrase.gender or gender_of(phrase.noun)
    if isinstance(phrase, Entity):
        return phrase.gender or (gender_of(phrase.type) if phrase.type else None)
    if isinstance(phrase, Coordination):
        return gender(phrase.items[-1])
    return gender_of(phrase) if isinstance(phrase, str) else "neuter"


def pronoun_for(phrase: Part | None) -> Pronoun:
    """A person of unknown gender is `they`."""
    person, plural = agreement(phrase)
    if person == 1:
        return PRONOUNS["we" if plural else "I"]
    if person == 2:
        return PRONOUNS["you"]._replace(reflexive="yourselves") if plural else PRONOUNS["you"]
    return PRONOUNS["they" if plural else GENDERS[gender(phrase) or "common"]]


def is_same(phrase: Part | None, other: Part | None) -> bool:
    """Say whether two phrases surely stand for one thing. `He` and `he` need not."""
    if isinstance(phrase, str) and isinstance(other, str):
        own = pronoun_in(phrase)
        return own is not None and own.person < 3 and own is pronoun_in(other)
    return phrase is other and isinstance(phrase, NP | Entity | Coordination)
