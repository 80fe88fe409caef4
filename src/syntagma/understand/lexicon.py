"""What words imply and exclude: a few lists, and WordNet where it is installed."""

from functools import cache, lru_cache

from syntagma import wordnet
from syntagma.core.errors import MissingResourceError
from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Kind, Ref
from syntagma.wordnet import Synset

_POS = {Kind.NOUN: "n", Kind.VERB: "v", Kind.QUALITY: "a", Kind.ADVERB: "r"}
_ALIKE = [
    en.listed(words)
    for words in ("have own possess", "big large", "small little", "closed shut", "grey gray")
]
_BROADER = {"puppy": "dog", "kitten": "cat", "boy": "child", "girl": "child", "love": "like"}
_GOING = en.MOVING - en.listed("fall land jump roll enter reach")
_SPECIES = en.listed("vertebrate.n.01 invertebrate.n.01")
_REALMS = en.listed("noun.animal noun.plant noun.artifact")
_remembered = lru_cache(1 << 16)


class Lexicon:
    """A word that is asserted has its common senses. One that is asked about has rarer ones too."""

    def __init__(self, *, uses_wordnet: bool) -> None:
        self.uses_wordnet = uses_wordnet
        self._senses = _remembered(self._find_senses)
        self.above = _remembered(self._above)
        self.meant = _remembered(self._meant)
        self.excludes = _remembered(self._excludes)
        self.relatives = _remembered(self._relatives)

    def _find_senses(self, word: str, kind: Kind, share: float) -> list[Synset]:
        if not self.uses_wordnet or kind not in _POS:
            return []
        lemmas = wordnet.lemmas(word, _POS[kind])
        common = [each for each in lemmas if each.name().islower()] or lemmas
        least = max(1.0, share * sum(lemma.count() for lemma in common))
        return [
            lemma.synset()
            for rank, lemma in enumerate(common)
            if not rank
            or lemma.count() >= least
            # WordNet's first tiger is a person, and its first chicken is a meal.
            or (rank == 1 and _is_other_reading(common[0].synset(), lemma.synset()))
        ]

    def _above(self, word: str, kind: Kind) -> frozenset[object]:
        """All that a word implies, as words and as synsets."""
        found: set[object] = {word, *(w for alike in _ALIKE if word in alike for w in alike)}
        if word in _BROADER:
            found |= self.above(_BROADER[word], kind)
        if kind is Kind.VERB and word in _GOING:
            found.add("go")
        if kind is Kind.NOUN and word in en.PEOPLE | en.ANIMALS:
            found.add("person" if word in en.PEOPLE else "animal")
        for sense in self._senses(word, kind, 0.25):
            ancestors = list(sense.closure(Synset.parents))
            found |= {sense, *ancestors}
            if kind is Kind.NOUN:  # A guitar is an instrument, in a sense that is otherwise rare.
                found.update(name for each in ancestors for name in each.lemma_names())
            if sense.pos() == "s":  # Whatever is huge is big.
                found.update(sense.related("similar_tos"))
        return frozenset(found)

    def _meant(self, word: str, kind: Kind) -> frozenset[object]:
        return frozenset([word, *self._senses(word, kind, 0.1)])

    def implies(self, word: str, other: str, kind: Kind) -> bool:
        if word == other:
            return True
        if other.startswith(en.PARTLY):
            return self.implies(word.removeprefix(en.PARTLY), other.removeprefix(en.PARTLY), kind)
        if frozenset((word, other)) in en.OPPOSITES or (word in en.COLOURS and other in en.COLOURS):
            return any(word in alike and other in alike for alike in _ALIKE)
        return not self.above(word, kind).isdisjoint(self.meant(other, kind))

    def _excludes(self, word: str, other: str, kind: Kind) -> bool:
        if frozenset((word, other)) in en.OPPOSITES:
            return True
        if self.implies(word, other, kind) or self.implies(other, word, kind):
            return False
        if kind is Kind.QUALITY and word in en.COLOURS and other in en.COLOURS:
            return True
        if kind is Kind.NOUN:
            return self._other_species(word, other)
        return self._opposed(word, other, kind) or self._opposed(other, word, kind)

    def _opposed(self, word: str, other: str, kind: Kind) -> bool:
        """Buying does not rule out selling, so a verb's opposite must be of the right kind."""
        above = self.above(other, kind)
        return any(
            opposite.lemma.synset() in above
            for sense in self._senses(word, kind, 0.25)
            for lemma in sense.lemmas()
            for opposite in lemma.opposites()
            if kind is not Kind.VERB or opposite.kind in ("gradable", "complementary")
        )

    def _other_species(self, word: str, other: str) -> bool:
        pair = [self._senses(each, Kind.NOUN, 0.25) for each in (word, other)]
        realms = [{sense.lexname() for sense in senses} for senses in pair]
        if all(len(realm) == 1 and realm <= _REALMS for realm in realms) and realms[0] != realms[1]:
            return True
        broader = [_BROADER.get(each, each) for each in (word, other)]
        return all(self.is_a(each, _SPECIES) for each in broader) and not (
            self.implies(broader[0], broader[1], Kind.NOUN)
            or self.implies(broader[1], broader[0], Kind.NOUN)
        )

    def is_a(self, noun: str, synsets: frozenset[str]) -> bool:
        above = self.above(noun, Kind.NOUN)
        return any(isinstance(each, Synset) and each.name() in synsets for each in above)

    def is_person(self, noun: str) -> bool:
        return self.implies(noun, "person", Kind.NOUN) or self.implies(noun, "people", Kind.NOUN)

    def is_animate(self, ref: Ref) -> bool:
        """Whether `who` and `she` may stand for it. With nothing to go by, they may."""
        if ref.gender in ("he", "she") or (ref.name and ref.word.entity == "PERSON"):
            return True
        if not ref.nouns:
            return ref.sort == "x" and ref.gender != "it" and ref.word.entity != "LOC"
        return any(
            self.is_person(noun) or self.implies(noun, "animal", Kind.NOUN) for noun in ref.nouns
        )

    def _relatives(self, word: str, kind: Kind) -> frozenset[str]:
        """Words of the same family: `acquire` and `acquisition`, or `Italian` and `Italy`."""
        found = {word}
        lemmas = wordnet.lemmas(word, _POS.get(kind, "n")) if self.uses_wordnet else []
        for lemma in lemmas[:3]:
            kin = [*lemma.related("derivationally_related_forms"), *lemma.related("pertainyms")]
            found.update(each.name().lower() for each in kin)
            if lemma.synset().related("instance_hypernyms"):
                found.update(name.lower() for name in lemma.synset().lemma_names())
        return frozenset(found)


def _is_other_reading(first: Synset, second: Synset) -> bool:
    readings = first.lexname(), second.lexname()
    if readings[1] == "noun.animal":
        return readings[0] == "noun.food" or not any(lemma.count() > 1 for lemma in first.lemmas())
    return readings == ("noun.plant", "noun.food")


@cache
def _shared(uses_wordnet: bool) -> Lexicon:
    return Lexicon(uses_wordnet=uses_wordnet)


def lexicon_for(use_wordnet: bool | None) -> Lexicon:
    """`None` uses WordNet if it is there, and `True` insists on it."""
    if use_wordnet is False:
        return _shared(False)
    try:
        wordnet.lemmas("dog")
    except MissingResourceError:
        if use_wordnet:
            raise
        return _shared(False)
    return _shared(True)
