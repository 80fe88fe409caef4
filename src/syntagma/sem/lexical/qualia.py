"""A Generative Lexicon, after Pustejovsky (1995)."""

from contextlib import suppress
from typing import ClassVar, NamedTuple

from syntagma.core.errors import ArgumentError, MissingResourceError
from syntagma.core.rows import Rows
from syntagma.doc import Span, Token
from syntagma.featstruct import FeatStruct
from syntagma.morphology import inflect
from syntagma.sem.lexical.clauses import Phrase, annotated, below, phrase_of
from syntagma.sem.lexical.entries import Entries, MissingEntryError, words_in
from syntagma.sem.lexical.restrictions import senses_of
from syntagma.wordnet import Synset

QUALIA = ("formal", "constitutive", "telic", "agentive")


class Interpretation(NamedTuple):
    """`mechanism` is selection, coercion or selective binding. The last two use a `quale`."""

    paraphrase: str
    mechanism: str
    quale: str
    event: str


class GenerativeLexicon(Entries):
    """Entries with `arguments`, `events` and `qualia`.

    >>> lexicon = GenerativeLexicon("thriller [isa=novel]")
    >>> lexicon["thriller"]["qualia", "telic"]
    'read'
    >>> [each.paraphrase for each in lexicon.interpret("Sam began the novel")]
    ['Sam began to read the novel', 'Sam began to write the novel']
    """

    FILE = "qualia.txt"
    FEATURES: ClassVar = dict.fromkeys(["arguments", "events", "qualia"], True) | dict.fromkeys(
        ["coerces", "complement", "binds", "adverb", "synsets"], False
    )

    def _check(self, name: str, entry: FeatStruct) -> None:
        used = [
            *entry.get("qualia", ()),
            *words_in(entry.get("coerces")),
            *words_in(entry.get("binds")),
        ]
        for quale in used:
            if quale not in QUALIA:
                raise ArgumentError(f"{quale} is no quale", at=name, fix=f"Use {', '.join(QUALIA)}")

    def qualia(self, noun: str) -> FeatStruct:
        """Return a noun's qualia, with those that it inherits."""
        return self[self._entry_of(noun)].get("qualia", FeatStruct())  # type: ignore[no-any-return]

    def _entry_of(self, noun: str) -> str:
        """A noun with no entry takes that of its nearest hypernym, if WordNet is there."""
        if noun not in self:
            with suppress(MissingResourceError):
                owners = {
                    s: name for name, e in self._own.items() for s in words_in(e.get("synsets"))
                }
                for sense in senses_of(Phrase("", noun, noun), usual=True):
                    for each in (sense, *sense.closure(Synset.parents)):
                        if each.name() in owners:
                            return owners[each.name()]
        return self._key(noun)

    def coerce(self, verb: str, noun: str) -> Rows[Interpretation]:
        """Return the readings of a verb with a noun as its object. There may be none."""
        return _rows(self._coerced(verb, noun, verb, f" the {noun}"))

    def _coerced(self, verb: str, noun: str, before: str, after: str) -> list[Interpretation]:
        entry, name = self[verb], self._entry_of(noun)
        wanted = entry.get(("arguments", "object"))
        if wanted is None or wanted in self.ancestors(name):
            return [Interpretation(before + after, "selection", "", noun * (wanted == "event"))]
        readings = []
        is_doer = "person" in self.ancestors(name)  # One does not type a typist.
        for quale in [] if is_doer else words_in(entry.get("coerces")):
            for event in self._events(name, quale):
                form = f"to {event}" if entry.get("complement") == "to" else inflect(event, "VBG")
                readings.append(Interpretation(f"{before} {form}{after}", "coercion", quale, event))
        return readings

    def _events(self, name: str, quale: str) -> list[str]:
        return [each.replace("_", " ") for each in words_in(self[name].get(("qualia", quale)))]

    def bind(self, adjective: str, noun: str) -> Rows[Interpretation]:
        """Return the readings of an adjective that modifies an event within its noun.

        >>> GenerativeLexicon().bind("fast", "typist")[0].paraphrase
        'a typist who types quickly'
        """
        entry, name = self[adjective], self._entry_of(noun)
        kinds, adverb = self.ancestors(name), entry.get("adverb", adjective)
        article = "an" if noun[0] in "aeiou" else "a"
        if "event" in kinds:
            return _rows(
                [Interpretation(f"{article} {noun} that is {adjective}", "selection", "", noun)]
            )
        readings = []
        for quale in words_in(entry.get("binds")):
            for event in self._events(name, quale):
                if quale == "telic" and self[name].get(("arguments", "telic")) == "subject":
                    doing = f"{'who' if 'person' in kinds else 'that'} {inflect(event, 'VBZ')}"
                else:
                    doing = f"that one {inflect(event, 'VBZ')}"
                paraphrase = f"{article} {noun} {doing} {adverb}"
                readings.append(Interpretation(paraphrase, "selective binding", quale, event))
        return _rows(readings)

    def interpret(self, text: str | Span) -> Rows[Interpretation]:
        """Return the readings of each verb and adjective of a text that has an entry."""
        span = annotated(text)
        readings: list[Interpretation] = []
        known = False
        for word in span:
            entry = self.get(lemma := (word.lemma or "").lower(), FeatStruct())
            if "coerces" in entry and word.upos == "VERB":
                readings += self._of_verb(word, lemma)
                known = True
            elif "binds" in entry and word.head and word.deprel in ("amod", "compound"):
                readings += self.bind(lemma, (word.head.lemma or word.head.text).lower())
                known = True
        if not known:
            fix = "Add an entry, like start [isa=begin] or swift [isa=fast]"
            raise MissingEntryError("no verb or adjective here coerces or binds", fix=fix)
        return _rows(readings)

    def _of_verb(self, verb: Token, lemma: str) -> list[Interpretation]:
        sentence = verb.sentence
        whole = sentence.text.rstrip(".!")
        for other in below(verb, "xcomp", "obj") + below(verb, "nsubj:pass"):
            if other.upos == "VERB" or (other.text.endswith("ing") and not below(other, "det")):
                event = other.lemma if other.upos == "VERB" else _verb_of(other.text)
                return [Interpretation(whole, "selection", "", event or other.text)]
            noun = phrase_of(other, "object").head.lower()
            if other.deprel == "nsubj:pass":
                return self._coerced(lemma, noun, lemma, f" the {noun}")
            # The event goes before the object, unless that is fronted.
            first = min(each.start for each in other.subtree)
            before = whole[: max(first, verb.end) - sentence.start].rstrip()
            return self._coerced(lemma, noun, before, whole[len(before) :])
        return [Interpretation(whole, "selection", "", "")]


def _verb_of(gerund: str) -> str | None:
    return annotated(f"They are {gerund} it.")[2].lemma


def _rows(readings: list[Interpretation]) -> Rows[Interpretation]:
    return Rows(Interpretation._fields, readings)
