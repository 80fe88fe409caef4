"""The network in PyTorch: summed embeddings, a bidirectional LSTM, and the heads."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from syntagma.neural._kernels.embedding import FEATURES, MARK_ROWS
from syntagma.neural.layout import (
    BUCKETS,
    HIDDEN_BOUND,
    INPUT_BOUND,
    WINDOW,
    distance_buckets,
    score_columns,
)
from syntagma.neural.model import Description
from syntagma.neural.training.examples import IGNORED, Batch
from syntagma.neural.training.heads import HEADS
from syntagma.neural.training.settings import Settings


class Embeddings(nn.Module):
    """The rows of the table. A word's row is a learned part plus its projected vector.

    `counts` and `vectors` have a row for the unknown word, then one for each known word. Words
    with a count of 0 share the unknown word's learned part.
    """

    def __init__(
        self, counts: NDArray[np.float32], vectors: NDArray[np.float32], settings: Settings
    ) -> None:
        super().__init__()
        self.first_word = MARK_ROWS + settings.hashed_rows
        self.counts, self.vectors = torch.from_numpy(counts), torch.from_numpy(vectors)
        self.own_rows = (self.counts > 0).cumsum(0) * (self.counts > 0)
        size = self.first_word + 1 + int(self.own_rows.max())
        self.learned = nn.Embedding(size, settings.embedding_width, sparse=True)
        nn.init.normal_(self.learned.weight, std=0.05)
        self.projection = nn.Linear(vectors.shape[1], settings.embedding_width, bias=False)

    def words(self, words: Tensor) -> Tensor:
        counts = self.counts[words]
        learned, projected = self.own_rows[words], words
        if self.training:  # Rare words stand in for unknown ones.
            chance = torch.rand(len(words)) / (0.02 + 1.5 / (1.5 + counts))
            learned, projected = learned * (chance > 1), words * (chance > 0.3)
        vectors = functional.dropout(self.vectors[projected], 0.1, self.training)
        return self.learned(self.first_word + learned) + self.projection(vectors)  # type: ignore[no-any-return]

    def forward(self, batch: Batch) -> Tensor:
        rows = torch.from_numpy(batch.rows)
        has_tail = rows.shape[1] > FEATURES
        pieces = self.learned(rows[:, 1 : -1 if has_tail else None])
        if self.training:
            pieces = pieces * functional.dropout(torch.ones(*pieces.shape[:2], 1), 0.1)
        forms = self.words(rows[:, 0] - self.first_word) + pieces.sum(1)
        if has_tail:
            forms = forms + self.words(rows[:, -1] - self.first_word)
        marks = self.learned(torch.arange(MARK_ROWS))
        return functional.embedding(torch.from_numpy(batch.forms), forms) + functional.embedding(
            torch.from_numpy(batch.marks), marks
        )

    def table(self) -> Tensor:
        words = self.words(torch.arange(len(self.counts)))
        return torch.cat([self.learned.weight[: self.first_word], words])


class Bidirectional(nn.Module):
    """Two LSTMs. Turning each passage round within its own length keeps padding out of both."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.ahead, self.back = nn.LSTM(inputs, outputs // 2), nn.LSTM(inputs, outputs // 2)

    def forward(self, inputs: Tensor, mirror: Tensor) -> Tensor:
        def turn(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, mirror).view(values.shape)

        return torch.cat([self.ahead(inputs)[0], turn(self.back(turn(inputs))[0])], -1)


class Heads(nn.Module):
    """Everything above an encoder, whose states are `width` wide. A subclass has the encoder."""

    def __init__(self, width: int, about: Description, settings: Settings) -> None:
        super().__init__()
        self.dropout = settings.dropout
        self.columns = score_columns(about.labels)
        self.buckets = torch.from_numpy(distance_buckets()).long()
        arc, relation = settings.arc_width, settings.relation_width
        # One product gives the label heads' hidden layer, both ends of arcs, and relation parts.
        self.widths = [settings.hidden_width, arc, arc, 2 * relation]
        self.shared = nn.Linear(width, sum(self.widths))
        self.scores = nn.Linear(settings.hidden_width, sum(map(len, self.columns.values())))
        self.biaffine = nn.Linear(arc, arc)
        nn.init.zeros_(self.biaffine.weight)
        self.relation_reach = nn.Parameter(torch.zeros(BUCKETS, relation))
        self.relation = nn.Linear(relation, len(about.relations))

    def encode(self, batch: Batch) -> Tensor:
        """Return the states, by position and passage."""
        raise NotImplementedError

    def drop(self, values: Tensor, rate: float = 1.0) -> Tensor:
        """Drop the same units at every position of a passage (Gal and Ghahramani, 2016)."""
        if not self.training:
            return values
        return values * functional.dropout(values.new_ones(values.shape[1:]), self.dropout * rate)

    def outputs(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Return the scores, the queries and keys of arcs, and the relation parts."""
        shared = self.drop(self.shared(states), 0.6)
        hidden, dependents, heads, parts = torch.split(shared, self.widths, -1)
        queries = self.biaffine(_bounded(dependents))
        return self.scores(_bounded(hidden)), queries, heads.relu(), parts

    def loss(self, batch: Batch) -> Tensor:
        """Return the weighted sum of every head's cross-entropy over the batch."""
        scores, queries, keys, parts = self.outputs(self.encode(batch))
        targets = {name: torch.from_numpy(values) for name, values in batch.targets.items()}
        sizes = [len(columns) for columns in self.columns.values()]
        by_head = dict(zip(self.columns, torch.split(scores, sizes, -1), strict=True))
        losses = [head.weight * _entropy(by_head[head.name], targets[head.name]) for head in HEADS]
        if (targets["head"] != IGNORED).any():
            arcs = (queries.transpose(0, 1) @ keys.permute(1, 2, 0)).float()
            arcs = self._complete_arcs(arcs, by_head, torch.from_numpy(batch.lengths))
            relations = self._relations(parts, targets["head"].clamp(min=0))
            losses += [_entropy(arcs, targets["head"].T), _entropy(relations, targets["relation"])]
        return torch.stack(losses).sum()

    def _complete_arcs(self, arcs: Tensor, by_head: dict[str, Tensor], lengths: Tensor) -> Tensor:
        """Add the scores of distances and of roots. The result is (passage, dependent, head)."""
        as_dependent, as_head, root = (
            by_head[name].transpose(0, 1).float()
            for name in ("dependent_reach", "head_reach", "root")
        )
        positions = torch.arange(arcs.shape[1])
        buckets = self.buckets[WINDOW + positions - positions[:, None]].expand(arcs.shape)
        arcs = arcs + as_dependent.gather(2, buckets) + as_head.gather(2, buckets.mT).mT
        arcs = torch.where(positions == positions[:, None], root, arcs)
        return arcs.masked_fill(positions >= lengths[:, None, None], -1e9)

    def _relations(self, parts: Tensor, heads: Tensor) -> Tensor:
        as_dependent, as_head = parts.chunk(2, -1)
        of_head = as_head.gather(0, heads[..., None].expand(as_head.shape))
        buckets = self.buckets[WINDOW + heads - torch.arange(len(heads))[:, None]]
        reach = functional.embedding(buckets, self.relation_reach)
        return self.relation((as_dependent + of_head + reach).relu())  # type: ignore[no-any-return]


class Network(Heads):
    def __init__(self, embeddings: Embeddings, about: Description, settings: Settings) -> None:
        width = settings.encoder_width
        super().__init__(width + settings.embedding_width, about, settings)
        self.embeddings = embeddings
        self.encoder = nn.ModuleList(
            Bidirectional(width if depth else settings.embedding_width, width)
            for depth in range(settings.encoder_layers)
        )

    def encode(self, batch: Batch) -> Tensor:
        lengths = torch.from_numpy(batch.lengths)
        positions = torch.arange(len(batch.forms))[:, None]
        mirrored = torch.where(positions < lengths, lengths - 1 - positions, positions)
        mirror = (mirrored * len(lengths) + torch.arange(len(lengths))).flatten()
        words = self.embeddings(batch)
        if torch.is_autocast_enabled("cpu"):
            words = words.bfloat16()
        state = words = self.drop(functional.hardtanh(words, -INPUT_BOUND, INPUT_BOUND))
        for depth, layer in enumerate(self.encoder):
            state = state + layer(self.drop(state), mirror) if depth else layer(state, mirror)
        return torch.cat([self.drop(state), words], -1)


def _bounded(values: Tensor) -> Tensor:
    return functional.hardtanh(values, 0, HIDDEN_BOUND)


def _entropy(scores: Tensor, targets: Tensor) -> Tensor:
    return functional.cross_entropy(
        scores.flatten(0, 1).float(), targets.flatten(), ignore_index=IGNORED, reduction="sum"
    )
