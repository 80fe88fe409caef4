"""A document's dependency trees as plain objects, with quotations marked and slips mended."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from syntagma.doc import Doc
from syntagma.understand.vocabulary import SAYING, listed

_QUOTES = listed("\" “ ” « » `` '' ‘ ’ ' `")
_NOMINAL = listed("det amod compound nummod nmod:poss flat acl:relcl nmod det:predet")


@dataclass(eq=False, repr=False, slots=True)
class Word:
    index: int
    text: str
    lower: str
    lemma: str
    upos: str
    xpos: str
    rel: str
    entity: str
    start: int
    end: int
    sentence: int = 0
    quoted: bool = False
    head: "Word | None" = None
    kids: "list[Word]" = field(default_factory=list)

    @property
    def role(self) -> str:
        """The relation without its subtype."""
        return self.rel.partition(":")[0]

    def all(self, *roles: str) -> "list[Word]":
        return [kid for kid in self.kids if kid.rel in roles or kid.role in roles]

    def first(self, *roles: str) -> "Word | None":
        return next(iter(self.all(*roles)), None)

    def marker(self) -> str:
        """Its preposition or subordinator, such as `next_to`."""
        marks = [kid for kid in self.all("case", "mark") if kid.xpos != "POS"]
        return "_".join(word.lower for mark in marks for word in [mark, *mark.all("fixed")])

    def subtree(self, *without: str) -> "list[Word]":
        """It and the words below it, less its own dependents of some relations."""
        found = [kid for kid in self.kids if kid.rel not in without and kid.role not in without]
        for word in found:
            found += word.kids
        return sorted([self, *found], key=lambda word: word.index)

    def phrase(self, *without: str) -> str:
        return spelled(self.subtree(*without))

    def attach(self, head: "Word | None", rel: str) -> None:
        if self.head:
            self.head.kids.remove(self)
        self.head, self.rel = head, rel
        if head:
            head.kids = sorted([*head.kids, self], key=lambda word: word.index)

    @property
    def is_name(self) -> bool:
        return self.upos == "PROPN" and not self.text.islower()

    @property
    def is_clause(self) -> bool:
        return self.upos in ("VERB", "AUX") or bool(self.all("cop", "nsubj", "csubj"))


def spelled(words: list[Word]) -> str:
    """Return words as they would be written inside a sentence."""
    kept = [i for i, word in enumerate(words) if word.upos != "PUNCT"]
    if not kept:
        return "".join(word.text for word in words)
    first, *_ = words = words[kept[0] : kept[-1] + 1]
    keeps_case = first.upos == "PROPN" or first.text == "I" or not first.text.istitle()
    rest = (" " * (after.start > before.end) + after.text for before, after in pairwise(words))
    return (first.text if keeps_case else first.lower) + "".join(rest)


def sentences_of(doc: Doc) -> Iterator[list[Word]]:
    columns = doc.columns
    for column, layer in [("head", "dependencies"), ("lemma", "lemmas"), ("upos", "tags")]:
        columns.require(column, layer)
    if not len(doc):
        return
    labels = [columns.strings(name) for name in ("lemma", "upos", "xpos", "deprel", "entity")]
    places = columns.words.starts.tolist(), columns.words.ends.tolist()
    words = [
        Word(i, text, text.lower(), (lemma or text).lower(), upos, xpos, rel, tag[2:], start, end)
        for i, (text, lemma, upos, xpos, rel, tag, start, end) in enumerate(
            zip(columns.words.forms.strings(0, None), *labels, *places, strict=True)
        )
    ]
    for word, head in zip(words, columns.numbers["head"].tolist(), strict=True):
        if head >= 0:
            word.head = words[head]
            words[head].kids.append(word)
    _mark_quotations(words, doc.text)
    for number, (first, stop) in enumerate(columns.sentence_bounds()):
        sentence = words[first:stop]
        for word in sentence:
            word.sentence = number
        _mend(sentence)
        yield sentence


def _mark_quotations(words: list[Word], text: str) -> None:
    """A quotation runs over sentences, but not past a blank line."""
    opened: list[bool] = []  # Whether each open mark is a single one.
    end = 0
    for word in words:
        if opened and text.count("\n", end, word.start) > 1:
            opened.clear()
        end = word.end
        if word.text in _QUOTES and word.xpos != "POS":
            single = word.text in "‘’'`"
            before, after = text[word.start - 1 : word.start], text[end : end + 1]
            if opened and opened[-1] == single and word.text not in "“‘«``":
                opened.pop()
            elif word.text in "“‘«``" or (not before.isalnum() and after.strip()):
                opened.append(single)
        elif word.xpos == "POS" and opened == [True] and not text[end : end + 1].isalnum():
            if word.text in "'’" and text[word.start - 1] != "s":
                opened.pop()
        word.quoted = bool(opened)


def _mend(sentence: list[Word]) -> None:
    for word in sentence:
        if word.upos == "PROPN" and word.text.islower():
            word.upos = "NOUN"
    for word in sentence:
        if word.upos == "VERB" and len(subjects := word.all("nsubj")) == 2:  # "His sister Mia"
            first, second = subjects
            if second.is_name and second.index == first.index + 1:
                for kid in [kid for kid in second.kids if kid.index < first.index]:
                    kid.attach(first, kid.rel)
                second.attach(first, "appos")
    root = next((word for word in sentence if not word.head), None)
    if root and sentence[-1].text in ".!" and not any(word.is_clause for word in sentence):
        _find_verb(sentence, root)
    for word in sentence:
        head = word.head
        reports = word.lemma in SAYING and not word.all("ccomp", "xcomp") and word.upos == "VERB"
        if head and reports and word.role == "parataxis":  # "It rained, he said."
            word.attach(head.head, head.rel)
            head.attach(word, "ccomp")


def _find_verb(sentence: list[Word], root: Word) -> None:
    """`No dog barks.` can be read as one noun phrase. With a full stop, it is a clause."""
    before = [kid for kid in root.kids if kid.index < root.index]
    if root.upos != "NOUN" or not before or before[-1].upos not in ("NOUN", "PROPN"):
        return
    subject = before[-1]
    if subject.lower.endswith("s") and root.lower.endswith("s") and not subject.is_name:
        return
    if root.xpos != "NNS" and subject.xpos != "NNS":
        return
    root.upos, root.xpos = "VERB", "VBZ" if root.xpos == "NNS" else "VBP"
    for kid in list(root.kids):
        if kid.index < subject.index and kid.rel in _NOMINAL:
            kid.attach(subject, kid.rel)
        elif kid.index > root.index and kid.role in ("nmod", "appos"):
            kid.rel = "obl" if kid.marker() else "obj"
    subject.rel = "nsubj"
