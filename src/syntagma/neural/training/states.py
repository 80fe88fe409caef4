"""A network and its optimizers as arrays, for a `Checkpoint`."""

from collections.abc import Sequence

import torch

from syntagma.core.checkpoints import Checkpoint

Optimizers = Sequence[torch.optim.Optimizer]


def save(saved: Checkpoint, epochs: int, network: torch.nn.Module, optimizers: Optimizers) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for parameter, state in optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{parameter}/{name}": value for name, value in state.items()}
    saved.save(epochs, {name: torch.as_tensor(value).numpy() for name, value in tensors.items()})


def restore(saved: Checkpoint, network: torch.nn.Module, optimizers: Optimizers) -> int:
    """Return the number of epochs done."""
    with saved.restoring() as (done, arrays):
        if not done:
            return 0
        weights = {}
        states = [optimizer.state_dict() for optimizer in optimizers]
        for key, array in arrays.items():
            owner, _, name = key.partition("/")
            if owner == "network":
                weights[name] = torch.tensor(array)
            else:
                parameter, _, name = name.partition("/")
                value = int(array) if array.dtype.kind == "i" else torch.tensor(array)
                states[int(owner)]["state"].setdefault(int(parameter), {})[name] = value
        network.load_state_dict(weights)
        for optimizer, state in zip(optimizers, states, strict=True):
            optimizer.load_state_dict(state)
        return done
