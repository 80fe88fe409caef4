"""The reader of bracketed trees."""

from syntagma.corpus.bracketed import trees_in
from syntagma.corpus.reader.base import Names
from syntagma.corpus.reader.tagged import Paragraphs, TaggedReader
from syntagma.corpus.views import CorpusView
from syntagma.tree import Tree


class BracketParseCorpusReader(TaggedReader):
    """Trees in the Penn Treebank's brackets, any number to a file."""

    def _trees(self, fileid: str) -> list[Tree]:
        return trees_in(self._text(fileid), self.abspath(fileid))

    def _paragraphs(self, fileid: str) -> Paragraphs:
        return [[tree.pos() for tree in self._trees(fileid)]]

    def parsed_sents(self, fileids: Names = None, categories: Names = None) -> CorpusView[Tree]:
        return self._view(self._trees, fileids, categories)
