"""Imperatives, questions and headlines, which running text has few of, made from its statements."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.doc.words import GLUED_AFTER, GLUED_BEFORE, NEW_PARAGRAPH, ROOT, lay_out
from syntagma.morphology import inflect

_COLUMNS = ("lemma", "upos", "xpos", "feats", "deprel", "entity")
_COMPLEMENTS = {
    "obj",
    "iobj",
    "obl",
    "obl:unmarked",
    "obl:agent",
    "compound:prt",
    "xcomp",
    "advmod",
}
_CORE = {"nsubj", "nsubj:pass", "aux", "aux:pass", "cop", "det", "amod", "compound", "case", "nmod"}
_LONGEST = 14
_MOST_FOR_A_VERB = 10


@dataclass(frozen=True)
class Word:
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    deprel: str
    entity: str
    head: int
    number: int = -2
    glued: bool = False

    @classmethod
    def new(cls, form: str, tags: str, head: Self, lemma: str = "") -> Self:
        upos, xpos, deprel, *feats = tags.split()
        glued = upos == "PUNCT"
        return cls(
            form, lemma or form, upos, xpos, "".join(feats), deprel, "O", head.number, -2, glued
        )


Clause = tuple[Word, list[Word]]  # A predicate, and its words in order.
Maker = Callable[[Word, list[Word], random.Random], list[Word] | None]


def clauses(columns: Columns) -> Iterator[Clause]:
    """Yield each short clause, less its conjuncts, adverbial clauses and outer punctuation."""
    glued = (columns.words.marks & GLUED_BEFORE).astype(bool).tolist()
    heads = columns.numbers["head"].tolist()
    rows = [columns.words.forms.strings(), *map(columns.strings, _COLUMNS), heads]
    for start, stop in columns.sentence_bounds():
        if stop - start > 2 * _LONGEST:
            continue
        words = list(
            map(Word, *(x[start:stop] for x in rows), range(start, stop), glued[start:stop])
        )
        if words[0].lemma.islower():  # It may not stay first.
            words[0] = replace(words[0], form=words[0].form.lower())
        for top in words:
            if top.deprel in ("root", "ccomp", "xcomp", "advcl", "conj"):
                own = [x for x in words if x.head == top.number]
                if top.upos == "VERB" or any(x.deprel == "cop" for x in own):
                    kept = _under(words, [x for x in own if x.deprel in _COMPLEMENTS | _CORE])
                    plain = all(x.upos != "PUNCT" and x.xpos[0] != "W" for x in kept)
                    if plain and 0 < len(kept) < _LONGEST:
                        root = replace(top, deprel="root", head=ROOT)
                        yield root, sorted([root, *kept], key=lambda word: word.number)


def _under(words: Sequence[Word], tops: Sequence[Word]) -> list[Word]:
    """Return `tops` and all that depends on them, in order."""
    found, size = {word.number for word in tops}, 0
    while len(found) > size:
        size = len(found)
        found |= {word.number for word in words if word.head in found}
    return [word for word in words if word.number in found]


def _dependent(top: Word, words: Sequence[Word], *relations: str) -> Word | None:
    return next((x for x in words if x.head == top.number and x.deprel in relations), None)


def _base_form(verb: Word, feats: str) -> Word:
    return replace(verb, form=verb.lemma, xpos="VB", feats=feats, glued=False)


def imperatives(nouns_and_verbs: Sequence[str]) -> Maker:
    """Half of those with a plain object get one of the `nouns_and_verbs` as their verb."""

    def make(top: Word, words: list[Word], rng: random.Random) -> list[Word] | None:
        after = words[words.index(top) + 1 :]
        target = _dependent(top, after, "obj")
        if top.upos != "VERB" or "Voice=Pass" in top.feats or not target or not top.lemma.islower():
            return None
        opens_object = after[0] == target or after[0].head == target.number
        if opens_object and after[0].upos in ("DET", "PRON") and rng.random() < 0.5:
            top = replace(top, lemma=rng.choice(nouns_and_verbs))
        please = [Word.new("please", "INTJ UH discourse", top)] * (rng.random() < 0.1)
        stop = [Word.new(rng.choice("...!"), "PUNCT . punct", top)] * (rng.random() < 0.65)
        return [*please, _base_form(top, "Mood=Imp|VerbForm=Fin"), *after, *stop]

    return make


def _plain_subject(top: Word, words: list[Word]) -> Word | None:
    """Return the subject of a finite clause that it begins, and that has no contraction."""
    subject = _dependent(top, words, "nsubj", "nsubj:pass")
    finite = _dependent(top, words, "aux", "aux:pass", "cop") or top
    if not subject or subject.number > finite.number or "VerbForm=Fin" not in finite.feats:
        return None
    if finite.glued or words[0] != _under(words, [subject])[0] or any(x.glued for x in words):
        return None
    return subject


def _inverted(top: Word, words: list[Word]) -> list[Word]:
    if auxiliary := _dependent(top, words, "aux", "aux:pass", "cop"):
        return [auxiliary, *(word for word in words if word != auxiliary)]
    if top.xpos in ("VBD", "VBZ", "VBP") and top.lemma != "be":
        do = Word.new(inflect("do", top.xpos), f"AUX {top.xpos} aux {top.feats}", top, "do")
        return [do, *(_base_form(x, "VerbForm=Inf") if x == top else x for x in words)]
    return []


def question(top: Word, words: list[Word], rng: random.Random) -> list[Word] | None:
    if not (subject := _plain_subject(top, words)):
        return None
    if subject.upos == "PRON" and rng.random() < 0.7:  # A noun before a verb is the hard case.
        return None
    if not (words := _inverted(top, words)):
        return None
    target, chance = _dependent(top, words, "obj"), rng.random()
    if target and chance < 0.3:
        asked = _under(words, [target])
        words = [
            Word.new("what", "PRON WP obj PronType=Int", top),
            *(x for x in words if x not in asked),
        ]
    elif chance > 0.6:
        adverb = rng.choice(["when", "where", "why", "how"])
        words = [Word.new(adverb, "ADV WRB advmod PronType=Int", top), *words]
    return words + [Word.new("?", "PUNCT . punct", top)] * (rng.random() < 0.8)


def which_question(top: Word, words: list[Word], rng: random.Random) -> list[Word] | None:
    """Ask which, what or whose the subject or the object is."""
    if not (subject := _plain_subject(top, words)):
        return None
    noun = subject if subject.upos == "NOUN" else _dependent(top, words, "obj")
    if not noun or noun.upos != "NOUN":
        return None
    phrase = _under(words, [noun])
    first = _dependent(noun, words, "det", "nmod:poss")
    dropped = _under(words, [first]) if first else []
    rest = [x for x in (words if noun == subject else _inverted(top, words)) if x not in phrase]
    if not rest or phrase[: len(dropped)] != dropped:
        return None
    form = rng.choice(["which", "which", "which", "what", "what", "whose"])
    tags = "PRON WP$ nmod:poss Poss=Yes|" if form == "whose" else "DET WDT det"
    mark = [Word.new("?", "PUNCT . punct", top)] * (rng.random() < 0.8)
    return [Word.new(form, f"{tags} PronType=Int", noun), *phrase[len(dropped) :], *rest, *mark]


def headline(top: Word, words: list[Word], rng: random.Random) -> list[Word] | None:
    subject = _dependent(top, words, "nsubj", "nsubj:pass")
    if not subject or subject.upos not in ("NOUN", "PROPN") or subject.number > top.number:
        return None
    if top.upos != "VERB" or any(x.upos == "PRON" or x.lemma == "not" for x in words):
        return None
    if "Voice=Pass" not in top.feats and top.xpos != "VBG" and not _dependent(top, words, "aux"):
        plural = subject.xpos.endswith("S") or _dependent(subject, words, "conj")
        xpos, number = ("VBP", "Plur") if plural else ("VBZ", "Sing")
        feats = f"Mood=Ind|Number={number}|Person=3|Tense=Pres|VerbForm=Fin"
        present = replace(top, form=inflect(top.lemma, xpos), xpos=xpos, feats=feats)
        words = [present if word == top else word for word in words]
    governing = {word.head for word in words}
    words = [x for x in words if not _goes_without_saying(x) or x.number in governing]
    if rng.random() < 0.5:
        minor = ("ADP", "CCONJ", "PART")
        words = [x if x.upos in minor else replace(x, form=_capital(x.form)) for x in words]
    return words if top.lemma != "be" and len(words) > 2 else None


def _goes_without_saying(word: Word) -> bool:
    return word.lemma in ("a", "the") or (word.lemma == "be" and "VerbForm=Fin" in word.feats)


def _capital(form: str) -> str:
    return form[0].upper() + form[1:]


def made(found: Sequence[Clause], make: Maker) -> Columns:
    """Make what can be made of the clauses, but only a few with each verb."""
    rng = random.Random(0)
    uses: Counter[str] = Counter()
    words, heads, marks = [], [], []
    for top, clause in rng.sample(found, len(found)):
        if uses[top.lemma] < _MOST_FOR_A_VERB and (sentence := make(top, clause, rng)):
            uses[top.lemma] += 1
            sentence[0] = replace(sentence[0], form=_capital(sentence[0].form))
            places = {word.number: place for place, word in enumerate(sentence, len(words))}
            heads += [places.get(word.head, ROOT) for word in sentence]
            marks += [NEW_PARAGRAPH, *(GLUED_BEFORE * word.glued for word in sentence[1:])]
            words += sentence
    bits = np.array(marks, np.uint8)
    bits[:-1][bits[1:] == GLUED_BEFORE] |= GLUED_AFTER
    labels = {name: Labels.of([getattr(word, name) for word in words]) for name in _COLUMNS}
    starts = np.flatnonzero(bits & NEW_PARAGRAPH).astype(np.int32)
    text, laid_out = lay_out([word.form for word in words], bits.tolist())
    return Columns(text, laid_out, starts, labels, {"head": np.array(heads, np.int32)})
