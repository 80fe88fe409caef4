"""What a training run is given, and what it reports."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import ArgumentError
from syntagma.doc.columns import Columns
from syntagma.metrics import Scores

_MAY_BE_ZERO = ("dropout", "word_parts", "entity_caution", "seed")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The size of the network and the course of its training."""

    epochs: int = 30
    batch_words: int = 1200  # Less on a small treebank, so that an epoch has 30 steps or more.
    learning_rate: float = 6e-3
    dropout: float = 0.25
    embedding_width: int = 160
    encoder_width: int = 252  # With its pegs, each direction is 128 wide.
    encoder_layers: int = 2
    hidden_width: int = 320
    arc_width: int = 128
    relation_width: int = 96
    hashed_rows: int = 16000
    word_parts: bool = True  # Read an unknown word as the known words at its ends.
    entity_caution: float = 0  # Taken from the log score of each entity, for more precision.
    seed: int = 0

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self) if field.name not in _MAY_BE_ZERO):
            if getattr(self, name) <= 0:
                raise ArgumentError(f"{name} is {getattr(self, name)}, but it must be positive")
        if not 0 <= self.dropout < 1 or self.seed < 0:
            raise ArgumentError("dropout must be from 0 to below 1, and seed 0 or more")
        if self.encoder_width % 2 or self.arc_width % 16:
            raise ArgumentError("encoder_width must be even, and arc_width a multiple of 16")


class Corpus(NamedTuple):
    """Annotated text. It teaches the heads whose columns it has, and no others."""

    columns: Columns
    share: float = 1.0  # How much of it an epoch draws.
    gold_words: bool = True  # Whether the tokenizer should learn from it.
    by_model: bool = False  # A model labelled it: it trains the network alone, with no variants.


class Vectors(NamedTuple):
    """Pretrained vectors for lower-case words. Their projection is folded into the model."""

    words: Sequence[str]
    matrix: NDArray[np.float32]


class Report(NamedTuple):
    """The state of a run after one epoch."""

    epoch: int
    epochs: int
    loss: float  # For each word.
    seconds: float
    scores: Scores | None  # On the raw text of the development data.

    def __str__(self) -> str:
        shown = ("Sentences", "UPOS", "Lemmas", "LAS", "Entities")
        scores = {name: score for name, score in (self.scores or {}).items() if name in shown}
        return "  ".join(
            [
                f"epoch {self.epoch}/{self.epochs}  {self.seconds:.0f} s  loss {self.loss:.3f}",
                *(f"{name} {100 * score.f1:.2f}" for name, score in scores.items()),
            ]
        )
