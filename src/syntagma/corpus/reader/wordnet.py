"""NLTK's import path for the classes of `syntagma.wordnet`."""

from typing import Any

from syntagma.wordnet import (
    ADJ,
    ADJ_SAT,
    ADV,
    NOUN,
    VERB,
    Lemma,
    Synset,
    WordNet as WordNetCorpusReader,
    WordNetError,
    WordNetICCorpusReader,
)

__all__ = [
    "ADJ",
    "ADJ_SAT",
    "ADV",
    "NOUN",
    "VERB",
    "Lemma",
    "Synset",
    "WordNetCorpusReader",
    "WordNetError",
    "WordNetICCorpusReader",
    "information_content",
]


def information_content(synset: Synset, ic: Any) -> float:
    """Return minus the logarithm of the probability of the synset or of anything below it."""
    return synset.res_similarity(synset, ic)
