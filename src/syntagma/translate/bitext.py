"""Pairs of sentences as arrays of word numbers."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.core.arrays import Numbers, offsets_of
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.corpus.aligned import AlignedSent
from syntagma.translate._kernels.counting import Grid, number_sentences

LONGEST = 2000  # Words in a sentence. The work grows with the square, or for the HMM the cube.


class Side(NamedTuple):
    """The sentences of one language, end to end."""

    ids: dict[Any, int]
    codes: Numbers
    starts: Numbers

    @classmethod
    def of(cls, sentences: list[list[Any]], *, null: bool = False) -> Self:
        """With `null`, each sentence opens with `None`, whose number is 0."""
        ids: dict[Any, int] = {None: 0} if null else {}
        sizes = np.fromiter(map(len, sentences), np.int64, len(sentences)) + null
        codes = np.zeros(sizes.sum(), np.int32)
        number_sentences(sentences, ids, null, codes)
        return cls(ids, codes, offsets_of(sizes))

    @property
    def sizes(self) -> Numbers:
        return np.diff(self.starts)

    def sentence_numbers(self) -> Numbers:
        return np.repeat(np.arange(len(self.sizes), dtype=np.int32), self.sizes)


def aligned_sents(corpus: Iterable[Any]) -> list[AlignedSent]:
    """Return the sentences of a corpus, which may be plain pairs of lists."""
    try:
        return [each if isinstance(each, AlignedSent) else AlignedSent(*each) for each in corpus]
    except TypeError as error:
        fix = "Pass a list of AlignedSent(words, mots), with a list of words on each side"
        raise ArgumentTypeError("these are not pairs of tokenized sentences", fix=fix) from error


class Bitext:
    """A corpus, and the pairs of words that meet in it: those of each word are a range."""

    def __init__(self, sentences: list[AlignedSent]) -> None:
        self.sentences = sentences
        self.words = Side.of([each.words for each in sentences])
        self.mots = Side.of([each.mots for each in sentences], null=True)
        if not self.words.ids:
            fix = "Pass some pairs of sentences; a generator can be read only once"
            raise ArgumentError("there are no words to align", fix=fix)
        sizes = np.maximum(self.words.sizes, self.mots.sizes - 1)
        if sizes.max() > LONGEST:
            cause = f"it has {sizes.max():,} words, and the limit is {LONGEST:,}"
            raise LimitError(cause, at=f"pair {sizes.argmax() + 1}", fix="Split it into sentences")
        self.grid = Grid(*self.words[1:], *self.mots[1:])
        self.starts, self.sources = self.grid.number_pairs(len(self.words.ids), len(self.mots.ids))

    def set_links(self, links: Numbers) -> None:
        bounds = self.words.starts.tolist()
        for sentence, start, end in zip(self.sentences, bounds, bounds[1:], strict=False):
            sentence.set_sources(links[start:end])
