"""General-purpose word vectors, from which the polarity of unlisted words is guessed."""

from pathlib import Path

import numpy as np

import syntagma as sg

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
KEPT = Path(__file__).parents[2] / "build/training/sentiment-vectors.npz"

Vectors = dict[str, np.ndarray]


def word2vec() -> Vectors:
    path = sg.data.find("models/word2vec_sample/pruned.word2vec.txt")
    with path.open(encoding="utf-8") as lines:
        rows = (line.partition(" ") for line in lines)
        return {
            word: np.array(numbers.split(), np.float32)
            for word, _, numbers in rows
            if word.isalpha() and word.islower()
        }


def encoded(words: set[str]) -> Vectors:
    """Each word alone through the sentence encoder. A later run encodes only the new ones."""
    known = {}
    if KEPT.exists():
        with np.load(KEPT) as kept:
            known = dict(zip(kept["words"].tolist(), kept["vectors"], strict=True))
    if new := sorted(words - known.keys()):
        known |= _encode(new)
        KEPT.parent.mkdir(parents=True, exist_ok=True)
        np.savez(KEPT, words=list(known), vectors=np.stack(list(known.values())))
    return {word: known[word] for word in sorted(words)}


def _encode(words: list[str]) -> Vectors:
    import torch
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(ENCODER).eval()
    pieces = AutoTokenizer.from_pretrained(ENCODER)(words)["input_ids"]
    found = {}
    for length in set(map(len, pieces)):
        alike = [i for i, each in enumerate(pieces) if len(each) == length]
        for first in range(0, len(alike), 256):
            batch = alike[first : first + 256]
            with torch.inference_mode():
                states = model(torch.tensor([pieces[i] for i in batch])).last_hidden_state
            means = torch.nn.functional.normalize(states.mean(1)).numpy()
            found |= {words[i]: mean for i, mean in zip(batch, means, strict=True)}
    return found
