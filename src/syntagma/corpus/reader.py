"""The readers, for your own folders."""

from syntagma.corpus.base import CorpusReader
from syntagma.corpus.markup import XMLCorpusReader
from syntagma.corpus.plain import (
    CategorizedPlaintextCorpusReader,
    PlaintextCorpusReader,
    WordListCorpusReader,
)
from syntagma.corpus.records import AlignedCorpusReader, ToolboxCorpusReader
from syntagma.corpus.tagged import (
    CategorizedTaggedCorpusReader,
    ChunkedCorpusReader,
    TaggedCorpusReader,
)
from syntagma.corpus.treebanks import BracketParseCorpusReader, ConllCorpusReader

__all__ = [
    "AlignedCorpusReader",
    "BracketParseCorpusReader",
    "CategorizedPlaintextCorpusReader",
    "CategorizedTaggedCorpusReader",
    "ChunkedCorpusReader",
    "ConllCorpusReader",
    "CorpusReader",
    "PlaintextCorpusReader",
    "TaggedCorpusReader",
    "ToolboxCorpusReader",
    "WordListCorpusReader",
    "XMLCorpusReader",
]
