"""Named entities as chunks of a tagged sentence, from the model that is best at names."""

from collections.abc import Iterable

from syntagma.chunk.util import tree_of
from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentTypeError
from syntagma.neural.annotator import shipped_annotator
from syntagma.tree import Tree

Tagged = Iterable[tuple[str, str]]

_NLTK_LABELS = {"ORG": "ORGANIZATION", "LOC": "GPE"}


def ne_chunk(tagged_tokens: Tagged, binary: bool = False) -> Tree:
    """Group (word, tag) pairs under PERSON, ORGANIZATION and GPE or, if `binary`, under NE.

    The tags are kept as they are: the model reads only the words.

    >>> print(ne_chunk([("Asha", "NNP"), ("Verma", "NNP"), ("left", "VBD"), ("Paris", "NNP")]))
    (S (PERSON Asha/NNP Verma/NNP) left/VBD (GPE Paris/NNP))
    """
    return ne_chunk_sents([tagged_tokens], binary)[0]


def ne_chunk_sents(tagged_sentences: Iterable[Tagged], binary: bool = False) -> list[Tree]:
    """Chunk each of many sentences."""
    sentences = [list(sentence) for sentence in tagged_sentences]
    if not all(isinstance(x, tuple | list) and len(x) == 2 for each in sentences for x in each):
        raise ArgumentTypeError(
            "expected (word, tag) pairs", fix="Call pos_tag on the tokens first"
        )
    words = [check_tokens(word for word, _ in sentence) for sentence in sentences]
    columns = shipped_annotator("en-accurate").annotate_tokens(words, ["entities"])
    trees = []
    first = 0
    for sentence in sentences:
        chunks = [
            (start - first, stop - first, "NE" if binary else _NLTK_LABELS.get(kind, kind))
            for start, stop, kind in columns.entities(first, first + len(sentence))
        ]
        trees.append(tree_of("S", sentence, chunks))
        first += len(sentence)
    return trees
