# cython: boundscheck=True, wraparound=True
"""Dependency trees as plain lists, and the phrases in them."""

from typing import Any

import cython

from syntagma.extract.operators import NEGATORS

# What follows a word by one of these relations is not part of the word's own phrase.
_APART = frozenset("conj appos acl acl:relcl advcl:relcl parataxis advcl punct list dep cc".split())
_OF_THE_CLAUSE = frozenset(
    """
    nsubj nsubj:pass nsubj:outer csubj csubj:pass csubj:outer cop aux aux:pass mark cc cc:preconj
    case expl punct advcl parataxis discourse vocative ccomp xcomp obl obl:unmarked obl:agent dep
    """.split()
)
_PART_OF_A_PHRASE = frozenset(
    "very too so more most less least much about only just nearly almost quite rather".split()
)


@cython.cclass
class Branches:
    """Words are numbered from 0, and a root's head is negative."""

    words = cython.declare(list, visibility="readonly")  # In lower case.
    upos = cython.declare(list, visibility="readonly")
    relations = cython.declare(list, visibility="readonly")
    entities = cython.declare(list, visibility="readonly")
    heads = cython.declare(list, visibility="readonly")
    children = cython.declare(list, visibility="readonly")
    starts = cython.declare(list, visibility="readonly")
    ends = cython.declare(list, visibility="readonly")
    source: str

    def __init__(self, source: str, *columns: list[Any]) -> None:
        self.source = source
        self.words, self.upos, self.relations, self.entities, self.heads, self.starts, self.ends = (
            columns
        )
        self.children = [[] for _ in self.heads]
        head: cython.int
        for word, head in enumerate(self.heads):
            if head >= 0:
                self.kids(head).append(word)

    @cython.cfunc
    def kids(self, word: cython.int) -> list[Any]:
        return self.children[word]

    @cython.cfunc
    def relation(self, word: cython.int) -> str:
        return self.relations[word]

    @cython.cfunc
    def having(self, word: cython.int, relations: tuple[str, ...]) -> list[Any]:
        wanted: str
        found = []
        for child in self.kids(word):
            relation = self.relation(child)
            for wanted in relations:
                if relation == wanted:
                    found.append(child)
        return found

    def below(self, word: cython.int, *relations: str) -> list[int]:
        return self.having(word, relations)

    def is_near(self, word: cython.int, words: frozenset[str]) -> bool:
        """Say whether any of some words is below a word, or just before all that is."""
        first: cython.int
        stop: cython.int
        first, stop = self.extent(word)
        return not words.isdisjoint(self.words[max(first - 1, 0) : stop])

    def text(self, first: cython.int, stop: cython.int) -> str:
        written: str = self.source[self.starts[first] : self.ends[stop - 1]]
        is_tidy = written.isprintable() and "  " not in written
        return written if is_tidy else " ".join(written.split())

    @cython.ccall
    def extent(self, word: cython.int) -> tuple[Any, Any]:
        """Return the bounds of all that is below a word, less the punctuation at its edges."""
        first: cython.int = word
        last: cython.int = word
        while self.kids(first) and self.kids(first)[0] < first:
            first = self.kids(first)[0]
        while self.kids(last) and self.kids(last)[-1] > last:
            last = self.kids(last)[-1]
        while first < word and self.relation(first) == "punct":
            first += 1
        while last > word and self.relation(last) == "punct":
            last -= 1
        return first, last + 1

    def phrase(self, word: cython.int, *, base: cython.bint = False) -> tuple[Any, Any]:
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
                if self.words[child - 1] == "no" and self.words[child - 2] == "at":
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
        text = self.words[child]
        return text in NEGATORS or (
            text not in _PART_OF_A_PHRASE and bool(self.having(word, ("cop",)))
        )

    @cython.cfunc
    def continues(
        self, child: cython.int, head: cython.int, base: cython.bint, nested: cython.bint
    ) -> cython.bint:
        relation = self.relation(child)
        if self.is_one_name(head, child):
            return True
        if relation == "conj":
            return (
                nested and self.upos[child] != "VERB" and not self.having(child, ("nsubj", "cop"))
            )
        if relation == "nmod":
            first: cython.int = self.extent(child)[0]
            return self.words[first - 1] != "," and (not base or self.words[first] == "of")
        return relation not in _APART and relation not in _OF_THE_CLAUSE and relation != "advmod"

    @cython.ccall
    def is_one_name(self, first: cython.int, last: cython.int) -> cython.bint:
        for word in range(first + 1, last + 1):
            if not cython.cast(str, self.entities[word], typecheck=True).startswith("I"):
                return False
        return True

    def conjuncts(self, word: cython.int) -> list[int]:
        """Return a word and those joined to it, less clauses, denials and parts of its name."""
        found = [word]
        for each in found:
            for other in self.having(each, ("conj",)):
                if (
                    (self.upos[other] != "VERB" or self.upos[word] == "ADJ")
                    and not self.having(other, ("nsubj", "nsubj:pass", "cop", "obj", "aux"))
                    and not self.is_one_name(each, other)
                    and "not" not in [self.words[kid] for kid in self.having(other, ("advmod",))]
                ):
                    found.append(other)
        return found

    def marker(self, word: cython.int, relation: str) -> str:
        """Return a word's preposition (`case`), subordinator (`mark`) or conjunction (`cc`)."""
        parts = []
        for child in self.having(word, (relation,)):
            if child < word:
                parts += [child, *self.having(child, ("fixed",))]
        return " ".join([self.words[part] for part in parts])
