"""The readers of bracketed trees."""

import re
from collections.abc import Iterable, Iterator
from itertools import starmap

from syntagma.corpus.bracketed import trees_in
from syntagma.corpus.reader.base import Names
from syntagma.corpus.reader.tagged import Paragraphs, TaggedReader
from syntagma.corpus.views import CorpusView, lines
from syntagma.tree import Tree


class BracketParseCorpusReader(TaggedReader):
    """Trees in the Penn Treebank's brackets, any number to a file."""

    def _trees(self, fileid: str) -> Iterable[Tree]:
        return trees_in(self._text(fileid), self.abspath(fileid))

    def _paragraphs(self, fileid: str) -> Paragraphs:
        return [map(Tree.pos, self._trees(fileid))]

    def parsed_sents(self, fileids: Names = None, categories: Names = None) -> CorpusView[Tree]:
        return self._view(self._trees, fileids, categories)


class SinicaTreebankCorpusReader(BracketParseCorpusReader):
    """A numbered tree such as `NP(Head:Nab:山|...)` on each line. Roles are left out."""

    def _trees(self, fileid: str) -> Iterator[Tree]:
        for line in filter(str.strip, lines(self._text(fileid))):
            tree = line.partition("]")[2].partition(")#")[0] + ")"  # Punctuation follows the #.
            parts = re.findall(r"([^(|)]+)(\(?)|\)", tree)
            yield Tree.fromstring("".join(starmap(_in_penn_style, parts)))


def _in_penn_style(node: str, opens: str) -> str:
    fields = node.strip().split(":")
    if opens:
        return f"({fields[-1]} "
    return f"({' '.join(fields[-2:])})" if node else ")"
