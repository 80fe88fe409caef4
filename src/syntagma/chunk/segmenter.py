"""Word segmentation by tagging characters."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import Any, Self

from syntagma.chunk.examples import numbered
from syntagma.chunk.tagging import OnTagger
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.metrics.scores import Score
from syntagma.tag.api import Report
from syntagma.tag.inner import trained
from syntagma.tag.perceptron import PerceptronTagger
from syntagma.tokenize.api import Offsets, Tokenizer

_FORM = "Pass sentences as lists of words, such as [['我', '喜欢', '猫'], ...]"
_JOINER = "\u200d"
_MANY = 100  # Words. With fewer, the tags E and S are too rare to learn.


class TaggerSegmenter(OnTagger, Tokenizer):
    """Tags each character as the Beginning, Inside or End of a word, or as a Single one.

    White space always ends a word, and a combining mark never starts one.

    >>> TaggerSegmenter.train([["我", "喜欢", "猫"], ["猫", "喜欢", "鱼"]]).tokenize("我喜欢鱼")
    ['我', '喜欢', '鱼']
    """

    _KIND = "segmenter"

    @classmethod
    def train(
        cls,
        data: Iterable[Iterable[str]],
        *,
        tagger: Any = PerceptronTagger,
        seed: int = 0,
        report: Report = None,
    ) -> Self:
        """Learn from sentences of words. `tagger` is as for `TaggerChunker.train`."""
        listed = list(_sentences(data))
        if all(len(word) == 1 for words in listed for word in words):
            cause = "no word has two characters, so there is nothing to learn"
            raise ArgumentError(cause, fix=_FORM)
        marks_ends = sum(map(len, listed)) >= _MANY
        sentences = [
            [pair for word in words for pair in _tagged(word, marks_ends)] for words in listed
        ]
        return cls(trained(tagger, sentences, seed, report))

    def tokenize(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self.span_tokenize(text)]

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        spans: list[Offsets] = []
        offset = 0
        for line in check_text(text).splitlines(keepends=True):
            places = [i for i, character in enumerate(line, offset) if not character.isspace()]
            end, before = -1, None
            tagged = self.tagger.tag([text[i] for i in places])
            for i, (character, tag) in zip(places, tagged, strict=True):
                goes_on = tag in ("I", "E") and before in ("B", "I")
                if i == end and (goes_on or _clings(text[i - 1], character)):
                    spans[-1] = spans[-1][0], i + 1
                else:
                    spans.append((i, i + 1))
                end, before = i + 1, tag
            offset += len(line)
        return iter(spans)

    def evaluate(self, gold: Iterable[Iterable[str]]) -> Score:
        """Score the words that it finds in each sentence, written without spaces."""
        right, found = set(), set()
        for number, words in enumerate(_sentences(gold)):
            right |= {(number, span) for span in pairwise(accumulate(map(len, words), initial=0))}
            found |= {(number, span) for span in self.span_tokenize("".join(words))}
        return Score.of(right, found)


def _clings(before: str, character: str) -> bool:
    return unicodedata.category(character)[0] == "M" or _JOINER in (before, character)


def _tagged(word: str, marks_ends: bool) -> Iterator[tuple[str, str]]:
    tags = "B" + "I" * (len(word) - 1)
    if marks_ends:
        tags = tags[:-1] + ("E" if len(word) > 1 else "S")
    return zip(word, tags, strict=True)


def _sentences(data: Iterable[Any]) -> Iterator[list[str]]:
    for number, sentence in numbered(data, _FORM):
        is_list = isinstance(sentence, Iterable) and not isinstance(sentence, str)
        words = list(sentence) if is_list else []
        if not is_list or not all(isinstance(word, str) for word in words):
            cause = f"expected a list of words, but got {sentence!r:.40}"
            raise ArgumentTypeError(cause, at=f"sentence {number}", fix=_FORM)
        yield " ".join(words).split()
