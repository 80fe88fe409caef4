"""Shrinking a trained model's vocabulary, at little cost to what it knows of rare words."""

from collections.abc import Set

import numpy as np
import torch

from syntagma.core.errors import ArgumentError
from syntagma.neural._kernels.embedding import fingerprint
from syntagma.neural.model import Model

_MOST_WORDS = np.iinfo(np.uint16).max
_BATCH = 96  # Its products with the kept words stay in cache.


def pruned(model: Model, keep: Set[str]) -> Model:
    """Give rows only to the words to `keep`. Each other word is read as the nearest of those.

    Such a word takes six bytes: its fingerprint, and the number of the word that it is read as.
    """
    words = model.description.vocabulary
    kept = np.array([True, *(word in keep for word in words)])  # The first is the unknown word.
    if kept.sum() > _MOST_WORDS:
        raise ArgumentError(f"a pruned model keeps at most {_MOST_WORDS - 1:,} words")
    table, scales = model.arrays["embeddings"], model.arrays["scales"]
    vectors = torch.from_numpy(table[-len(kept) :] * scales[-len(kept) :, None])
    targets = vectors[kept]
    bias = -targets.square().sum(1) / 2  # With it, the greatest product is the least distance.
    nearest = [
        torch.addmm(bias, rare, targets.T).numpy().argmax(1)
        for rare in torch.split(vectors[~kept], _BATCH)
    ]
    dropped = np.array([fingerprint(word) for word in words if word not in keep], np.uint32)
    fingerprints, firsts = np.unique(dropped, return_index=True)
    rows = np.concatenate([np.ones(len(table) - len(kept), bool), kept])
    return model._replace(
        description=model.description._replace(vocabulary=[w for w in words if w in keep]),
        arrays={
            **model.arrays,
            "embeddings": table[rows],
            "scales": scales[rows],
            "alias_fingerprints": fingerprints,
            "alias_numbers": np.concatenate(nearest)[firsts].astype(np.uint16),
        },
    )
