"""Referents and their places, put back into words."""

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Kind, Ref, Scope
from syntagma.understand.facts import Fact, Facts
from syntagma.understand.words import Word, spelled

ASIDES = en.listed("case mark cc conj appos acl cop nsubj aux advcl obl advmod parataxis expl")


def words_for(ref: Ref, facts: Facts, mention: Word | None = None, *, by_name: bool = True) -> str:
    """Return a referent's name, or else a phrase that the text has for it."""
    if (content := facts.content(ref)) and isinstance(content.cond, Scope):
        return content.cond.word.phrase("mark" if content.cond.word.marker() == "that" else "")
    about = facts.about(ref)
    name = next((fact.atom for fact in about if fact.atom.kind is Kind.NAME), None)
    described = mention is not None and mention.upos == "NOUN" and mention.lemma in ref.nouns
    if name and (by_name or not described):
        return name.word.phrase(*ASIDES, "amod" if name.word.entity == "PERSON" else "")
    word = mention if mention and described else ref.word
    if any(cc.lower == "or" for kid in word.all("conj") for cc in kid.all("cc")):
        return word.phrase(*ASIDES - {"conj"})
    if word.upos == "PRON":
        word = next((fact.atom.word for fact in about if fact.atom.kind is Kind.NOUN), word)
    later = [
        each for kid in word.all("nmod") if kid.marker() not in ("", "of") for each in kid.subtree()
    ]
    return spelled([each for each in word.subtree(*ASIDES) if each not in later])


def place_of(fact: Fact, facts: Facts) -> str:
    atom = fact.atom
    if atom.kind is Kind.ADVERB:
        return atom.key if atom.key in en.PLACE_ADVERBS - {"here", "there"} else ""
    is_placed = atom.kind is Kind.LINK and atom.key in en.PLACES and fact.args[1].sort == "x"
    if is_placed and not _is_figurative(atom.key, atom.word):
        place = words_for(fact.args[1], facts, atom.word, by_name=False)
        return f"{atom.key.replace('_', ' ')} {place}"
    return ""


def _is_figurative(preposition: str, noun: Word) -> bool:
    """`In love`, `by bus`, `laughed at Ann` and `a book on Rome` give no place."""
    is_bare = not noun.all("det", "nmod:poss")
    if is_bare and (noun.lower in en.NO_PLACES or (preposition, noun.xpos) == ("by", "NN")):
        return True
    head = noun.head
    if not head or head.lemma not in en.UNPLACED.get(preposition, ()):
        return False
    return head.upos != "NOUN" or noun.is_name  # "A book on the table" does.


def circumstances(event: Ref, facts: Facts) -> list[Fact]:
    """What modifies an event, or follows its object and so may have been meant to."""
    found = [fact for fact in facts.about(event) if fact.args[0] is event]
    for patient in facts.fillers(event, "patient"):
        thing, word = patient.args[1], patient.atom.word
        found += [
            f
            for f in facts.about(thing)
            if f.args[0] is thing and f.atom.word.head is word and f.atom.word.role == "nmod"
        ]
    for topic in facts.fillers(event, "topic"):
        found += [
            f
            for f in facts.about(topic.args[1])
            if f.args[0] is topic.args[1] and f.args[0].sort == "e"
        ]
    return found
