"""A document's trees as plain lists, and the phrases in them."""

from collections.abc import Iterable
from functools import cached_property

from syntagma.core.errors import LanguageError
from syntagma.doc import Doc, Span
from syntagma.doc.columns import Columns
from syntagma.extract.operators import NEGATORS
from syntagma.extract.quotations import in_quotes
from syntagma.pipeline import analyze

Text = str | Span

# What follows a word by one of these relations is not part of the word's own phrase.
_APART = frozenset("conj appos acl acl:relcl advcl:relcl parataxis advcl punct list dep cc".split())
_OF_THE_CLAUSE = frozenset(
    """
    nsubj nsubj:pass nsubj:outer csubj csubj:pass csubj:outer cop aux aux:pass mark cc cc:preconj
    case expl punct advcl parataxis discourse vocative ccomp xcomp obl obl:unmarked obl:agent dep
    """.split()
)
_NONE: frozenset[str] = frozenset()
_PART_OF_A_PHRASE = frozenset(
    "very too so more most less least much about only just nearly almost quite rather".split()
)


def analysed(text: Text, layers: Iterable[str] = ()) -> Span:
    """Return a document, or a span of one, as it is, and a string analysed."""
    return text if isinstance(text, Span) else analyze(text, layers=["default", *layers])


def columns_of(span: Span) -> Columns:
    return span._columns


class Parse:
    """The words of some sentences, numbered from 0. A root's head is negative."""

    def __init__(self, span: Span) -> None:
        self.columns = columns = columns_of(span)
        if columns.lang not in (None, "en"):
            raise LanguageError(f"the rules are for English, but this text is in {columns.lang}")
        for column, layer in ("head", "dependencies"), ("upos", "tags"), ("lemma", "lemmas"):
            columns.require(column, layer)
        numbers = (span[0].sentence.number, span[-1].sentence.number + 1) if span else (0, 0)
        bounds = columns.sentence_bounds(*numbers) if span else []
        self.first_sentence = numbers[0]
        self.offset, stop = (bounds[0][0], bounds[-1][1]) if bounds else (0, 0)
        self.sentences = [(first - self.offset, end - self.offset) for first, end in bounds]
        self.words = [*map(str.lower, columns.words.forms.strings(self.offset, stop))]
        self.lemmas, self.upos, self.xpos, self.relations, self.entities = (
            columns.strings(name, self.offset, stop)
            for name in ("lemma", "upos", "xpos", "deprel", "entity")
        )
        self.heads: list[int] = (
            (columns.numbers["head"][self.offset : stop] - self.offset).tolist() if span else []
        )
        self._starts: list[int] = columns.words.starts[self.offset : stop].tolist()
        self._ends: list[int] = columns.words.ends[self.offset : stop].tolist()
        self.children: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            if head >= 0:
                self.children[head].append(word)
        relation = self.relations.__getitem__
        self._kinds = [frozenset(map(relation, own)) if own else _NONE for own in self.children]

    @cached_property
    def doc(self) -> Doc:
        return Doc(self.columns)

    def below(self, word: int, *relations: str) -> list[int]:
        if self._kinds[word].isdisjoint(relations):  # As most often.
            return []
        own = self.relations
        return [child for child in self.children[word] if own[child] in relations]

    def text(self, first: int, stop: int) -> str:
        return " ".join(self.columns.text[self._starts[first] : self._ends[stop - 1]].split())

    @cached_property
    def quoted(self) -> list[bool]:
        return in_quotes(self.columns.text, self.words, self.xpos, self._starts, self._ends)

    def span(self, first: int, stop: int) -> Span:
        return Span(self.columns, first + self.offset, stop + self.offset)

    def extent(self, word: int) -> tuple[int, int]:
        """Return the bounds of all that is below a word, less the punctuation at its edges."""
        first = last = word
        while (kids := self.children[first]) and kids[0] < first:
            first = kids[0]
        while (kids := self.children[last]) and kids[-1] > last:
            last = kids[-1]
        while first < word and self.relations[first] == "punct":
            first += 1
        while last > word and self.relations[last] == "punct":
            last -= 1
        return first, last + 1

    def phrase(self, word: int, *, base: bool = False) -> tuple[int, int]:
        """Return a word's own phrase, less prepositions, conjuncts, appositions and clauses.

        A `base` phrase keeps no prepositional phrase but those with `of`.
        """
        relations, children = self.relations, self.children
        first = last = word
        for child in reversed(children[word]):
            if child > word or relations[child] == "punct":
                continue
            if relations[child] in _OF_THE_CLAUSE or self._is_clausal_adverb(child, word):
                break
            first = self.extent(child)[0]
        while True:
            inner = last
            for child in children[last]:
                if child < last or relations[child] in ("punct", "cc"):
                    continue
                if self.words[child - 1] == "no" and self.words[child - 2] == "at":
                    break  # "Sam at no point"
                if not self._continues(child, last, base, nested=last != word):
                    break
                inner = child
            if inner == last:
                return first, last + 1
            last = inner

    def _is_clausal_adverb(self, child: int, word: int) -> bool:
        if self.relations[child] != "advmod":
            return False
        text = self.words[child]
        return text in NEGATORS or (text not in _PART_OF_A_PHRASE and bool(self.below(word, "cop")))

    def _continues(self, child: int, head: int, base: bool, *, nested: bool) -> bool:
        relation = self.relations[child]
        if self.entities[child][:1] == "I" and self.is_one_name(head, child):
            return True
        if relation == "conj":
            return nested and self.upos[child] != "VERB" and not self.below(child, "nsubj", "cop")
        if relation == "nmod":
            first = self.extent(child)[0]
            return self.words[first - 1] != "," and (not base or self.words[first] == "of")
        return relation not in _APART and relation not in _OF_THE_CLAUSE and relation != "advmod"

    def is_one_name(self, first: int, last: int) -> bool:
        return all(tag[:1] == "I" for tag in self.entities[first + 1 : last + 1])

    def conjuncts(self, word: int) -> list[int]:
        """Return a word and those joined to it, less clauses, denials and parts of its name."""
        found = [word]
        for each in found:
            found += (
                other
                for other in self.children[each]
                if self.relations[other] == "conj"
                and (self.upos[other] != "VERB" or self.upos[word] == "ADJ")
                and not self.below(other, "nsubj", "nsubj:pass", "cop", "obj", "aux")
                and not self.is_one_name(each, other)
                and "not" not in (self.words[kid] for kid in self.below(other, "advmod"))
            )
        return found

    def marker(self, word: int, relation: str) -> str:
        """Return a word's preposition (`case`), subordinator (`mark`) or conjunction (`cc`)."""
        if relation not in self._kinds[word]:
            return ""
        return " ".join(
            [
                self.words[part]
                for child in self.children[word]
                if self.relations[child] == relation and child < word
                for part in (child, *self.below(child, "fixed"))
            ]
        )
