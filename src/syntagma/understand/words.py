"""A document's dependency trees as linked words, which mending can rearrange."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise

from syntagma.extract.parses import Parse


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

    @property
    def clause(self) -> "Word":
        """The head of the smallest clause that it is in, or else the root."""
        word = self
        while word.head and not word.is_clause:
            word = word.head
        return word


def spelled(words: list[Word]) -> str:
    """Return words as they would be written inside a sentence."""
    kept = [i for i, word in enumerate(words) if word.upos != "PUNCT"]
    if not kept:
        return "".join(word.text for word in words)
    first, *_ = words = words[kept[0] : kept[-1] + 1]
    keeps_case = first.upos == "PROPN" or first.text == "I" or not first.text.istitle()
    rest = (" " * (after.start > before.end) + after.text for before, after in pairwise(words))
    return (first.text if keeps_case else first.lower) + "".join(rest)


def trees_of(parse: Parse) -> Iterator[list[Word]]:
    words = [
        *map(
            Word,
            count(),
            parse.forms,
            parse.words,
            [lemma.lower() or word for lemma, word in zip(parse.lemmas, parse.words, strict=True)],
            parse.upos,
            parse.xpos,
            parse.relations,
            [tag[2:] for tag in parse.entities],
            parse.starts,
            parse.ends,
            map(parse.sentence_of, count()),
            parse.quoted,
        )
    ]
    for word, head in zip(words, parse.heads, strict=True):
        if head >= 0:
            word.head = words[head]
            words[head].kids.append(word)
    return (words[first:stop] for first, stop in parse.sentences)
