# cython: boundscheck=True, wraparound=True
"""Dependency trees as plain lists, and the phrases in them."""
# mypy: disable-error-code="attr-defined, has-type"

from typing import Any

import cython
import numpy as np

from syntagma.doc.columns import Columns
from syntagma.extract.operators import NEGATORS, RELATIVES, listed

# What follows a word by one of these relations is not part of the word's own phrase.
_APART = listed("conj appos acl acl:relcl advcl:relcl parataxis advcl punct list dep cc")
_OF_THE_CLAUSE = listed("""
    nsubj nsubj:pass nsubj:outer csubj csubj:pass csubj:outer cop aux aux:pass mark cc cc:preconj
    case expl punct advcl parataxis discourse vocative ccomp xcomp obl obl:unmarked obl:agent dep
""")
_PART_OF_A_PHRASE = listed("""
    very too so more most less least much about only just nearly almost quite rather half partly
    partially as twice
""")
_SUBJECT_CONTROL = listed("promise vow swear")
_OBJECT_CONTROL = listed("from into of")  # "kept Sam from going"
_NOT = listed("not")


@cython.cfunc
def _strings(column: Any, first: cython.int, stop: cython.int) -> list[str]:
    if column is None:
        return [""] * (stop - first)
    codes: cython.const[cython.int][:] = np.asarray(column.codes, np.int32)
    names = column.names
    return [names[codes[row]] for row in range(first, stop)]


@cython.cfunc
@cython.inline
def _bit(relation: str) -> cython.ulonglong:
    return cython.cast(cython.ulonglong, 1) << (hash(relation) & 63)


@cython.cfunc
@cython.inline
def _bits(a: str, b: str | None, c: str | None, d: str | None) -> cython.ulonglong:
    wanted = _bit(a) | (0 if b is None else _bit(b))
    return wanted | (0 if c is None else _bit(c)) | (0 if d is None else _bit(d))


@cython.cclass
class Branches:
    """Some sentences of a document. Their words count from 0, and a root's head is negative."""

    def __init__(self, columns: Columns, sentences: list[tuple[int, int]]) -> None:
        first: cython.int = sentences[0][0] if sentences else 0
        stop: cython.int = sentences[-1][1] if sentences else 0
        self.source = columns.text
        self.sentences = [(start - first, end - first) for start, end in sentences]
        self.numbers = [n for n, (start, end) in enumerate(sentences) for _ in range(end - start)]
        self.forms = _strings(columns.words.forms, first, stop)
        lowered: dict[str, str] = {}  # One string for each, so that it is hashed once.
        self.words = [lowered.get(x) or lowered.setdefault(x, x.lower()) for x in self.forms]
        self.lemmas, self.upos, self.xpos, self.relations, self.entities = [
            _strings(columns.labels.get(name), first, stop)
            for name in ("lemma", "upos", "xpos", "deprel", "entity")
        ]
        self.starts = columns.words.starts[first:stop].tolist()
        self.ends = columns.words.ends[first:stop].tolist()
        self.heads = (columns.numbers["head"][first:stop] - first).tolist() if sentences else []
        leaf: list[int] = []
        self.children = [leaf] * (stop - first)
        self.masks = np.zeros(stop - first, np.uint64)
        for word in range(stop - first):
            if (head := self.head(word)) < 0:
                continue
            if self.masks[head]:
                self.kids(head).append(word)
            else:
                self.children[head] = [word]
            self.masks[head] |= _bit(self.relation(word))
        self.find_edges(stop - first)

    @cython.cfunc
    def find_edges(self, size: cython.int) -> cython.int:
        word: cython.int
        child: cython.int
        self.edges = np.empty((size, 2), np.int32)
        for word in range(size):
            child = kids[0] if (kids := self.kids(word)) else word
            self.edges[word, 0] = self.edges[child, 0] if child < word else word
        for word in reversed(range(size)):
            child = kids[-1] if (kids := self.kids(word)) else word
            self.edges[word, 1] = self.edges[child, 1] if child > word else word
        return 0

    @cython.cfunc
    def word(self, word: cython.int) -> str:
        """Return a word in lower case, or nothing beyond either end."""
        return self.words[word] if 0 <= word < len(self.words) else ""

    @cython.cfunc
    def lemma(self, word: cython.int) -> str:
        return self.lemmas[word]

    @cython.cfunc
    def tag(self, word: cython.int) -> str:
        return self.upos[word]

    @cython.cfunc
    def penn(self, word: cython.int) -> str:
        return self.xpos[word]

    @cython.cfunc
    def relation(self, word: cython.int) -> str:
        return self.relations[word]

    @cython.cfunc
    def entity(self, word: cython.int) -> str:
        return self.entities[word]

    @cython.cfunc
    def head(self, word: cython.int) -> cython.int:
        return self.heads[word]

    @cython.cfunc
    def kids(self, word: cython.int) -> list[Any]:
        return self.children[word]

    @cython.ccall
    def sentence_of(self, word: cython.int) -> cython.int:
        """Return the place of a word's sentence in `sentences`."""
        return self.numbers[word]

    @cython.ccall
    def has(
        self,
        word: cython.int,
        a: str,
        b: str | None = None,
        c: str | None = None,
        d: str | None = None,
    ) -> cython.bint:
        """Say whether a word has a dependent by any of up to four relations."""
        return self.masks[word] & _bits(a, b, c, d) != 0 and len(self.below(word, a, b, c, d)) > 0

    @cython.ccall
    def below(
        self,
        word: cython.int,
        a: str,
        b: str | None = None,
        c: str | None = None,
        d: str | None = None,
    ) -> list[Any]:
        """Return a word's dependents by any of up to four relations."""
        found, wanted = [], _bits(a, b, c, d)
        if self.masks[word] & wanted:  # Most questions are answered without looking at any.
            for child in self.kids(word):
                relation = self.relation(child)
                if _bit(relation) & wanted and relation in (a, b, c, d):
                    found.append(child)
        return found

    @cython.cfunc
    def has_word(self, word: cython.int, relation: str, words: frozenset[str]) -> cython.bint:
        for child in self.below(word, relation):  # noqa: SIM110
            if self.word(child) in words:
                return True
        return False

    @cython.ccall
    def text(self, first: cython.int, stop: cython.int) -> str:
        if stop == first + 1:
            written: str = self.forms[first]
        else:
            written = self.source[self.starts[first] : self.ends[stop - 1]]
        is_tidy = written.isprintable() and "  " not in written
        return written if is_tidy else " ".join(written.split())

    @cython.ccall
    def marker(self, word: cython.int, relation: str) -> str:
        """Return a word's preposition (`case`), subordinator (`mark`) or conjunction (`cc`)."""
        child: cython.int
        found = ""
        for child in self.below(word, relation):
            if child < word:
                found = f"{found} {self.word(child)}" if found else self.word(child)
                for part in self.below(child, "fixed"):
                    found = f"{found} {self.word(part)}"
        return found

    @cython.ccall
    def extent(self, word: cython.int) -> tuple[cython.int, cython.int]:
        """Return the bounds of all that is below a word, less the punctuation at its edges."""
        first: cython.int = self.edges[word, 0]
        last: cython.int = self.edges[word, 1]
        while first < word and self.relation(first) == "punct":
            first += 1
        while last > word and self.relation(last) == "punct":
            last -= 1
        return first, last + 1

    @cython.ccall
    def phrase(self, word: cython.int, base: cython.bint = False) -> tuple[cython.int, cython.int]:
        """Return a word's own phrase, less prepositions, conjuncts, appositions and clauses.

        A `base` phrase keeps no prepositional phrase but those with `of`.
        """
        child: cython.int
        first: cython.int = word
        last: cython.int = word
        for child in reversed(self.kids(word)):
            if child > word or self.relation(child) == "punct":
                continue
            if self.relation(child) in _OF_THE_CLAUSE or self.is_clausal_adverb(child, word):
                break
            first = self.extent(child)[0]
        while True:
            inner = last
            for child in self.kids(last):
                if child < last or self.relation(child) in ("punct", "cc"):
                    continue
                if self.word(child - 1) == "no" and self.word(child - 2) == "at":
                    break  # "Sam at no point"
                if not self.continues(child, last, base, last != word):
                    break
                inner = child
            if inner == last:
                return first, last + 1
            last = inner

    @cython.cfunc
    def is_clausal_adverb(self, child: cython.int, word: cython.int) -> cython.bint:
        if self.relation(child) != "advmod":
            return False
        text = self.word(child)
        return text in NEGATORS or (text not in _PART_OF_A_PHRASE and self.has(word, "cop"))

    @cython.cfunc
    def continues(
        self, child: cython.int, head: cython.int, base: cython.bint, nested: cython.bint
    ) -> cython.bint:
        relation = self.relation(child)
        if self.is_one_name(head, child):
            return True
        if relation == "conj":
            return nested and self.tag(child) != "VERB" and not self.has(child, "nsubj", "cop")
        if relation == "nmod":
            first: cython.int = self.extent(child)[0]
            return self.word(first - 1) != "," and (not base or self.word(first) == "of")
        return relation not in _APART and relation not in _OF_THE_CLAUSE and relation != "advmod"

    @cython.ccall
    def is_one_name(self, first: cython.int, last: cython.int) -> cython.bint:
        for word in range(first + 1, last + 1):  # noqa: SIM110
            if not self.entity(word).startswith("I"):
                return False
        return True

    @cython.ccall
    def conjuncts(self, word: cython.int) -> list[Any]:
        """Return a word and those joined to it, less clauses, denials and parts of its name."""
        found = [word]
        for each in found:
            for other in self.below(each, "conj"):
                if self.is_gapped(other):
                    break
                if (
                    (self.tag(other) != "VERB" or self.tag(word) == "ADJ")
                    and not self.has(other, "nsubj", "nsubj:pass", "cop")
                    and not self.has(other, "obj", "aux")
                    and not self.is_one_name(each, other)
                    and not self.has_word(other, "advmod", _NOT)
                ):
                    found.append(other)
        return found

    @cython.ccall
    def is_gapped(self, word: cython.int) -> cython.bint:
        """Say whether a conjunct is the `Ann` of `Tom ate an apple and Ann a pear`."""
        head = self.head(word)
        if head < 0 or self.relation(head) != "obj" or not self.has(word, "cc"):
            return False
        if self.tag(word) not in ("PROPN", "PRON"):  # Other lists are too often misparsed so.
            return False
        after: cython.int = self.extent(word)[1]
        for other in self.below(head, "conj"):
            if self.extent(other)[0] == after and not self.has(other, "cc"):
                return not self.is_one_name(word, other)
        return False

    @cython.ccall
    def is_passive(self, word: cython.int) -> cython.bint:
        if self.has(word, "aux:pass", "nsubj:pass", "obl:agent"):
            return self.penn(word) != "VBD" or self.has(word, "aux:pass", "aux", "obl:agent")
        if self.penn(word) != "VBN" or self.has(word, "aux", "nsubj", "obj"):
            return False
        while self.relation(word) == "conj" and self.head(word) >= 0:
            word = self.head(word)
        return self.has(word, "aux:pass") or not self.has(word, "aux", "nsubj")

    @cython.ccall
    def subjects(self, word: cython.int) -> list[Any]:
        """Return a clause's subject, or the word that it borrows for one, if there is either."""
        while not (found := self.below(word, "nsubj", "nsubj:pass")):
            head, relation = self.head(word), self.relation(word)
            if head < 0 or self.has(word, "csubj", "expl"):
                break
            if relation == "acl":
                return [] if self.marker(word, "mark") else [head]
            if relation == "xcomp" and self.lemma(head) not in _SUBJECT_CONTROL:
                if objects := self.below(head, "obj", "iobj"):
                    return objects[:1]
            elif relation == "advcl" and self.marker(word, "mark") in _OBJECT_CONTROL:
                if objects := self.below(head, "obj", "nsubj:pass"):
                    return objects[:1]
            elif relation == "advcl" and word > head:
                if self.is_passive(head) or self.has(head, "iobj"):
                    break  # In "it was built to house troops", the doers differ.
            elif relation not in ("conj", "xcomp", "advcl"):
                break
            word = head
        return found[-1:]

    @cython.ccall
    def referent(self, word: cython.int) -> cython.int:
        """Return the noun that a relative pronoun stands for, and any other word as it is.

        It is -1 for a pronoun that stands for a clause, or says nothing without its own.
        """
        text = self.word(word)
        if text not in RELATIVES:
            return -1 if text == "what" and self.has(word, "acl:relcl") else word
        clause = self.head(word)
        while clause >= 0 and self.relation(clause) in ("conj", "xcomp", "ccomp"):
            clause = self.head(clause)
        noun = self.head(clause) if clause >= 0 else -1
        is_cleft = noun >= 0 and self.relation(clause) == "advcl:relcl" and self.has(noun, "expl")
        if noun < 0 or not (is_cleft or self.relation(clause) == "acl:relcl"):
            return -1 if text == "which" else word
        first = self.head(noun)
        if self.relation(noun) == "conj" and first >= 0 and self.has(first, "cop"):
            others = self.below(first, "nsubj", "expl") + self.below(noun, "advmod")
            if [self.word(each) for each in others] == ["it", "not"]:
                return first  # "It was Ann, not Ben, who left"
        return noun
