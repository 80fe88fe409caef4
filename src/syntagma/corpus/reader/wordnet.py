"""NLTK's import path for the classes of `syntagma.wordnet`."""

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
]
