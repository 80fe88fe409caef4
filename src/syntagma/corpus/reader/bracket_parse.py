"""The reader of bracketed trees."""

import re
from typing import Any

from syntagma.core.errors import NotationError, Place
from syntagma.corpus.reader.base import Names
from syntagma.corpus.reader.tagged import Paragraphs, TaggedReader
from syntagma.corpus.views import CorpusView
from syntagma.tree import Tree

_COMMENT = re.compile(r"(?m)^(?:\*x\*|#|%|;;).*")


class BracketParseCorpusReader(TaggedReader):
    """Trees in the Penn Treebank's brackets, any number to a file."""

    def _trees(self, fileid: str) -> list[Tree]:
        text = _COMMENT.sub(lambda comment: " " * len(comment[0]), self._text(fileid))
        starts = [match.start() for match in re.finditer(r"(?m)^\(", text)]
        try:
            found = Tree.fromstring(f"(all {text}\n)")
        except NotationError as error:
            place = Place(self.abspath(fileid), text, next(filter(_unbalanced(text), starts), 0))
            raise NotationError(
                "the brackets do not pair", at=place, fix="Check this tree"
            ) from error
        trees = (tree for tree in found if isinstance(tree, Tree))
        return [tree[0] if not tree.label() and len(tree) == 1 else tree for tree in trees]

    def _paragraphs(self, fileid: str) -> Paragraphs:
        return [[tree.pos() for tree in self._trees(fileid)]]

    def parsed_sents(self, fileids: Names = None, categories: Names = None) -> CorpusView[Tree]:
        return self._view(self._trees, fileids, categories)


def _unbalanced(text: str) -> Any:
    def check(start: int) -> bool:
        end = text.find("\n(", start) % (len(text) + 1)
        return text.count("(", start, end) != text.count(")", start, end)

    return check
