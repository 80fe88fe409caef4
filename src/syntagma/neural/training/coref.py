"""Training the coreference head of a finished model."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from syntagma.core.arrays import offsets_of
from syntagma.doc.columns import Columns
from syntagma.doc.mentions import mentions_of
from syntagma.doc.words import NEW_PARAGRAPH
from syntagma.neural._kernels import mentions as kernel
from syntagma.neural.annotator import Annotator
from syntagma.neural.coref import LINK_WIDTH, CorefHead
from syntagma.neural.heads import EDGE_WIDTH, HEAD, INDEX, KIND, RELATION_KINDS, Ints, encoder_of
from syntagma.neural.training.fitting import fit, inputs_of
from syntagma.neural.training.phrases import (
    Choices,
    PhraseNetwork,
    Summed,
    analysed,
    by_height,
    edge_choices,
    merged,
    noisy,
)

_NOISE = 0.6
_CONJUNCT = 1 << RELATION_KINDS.index("conj")


class _Example(NamedTuple):
    states: NDArray[np.uint8]
    edges: list[Choices]
    links: Choices


def _example(annotator: Annotator, lexicon: Ints, text: Columns) -> _Example:
    """Match each true mention with the highest candidate in it, and list the choices."""
    batches = analysed(annotator, lexicon, text)
    sizes = [len(words) for words, _ in batches]
    places = np.concatenate([words[:, INDEX] for words, _ in batches])
    spans = sorted(mentions_of(text, singletons=True), key=lambda span: span[1] - span[0])
    tables, edges = [], []
    for offset, (words, _) in zip(offsets_of(sizes), batches, strict=False):
        table, phrases = kernel.find(words), []
        table[:, kernel.CHAIN] = -1
        rows = {word: row for row, word in enumerate(words[:, INDEX].tolist())}
        free = {(row, group): i for i, (row, group) in enumerate(table[:, :2].tolist())}
        for first, stop, chain in spans:
            if first in rows and stop - 1 in rows:
                ends = rows[first], rows[stop - 1]
                head = by_height(words, *ends)[0]
                inner = words[head : ends[1] + 1]
                has_conjunct = ((inner[:, HEAD] == head) & (inner[:, KIND] == _CONJUNCT)).any()
                for group in (1, 0) if has_conjunct else (0,):
                    if (head, group) in free:
                        table[free.pop((head, group)), kernel.CHAIN] = chain
                        phrases.append((head, -2, group, 0, *ends))
                        break
        table[:, kernel.ROW] += offset
        tables.append(table)
        edges.append([*edge_choices(words, phrases)])
    table = np.concatenate(tables)
    table = table[places[table[:, kernel.ROW]].argsort(kind="stable")]
    kernel.number(table, 0, text.sentence_starts, text.words.marks, NEW_PARAGRAPH, 0)
    states = np.concatenate([batch.states for _, batch in batches])
    return _Example(
        states, [merged(side, sizes) for side in zip(*edges, strict=True)], _links(table)
    )


def _links(table: Ints) -> Choices:
    items = kernel.link_items(table, 0, len(table))
    own, other = table[items[:, :2].T, kernel.CHAIN]
    is_new = items[:, 0] == items[:, 1]
    are_right = (own == other) & (own >= 0) & ~is_new
    are_right[is_new] = np.bincount(items[:, 0], are_right) == 0
    lengths = np.bincount(items[:, 0]).tolist()
    items[:, :2] = table[items[:, :2], kernel.ROW]
    return Choices(items, lengths, are_right)


class _Network(PhraseNetwork):
    def __init__(self, inputs: int) -> None:
        super().__init__(inputs, CorefHead.WIDTH, (LINK_WIDTH, LINK_WIDTH, 1))
        self.links = Summed(kernel.LINK_SIZES, LINK_WIDTH, [])

    def forward(self, batch: Sequence[_Example]) -> Tensor:
        inputs = inputs_of([each.states for each in batch], 0.5)
        vectors = self.words(inputs).split([EDGE_WIDTH] * 3 + [LINK_WIDTH] * 2, 1)
        links = merged([each.links for each in batch], [len(each.states) for each in batch])
        scores = self.scores(self.links(links.items, *vectors[3:]))[:, 0]
        return links.loss(scores) + self.edge_loss(vectors, batch)


def train(
    annotator: Annotator, texts: Sequence[Columns], lexicon: Ints, **settings: Any
) -> CorefHead:
    """Train on documents that have chains. `settings` are those of `fitting.fit`."""

    def examples(random: np.random.Generator) -> list[_Example]:
        erring = noisy(annotator.model, random, _NOISE)
        return [_example(erring, lexicon, text) for text in texts]

    inputs = _example(annotator, lexicon, texts[0]).states.shape[1]
    about = {"encoder": encoder_of(annotator)}
    data = [about, *((x.text, mentions_of(x, singletons=True)) for x in texts)]
    network = fit(lambda: _Network(inputs), examples, data, lexicon, size=5, **settings)
    return CorefHead(annotator, about, {**network.arrays(), "lexicon": lexicon})
