"""The model's file. Its arrays are compressed, since reading any part checks the whole."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from syntagma.core import container
from syntagma.core.container import Arrays

PATH = Path(__file__).parents[1] / "models" / "en.morphology"
KIND, VERSION = "morphology", 1


def save(path: Path, data: Mapping[str, object], arrays: Arrays) -> None:
    layouts = {name: (array.dtype.str, array.shape) for name, array in arrays.items()}
    compressed = {
        name: np.frombuffer(zlib.compress(array.tobytes(), 9), np.uint8)
        for name, array in arrays.items()
    }
    container.save(path, KIND, VERSION, {**data, "layouts": layouts}, compressed)


@contextmanager
def load(path: Path, *prefixes: str) -> Iterator[tuple[Any, Arrays]]:
    """Yield the data, and the arrays whose names start with one of the prefixes."""
    with container.load(path, KIND, VERSION) as (data, compressed):
        try:
            arrays = {
                name: np.frombuffer(zlib.decompress(compressed[name].data), dtype).reshape(shape)
                for name, (dtype, shape) in data["layouts"].items()
                if name.startswith(prefixes)
            }
        except zlib.error as error:
            raise ValueError(error) from error
        yield data, arrays
