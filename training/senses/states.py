"""The pretrained encoder's vector for each word of a corpus, kept between runs."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np

from syntagma.pretrained import Encoder

ENCODER, LAYERS = "google-bert/bert-base-uncased", 4
KEPT = Path(__file__).parents[2] / "build/training/senses"

_PART = 2000  # Sentences.


@cache
def quick_encoder(name: str) -> Encoder:
    """Four times as fast on a processor with bfloat16, and within 1% of the same vectors."""
    encoder = Encoder.load(name, exact=True)
    encoder.model.bfloat16()
    return encoder


def kept(inputs: list, compute) -> np.ndarray:
    """Return `compute(part)` for all the parts of `inputs`, joined."""
    KEPT.mkdir(parents=True, exist_ok=True)
    parts = []
    for first in range(0, len(inputs), _PART):
        part = inputs[first : first + _PART]
        path = KEPT / f"{hashlib.sha256(repr(part).encode()).hexdigest()[:20]}.npy"
        if not path.exists():
            np.save(draft := KEPT / f"draft-{path.name}", compute(part).astype(np.float16))
            draft.replace(path)
        parts.append(np.load(path, mmap_mode="r"))
    return np.concatenate(parts)


def word_states(sentences: list[list[str]]) -> np.ndarray:
    return kept(
        sentences, lambda part: np.concatenate(quick_encoder(ENCODER).words(part, layers=LAYERS))
    )
