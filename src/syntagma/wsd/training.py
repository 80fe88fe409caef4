"""Training the sense model, in PyTorch."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from syntagma.core.arrays import ranges
from syntagma.core.errors import ArgumentError, FormatError
from syntagma.wordnet import standard
from syntagma.wordnet.database import Database
from syntagma.wsd import network
from syntagma.wsd.context import Context, context_of
from syntagma.wsd.corpora import Tagged, cases_of
from syntagma.wsd.model import numbered
from syntagma.wsd.passages import read_sentences
from syntagma.wsd.storage import Floats, Weights
from syntagma.wsd.targets import Target

Tensors = dict[str, Tensor]

DROPOUT = 0.1

_BATCH = 512
_READING = "words labels hidden hidden.bias output output.bias".split()
_TABLES = ("words", "senses")


class Choices(NamedTuple):
    """Words with several senses. All but `sizes` have a row for each sense of each word."""

    sizes: NDArray[np.intp]
    rows: NDArray[np.intp]  # Among the model's senses.
    priors: Floats
    shares: Floats  # Of the right answer.

    @classmethod
    def of(
        cls, cases: Sequence[tuple[Target, set[int]]], database: Database, keys: NDArray[np.uint64]
    ) -> Self:
        lemmas = np.fromiter(chain.from_iterable(target.senses for target, _ in cases), np.intp)
        shares = [
            (database.owners[sense] in gold) / max(len(gold), 1)
            for target, gold in cases
            for sense in target.senses
        ]
        return cls(
            np.array([len(target.senses) for target, _ in cases]),
            network.sense_rows(database, keys)[lemmas],
            network.prior_features(database, lemmas),
            np.array(shares, np.float32),
        )

    def batches(self, epochs: int, seed: int) -> Iterator[tuple[NDArray[np.intp], "Choices"]]:
        starts, random = self.sizes.cumsum() - self.sizes, np.random.default_rng(seed)
        for _ in range(epochs):
            order = random.permutation(len(starts))
            for words in np.array_split(order, self.batch_count()):
                own = ranges(starts[words], self.sizes[words])
                columns = self.rows[own], self.priors[own], self.shares[own]
                yield words, Choices(self.sizes[words], *columns)

    def batch_count(self) -> int:
        return -(-len(self.sizes) // _BATCH)

    def log_probabilities(self, vectors: Tensor, senses: Tensor, prior: Tensor) -> Tensor:
        """`vectors` has a row for each word, and `senses` for each of its senses."""
        owners = torch.repeat_interleave(torch.from_numpy(self.sizes))
        scores = (vectors[owners] * senses).sum(1) + torch.from_numpy(self.priors) @ prior
        nothing = torch.zeros(len(vectors))
        best = nothing.scatter_reduce(0, owners, scores.detach(), "amax", include_self=False)
        scores = scores - best[owners]
        return scores - nothing.index_add(0, owners, scores.exp()).log()[owners]

    def loss(self, vectors: Tensor, senses: Tensor, prior: Tensor) -> Tensor:
        return -self.log_probabilities(vectors, senses, prior) @ torch.from_numpy(self.shares)


def layers(weights: Tensors, inputs: Tensor, dropout: float = 0) -> Tensor:
    hidden = functional.linear(inputs, weights["hidden"], weights["hidden.bias"]).relu()
    hidden = hidden * (torch.rand(hidden.shape) >= dropout) / (1 - dropout)
    return functional.linear(hidden, weights["output"], weights["output.bias"])


def read(weights: Tensors, context: Context, dropout: float = 0) -> Tensor:
    """As `network.ContextReader`, without its rounding."""
    words, labels, topic = map(torch.from_numpy, context)
    total = functional.embedding_bag(topic, weights["words"].detach(), mode="sum")
    inputs = [
        functional.embedding(words, weights["words"], padding_idx=0, sparse=True).flatten(1),
        functional.embedding(labels, weights["labels"]).flatten(1),
        total / (topic > 0).sum(1, keepdim=True).clamp(1).sqrt(),
    ]
    return layers(weights, torch.cat(inputs, 1), dropout)


def fit(
    start: Mapping[str, Floats],
    choices: Choices,
    loss: Callable[[Tensors, NDArray[np.intp], Choices], Tensor],
    *,
    epochs: int,
    rate: float,
    table_rate: float,
    seed: int,
) -> dict[str, Floats]:
    """Return the weights that lower `loss`, which is given the numbers of a batch's words."""
    weights = {name: torch.tensor(array, requires_grad=True) for name, array in start.items()}
    tables = [weights[name] for name in _TABLES if name in weights]
    others = [tensor for name, tensor in weights.items() if name not in _TABLES]
    optimizers: list[Any] = [torch.optim.AdamW(others, rate, weight_decay=0.05, fused=True)]
    if tables:
        optimizers.append(torch.optim.Adagrad(tables, table_rate, initial_accumulator_value=0.05))
    total = epochs * choices.batch_count()
    with torch.random.fork_rng([]), torch.sparse.check_sparse_tensor_invariants(False):  # type: ignore[no-untyped-call]
        torch.manual_seed(seed)
        for step, (words, batch) in enumerate(choices.batches(epochs, seed)):
            share = min(10 * (step + 1) / total, 1 - step / total)
            optimizers[0].param_groups[0]["lr"] = rate * share
            loss(weights, words, batch).backward()  # type: ignore[no-untyped-call]
            for optimizer in optimizers:
                optimizer.step()
                optimizer.zero_grad()
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def looked_up(weights: Tensors, batch: Choices) -> Tensor:
    return functional.embedding(torch.from_numpy(batch.rows), weights["senses"], sparse=True)


def adapted(start: Weights, sentences: list[Tagged], epochs: int, seed: int) -> Weights:
    """Move only the senses of the tagged words, so that a little data does not undo the rest."""
    if epochs < 1:
        raise ArgumentError(f"epochs is {epochs}", fix="Give at least 1")
    database = standard.database
    passage = read_sentences(tokens for tokens, _ in sentences)
    cases = list(cases_of(sentences, passage, database))
    for target, _ in (case for case in cases if not case[1]):
        word = passage.columns.words.forms.at(target.head)
        raise FormatError(
            f"the key given for {word!r} is not in WordNet 3.0", fix="Use Lemma.key()"
        )
    if not (cases := [case for case in cases if len(case[0].senses) > 1]):
        raise ArgumentError("no tagged word has more than one sense", fix="Tag some that do")
    heads = [target.head for target, _ in cases]
    context = context_of(passage.columns, *numbered(start.description)).of(heads)
    fixed = {name: torch.tensor(start.real(name)) for name in _READING}

    def loss(weights: Tensors, words: NDArray[np.intp], batch: Choices) -> Tensor:
        vectors = read(fixed, context.of(words), DROPOUT)
        return batch.loss(vectors, looked_up(weights, batch), weights["prior"])

    trained = fit(
        {"senses": start.real("senses"), "prior": start.real("prior")},
        Choices.of(cases, database, start.arrays["keys"]),
        loss,
        epochs=epochs,
        rate=0,
        table_rate=0.05,
        seed=seed,
    )
    changed = Weights.of(start.description, {"senses": trained["senses"]})
    return start._replace(arrays={**start.arrays, **changed.arrays})
