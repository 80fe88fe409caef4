"""General-purpose word vectors, from which the polarity of unlisted words is guessed."""

from pathlib import Path

import numpy as np

from syntagma import pretrained

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
EMBEDDER = "FacebookAI/roberta-base"
KEPT = Path(__file__).parents[2] / "build/training/sentiment-vectors.npz"

Vectors = dict[str, np.ndarray]


def embedded() -> Vectors:
    """The input vectors of the words that a masked language model has whole."""
    _, model, tokenizer = pretrained.load(EMBEDDER)
    table = model.get_input_embeddings().weight.detach().numpy()
    rows = {piece[1:]: row for piece, row in tokenizer.get_vocab().items() if piece[0] == "Ġ"}
    words = (word for word in rows if word.isascii() and word.isalpha() and word.islower())
    return {word: table[rows[word]] / np.linalg.norm(table[rows[word]]) for word in words}


def encoded(words: set[str]) -> Vectors:
    """Each word alone through the sentence encoder. A later run encodes only the new ones."""
    known = {}
    if KEPT.exists():
        with np.load(KEPT) as kept:
            known = dict(zip(kept["words"].tolist(), kept["vectors"], strict=True))
    if new := sorted(words - known.keys()):
        known |= zip(new, pretrained.Encoder.load(ENCODER, exact=True).texts(new), strict=True)
        KEPT.parent.mkdir(parents=True, exist_ok=True)
        np.savez(KEPT, words=list(known), vectors=np.stack(list(known.values())))
    return {word: known[word] for word in sorted(words)}
