"""Selectional restrictions: whether a noun can be of a type, by WordNet."""

from functools import lru_cache

from syntagma import wordnet
from syntagma.sem.lexical.clauses import Phrase
from syntagma.wordnet import Synset

_PEOPLE = "i me you he him she her we us who whom someone somebody anyone everyone nobody".split()
_OF_ENTITY = {
    "PERSON": ["person.n.01"],
    "ORG": ["organization.n.01"],
    "LOC": ["location.n.01", "organization.n.01"],
    "DATE": ["time_period.n.01"],
    "TIME": ["time_period.n.01"],
    "MONEY": ["money.n.01"],
}


def senses_of(phrase: Phrase, *, usual: bool = False) -> list[Synset]:
    """Return what a phrase may mean, or nothing if that is unknown, as for `it`.

    The `usual` senses are the first, and those seen in at least a twentieth of WordNet's counts.
    """
    head = phrase.head.lower()
    if head in _PEOPLE:
        return [wordnet.synset("person.n.01")]
    if phrase.entity in _OF_ENTITY and (phrase.tag != "NOUN" or phrase.entity != "PERSON"):
        return [*map(wordnet.synset, _OF_ENTITY[phrase.entity])]
    if phrase.tag in ("PRON", "PROPN", "NUM", "DET"):
        return []
    senses = wordnet.synsets(head, wordnet.NOUN)
    # A stone is not Lucy Stone.
    senses = [each for each in senses if not each.instance_hypernyms()] or senses
    if not usual:
        return senses
    counts = [sum(x.count() for x in each.lemmas() if x.name().lower() == head) for each in senses]
    return senses[:1] + [
        sense
        for sense, n in zip(senses[1:], counts[1:], strict=True)
        if n and 20 * n >= sum(counts)
    ]


@lru_cache(4096)
def kinds_of(sense: Synset) -> frozenset[Synset]:
    return frozenset([sense, *sense.closure(Synset.parents)])


def can_be(phrase: Phrase, synsets: list[str], *, usual: bool = False) -> bool:
    """Say whether a sense of the phrase is below one of some synsets. What is unknown passes."""
    senses, wanted = senses_of(phrase, usual=usual), set(map(wordnet.synset, synsets))
    return not senses or any(wanted & kinds_of(sense) for sense in senses)
