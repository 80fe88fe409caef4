"""The small network, which learns from SemCor's tags and from the teacher's answers."""

import numpy as np
import torch
from cases import Cases
from teacher import answers, linear
from vectors import text_vectors

from syntagma.wsd.context import SLOTS
from syntagma.wsd.storage import Description
from syntagma.wsd.training import DROPOUT, fit, looked_up, read

WORD, LABEL, HIDDEN, EPOCHS = 96, 8, 384, 4
CAUTION = 0.4  # More weight for the logarithm of a sense's count than training gives it.


def _word_vectors(vocabulary: list[str]) -> np.ndarray:
    vectors = text_vectors(vocabulary)
    axes, spreads, _ = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    reduced = axes[:, :WORD] * spreads[:WORD] ** 0.5
    return np.pad(reduced / reduced.std(), [(1, 0), (0, 0)])


def trained(cases: Cases, teacher: dict, about: Description) -> dict[str, np.ndarray]:
    taught, chances = answers(teacher, cases)
    choices = cases.choices
    has_tag = np.add.reduceat(choices.shares, choices.sizes.cumsum() - choices.sizes) > 0
    shares = np.where(has_tag.repeat(choices.sizes), (chances + choices.shares) / 2, chances)
    spread = taught.var() * taught.shape[1]

    def loss(weights: dict, words: np.ndarray, batch) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            vectors = read(weights, cases.context.of(words), DROPOUT).float()
        astray = (vectors - torch.from_numpy(taught[words])).square().sum() / spread
        return batch.loss(vectors, looked_up(weights, batch), weights["prior"]) + astray

    start = {
        "words": _word_vectors(about.vocabulary),
        "labels": np.random.default_rng(0).standard_normal((len(about.labels) + 1, LABEL), "f"),
        **linear("hidden", HIDDEN, len(SLOTS) * (WORD + 2 * LABEL) + WORD, 1),
        **linear("output", taught.shape[1], HIDDEN, 2),
        "senses": teacher["senses"],
        "prior": teacher["prior"],
    }
    choices = choices._replace(shares=shares)
    weights = fit(start, choices, loss, epochs=EPOCHS, rate=2e-3, table_rate=0.02, seed=0)
    weights["prior"][::4] += CAUTION
    return weights
