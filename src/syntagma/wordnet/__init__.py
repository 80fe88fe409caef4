"""WordNet, compiled once and then read in place. The functions here use version 3.0.

docs/wordnet.md says where its files are looked for.
"""

from syntagma.wordnet.content import InformationContent, WordNetICCorpusReader
from syntagma.wordnet.names import ADJ, ADJ_SAT, ADV, NOUN, VERB, WordNetError
from syntagma.wordnet.reader import WordNet
from syntagma.wordnet.senses import Lemma, Synset

standard = WordNet()

synsets, synset, all_synsets = standard.synsets, standard.synset, standard.all_synsets
lemmas, lemma, lemma_from_key = standard.lemmas, standard.lemma, standard.lemma_from_key
morphy, opposites = standard.morphy, standard.opposites
similarity_matrix = standard.similarity_matrix

__all__ = [
    "ADJ",
    "ADJ_SAT",
    "ADV",
    "NOUN",
    "VERB",
    "InformationContent",
    "Lemma",
    "Synset",
    "WordNet",
    "WordNetError",
    "WordNetICCorpusReader",
    "all_synsets",
    "lemma",
    "lemma_from_key",
    "lemmas",
    "morphy",
    "opposites",
    "similarity_matrix",
    "standard",
    "synset",
    "synsets",
]


def __getattr__(name: str) -> object:
    """Give the other methods of `standard`, so that this module can stand for `corpus.wordnet`."""
    if name.startswith("_") or not hasattr(WordNet, name):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(standard, name)
