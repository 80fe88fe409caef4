"""The reader of dependency trees."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from syntagma.corpus.reader.base import Names
from syntagma.corpus.reader.tagged import Paragraphs, TaggedReader
from syntagma.corpus.views import CorpusView

if TYPE_CHECKING:
    from syntagma.parse.dependencygraph import DependencyGraph


class DependencyCorpusReader(TaggedReader):
    """Lines of a word, a tag, a head and perhaps a relation, or of CoNLL's ten fields."""

    def _graphs(self, fileid: str) -> "Iterator[DependencyGraph]":
        from syntagma.parse.dependencygraph import DependencyGraph

        return DependencyGraph.all_in(self._text(fileid), self.abspath(fileid))

    def _paragraphs(self, fileid: str) -> Paragraphs:
        return [(graph.pos() for graph in self._graphs(fileid))]

    def parsed_sents(
        self, fileids: Names = None, categories: Names = None
    ) -> "CorpusView[DependencyGraph]":
        return self._view(self._graphs, fileids, categories)
