"""The sense model's weights, and their file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.container import Arrays
from syntagma.core.writing import StrPath

KIND, VERSION = "sense model", 1
SHIPPED = Path(__file__).parents[1] / "models" / "en.senses"

Floats = NDArray[np.float32]

_FOUR_BITS = ("words", "senses")  # These two tables are nearly all of the file.


class Description(NamedTuple):
    vocabulary: list[str]
    labels: list[str]  # Tags and relations.
    literal: list[str]  # WordNet's multiword entries whose words seldom mean them.
    encoder: str  # The pretrained model whose vectors the `encoder.` layers read,
    encoder_layers: int  # averaged over this many of its last layers.


class Weights(NamedTuple):
    """A matrix is whole numbers, and under `NAME.scales` a factor for each row."""

    description: Description
    arrays: Arrays

    @classmethod
    def of(cls, description: Description, exact: Mapping[str, NDArray[Any]]) -> Self:
        """Round the matrices among some arrays."""
        arrays = dict(exact)
        for name, matrix in exact.items():
            if matrix.ndim == 2:
                whole, scales = _rounded(matrix, 7 if name in _FOUR_BITS else 127)
                if name in _FOUR_BITS:
                    whole = whole[:, ::2] << 4 | whole[:, 1::2] & 15
                arrays |= {name: whole, f"{name}.scales": scales}
        return cls(description, arrays)

    def whole(self, name: str) -> NDArray[np.int8]:
        stored = self.arrays[name]
        if name in _FOUR_BITS:
            return np.stack([stored >> 4, stored << 4 >> 4], axis=2).reshape(len(stored), -1)
        return stored

    def real(self, name: str) -> Floats:
        if f"{name}.scales" not in self.arrays:
            return self.arrays[name]
        return self.whole(name).astype(np.float32) * self.arrays[f"{name}.scales"][:, None]

    def save(self, path: StrPath) -> None:
        container.save(path, KIND, VERSION, self.description._asdict(), self.arrays)


def _rounded(matrix: NDArray[Any], most: int) -> tuple[NDArray[np.int8], Floats]:
    """Give each row the scale that loses least, which may cut its largest numbers short."""
    widest = np.abs(matrix).max(axis=1, keepdims=True).clip(1e-6) / most

    def whole(scales: NDArray[Any]) -> NDArray[Any]:
        return np.rint(matrix / scales).clip(-most - 1, most)  # type: ignore[no-any-return]

    shares = np.linspace(0.6, 1, 9, dtype=np.float32)
    losses = [np.square(whole(widest * s) * widest * s - matrix).sum(axis=1) for s in shares]
    scales = widest * shares[np.argmin(losses, axis=0), None]
    return whole(scales).astype(np.int8), scales[:, 0].astype(np.float32)


@cache
def literal_entries() -> list[str]:
    with container.load(SHIPPED, KIND, VERSION) as (data, _):
        return Description(**data).literal
