"""The readers, for your own folders."""

from syntagma.corpus.reader.base import CorpusReader
from syntagma.corpus.reader.bracket_parse import BracketParseCorpusReader
from syntagma.corpus.reader.conll import ConllCorpusReader
from syntagma.corpus.reader.dependency import DependencyCorpusReader
from syntagma.corpus.reader.markup import XMLCorpusReader
from syntagma.corpus.reader.plaintext import (
    CategorizedPlaintextCorpusReader,
    PlaintextCorpusReader,
    WordListCorpusReader,
)
from syntagma.corpus.reader.records import AlignedCorpusReader, ToolboxCorpusReader
from syntagma.corpus.reader.tagged import (
    CategorizedTaggedCorpusReader,
    ChunkedCorpusReader,
    TaggedCorpusReader,
)
from syntagma.corpus.reader.wordnet import WordNetCorpusReader

__all__ = [
    "AlignedCorpusReader",
    "BracketParseCorpusReader",
    "CategorizedPlaintextCorpusReader",
    "CategorizedTaggedCorpusReader",
    "ChunkedCorpusReader",
    "ConllCorpusReader",
    "CorpusReader",
    "DependencyCorpusReader",
    "PlaintextCorpusReader",
    "TaggedCorpusReader",
    "ToolboxCorpusReader",
    "WordListCorpusReader",
    "WordNetCorpusReader",
    "XMLCorpusReader",
]
