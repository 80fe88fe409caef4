"""The sense model's arithmetic. A word in context and a sense are vectors that are compared.

The matrix products are of whole numbers, so they are exact, whatever else is in the batch.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.wordnet.database import Database
from syntagma.wsd.context import Context
from syntagma.wsd.glosses import glosses_of
from syntagma.wsd.storage import Floats, Weights

_STEPS = np.float32(32)  # In one unit of a layer's input.


class Layers:
    """Two layers, with a rectifier between them."""

    def __init__(self, weights: Weights, prefix: str) -> None:
        self._parts = [
            (
                np.ascontiguousarray(weights.whole(name).T, np.float32),
                weights.arrays[f"{name}.scales"] * np.float32(share),
                weights.arrays[f"{name}.bias"] * np.float32(share * _STEPS),
            )
            for name, share in ((f"{prefix}hidden", 1), (f"{prefix}output", 1 / _STEPS))
        ]

    def __call__(self, inputs: Floats) -> Floats:
        """`inputs` are in `steps`."""
        (first, scales, bias), (second, last_scales, last_bias) = self._parts
        hidden = np.rint((inputs @ first * scales + bias).clip(0))
        return hidden @ second * last_scales + last_bias  # type: ignore[no-any-return]


def steps(values: Floats) -> Floats:
    return np.rint(values * _STEPS)  # type: ignore[no-any-return]


class ContextReader:
    def __init__(self, weights: Weights) -> None:
        self._words, self._labels = steps(weights.real("words")), steps(weights.real("labels"))
        self._layers = Layers(weights, "")

    def __call__(self, context: Context) -> Floats:
        size, known = (
            len(context.words),
            (context.topic > 0).sum(1, keepdims=True, dtype=np.float32),
        )
        inputs = [
            self._words[context.words].reshape(size, -1),
            self._labels[context.labels].reshape(size, -1),
            np.rint(self._words[context.topic].sum(1) / np.sqrt(known.clip(1))),
        ]
        return self._layers(np.concatenate(inputs, axis=1))


def sense_rows(database: Database, keys: NDArray[np.uint64]) -> NDArray[np.intp]:
    """Return where the model has each lemma's synset, or -1. It knows one by a lemma's key."""
    hashes, owners = glosses_of(database).key_hashes, database.arrays["owners"]
    order = hashes.argsort()  # A search in order is several times as fast.
    places = keys.searchsorted(hashes[order]).clip(max=len(keys) - 1)
    is_found = keys[places] == hashes[order]
    rows = np.full(len(database), -1)
    rows[owners[order[is_found]]] = places[is_found]
    return rows[owners]


def prior_features(database: Database, lemmas: Any, counts: NDArray[Any] | None = None) -> Floats:
    """Return what WordNet's counts and order say of some senses, in the columns of their class."""
    arrays = database.arrays
    ranks, counts = (
        database.once("ranks", lambda: _ranks(database))[lemmas],
        arrays["counts"][lemmas] if counts is None else counts,
    )
    own = np.stack([np.log(counts + 0.5), counts == 0, ranks == 1, np.log(ranks)], axis=1)
    features = np.zeros((len(own), 4, 4), np.float32)
    features[np.arange(len(own)), arrays["parts"][arrays["owners"][lemmas]]] = own
    return features.reshape(len(own), -1)


def _ranks(database: Database) -> NDArray[np.int32]:
    senses, starts = database.arrays["senses"], database.arrays["senses.starts"]
    ranks = np.ones(len(database.owners), np.int32)
    ranks[senses] += np.arange(len(senses), dtype=np.int32) - np.repeat(
        starts[:-1], np.diff(starts)
    )
    return ranks
