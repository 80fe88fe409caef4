"""Training the constituents head of a finished model. The rest of the model stays as it is."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from syntagma.core.arrays import offsets_of
from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.doc.brackets import phrases_of
from syntagma.doc.columns import Columns
from syntagma.neural.annotator import Annotator, Batch
from syntagma.neural.constituents import SpanFeatures
from syntagma.neural.layout import WINDOW
from syntagma.neural.model import Model
from syntagma.neural.training.export import projection
from syntagma.neural.training.fitting import fit, inputs_of

_BATCH_SENTENCES = 48
_WIDTH = 128
_MOST_PHRASES = 100
_NO_PHRASE, _RARE_PHRASE = -2, -1


class Encoded(NamedTuple):
    """What a model makes of a treebank's words, beside their true brackets."""

    states: NDArray[np.uint8]
    heads: NDArray[np.int32]
    tags: NDArray[np.int32]
    relations: NDArray[np.int32]
    bounds: list[tuple[int, int]]
    bits: list[str]


def encode(annotator: Annotator, treebank: Columns) -> Encoded:
    features = SpanFeatures(annotator.model.description)
    words: list[NDArray[Any]] = []
    states: list[NDArray[np.uint8]] = []

    def keep(batch: Batch) -> None:
        words.extend(np.arange(start, stop) for start, stop, *_ in batch.windows.tolist())
        states.append(batch.states)

    given = [(treebank.text, treebank.given_words())]
    (found,) = annotator.annotate(
        given, ["tags", "dependencies"], find_sentences=False, heads=[keep]
    )
    return Encoded(
        np.concatenate(states)[np.concatenate(words).argsort()],
        found.numbers["head"],
        found.labels[features.tag_column].codes,
        found.labels["deprel"].codes,
        [(start, stop) for start, stop in treebank.sentence_bounds() if stop - start <= WINDOW],
        treebank.strings("brackets"),
    )


class _Sentence(NamedTuple):
    states: NDArray[np.uint8]
    spans: NDArray[np.int32]
    phrases: NDArray[np.int64]


def _chains(bits: Sequence[str], spans: NDArray[np.int32]) -> list[str]:
    """Return the true opening brackets of each candidate span, outermost first."""
    edges = np.unique(spans[:, 0]).tolist()  # The words that are not loose punctuation.
    chains: dict[tuple[int, int], str] = {}
    for first, last, label in phrases_of(bits):
        if within := edges[bisect_left(edges, first) : bisect_right(edges, last)]:
            span = within[0], within[-1]
            chains[span] = f"({label}" + chains.get(span, "")
    return [chains.get((first, last), "") for first, last in spans[:, :2].tolist()]


def _sentences(
    corpora: Sequence[Encoded], features: SpanFeatures
) -> tuple[list[str], list[_Sentence]]:
    listed = []
    for each in corpora:
        candidates = features.candidates(each.heads, each.tags, each.relations)
        for start, stop in each.bounds:
            spans = candidates.listed(start, stop)
            listed.append((each.states[start:stop], spans, _chains(each.bits[start:stop], spans)))
    counts = Counter(chain for *_, chains in listed for chain in chains if chain)
    if not counts:
        raise ArgumentError("the trees have no phrases", fix="Give trees with tags and phrases")
    least = counts.total() // 20_000
    phrases = sorted(chain for chain, count in counts.most_common(_MOST_PHRASES) if count >= least)
    numbers = dict.fromkeys(counts, _RARE_PHRASE) | {chain: i for i, chain in enumerate(phrases)}
    numbers[""] = _NO_PHRASE
    return phrases, [
        _Sentence(states, spans, np.array([numbers[chain] for chain in chains]))
        for states, spans, chains in listed
    ]


class _Network(nn.Module):
    def __init__(self, inputs: int, rows: int, phrases: int) -> None:
        super().__init__()
        self.words = nn.Linear(inputs, 3 * _WIDTH)
        self.table = nn.Parameter(0.05 * torch.randn(rows, _WIDTH))
        self.scores = nn.Linear(_WIDTH, 1 + phrases)

    def forward(self, batch: Sequence[_Sentence]) -> Tensor:
        inputs = inputs_of([each.states for each in batch], 0.3)
        spans = torch.from_numpy(np.concatenate([each.spans for each in batch]))
        phrases = torch.from_numpy(np.concatenate([each.phrases for each in batch]))
        firsts = offsets_of(len(each.states) for each in batch[:-1])
        offsets = torch.from_numpy(firsts.repeat([len(each.spans) for each in batch]))
        # One table holds the three vectors of each word, and then the features' rows.
        table = torch.cat([self.words(inputs).view(-1, _WIDTH), self.table])
        words = 3 * (spans[:, :3] + offsets[:, None]) + torch.arange(3)
        rows = torch.cat([words, spans[:, 3:] + 3 * len(inputs)], 1)
        hidden = functional.embedding_bag(rows, table, mode="sum").relu()
        odds = hidden @ self.scores.weight[0] + self.scores.bias[0]
        is_phrase, is_known = phrases != _NO_PHRASE, phrases >= 0
        kinds = self.scores(functional.dropout(hidden[is_known], 0.1))[:, 1:]
        return functional.binary_cross_entropy_with_logits(
            odds, is_phrase.float(), reduction="sum"
        ) + functional.cross_entropy(kinds, phrases[is_known], reduction="sum")


def train(
    model: Model,
    corpora: Sequence[Encoded],
    *,
    epochs: int,
    seed: int = 0,
    checkpoint: StrPath | None = None,
    report: Callable[[str], object] | None = None,
) -> Model:
    """Return the model with a head for constituents. A stopped run goes on from `checkpoint`."""
    features = SpanFeatures(model.description)
    phrases, sentences = _sentences(corpora, features)
    network = fit(
        lambda: _Network(corpora[0].states.shape[1], features.rows, len(phrases)),
        lambda _: sentences,
        phrases,
        *(array for sentence in sentences for array in sentence),
        size=max(1, min(_BATCH_SENTENCES, len(sentences) // 30)),
        epochs=epochs,
        seed=seed,
        checkpoint=checkpoint,
        report=report,
    )
    layers = [*dict.fromkeys([*model.description.layers, "constituents"])]
    arrays = {
        "span_graph": projection(network.words),
        "span_table": network.table.detach().half().numpy(),
        "span_weights": network.scores.weight.detach().numpy(),
        "span_bias": network.scores.bias.detach().numpy(),
    }
    about = model.description._replace(layers=layers, phrases=phrases)
    return model._replace(description=about, arrays={**model.arrays, **arrays})
