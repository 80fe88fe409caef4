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
        sentences = [
            [pair for word in words for pair in zip(word, _places(len(word)), strict=True)]
            for words in _sentences(data)
        ]
        if all(tag == "S" for sentence in sentences for _, tag in sentence):
            raise ArgumentError(
                "no word has two characters, so there is nothing to learn", fix=_FORM
            )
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


def _places(size: int) -> str:
    return "S" if size == 1 else f"B{'I' * (size - 2)}E"


def _sentences(data: Iterable[Any]) -> Iterator[list[str]]:
    for number, sentence in numbered(data, _FORM):
        is_list = isinstance(sentence, Iterable) and not isinstance(sentence, str)
        words = list(sentence) if is_list else []
        if not is_list or not all(isinstance(word, str) for word in words):
            cause = f"expected a list of words, but got {sentence!r:.40}"
            raise ArgumentTypeError(cause, at=f"sentence {number}", fix=_FORM)
        yield " ".join(words).split()
