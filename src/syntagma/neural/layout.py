"""What the trained network and the code that reads its scores must agree on."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

WINDOW: Final = 256  # The most words that the network sees at once.

# Activations are bounded, so that they can be quantised on fixed scales.
INPUT_BOUND: Final = 2.0
HIDDEN_BOUND: Final = 6.0
PEGS: Final = 2  # Inputs and LSTM units held at both bounds. `training.export` says why.
STATE_SCALE, STATE_ZERO = 1 / 64, 127  # How later heads read the bytes of the encoder's states.

_REACHES: Final = (1, 2, 3, 4, 5, 7, 10, 15, 25)  # The longest distance in each bucket.
BUCKETS: Final = 2 * (len(_REACHES) + 1)

# Heads whose scores go into the arcs, and so have no labels of their own.
ARC_HEADS: Final = {"root": 1, "dependent_reach": BUCKETS, "head_reach": BUCKETS}


def distance_buckets() -> NDArray[np.int32]:
    """Return the bucket of each signed distance from `-WINDOW` to `WINDOW`."""
    distances = np.arange(-WINDOW, WINDOW + 1)
    return (2 * np.searchsorted(_REACHES, np.abs(distances)) + (distances > 0)).astype(np.int32)


def score_columns(labels: Mapping[str, Sequence[str]]) -> dict[str, range]:
    """Return the columns that each head has in a word's row of scores."""
    columns = {}
    end = 0
    for name, size in {**{name: len(each) for name, each in labels.items()}, **ARC_HEADS}.items():
        columns[name] = range(end, end + size)
        end += size
    return columns
