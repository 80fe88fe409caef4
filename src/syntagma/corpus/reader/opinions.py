"""Readers of corpora and lexicons of opinion."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from syntagma.corpus.reader.base import CorpusReader, Names
from syntagma.corpus.reader.plaintext import WordListCorpusReader
from syntagma.corpus.views import CorpusView, lines
from syntagma.tokenize import TweetTokenizer
from syntagma.wordnet import Synset, standard
from syntagma.wordnet.names import PARTS


class SentenceListCorpusReader(CorpusReader):
    """A sentence on each line, with spaces between its words."""

    def _sents(self, fileid: str) -> Iterator[list[str]]:
        return filter(None, map(str.split, lines(self._text(fileid))))

    def sents(self, fileids: Names = None, categories: Names = None) -> CorpusView[list[str]]:
        return self._view(self._sents, fileids, categories)

    def words(self, fileids: Names = None, categories: Names = None) -> CorpusView[str]:
        return self._view(lambda name: chain.from_iterable(self._sents(name)), fileids, categories)


class OpinionLexiconCorpusReader(WordListCorpusReader):
    def _lines(self, fileid: str) -> list[str]:
        return [line for line in super()._lines(fileid) if not line.startswith(";")]

    def positive(self) -> list[str]:
        return self.words("positive-words.txt")

    def negative(self) -> list[str]:
        return self.words("negative-words.txt")


class TwitterCorpusReader(CorpusReader):
    """A tweet in JSON on each line."""

    def _tweets(self, fileid: str) -> Iterator[dict[str, Any]]:
        return map(json.loads, filter(str.strip, lines(self._text(fileid))))

    def docs(self, fileids: Names = None) -> CorpusView[dict[str, Any]]:
        return self._view(self._tweets, fileids)

    def strings(self, fileids: Names = None) -> list[str]:
        return [tweet["text"] for tweet in self.docs(fileids) if "text" in tweet]

    def tokenized(self, fileids: Names = None) -> list[list[str]]:
        return TweetTokenizer().tokenize_sents(self.strings(fileids))


class SentiSynset(NamedTuple):
    synset: Synset
    positive: float
    negative: float

    def pos_score(self) -> float:
        return self.positive

    def neg_score(self) -> float:
        return self.negative

    def obj_score(self) -> float:
        return 1 - self.positive - self.negative

    def __str__(self) -> str:
        return f"<{self.synset.name()}: PosScore={self.positive} NegScore={self.negative}>"

    def __repr__(self) -> str:
        return f"SentiSynset({self.synset.name()!r})"


class SentiWordNetCorpusReader(CorpusReader):
    """How positive and how negative each synset of WordNet 3.0 is."""

    @cached_property
    def _scores(self) -> tuple[list[float], list[float]]:
        """The positive and the negative score of each row of WordNet."""
        found = re.findall(r"(?m)^([nvar])\t(\d+)\t(\S+)\t(\S+)\t", self.raw())
        parts, offsets, *columns = ([line[i] for line in found] for i in range(4))
        places = np.fromiter(map(PARTS.index, parts), int), np.fromiter(map(int, offsets), int)
        scores = np.zeros((2, len(standard.database) + 1))  # The last is for synsets that it lacks.
        scores[:, standard.database.standard_rows(*places)] = [[*map(float, x)] for x in columns]
        positive, negative = scores.tolist()
        return positive, negative

    def _scored(self, synset: Synset) -> SentiSynset:
        positive, negative = self._scores
        return SentiSynset(synset, positive[synset.row], negative[synset.row])

    def senti_synset(self, name: str) -> SentiSynset:
        return self._scored(standard.synset(name))

    def senti_synsets(self, word: str, pos: str | None = None) -> list[SentiSynset]:
        return [*map(self._scored, standard.synsets(word, pos))]

    def all_senti_synsets(self) -> Iterator[SentiSynset]:
        return map(self._scored, standard.all_synsets())
