"""Word vectors from pretrained encoders, each word read on its own."""

from collections.abc import Sequence

import numpy as np
import teacher
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

GENERAL = "google-bert/bert-base-uncased"
_AS_NAME = 24  # Dimensions.


def common_words() -> set[str]:
    """Return the words that either encoder has as one piece, and RoBERTa's words of the web."""
    names = (GENERAL, teacher.MODEL, "FacebookAI/roberta-base")
    general, cased, web = (AutoTokenizer.from_pretrained(name).get_vocab() for name in names)
    words = [*general, *cased, *(piece[1:] for piece in web if piece[0] == "Ġ")]
    return {word.lower() for word in words if word.isalpha() and word.isascii()}


def word_vectors(words: Sequence[str]) -> NDArray[np.float32]:
    """Join what a word means with the kind of name that it would be if it had a capital."""
    meaning = encoded(GENERAL, words, layers=3, averaged=4)
    as_name = encoded(teacher.MODEL, [word.capitalize() for word in words], layers=12, averaged=1)
    return np.hstack([reduced(meaning, 224), reduced(as_name, _AS_NAME)])


def weighted(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Give more weight to the kind of name, which has few of the dimensions."""
    return np.hstack([vectors[:, :-_AS_NAME], 2.5 * vectors[:, -_AS_NAME:]])


@torch.inference_mode()
def encoded(name: str, words: Sequence[str], layers: int, averaged: int) -> torch.Tensor:
    """Average the last `averaged` states of the first `layers` layers over a word's pieces."""
    model = AutoModel.from_pretrained(
        name, dtype=teacher.PRECISION, num_hidden_layers=layers
    ).eval()
    result = torch.zeros(len(words), model.config.hidden_size)
    for chosen, encoding in teacher.batches(
        AutoTokenizer.from_pretrained(name), [[w] for w in words]
    ):
        states = model(**encoding, output_hidden_states=True).hidden_states[-averaged:]
        inner = encoding["attention_mask"].roll(-1, 1).float()
        inner[:, 0] = inner[:, -1] = 0
        sums = (torch.stack(states).float().mean(0) * inner[..., None]).sum(1)
        result[chosen] = sums / inner.sum(1, keepdim=True).clamp(min=1)
    return result


def reduced(vectors: torch.Tensor, width: int) -> NDArray[np.float32]:
    """Keep the principal components, half whitened, at a small and even scale."""
    centred = torch.nn.functional.normalize(vectors - vectors.mean(0))
    variances, axes = torch.linalg.eigh(centred.T @ centred)
    kept = centred @ axes[:, -width:] / variances[-width:] ** 0.25
    return (0.25 * kept / kept.std()).numpy()
