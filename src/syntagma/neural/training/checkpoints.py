"""The state of a training run, in the file container, so that the run can go on after a stop."""

from collections.abc import Sequence

import torch

from syntagma.core import container
from syntagma.core.writing import StrPath

_KIND = "training checkpoint"
_VERSION = 1


def save(
    path: StrPath,
    identity: str,
    epochs: int,
    network: torch.nn.Module,
    optimizers: Sequence[torch.optim.Optimizer],
) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for parameter, state in optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{parameter}/{name}": value for name, value in state.items()}
    arrays = {name: torch.as_tensor(value).numpy() for name, value in tensors.items()}
    container.save(path, _KIND, _VERSION, {"identity": identity, "epochs": epochs}, arrays)


def restore(
    path: StrPath,
    identity: str,
    network: torch.nn.Module,
    optimizers: Sequence[torch.optim.Optimizer],
) -> int:
    """Return the number of epochs done, which is 0 if the checkpoint is another run's."""
    with container.load(path, _KIND, _VERSION) as (data, arrays):
        if data["identity"] != identity:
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
        return int(data["epochs"])
