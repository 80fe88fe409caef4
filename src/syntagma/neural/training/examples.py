"""The training corpora as arrays of inputs and targets, and batches drawn from them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.strings import Labels, StringTable
from syntagma.doc.columns import Columns
from syntagma.doc.words import NEW_PARAGRAPH, ROOT, SURE_START, UNATTACHED
from syntagma.neural._kernels.embedding import MARK_ROWS
from syntagma.neural.model import Description
from syntagma.neural.training.heads import HEADS
from syntagma.neural.training.settings import Corpus
from syntagma.tokenize.segmenter import Segmenter

IGNORED = -100
_LONGEST_PASSAGE = 120

Integers = NDArray[np.int64]


class Batch(NamedTuple):
    """Passages side by side. Each array but `rows` and `lengths` is (position, passage)."""

    rows: Integers  # The table rows of each distinct form.
    forms: Integers  # Indexes `rows`.
    marks: Integers
    lengths: Integers
    targets: dict[str, Integers]  # By head. "head" is a position, the word's own for the root.


class Examples:
    """`rows_of` gives the rows of an embedding table for each of some forms."""

    def __init__(
        self,
        corpora: Iterable[Corpus],
        about: Description,
        rows_of: Callable[[list[str]], NDArray[np.int32]],
    ) -> None:
        segmenter = Segmenter(**about.segmenter)
        forms = StringTable()
        parts: list[dict[str, Integers]] = []
        self._pools: list[tuple[Integers, float]] = []
        self.words_per_epoch = 0.0
        offset = 0
        for corpus in corpora:
            marked = _marked(corpus.columns, segmenter)
            codes, names = marked.words.forms
            parts.append({
                "form": np.array([forms[name] for name in names], np.int64)[codes],
                "mark": marked.words.marks.astype(np.int64) % MARK_ROWS,
                **_targets(marked, about),
            })  # fmt: skip
            self._pools.append((_passages(marked) + offset, corpus.share))
            self.words_per_epoch += len(marked) * corpus.share
            offset += len(marked)
        self._words = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        self._rows = rows_of(list(forms)).astype(np.int64)

    def epoch(self, batch_words: int, random: np.random.Generator) -> list[Integers]:
        """Draw an epoch's passages, and return them in shuffled batches of like length."""
        drawn = np.concatenate([
            pool.repeat((share + random.random(len(pool))).astype(int), axis=0)
            for pool, share in self._pools
        ])  # fmt: skip
        lengths = drawn[:, 1] - drawn[:, 0]
        order = np.argsort(lengths * random.uniform(0.9, 1.1, len(lengths)))
        numbers = np.cumsum(lengths[order]) // batch_words
        batches = np.split(drawn[order], np.flatnonzero(np.diff(numbers)) + 1)
        return [batches[i] for i in random.permutation(len(batches)) if len(batches[i])]

    def batch(self, passages: Integers) -> Batch:
        lengths = passages[:, 1] - passages[:, 0]
        positions = np.arange(lengths.max())[:, None]
        words = passages[:, 0] + np.minimum(positions, lengths - 1)
        taken = {name: column[words] for name, column in self._words.items()}
        distinct, forms = np.unique(taken.pop("form"), return_inverse=True)
        marks = taken.pop("mark")
        heads = taken["head"] + positions
        outside = (taken["head"] == np.iinfo(np.int32).min) | (heads < 0) | (heads >= lengths)
        taken["head"] = np.where(outside, IGNORED, heads)
        taken["relation"][outside] = IGNORED
        for targets in taken.values():
            targets[positions >= lengths] = IGNORED
        return Batch(self._rows[distinct], forms.reshape(words.shape), marks, lengths, taken)


def _marked(columns: Columns, segmenter: Segmenter) -> Columns:
    """Add the sentence starts that the rules will see in this text, less their mistakes."""
    words = columns.words._replace(marks=columns.words.marks.copy())
    segmenter.mark(columns.text, words)
    inside = np.ones(len(columns), bool)
    inside[columns.sentence_starts] = False
    words.marks[inside] &= ~np.uint8(SURE_START | NEW_PARAGRAPH)
    words.marks[(words.marks & SURE_START) > 0] &= np.uint8(SURE_START | 7)
    return replace(columns, words=words)


def _passages(columns: Columns) -> Integers:
    return np.array(list(_passage_bounds(columns)), np.int64).reshape(-1, 2)


def _passage_bounds(columns: Columns) -> Iterator[tuple[int, int]]:
    first = 0
    for start, stop in [*columns.sentence_bounds(), (len(columns), len(columns))]:
        last = start == stop
        if last or columns.words.marks[start] & SURE_START or stop - first > _LONGEST_PASSAGE:
            for piece in range(first, start, 2 * _LONGEST_PASSAGE):
                yield piece, min(start, piece + 2 * _LONGEST_PASSAGE)
            first = start


def _numbered(targets: Labels, labels: Sequence[str]) -> Integers:
    index = {label: i for i, label in enumerate(labels)}
    return np.array([index.get(name, IGNORED) for name in targets.names], np.int64)[targets.codes]


def _targets(columns: Columns, about: Description) -> dict[str, Integers]:
    ignored = np.full(len(columns), IGNORED)
    targets = {
        head.name: _numbered(head.targets(columns), about.labels[head.name])
        if head.needs in columns.labels
        else ignored
        for head in HEADS
    }
    relations = columns.labels.get("deprel")
    targets["relation"] = _numbered(relations, about.relations) if relations else ignored
    heads = columns.numbers.get("head", np.full(len(columns), UNATTACHED))
    distances = np.where(heads == ROOT, 0, heads - np.arange(len(columns)))
    targets["head"] = np.where(heads == UNATTACHED, np.iinfo(np.int32).min, distances)
    return targets
