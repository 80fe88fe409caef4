"""Starting vectors for words and for senses, from a sentence encoder."""

import numpy as np
from states import kept, quick_encoder

from syntagma.wordnet import Synset

SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def text_vectors(texts: list[str]) -> np.ndarray:
    return kept(texts, quick_encoder(SENTENCE_ENCODER).texts).astype(np.float32)


def described(synset: Synset) -> str:
    names = ", ".join(synset.lemma_names()[:5]).replace("_", " ")
    return f"{names}: {'; '.join([synset.definition(), *synset.examples()[:1]])}"
