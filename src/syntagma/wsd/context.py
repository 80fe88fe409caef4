"""What the sense model sees of a word's context: its neighbours in the line and in the tree."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.doc.columns import Columns
from syntagma.wsd._kernels.features import REACH, SLOTS as SLOTS, fill_slots, fill_topics

SELF = SLOTS.index("self")

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")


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
    content = [i for i, tag in enumerate(columns.strings("upos")) if tag in _CONTENT and words[i]]
    sentences = sentence_numbers(columns)
    slots = np.full((len(words), len(SLOTS)), -1, np.int32)
    topics = np.full((len(words), 2 * REACH + 1), -1, np.int32)
    fill_slots(columns.numbers["head"].tolist(), relations, sentences, slots)
    fill_topics(content, sentences, topics)
    # An empty place leads to the last row.
    rows = np.array([*words, 0], np.int32)
    named = zip(columns.strings("xpos"), relations, strict=True)
    marks = [labels.get(name, 0) for pair in named for name in pair]
    filled = np.array([*marks, 0, 0], np.int32).reshape(-1, 2).take(slots, 0)
    return Context(rows.take(slots), filled.reshape(-1, 2 * len(SLOTS)), rows.take(topics))


def sentence_numbers(columns: Columns) -> list[int]:
    """Return the number of each word's sentence."""
    numbers: list[int] = []
    for number, (start, stop) in enumerate(columns.sentence_bounds()):
        numbers += [number] * (stop - start)
    return numbers
