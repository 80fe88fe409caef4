"""Readers of running text and of word lists."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from syntagma.core.documents import read_documents
from syntagma.core.errors import MissingResourceError
from syntagma.core.writing import StrPath
from syntagma.corpus.reader.base import CorpusReader, Names, Resource, listed
from syntagma.corpus.views import CorpusView, lines, pieces
from syntagma.doc.conllu_reader import parse
from syntagma.tokenize import SentenceTokenizer, regexp_tokenize, wordpunct_tokenize
from syntagma.tokenize.stopwords import ENGLISH
from syntagma.util import Index

_BLANK_LINE = re.compile(r"\n\s*\n")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f]")


def _with_controls(text: str) -> list[str]:
    """Some of NLTK's files have letters that decode as controls. NLTK keeps those as tokens."""
    is_plain = not _CONTROL.search(text)
    return wordpunct_tokenize(text) if is_plain else regexp_tokenize(text, r"\w+|[^\s\w]+")


def blocks(text: str) -> list[str]:
    """Return what lies between blank lines."""
    return [block for block in _BLANK_LINE.split(text) if block.strip()]


class PlaintextCorpusReader(CorpusReader):
    """Reads a folder of documents, in any format that the commands read.

    `column` names the text in any tables. A tokenizer is any object with a `tokenize` method.
    """

    def __init__(
        self,
        root: StrPath,
        fileids: str | Sequence[str] = ".*",
        word_tokenizer: Any = None,
        sent_tokenizer: Any = None,
        *,
        column: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(root, fileids, **options)
        own = _with_controls if isinstance(root, Resource) else wordpunct_tokenize
        self._split: Callable[[str], list[str]] = word_tokenizer.tokenize if word_tokenizer else own
        self._sentences = (sent_tokenizer or SentenceTokenizer()).tokenize
        self._column = column

    def _text(self, fileid: str) -> str:
        if isinstance(self._root, Resource):
            return super()._text(fileid)
        found = read_documents(
            self.root / fileid, column=self._column, encoding=self.encoding(fileid)
        )
        return "\n\n".join(
            parse(d.read(), d.source).text if d.is_conllu else d.read() for d in found
        )

    def _paras(self, fileid: str) -> Iterator[list[list[str]]]:
        for piece in pieces(self._text(fileid), _BLANK_LINE.pattern):
            yield from ([*map(self._split, self._sentences(block))] for block in blocks(piece))

    def _words(self, fileid: str) -> Iterable[str]:
        if self._split in (_with_controls, wordpunct_tokenize):  # No token of theirs spans lines.
            return chain.from_iterable(map(self._split, pieces(self._text(fileid))))
        return self._split(self._text(fileid))

    def words(self, fileids: Names = None, categories: Names = None) -> CorpusView[str]:
        return self._view(self._words, fileids, categories)

    def sents(self, fileids: Names = None, categories: Names = None) -> CorpusView[list[str]]:
        return self._view(lambda name: chain.from_iterable(self._paras(name)), fileids, categories)

    def paras(self, fileids: Names = None, categories: Names = None) -> CorpusView[list[list[str]]]:
        return self._view(self._paras, fileids, categories)


class CategorizedPlaintextCorpusReader(PlaintextCorpusReader):
    """The same, under NLTK's name for a reader with `cat_pattern`, `cat_map` or `cat_file`."""


class WordListCorpusReader(CorpusReader):
    """A word on each line."""

    def words(self, fileids: Names = None) -> list[str]:
        return [line for name in self._select(fileids) for line in self._lines(name)]

    def _lines(self, fileid: str) -> list[str]:
        return list(filter(str.strip, self._text(fileid).splitlines()))


class StopwordsReader(WordListCorpusReader):
    """NLTK's lists where they are on disk. Otherwise English, which is built in."""

    def words(self, fileids: Names = None) -> list[str]:
        try:
            return super().words(None if fileids is None else [n.lower() for n in listed(fileids)])
        except MissingResourceError:
            if fileids is not None and [name.lower() for name in listed(fileids)] != ["english"]:
                raise
            return list(ENGLISH)


class SwadeshCorpusReader(WordListCorpusReader):
    def entries(self, fileids: Names = None) -> list[tuple[str, ...]]:
        """Return each concept's word in each of the languages."""
        return list(zip(*map(self._lines, self._select(fileids)), strict=False))


class CMUDictCorpusReader(WordListCorpusReader):
    def entries(self) -> CorpusView[tuple[str, list[str]]]:
        """Return each pronunciation: a word and its phones."""

        def read(name: str) -> Iterator[tuple[str, list[str]]]:
            return (
                (row[0].lower(), row[2:]) for row in map(str.split, lines(self._text(name))) if row
            )

        return self._view(read, None)

    def words(self, fileids: Names = None) -> list[str]:
        return [word for word, _ in self.entries()]

    def dict(self) -> Any:
        """Return the pronunciations of each word."""
        return dict(Index(self.entries()))
