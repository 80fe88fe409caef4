"""What kind of thing each noun names, and which pronouns can stand for each noun and name."""

from collections.abc import Iterable
from pathlib import Path

from syntagma.corpus import names, wordnet
from syntagma.neural.heads import Ints, entry, lookup_table
from syntagma.wordnet import Synset

_KINDS = {
    "mark": "opening.n.01 blemish.n.01 hole.n.02 marking.n.02 stain.n.01 stripe.n.05 wound.n.01",
    "vehicle": "vehicle.n.01 public_transport.n.01",
    "tool": "device.n.01 implement.n.01 weaponry.n.01 equipment.n.01",
    "building": "building.n.01 housing.n.01 room.n.01 establishment.n.04 facility.n.01",
    "person": "person.n.01",
    "animal": "animal.n.01",
}
_PRONOUNS = {"person": "he she they", "animal": "he she it", "group": "it they"}


def listed(name: str) -> dict[str, list[str]]:
    """Read a file of `heading: words`, in which a line with no colon goes on from the last."""
    lists: dict[str, list[str]] = {}
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        heading, _, words = line.partition("#")[0].rpartition(":")
        if heading:
            current = lists.setdefault(heading, [])
        for word in words.split():
            current.append(word)
    return lists


def _category(synset: Synset) -> str:
    above = {synset.name(), *(x.name() for x in synset.closure(Synset.hypernyms))}
    kinds = (kind for kind, tops in _KINDS.items() if above & {*tops.split()})
    return next(kinds, synset.lexname().removeprefix("noun."))


def _noun(word: str) -> tuple[str, str] | None:
    """Judge a noun by its common senses or, if none was ever counted, by its first two."""
    senses = [x for x in wordnet.lemmas(word, "n") if x.name() == word]
    total = sum(sense.count() for sense in senses)
    common = [x for x in senses if 8 * x.count() >= total] if total > 2 else senses[:2]
    kinds = [_category(sense.synset()) for sense in common or senses[:1]]
    if not kinds:
        return None
    pronouns = {x for kind in kinds for x in _PRONOUNS.get(kind, "it").split()}
    is_animal = "animal" in kinds and total <= 2 and kinds[0] != "person"
    return "animal" if is_animal else kinds[0], " ".join(pronouns)


def lexicon(vocabulary: Iterable[str]) -> Ints:
    known = {word.lower() for word in vocabulary if word.isalpha()}
    words = {word: entry(*noun) for word in sorted(known) if (noun := _noun(word))}
    male, female = ({*names.words(f"{sex}.txt")} for sex in ("male", "female"))
    people = {
        name.lower(): entry("person", "he " * (name in male) + "she" * (name in female))
        for name in sorted(male | female)
    }
    for heading, members in listed("words.txt").items():
        use, kind, *pronouns = heading.split()
        agrees = " ".join(pronouns)
        if use in ("noun", "title"):
            words |= dict.fromkeys(members, entry(kind, agrees))
        if use in ("name", "title"):
            people |= dict.fromkeys(members, entry(kind, agrees))
        if use not in ("noun", "title", "name"):
            words |= dict.fromkeys(members, entry("unknown", agrees, kind, use))
    return lookup_table(words, people)
