"""What the training of roles and of coreference share: noisy analyses, and the edges of phrases."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from syntagma.core.arrays import offsets_of
from syntagma.doc.columns import Columns
from syntagma.neural._kernels.phrases import EDGE_SIZES, edge_items
from syntagma.neural.annotator import Annotator, Batch
from syntagma.neural.heads import DEPTH, EDGE_WIDTH, LAYERS, Describer, Ints
from syntagma.neural.layout import HIDDEN_BOUND, INPUT_BOUND, PEGS, STATE_SCALE, STATE_ZERO
from syntagma.neural.model import Model
from syntagma.neural.runtime import QuantisedScorer
from syntagma.neural.training import export

_LEXICAL_DROPOUT = 0.25
_PHRASE = ("head", "predicate", "context", "frame")


class _Noisy(QuantisedScorer):
    """A network that errs on the text that it was trained on about as often as on new text.

    A share of its input, from none to `noise`, is dropped. The states end with the whole input.
    """

    def __init__(self, model: Model, random: np.random.Generator, noise: float) -> None:
        self._random, self._noise = random, noise
        super().__init__(model)

    def _run(self, inputs: dict[str, NDArray[Any]], with_states: bool) -> list[NDArray[Any]]:
        width = inputs["words"].shape[-1]
        whole = inputs["words"].reshape(-1, width)[inputs["rows"]] / STATE_SCALE + STATE_ZERO
        values, share = inputs["words"][..., :-PEGS], self._noise * self._random.random() ** 0.25
        kept = self._random.random(values.shape, np.float32) >= share
        values[:] = np.clip(values * kept / (1 - share) ** 0.75, -INPUT_BOUND, INPUT_BOUND)
        outputs = super()._run(inputs, with_states)
        if with_states:
            outputs[4][:, -width:] = whole.round().clip(0, 254)
        return outputs


def noisy(model: Model, random: np.random.Generator, noise: float) -> Annotator:
    return Annotator(model, _Noisy(model, random, noise))


def analysed(annotator: Annotator, lexicon: Ints, text: Columns) -> list[tuple[Ints, Batch]]:
    """Return the batches of a text's own words and sentences, each after its described words."""
    batches: list[Batch] = []
    given = [(text.text, text.given_words())]
    annotator.annotate(given, LAYERS, find_sentences=False, heads=[batches.append])
    describe = Describer(annotator, lexicon)
    return [(describe(batch), batch) for batch in batches]


def by_height(words: Ints, first: int, last: int) -> list[int]:
    """Return the rows of a span, those highest in the tree first."""
    return (words[first : last + 1, DEPTH].argsort(kind="stable") + first).tolist()  # type: ignore[no-any-return]


class Choices(NamedTuple):
    """Runs of items. In each, the probability of the right ones is to be raised."""

    items: Ints
    lengths: list[int]
    are_right: NDArray[np.bool_]

    def loss(self, scores: Tensor) -> Tensor:
        runs = torch.from_numpy(np.arange(len(self.lengths)).repeat(self.lengths))
        weights = scores.clamp(-40, 40).exp()
        totals = torch.zeros(2, len(self.lengths)).index_add(
            1, runs, torch.stack([weights, weights * torch.from_numpy(self.are_right)])
        )
        return (totals[0].log() - totals[1].log()).sum()


def joined(items: Sequence[Ints], sizes: Sequence[int]) -> Ints:
    """Join lists of items, each of which points into its own list of so many words."""
    result = np.concatenate(items)
    result[:, :2] += offsets_of(sizes[:-1]).repeat([*map(len, items)])[:, None]
    return result


def merged(parts: Sequence[Choices], sizes: Sequence[int]) -> Choices:
    lengths = [length for part in parts for length in part.lengths]
    are_right = np.concatenate([part.are_right for part in parts])
    return Choices(joined([part.items for part in parts], sizes), lengths, are_right)


def edge_choices(words: Ints, phrases: Sequence[tuple[int, ...]]) -> Iterator[Choices]:
    """Yield each side's choices, given each phrase's fields and then its true edges."""
    for side in range(2):
        runs, edges = [np.empty((0, 2 + len(EDGE_SIZES)), np.int32)], []
        for *values, first, last in phrases:
            phrase, end = dict(zip(_PHRASE, values, strict=True)), last if side else first
            items = edge_items(words, phrase, side)
            if len(items) > max(1, abs(end - phrase["head"])):
                runs.append(items)
                edges.append(end)
        items, lengths = np.concatenate(runs), [*map(len, runs[1:])]
        yield Choices(items, lengths, items[:, 1] == np.repeat(edges, lengths))


class Summed(nn.Module):
    """What `Summer` computes. Its `lexical` features are dropped at times, as if unseen."""

    def __init__(self, sizes: Sequence[int], width: int, lexical: Sequence[int]) -> None:
        super().__init__()
        self.table = nn.Parameter(0.02 * torch.randn(sum(sizes), width))
        self._sizes = torch.tensor(sizes, dtype=torch.int32)
        self._lexical = list(lexical)
        self._offsets = (self._sizes.cumsum(0) - self._sizes).int()

    def forward(self, items: Ints, first: Tensor, second: Tensor) -> Tensor:
        listed = torch.from_numpy(items)
        values = listed[:, 2 : 2 + len(self._sizes)] & self._sizes - 1
        values[:, self._lexical] *= torch.rand(len(values), len(self._lexical)) >= _LEXICAL_DROPOUT
        rows = _Bag.apply(self.table, values + self._offsets)  # type: ignore[no-untyped-call]
        words = first.index_select(0, listed[:, 0]) + second.index_select(0, listed[:, 1])
        return (rows + words).relu()  # type: ignore[no-any-return]


class _Bag(torch.autograd.Function):
    """A sum of rows, whose gradient is a sum of rows too. PyTorch's own is several times slower."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Tensor) -> Tensor:
        context.rows, context.size = rows.numpy(), len(table)
        return functional.embedding_bag(rows, table.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        rows = context.rows.ravel()
        users = rows.astype(np.uint16).argsort(kind="stable") // context.rows.shape[1]
        counts = np.bincount(rows, minlength=context.size)
        bags = (
            torch.from_numpy(users),
            gradient.contiguous(),
            torch.from_numpy(counts.cumsum() - counts),
        )
        return functional.embedding_bag(*bags, mode="sum"), None


class PhraseNetwork(nn.Module):
    """The parts that `neural.heads.Head` runs."""

    def __init__(self, inputs: int, width: int, layers: tuple[int, int, int]) -> None:
        super().__init__()
        self.words = nn.Linear(inputs, width)
        self.left, self.right = (Summed(EDGE_SIZES, EDGE_WIDTH, [7, 9, 10]) for _ in range(2))
        self.edge_weights = nn.Parameter(0.1 * torch.randn(2, EDGE_WIDTH))
        self.inner, self.outer = nn.Linear(*layers[:2]), nn.Linear(*layers[1:])

    def scores(self, hidden: Tensor) -> Tensor:
        inner = self.inner(functional.hardtanh(hidden, 0, HIDDEN_BOUND))
        return self.outer(functional.hardtanh(inner, 0, HIDDEN_BOUND))  # type: ignore[no-any-return]

    def edge_loss(self, vectors: Sequence[Tensor], batch: Sequence[Any]) -> Tensor:
        """Return the loss of examples that have `states` and `edges`."""
        loss = torch.zeros(())
        for side, summed in enumerate([self.left, self.right]):
            choices = merged([x.edges[side] for x in batch], [len(x.states) for x in batch])
            hidden = summed(choices.items, vectors[0], vectors[1 + side])
            loss = loss + choices.loss(hidden @ self.edge_weights[side])
        return loss

    def arrays(self) -> dict[str, NDArray[Any]]:
        arrays = {
            "projection": export.projection(self.words),
            "perceptron": export.perceptron(self.inner, self.outer),
        }
        for name, values in self.named_parameters():
            if name.endswith((".table", "_weights")):
                arrays |= export.table(name.removesuffix(".table"), values)
        return arrays
