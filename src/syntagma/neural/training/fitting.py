"""The training loop of the heads that are added to a finished model."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from syntagma.core.checkpoints import Checkpoint
from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.neural.layout import STATE_SCALE, STATE_ZERO
from syntagma.neural.training import states

N = TypeVar("N", bound=nn.Module)

_LEARNING_RATE = 4e-3


def inputs_of(parts: Sequence[NDArray[np.uint8]], dropout: float) -> Tensor:
    """Join the encoder's states as numbers, and drop some of them."""
    values = torch.from_numpy(np.concatenate(parts)).float().sub_(STATE_ZERO)
    return values.mul_(torch.rand_like(values) >= dropout).mul_(STATE_SCALE / (1 - dropout))


def fit(
    make: Callable[[], N],
    examples: Callable[[np.random.Generator], Sequence[Any]],
    about: object,
    *data: NDArray[Any],
    size: int,
    epochs: int,
    decay: float = 0.1,
    seed: int = 0,
    checkpoint: StrPath | None = None,
    report: Callable[[str], object] | None = None,
) -> N:
    """Train a network that gives the loss of `size` examples, which are asked for in each epoch.

    A run goes on from its `checkpoint` if that has the same settings, JSON `about` and `data`.
    """
    if epochs < 1 or seed < 0:
        raise ArgumentError("epochs must be positive, and seed 0 or more")
    saved = Checkpoint(checkpoint, [epochs, decay, seed, about], *data)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = make()
        optimizer = torch.optim.AdamW(network.parameters(), weight_decay=decay, fused=True)
        for epoch in range(states.restore(saved, network, [optimizer]), epochs):
            random = np.random.default_rng([seed, epoch])
            torch.manual_seed(int(random.integers(2**62)))
            listed = examples(random)
            order, total = random.permutation(len(listed)).tolist(), 0.0
            for first in range(0, len(order), size):
                progress = (epoch + (first + 0.5) / len(order)) / epochs
                rate = _LEARNING_RATE * min(progress / 0.02, 1 - progress)
                optimizer.param_groups[0]["lr"] = rate
                optimizer.zero_grad()
                loss = network([listed[i] for i in order[first : first + size]])
                (loss / size).backward()
                optimizer.step()
                total += loss.item()
            states.save(saved, epoch + 1, network, [optimizer])
            if report:
                report(f"epoch {epoch + 1}/{epochs}  loss {total / len(order):.3f}")
    return network
