"""Readers of tagged text. A format gives its paragraphs, and the rest follows from them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.corpus._kernels.tokens import Memo
from syntagma.corpus.reader.base import CorpusReader, Names
from syntagma.corpus.reader.plaintext import blocks
from syntagma.corpus.views import CorpusView, pieces
from syntagma.tagsets import str2tuple, tag_map
from syntagma.tree import Tree

Tagged = tuple[str, Any]
Paragraphs = Iterable[Iterable[list[Tagged]]]


def flat(lists: Any) -> list[Any]:
    return list(chain.from_iterable(lists))


class TaggedReader(CorpusReader, ABC):
    """`tagset="universal"` gives the twelve coarse tags, if the reader knows its own tagset."""

    @abstractmethod
    def _paragraphs(self, fileid: str) -> Paragraphs: ...

    def _sentences(self, fileid: str) -> Iterable[list[Tagged]]:
        return chain.from_iterable(self._paragraphs(fileid))

    def _tokens(self, fileid: str) -> Iterable[Tagged]:
        return chain.from_iterable(self._sentences(fileid))

    def _words(self, fileid: str) -> Iterable[str]:
        return map(itemgetter(0), self._tokens(fileid))

    def _retag(self, tagset: str | None) -> Callable[[Any], list[Tagged]]:
        if tagset is None or tagset == self._tagset:
            return lambda tokens: tokens
        if self._tagset is None:
            fix = "Tell the reader its own, as in tagset='en-ptb' or tagset='brown'"
            raise ArgumentError(f"these tags have no known map to {tagset}", fix=fix)
        convert = tag_map(self._tagset, tagset)
        return lambda tokens: [(word, convert(tag)) for word, tag in tokens]

    def _nested(self, fileid: str, convert: Callable[[list[Tagged]], list[Any]]) -> list[Any]:
        return [[*map(convert, paragraph)] for paragraph in self._paragraphs(fileid)]

    def words(self, fileids: Names = None, categories: Names = None) -> CorpusView[str]:
        return self._view(self._words, fileids, categories)

    def sents(self, fileids: Names = None, categories: Names = None) -> CorpusView[list[str]]:
        return self._view(lambda name: map(_untagged, self._sentences(name)), fileids, categories)

    def paras(self, fileids: Names = None, categories: Names = None) -> CorpusView[list[list[str]]]:
        return self._view(lambda name: self._nested(name, _untagged), fileids, categories)

    def tagged_words(
        self, fileids: Names = None, categories: Names = None, tagset: str | None = None
    ) -> CorpusView[Tagged]:
        retag = self._retag(tagset)
        return self._view(lambda name: retag(self._tokens(name)), fileids, categories)

    def tagged_sents(
        self, fileids: Names = None, categories: Names = None, tagset: str | None = None
    ) -> CorpusView[list[Tagged]]:
        retag = self._retag(tagset)
        return self._view(lambda name: map(retag, self._sentences(name)), fileids, categories)

    def tagged_paras(
        self, fileids: Names = None, categories: Names = None, tagset: str | None = None
    ) -> CorpusView[list[list[Tagged]]]:
        retag = self._retag(tagset)
        return self._view(lambda name: self._nested(name, retag), fileids, categories)


def _untagged(tokens: list[Tagged]) -> list[str]:
    return [word for word, _ in tokens]


class TaggedCorpusReader(TaggedReader):
    """Tokens such as `dog/NN`, a sentence on each line, and blank lines between paragraphs."""

    def __init__(
        self, root: StrPath, fileids: str | Sequence[str] = ".*", sep: str = "/", **options: Any
    ) -> None:
        super().__init__(root, fileids, **options)
        self._memo, self._word_memo = Memo(sep, str2tuple), Memo(sep, _word_of)

    def _tokens(self, fileid: str) -> list[Tagged]:
        return self._memo.split(self._text(fileid))

    def _words(self, fileid: str) -> list[str]:
        return self._word_memo.split(self._text(fileid))

    def _paragraphs(self, fileid: str) -> Paragraphs:
        return [
            [*filter(None, map(self._memo.split, block.split("\n")))]
            for block in blocks(self._text(fileid))
        ]


def _word_of(token: str, separator: str) -> str:
    return str2tuple(token, separator)[0]


class CategorizedTaggedCorpusReader(TaggedCorpusReader):
    """The same, under NLTK's name for a reader with `cat_pattern`, `cat_map` or `cat_file`."""


class IndianCorpusReader(TaggedReader):
    """Tokens such as `राम_NNP`, a sentence on each line that is not markup."""

    def _paragraphs(self, fileid: str) -> Paragraphs:
        rows = chain.from_iterable(map(str.splitlines, pieces(self._text(fileid))))
        sentences = (line.split() for line in rows if not line.startswith("<"))
        return [([str2tuple(token, "_") for token in tokens] for tokens in sentences)]


class MacMorphoCorpusReader(TaggedReader):
    """A token such as `casa_N` on each line. A full stop ends a sentence."""

    def _paragraphs(self, fileid: str) -> Paragraphs:
        sentences = re.split(r"(?<=_\.)\s", self._text(fileid))
        rows = filter(None, map(str.split, sentences))
        return [([str2tuple(token, "_") for token in tokens] for tokens in rows)]


class SwitchboardCorpusReader(TaggedReader):
    """A turn, such as `A.1: Hello/UH`, is a sentence, and a call is a paragraph."""

    def _paragraphs(self, fileid: str) -> Paragraphs:
        calls = (filter(str.strip, block.split("\n")) for block in blocks(self._text(fileid)))
        return (([*map(str2tuple, turn.split()[1:])] for turn in call) for call in calls)

    turns, tagged_turns = TaggedReader.sents, TaggedReader.tagged_sents
    discourses, tagged_discourses = TaggedReader.paras, TaggedReader.tagged_paras


class ChunkedCorpusReader(TaggedReader):
    """Tagged tokens with noun phrases in square brackets, as the Penn Treebank has them."""

    def _trees(self, fileid: str) -> list[list[Tree]]:
        return [
            trees for block in re.split("={6,}", self._text(fileid)) if (trees := _chunked(block))
        ]

    def _paragraphs(self, fileid: str) -> Paragraphs:
        return [[tree.leaves() for tree in trees] for trees in self._trees(fileid)]

    def chunked_words(self, fileids: Names = None) -> CorpusView[Any]:
        return self._view(lambda name: flat(flat(self._trees(name))), fileids)

    def chunked_sents(self, fileids: Names = None) -> CorpusView[Tree]:
        return self._view(lambda name: flat(self._trees(name)), fileids)

    def chunked_paras(self, fileids: Names = None) -> CorpusView[list[Tree]]:
        return self._view(self._trees, fileids)


def _chunked(paragraph: str) -> list[Tree]:
    """A sentence ends at a token that is tagged as a stop, outside brackets."""
    trees = [Tree("S", [])]
    inside = False
    for token in re.findall(r"[\[\]]|[^\[\]\s]+", paragraph):
        if token in "[]":
            inside = token == "["
            trees[-1].extend([Tree("NP", [])] * inside)
            continue
        (trees[-1][-1] if inside else trees[-1]).append(str2tuple(token))
        if token.endswith("/.") and not inside:
            trees.append(Tree("S", []))
    return [tree for tree in trees if tree]
