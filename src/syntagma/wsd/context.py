"""What the sense model sees of a word's context: its neighbours in the line and in the tree."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.doc.columns import Columns

SLOTS = """
    self before2 before after after2 head subject object clause oblique preposition case modifier
    sibling
""".split()
SELF, BEFORE2, BEFORE, AFTER, AFTER2, HEAD, SUBJECT, OBJECT, CLAUSE = range(9)
OBLIQUE, PREPOSITION, CASE, MODIFIER, SIBLING = range(9, len(SLOTS))

_SLOT_OF_RELATION = {
    **dict.fromkeys(["nsubj", "csubj", "expl", "obl:agent", "nmod:poss"], SUBJECT),
    **dict.fromkeys(["obj", "nsubj:pass", "det"], OBJECT),
    **dict.fromkeys(["ccomp", "xcomp", "acl", "acl:relcl", "iobj"], CLAUSE),
    **dict.fromkeys(["obl", "nmod", "advcl"], OBLIQUE),
    **dict.fromkeys(["case", "mark"], CASE),
    **dict.fromkeys(["amod", "compound", "compound:prt", "advmod", "nummod"], MODIFIER),
    "conj": SIBLING,
}
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")
_AROUND = np.arange(-10, 11)


class Context(NamedTuple):
    """A row for each word of a text. Row 0 of a table stands for no word, or an unknown one."""

    words: NDArray[np.int32]  # In each slot, as rows of the vocabulary.
    labels: NDArray[np.int32]  # The tag and the relation in each slot.
    topic: NDArray[np.int32]  # The nearest content words of the sentence.

    def of(self, words: Any) -> "Context":
        return Context(self.words[words], self.labels[words], self.topic[words])


def context_of(
    columns: Columns, vocabulary: Mapping[str, int], labels: Mapping[str, int]
) -> Context:
    relations, row = columns.strings("deprel"), vocabulary.get
    pairs = zip(columns.strings("lemma"), columns.words.forms.strings(), strict=True)
    words = [row(lemma.lower()) or row(form.lower(), 0) for lemma, form in pairs]
    named = [labels.get(name, 0) for name in columns.strings("xpos") + relations]
    everything = np.zeros((len(words) + 1, 3), np.int32)  # An empty slot leads to the last row.
    everything[:-1] = np.array(words + named, np.int32).reshape(3, -1).T
    positions = np.arange(len(words))
    sentences = columns.sentence_starts.searchsorted(positions, "right")
    slots = _slots(columns.numbers["head"].tolist(), relations, sentences.tolist())
    filled = everything[np.array(slots, np.intp).reshape(-1, len(SLOTS))]
    tags = enumerate(columns.strings("upos"))
    content = np.array([*(i for i, tag in tags if tag in _CONTENT and words[i]), -1])
    places = content[:-1].searchsorted(positions)[:, None] + _AROUND
    near = content[np.where((places >= 0) & (places < len(content)), places, -1)]
    is_topic = (sentences[near] == sentences[:, None]) & (near != positions[:, None])
    topic = everything[near, 0] * is_topic
    return Context(filled[:, :, 0], filled[:, :, 1:].reshape(-1, 2 * len(SLOTS)), topic)


def _slots(heads: list[int], relations: list[str], sentences: list[int]) -> list[list[int]]:
    padded = [-1, -1, *sentences, -1, -1]
    slots, empty = [], [-1] * (len(SLOTS) - SUBJECT)
    for word, sentence in enumerate(sentences):
        line = [word + i if padded[word + i + 2] == sentence else -1 for i in (-2, -1, 1, 2)]
        slots.append([word, *line, heads[word], *empty])
    for word, (head, relation) in enumerate(zip(heads, relations, strict=True)):
        slot = _SLOT_OF_RELATION.get(relation)
        if slot and slots[head][slot] < head:  # The first after the head, or else the last before.
            slots[head][slot] = word
    for own, head, relation in zip(slots, heads, relations, strict=True):
        if own[OBLIQUE] >= 0:
            own[PREPOSITION] = slots[own[OBLIQUE]][CASE]
        if relation == "cop":  # Its complement is its head, which has the other parts.
            own[SUBJECT:] = slots[head][SUBJECT:]
        elif relation in ("conj", "xcomp") and own[SUBJECT] < 0:
            own[SUBJECT] = slots[head][SUBJECT]
        if relation == "conj":
            own[SIBLING], own[HEAD] = head, heads[head]
        elif own[SIBLING] < 0 and head >= 0:
            own[SIBLING] = slots[head][OBJECT if relation.startswith("nsubj") else SUBJECT]
    return slots
