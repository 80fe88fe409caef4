"""Training the head for predicates and their arguments, on a finished model."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from syntagma.doc.columns import Columns
from syntagma.doc.predicates import arguments_of
from syntagma.neural._kernels import phrases as kernel
from syntagma.neural.annotator import Annotator
from syntagma.neural.heads import EDGE_WIDTH, INDEX, Ints, encoder_of, lookup_table
from syntagma.neural.roles import CORES, PAIR_WIDTH, SENSE_WIDTH, UNSEEN, RolesHead
from syntagma.neural.training import export
from syntagma.neural.training.fitting import fit, inputs_of
from syntagma.neural.training.phrases import (
    Choices,
    PhraseNetwork,
    Summed,
    analysed,
    by_height,
    edge_choices,
    joined,
    merged,
    noisy,
)

_NOISE = 0.75
_LEAST_LABEL = 20


class _Inventory:
    """The labels, and the senses of each lemma: first no predicate, then its rolesets."""

    def __init__(self, annotator: Annotator, text: Columns) -> None:
        self.truth = text.strings("roleset")
        self.arguments = {i: arguments_of(text, i) for i, name in enumerate(self.truth) if name}
        counts = Counter(label for each in self.arguments.values() for _, _, label, _ in each)
        common = {label for label, count in counts.items() if count >= _LEAST_LABEL}
        self.labels = ["", *CORES, *sorted(common - {*CORES})]
        given = [(text.text, text.given_words())]
        (found,) = annotator.annotate(given, ["tags", "lemmas"], find_sentences=False)
        seen = defaultdict(set)
        for lemma, roleset in zip(found.strings("lemma"), self.truth, strict=True):
            if roleset:
                seen[lemma.lower()].add(roleset)
        frequent = Counter(filter(None, self.truth)).most_common(kernel.PAIR_SIZES[3] - 1)
        self.frames = {name: i for i, (name, count) in enumerate(frequent, 1) if count > 1}
        self.rolesets, senses, firsts = ["", ""], [(0, 2), (0, 2)], {}
        for lemma, names in sorted(seen.items()):
            if all("_" in name for name in names):  # Only `stir up` was seen.
                names.add(f"{lemma}.01")
            firsts[lemma] = len(senses)
            self.rolesets += ["", *sorted(names)]
            senses += [(self.frames.get(x, 0), len(self.rolesets)) for x in ["", *sorted(names)]]
        self.senses, self.lemmas = np.array(senses, np.int32), lookup_table(firsts)


class _Example(NamedTuple):
    states: NDArray[np.uint8]
    edges: list[Choices]
    words: Ints  # Items for the words that may be predicates.
    senses: Choices  # Its items are the number of such a word, twice, and a sense.
    pairs: Ints
    labels: NDArray[np.int64]


def _senses(known: _Inventory, words: Ints, random: np.random.Generator) -> tuple[Ints, Choices]:
    items = kernel.predicate_items(words, known.lemmas, False)
    # A few words stand for those whose lemmas are unseen.
    firsts = items[:, -1] * (random.random(len(items)) > 0.05)
    options, lengths, are_right = [], [], []
    for i, (word, first) in enumerate(zip(words[items[:, 0], INDEX], firsts.tolist(), strict=True)):
        own, true = range(first, known.senses[first, 1]), known.truth[word]
        right = [known.rolesets[x] == true for x in own] if first else [not true, bool(true)]
        if any(right):
            options += [(i, i, sense) for sense in own]
            lengths.append(len(own))
            are_right += right
    return items, Choices(
        np.array(options, np.int32).reshape(-1, 3), lengths, np.array(are_right, bool)
    )


def _example(known: _Inventory, words: Ints, states: Any, random: np.random.Generator) -> _Example:
    """Give each true argument to the highest candidate in it."""
    indexes = words[:, INDEX].tolist()
    rows = [row for row, word in enumerate(indexes) if word in known.arguments]
    frames = [(row, 0, known.frames.get(known.truth[indexes[row]], 0)) for row in rows]
    pairs = kernel.pair_items(words, np.array(frames, np.int32).reshape(-1, 3))
    places = {(a, b): i for i, (a, b) in enumerate(pairs[:, :2].tolist())}
    labels, phrases = np.zeros(len(pairs), np.int64), []
    for row, _, frame in frames:
        shift = row - indexes[row]
        for first, stop, label, _ in known.arguments[indexes[row]]:
            ends = first + shift, stop - 1 + shift
            head = next((x for x in by_height(words, *ends) if (row, x) in places), None)
            if head is not None and label in known.labels:
                labels[places[row, head]] = known.labels.index(label)
                phrases.append((head, row, known.labels.index(label), frame, *ends))
    edges = [*edge_choices(words, phrases)]
    return _Example(states, edges, *_senses(known, words, random), pairs, labels)


class _Network(PhraseNetwork):
    def __init__(self, inputs: int, known: _Inventory) -> None:
        super().__init__(inputs, RolesHead.WIDTH, (PAIR_WIDTH, 192, len(known.labels)))
        self.pairs = Summed(kernel.PAIR_SIZES, PAIR_WIDTH, [0, 1, 2, 3, 9, 23])
        self.predicates = Summed(kernel.PREDICATE_SIZES, SENSE_WIDTH, [3, 5])
        self.senses = nn.Parameter(torch.zeros(len(known.rolesets), SENSE_WIDTH))
        # Senses share a vector if they are no predicate, have a particle, or are light verbs.
        self.kinds = nn.Parameter(0.1 * torch.randn(4, SENSE_WIDTH))
        kinds = [
            2 if "_" in x else 3 if x.endswith(".LV") else int(bool(x)) for x in known.rolesets
        ]
        kinds[UNSEEN] = 1
        self._kinds = torch.tensor(kinds)

    def sense_vectors(self) -> Tensor:
        return self.senses + self.kinds.index_select(0, self._kinds)

    def forward(self, batch: Sequence[_Example]) -> Tensor:
        inputs, sizes = inputs_of([x.states for x in batch], 0.35), [len(x.states) for x in batch]
        vectors = self.words(inputs).split([EDGE_WIDTH] * 3 + [PAIR_WIDTH] * 2 + [SENSE_WIDTH], 1)
        hidden = self.pairs(joined([x.pairs for x in batch], sizes), *vectors[3:5])
        labels = torch.from_numpy(np.concatenate([x.labels for x in batch]))
        scores = self.scores(hidden)
        loss = functional.cross_entropy(scores, labels, reduction="sum")
        hidden = self.predicates(joined([x.words for x in batch], sizes), vectors[5], vectors[5])
        senses = merged([x.senses for x in batch], [len(x.words) for x in batch])
        words, _, options = torch.from_numpy(senses.items).T
        scores = hidden.index_select(0, words) * self.sense_vectors().index_select(0, options)
        return loss + senses.loss(scores.sum(1)) + self.edge_loss(vectors, batch)


def train(
    annotator: Annotator, text: Columns, lexicon: Ints, frames: Mapping[str, str], **settings: Any
) -> RolesHead:
    """Train on a text that has predicates. `settings` are those of `fitting.fit`.

    `frames` maps the thematic names of ARG0, ARG1 and so on to the rolesets that have them.
    """
    known = _Inventory(annotator, text)

    def examples(random: np.random.Generator) -> list[_Example]:
        batches = analysed(noisy(annotator.model, random, _NOISE), lexicon, text)
        return [_example(known, words, batch.states, random) for words, batch in batches]

    about = {
        "encoder": encoder_of(annotator),
        "labels": known.labels,
        "rolesets": " ".join(known.rolesets),
    }
    inputs = analysed(annotator, lexicon, text)[0][1].states.shape[1]
    data = [about, text.text, known.truth, known.arguments]
    network = fit(
        lambda: _Network(inputs, known), examples, data, lexicon, size=3, decay=0.4, **settings
    )
    arrays = network.arrays() | export.table("sense_weights", network.sense_vectors())
    lists = {"lexicon": lexicon, "lemmas": known.lemmas, "senses": known.senses}
    return RolesHead(annotator, {**about, "frames": frames}, arrays | lists)
