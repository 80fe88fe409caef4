# cython: boundscheck=True, initializedcheck=True
"""A word's neighbours in the line and in the tree, and the scores of its senses."""

from typing import Any

import cython

SLOTS = """
    self before2 before after after2 head subject object clause oblique preposition case modifier
    sibling
""".split()
REACH = 10  # Content words on each side, which make a word's topic.

_HEAD = cython.declare(cython.int, SLOTS.index("head"))
_SUBJECT = cython.declare(cython.int, SLOTS.index("subject"))
_OBJECT = cython.declare(cython.int, SLOTS.index("object"))
_OBLIQUE = cython.declare(cython.int, SLOTS.index("oblique"))
_PREPOSITION = cython.declare(cython.int, SLOTS.index("preposition"))
_CASE = cython.declare(cython.int, SLOTS.index("case"))
_SIBLING = cython.declare(cython.int, SLOTS.index("sibling"))
_REACH = cython.declare(cython.int, REACH)

_RELATIONS = {
    "subject": "nsubj csubj expl obl:agent nmod:poss",
    "object": "obj nsubj:pass det",
    "clause": "ccomp xcomp acl acl:relcl iobj",
    "oblique": "obl nmod advcl",
    "case": "case mark",
    "modifier": "amod compound compound:prt advmod nummod",
    "sibling": "conj",
}
_SLOT_OF = {each: SLOTS.index(slot) for slot, own in _RELATIONS.items() for each in own.split()}


def fill_slots(
    heads: list[int], relations: list[str], sentences: list[int], slots: cython.int[:, ::1]
) -> None:
    """Put each word's neighbours in its row of `slots`, which start as -1."""
    word: cython.int
    head: cython.int
    other: cython.int
    slot: cython.int
    relation: str
    for word in range(len(heads)):
        slots[word, 0], slots[word, _HEAD] = word, heads[word]
        for slot in range(1, _HEAD):
            other = word + slot - (3 if slot < 3 else 2)
            if 0 <= other < len(heads) and sentences[other] == sentences[word]:
                slots[word, slot] = other
    for word in range(len(heads)):
        head, slot = heads[word], _SLOT_OF.get(relations[word], 0)
        if slot and head >= 0 and slots[head, slot] < head:
            slots[head, slot] = word  # The first after the head, or else the last before.
    for word in range(len(heads)):
        head, relation = heads[word], relations[word]
        if slots[word, _OBLIQUE] >= 0:
            slots[word, _PREPOSITION] = slots[slots[word, _OBLIQUE], _CASE]
        if head < 0:
            continue
        if relation == "cop":  # Its complement is its head, which has the other parts.
            for slot in range(_SUBJECT, slots.shape[1]):
                slots[word, slot] = slots[head, slot]
        elif relation in ("conj", "xcomp") and slots[word, _SUBJECT] < 0:
            slots[word, _SUBJECT] = slots[head, _SUBJECT]
        if relation == "conj":
            slots[word, _SIBLING], slots[word, _HEAD] = head, heads[head]
        elif slots[word, _SIBLING] < 0:
            slot = _OBJECT if relation.startswith("nsubj") else _SUBJECT
            slots[word, _SIBLING] = slots[head, slot]


def fill_topics(content: list[int], sentences: list[int], topics: cython.int[:, ::1]) -> None:
    """Put the nearest of the `content` words of its sentence in each word's row of `topics`."""
    word: cython.int
    other: cython.int
    after: cython.int = 0  # The first of `content` that is not before the word.
    for word in range(len(sentences)):
        for place in range(max(after - _REACH, 0), min(after + _REACH + 1, len(content))):
            other = content[place]
            if other != word and sentences[other] == sentences[word]:
                topics[word, place - after + _REACH] = other
        if after < len(content) and content[after] == word:
            after += 1


@cython.final
@cython.cclass
class Senses:
    """Each lemma has a row of `vectors`, and a prior."""

    vectors: cython.const[cython.float][:, ::1]
    rows: cython.const[cython.int][::1]
    priors: cython.const[cython.float][::1]

    def __init__(self, vectors: Any, rows: Any, priors: Any) -> None:
        self.vectors, self.rows, self.priors = vectors, rows, priors

    def add_scores(
        self, words: cython.const[cython.float][:, ::1], targets: Any, scores: list[float]
    ) -> None:
        """Add to the score of each sense of each target. `words` has the vectors of their heads."""
        head: cython.int
        sense: cython.int
        total: cython.double
        place: cython.Py_ssize_t = 0
        for head, _, senses in targets:
            for sense in senses:
                total, row = self.priors[sense], self.rows[sense]
                for i in range(words.shape[1]):
                    total += self.vectors[row, i] * words[head, i]
                scores[place] += total
                place += 1
